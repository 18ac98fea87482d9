// The window during long work (tools/work.h): it repaints and says what it is doing, but takes no input
// other than Cancel and Escape, where the work can be cancelled.
#pragma once

#include "editor/editor.h"

// `content`, with a card over it while the session is busy.
GtkWidget *rgs_busy_cover_new(RgsEditor *editor, GtkWidget *content);

// While the session is busy, `window` gets no presses, and cannot be closed.
void rgs_busy_hold_input(RgsEditor *editor, GtkWindow *window);

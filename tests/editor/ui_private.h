// Shared by the harness's own files.
#pragma once

#include "ui.h"

#include <gdk/x11/gdkx.h>

Display *ui_display(void);
Window ui_native_window(GtkNative *native);

// The running test's.
RgsEditor *ui_editor(void);

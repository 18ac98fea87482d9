// Beside the pointer, the values of the overlay's pixel. It also hands each picture's counts to the legend.
#pragma once

#include "editor/editor.h"

// A label for `overlay`, whose child is `area`. `renderer` is NULL while the area has no context.
GtkWidget *rgs_view_probe_new(RgsEditor *editor, GtkOverlay *overlay, GtkGLArea *area,
                              RgsRenderer *const *renderer);

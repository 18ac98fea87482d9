// In the Level workspace, held keys move the camera: the arrows, and W A S D Q E while a drag turns it.
#pragma once

#include "tools/pointer.h"

#include <gtk/gtk.h>

// `*pointer` may be NULL at times.
void rgs_fly_keys_add(GtkWidget *viewport, const RgsSession *session, RgsPointer *const *pointer);

#pragma once

#include "editor/editor.h"
#include "tools/timing.h"

// `home` gets the keyboard after typing.
GtkWidget *rgs_time_field_new(RgsEditor *editor, RgsTimeField kind, GtkWidget *home);

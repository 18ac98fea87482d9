// The files that were last opened or saved.
#pragma once

#include "editor/editor.h"

// A menu of them, which records the session's files from now on, for as long as `owner` lasts.
GMenuModel *rgs_recent_menu_new(RgsEditor *editor, GtkWidget *owner);

// A button for each, as they are now; hidden if there are none.
GtkWidget *rgs_recent_list_new(RgsEditor *editor);

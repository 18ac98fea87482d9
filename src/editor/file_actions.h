// The File menu. Whatever would drop unsaved changes, or write over another program's, asks first.
#pragma once

#include "editor/editor.h"

void rgs_action_new_level(RgsEditor *editor);
void rgs_action_open(RgsEditor *editor);
void rgs_action_open_demo(RgsEditor *editor);
void rgs_action_open_built_in(RgsEditor *editor, const char *name);
void rgs_action_share(RgsEditor *editor);
void rgs_action_reload(RgsEditor *editor);
void rgs_action_restore_draft(RgsEditor *editor);
void rgs_action_save(RgsEditor *editor);
void rgs_action_save_as(RgsEditor *editor);
void rgs_action_run_recipe(RgsEditor *editor);
void rgs_action_save_recipe(RgsEditor *editor);
void rgs_action_quit(RgsEditor *editor);

void rgs_action_open_file(RgsEditor *editor, const char *path);

// Opens a model, or runs a recipe on the one that is open. In a level, a folder or a file of types goes to
// the picker.
void rgs_action_take_file(RgsEditor *editor, const char *path);

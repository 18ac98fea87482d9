// The File menu. Whatever would drop unsaved changes asks first.
#pragma once

#include "editor/editor.h"

void rgs_action_open(RgsEditor *editor);
void rgs_action_open_demo(RgsEditor *editor);
void rgs_action_save(RgsEditor *editor);
void rgs_action_save_as(RgsEditor *editor);
void rgs_action_run_recipe(RgsEditor *editor);
void rgs_action_save_recipe(RgsEditor *editor);
void rgs_action_quit(RgsEditor *editor);

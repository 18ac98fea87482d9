// The window's actions that ask for a name, and store in the library.
#pragma once

#include "editor/editor.h"

void rgs_action_store_pose(RgsEditor *editor);
void rgs_action_store_clip(RgsEditor *editor);

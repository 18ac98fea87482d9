// The Help menu.
#pragma once

#include "editor/editor.h"

// Asks the repository what is new, and offers to install it. The rest of the window stays in use.
void rgs_action_update(RgsEditor *editor);

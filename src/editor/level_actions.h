// The actions of the Level workspace.
#pragma once

#include "editor/actions.h"

// In menu order. An entry with no label stands for the action of that name in `rgs_actions`, with its
// name and its key.
extern const RgsAction rgs_level_actions[];

// The index is 1 for the Level workspace, and 0 for the other.
extern const RgsActionChoice rgs_workspace_choice;

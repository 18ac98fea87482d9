// Asking for a level's name and folder. The name is checked as it is typed.
#pragma once

#include "editor/dialogs.h"

typedef enum RgsLevelPurpose {
    RGS_LEVEL_TO_SAVE,
    RGS_LEVEL_TO_SHARE,
} RgsLevelPurpose;

void rgs_level_dialog_show(RgsEditor *editor, RgsLevelPurpose purpose, RgsFileChosen chosen);

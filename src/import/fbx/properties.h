#pragma once

#include "import/fbx/take.h"
#include "import/import.h"

// A model's custom properties become its node's extras.
void rgs_fbx_read_properties(const RgsFbxObject *object, RgsNode *node);

void rgs_fbx_flag_keyed_properties(RgsImport *import, const RgsFbx *fbx, const RgsFbxTake *take);

#pragma once

#include "import/import.h"

// For a skinned mesh from Blender 2.80 or later, whose bones have been read. `written` is its bind shape.
void rgs_dae_mend_blender_bind(RgsImport *import, RgsId mesh, mat4s written);

// Assimp's materials as glTF's.
#pragma once

#include "import/import.h"

struct aiMaterial;

RgsId rgs_import_material(RgsImport *import, const struct aiMaterial *source);

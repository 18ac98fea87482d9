// The files that a model names: textures, and an OBJ's materials.
#pragma once

#include "import/import.h"

// The paths at which the file may lie, best first. A name is often a path on the artist's machine.
GStrv rgs_side_file_places(const RgsImport *import, const char *name);

// An embedded or side image, as PNG or JPEG. NULL, with a warning, if it is missing or no such image.
GBytes *rgs_side_file_image(RgsImport *import, const char *name);

// The name without its folder, as valid UTF-8.
char *rgs_side_file_base(const char *name);

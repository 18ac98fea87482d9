// For tests of materials: small images, and a model to put them on.
#pragma once

#include "support/edits.h"
#include "surface/slots.h"

// The nodes Crate and Lid share a square that faces +Z, with UVs and the material Wood; Lid is out of sight,
// behind. Bare has no UVs, and the material Paint. `more` is further members of the root, each with a comma.
const char *test_crate_file(const char *name, const char *more);

// A PNG of one colour, 0xRRGGBBAA, in the scratch folder.
const char *test_image(const char *name, uint32_t side, uint32_t color);

// The folder of a scratch file.
const char *test_folder_of(const char *path);

// The middle pixel of the slot's image, as 0xRRGGBBAA; 0 if it has none.
uint32_t test_texel(const RgsDocument *document, const char *material, RgsSlot slot);
uint32_t test_middle_pixel(GBytes *image);

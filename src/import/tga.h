// TGA, in which many game textures come and which glTF does not allow.
#pragma once

#include "formats/image.h"

// Grey or true colour, plain or in runs. The caller frees the pixels, after a failure too.
bool rgs_tga_decode(GBytes *bytes, RgsPixels *pixels);

// A small stroke font for the legends of pictures, so that the command line needs no font library. It has the
// lower case, digits, some marks and the capitals of "sRGB". Other characters are left blank.
#pragma once

#include "formats/image.h"

enum {
    RGS_LETTER_WIDTH = 8,
    RGS_LINE_HEIGHT = 18
};

// Writes in that grey, from the top left of the line's first cell. What falls outside the picture is cut off.
void rgs_letter(const RgsPixels *picture, uint32_t left, uint32_t top, const char *text, uint8_t grey);

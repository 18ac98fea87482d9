// What Paint can give, each with a small picture.
#pragma once

#include "document/document.h"

enum {
    RGS_SWATCH_SIDE = 48 // Pixels.
};

// The palette's names (char *), or those of the document's materials that are neither in it nor of a
// placable's shapes. `surface paint` takes them all.
GPtrArray *rgs_swatch_names(const RgsDocument *document, bool is_own);

// Rows of RGBA8. It may decode the material's texture, so keep the result.
GBytes *rgs_swatch_picture(const RgsDocument *document, const char *name);

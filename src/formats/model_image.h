// The pixels of a model's images. Thread-safe.
#pragma once

#include "document/material.h"
#include "formats/image.h"

// As rgs_image_decode, for an image that has bytes. It refuses one that takes the pixels of all the model's
// images out of proportion to the size of its files.
bool rgs_model_image_decode(const RgsDocument *document, const RgsImage *image, RgsPixels *pixels,
                            GError **error);

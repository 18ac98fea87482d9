// A model file as one mesh, so that a piece is one node however its file is built.
#pragma once

#include "document/document.h"

// In a transaction: adds that mesh, sharing the materials, images and vertices that the document has already.
// Each part stays where the file's scene has it, at rest. RGS_NONE on an error, which starts with the path.
RgsId rgs_model_take(RgsDocument *document, const char *path, GPtrArray *warnings, GError **error);

// A hash of all that this would add. NULL on an error.
char *rgs_model_hash(const char *path, GError **error);

// An object's JSON on its way from one file to another. What it shares with others but the document has no
// kind for, such as a texture's sampler, stands inside it in place of the index, until the writer files it.
#pragma once

#include "formats/gltf/writer.h"

// The object's source without what only its file could give a meaning: places in buffers, references that the
// writer sets anyway, and unknown extensions. References to other objects stay. NULL if it has no source.
json_t *rgs_gltf_carry(const RgsDocument *document, const RgsObject *object);

// Notes in the result which extensions the file that it goes to must declare or require.
void rgs_gltf_note_needs(const RgsDocument *document, const RgsObject *object, json_t *carried);

// Turns carried JSON back into glTF, and leaves any other as it is.
void rgs_gltf_put_down(RgsGltfWriter *writer, RgsKind kind, json_t *json);

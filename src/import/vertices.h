// One of Assimp's meshes as lists of floats, and those as a primitive's accessors.
#pragma once

#include "document/mesh.h"
#include "import/import.h"

struct aiMesh;

typedef struct RgsStream {
    const char *semantic; // Interned.
    uint32_t target;      // As in RgsAttribute.
    uint32_t width;
    float *values;
} RgsStream;

typedef struct RgsVertices {
    const struct aiMesh *source;
    GArray *streams; // RgsStream
} RgsVertices;

// Adds a stream of zeros, and gives them.
float *rgs_vertices_add(RgsVertices *vertices, const char *semantic, uint32_t target, uint32_t width);

// Joints and weights, by the joints' places in the node's skin.
void rgs_vertices_add_weights(RgsVertices *vertices, RgsImport *import, RgsId node);

// Adds a primitive for the triangles, one for the lines and one for the points, as far as there are any.
// Vertices that are the same in all streams become one. False if a number or an index makes no sense.
bool rgs_vertices_store(const RgsVertices *vertices, RgsDocument *document, RgsMesh *mesh, RgsId material,
                        bool is_mirrored);

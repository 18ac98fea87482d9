// The triangles of simple shapes.
#pragma once

#include "document/mesh.h"
#include "document/type.h"

typedef struct RgsShapes {
    GArray *positions; // vec3s
    GArray *normals;   // vec3s
    GArray *indices;   // uint32_t
} RgsShapes;

RgsShapes rgs_shapes_new(void);
void rgs_shapes_clear(RgsShapes *shapes);

// `matrix` takes the shape from its unit cube, and must not mirror or flatten it.
void rgs_shapes_add(RgsShapes *shapes, const RgsPart *part, mat4s matrix);

// Adds them to the mesh as one primitive.
void rgs_shapes_store(const RgsShapes *shapes, RgsDocument *document, RgsMesh *mesh, RgsId material);

// A new accessor with those indices (uint32_t), in 16 bits if there are few enough vertices.
RgsId rgs_indices_store(RgsDocument *document, const GArray *indices, uint32_t vertex_count);

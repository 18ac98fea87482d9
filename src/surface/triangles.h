// A primitive as a row of triangles, whatever its mode.
#pragma once

#include "document/accessor.h"
#include "document/mesh.h"

#include <cglm/struct.h>

typedef struct RgsTriangles {
    RgsPrimitiveMode mode;
    uint32_t count;
    const vec3s *positions;
    const uint32_t *indices; // NULL if the vertices come in order.
    GPtrArray *held;         // GBytes
} RgsTriangles;

// These decode nothing. Points and lines have no triangles.
uint32_t rgs_primitive_triangle_count(const RgsDocument *document, const RgsPrimitive *primitive);
uint64_t rgs_mesh_triangle_count(const RgsDocument *document, const RgsMesh *mesh);

// False if its data is compressed in a way that cannot be read.
bool rgs_primitive_is_readable(const RgsDocument *document, const RgsPrimitive *primitive);

// The accessor of an attribute such as TEXCOORD_1, or NULL.
const RgsAccessor *rgs_primitive_numbered(const RgsDocument *document, const RgsPrimitive *primitive,
                                          const char *stem, uint32_t number);

RgsTriangles rgs_triangles_read(const RgsDocument *document, const RgsPrimitive *primitive);
void rgs_triangles_clear(RgsTriangles *triangles);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RgsTriangles, rgs_triangles_clear)

// The data of `bytes`, which the triangles take over.
const void *rgs_triangles_hold(RgsTriangles *triangles, GBytes *bytes);

// The vertex at one of a triangle's three corners. The winding is not kept.
static inline uint32_t rgs_triangles_vertex(const RgsTriangles *triangles, uint32_t triangle, uint32_t corner)
{
    const uint32_t place = triangles->mode == RGS_MODE_TRIANGLES                     ? triangle * 3 + corner
                           : triangles->mode == RGS_MODE_TRIANGLE_FAN && corner == 0 ? 0
                                                                                     : triangle + corner;
    return triangles->indices ? triangles->indices[place] : place;
}

static inline vec3s rgs_triangles_corner(const RgsTriangles *triangles, uint32_t triangle, uint32_t corner)
{
    return triangles->positions[rgs_triangles_vertex(triangles, triangle, corner)];
}

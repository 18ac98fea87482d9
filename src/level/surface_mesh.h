// The geometry of a surface. Texture coordinates are metres.
#pragma once

#include "level/surfaces.h"

// A wall is drawn this far below its rectangle, so that it covers the edge of its floor, and its top lies
// under the floor above.
#define RGS_WALL_SINK 0.1F

typedef struct RgsSurfacePart {
    GArray *positions;   // vec3s
    GArray *normals;     // vec3s
    GArray *coordinates; // vec2s
    GArray *indices;     // uint32_t: triangles.
} RgsSurfacePart;

// A floor and a ceiling have only the first. A part that is all doorway is empty.
typedef enum RgsSurfacePartRole {
    RGS_SURFACE_PART_FRONT,
    RGS_SURFACE_PART_BACK,
    RGS_SURFACE_PART_TRIM, // A wall's top, its ends and the frames of its doorways.
    RGS_SURFACE_PART_COUNT,
} RgsSurfacePartRole;

typedef struct RgsSurfaceGeometry {
    RgsSurfacePart parts[RGS_SURFACE_PART_COUNT];
} RgsSurfaceGeometry;

RgsSurfaceGeometry *rgs_surface_geometry_new(const RgsSurface *surface);
void rgs_surface_geometry_free(RgsSurfaceGeometry *geometry);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RgsSurfaceGeometry, rgs_surface_geometry_free)

// A mesh of the document with that shape and those materials, which is made if there is none. RGS_NONE for a
// wall that is all doorway.
RgsId rgs_surface_mesh(RgsDocument *document, const RgsSurface *surface);

// Meshes: primitives whose vertex data lies in accessors.
#pragma once

#include "document/document.h"

// glTF's own numbers, which are OpenGL's too.
typedef enum RgsPrimitiveMode {
    RGS_MODE_POINTS,
    RGS_MODE_LINES,
    RGS_MODE_LINE_LOOP,
    RGS_MODE_LINE_STRIP,
    RGS_MODE_TRIANGLES,
    RGS_MODE_TRIANGLE_STRIP,
    RGS_MODE_TRIANGLE_FAN,
} RgsPrimitiveMode;

typedef struct RgsAttribute {
    const char *semantic; // Interned: "POSITION", "JOINTS_1".
    uint32_t target;      // 0 for the primitive itself, n + 1 for the offsets of morph target n.
    RgsId accessor;
} RgsAttribute;

// All attributes have the same count, every index is below it, and those that glTF defines have its widths.
// Joint numbers are not checked: they depend on the skin of the node that shows the mesh.
typedef struct RgsPrimitive {
    RgsPrimitiveMode mode;
    GArray *attributes; // RgsAttribute
    RgsId indices;
    RgsId material;
} RgsPrimitive;

typedef struct RgsMesh {
    RgsObject object;
    GArray *primitives;      // RgsPrimitive
    GPtrArray *target_names; // One for each morph target; NULL where the file gives none.
} RgsMesh;

RGS_DECLARE_KIND(RgsMesh, mesh, RGS_KIND_MESH)

// An empty list of triangles. The pointer holds until the next primitive is added.
RgsPrimitive *rgs_mesh_add_primitive(RgsMesh *mesh);

void rgs_primitive_add_attribute(RgsPrimitive *primitive, const char *semantic, uint32_t target,
                                 RgsId accessor);

// RGS_NONE if the primitive lacks it.
RgsId rgs_primitive_attribute(const RgsPrimitive *primitive, const char *semantic, uint32_t target);

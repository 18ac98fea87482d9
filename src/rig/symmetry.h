// Which node mirrors which, and in what plane. Stored partners come first. The rest is found from the bind
// pose and the shape of the hierarchy; names only break ties.
#pragma once

#include "document/node.h"
#include "rig/sides.h"

// The points p with dot(normal, p) = offset. The normal is of unit length.
typedef struct RgsPlane {
    vec3s normal;
    float offset;
} RgsPlane;

// One symmetric character: skins that share or nest their joints, or an animated hierarchy with no skin.
typedef struct RgsSymmetricRig {
    // In world space. The normal points to the left as names tell it; with no sided names, to +X, else to -Z.
    RgsPlane plane;
    float size;      // The skeleton's extent, in metres.
    float asymmetry; // The largest distance from a joint to its partner's mirror image, in metres.
} RgsSymmetricRig;

#define RGS_NO_RIG UINT32_MAX

typedef struct RgsNodeSymmetry {
    uint32_t rig;  // RGS_NO_RIG for a node that belongs to no symmetric character.
    bool is_joint; // Of a skin, or any node of a hierarchy without one.
    // These three are known with or without symmetry.
    uint32_t skeleton; // Which one it is a joint of or hangs from, or RGS_NO_RIG.
    bool is_bone;      // One of that skeleton's joints.
    vec3s place;       // In the skeleton's bind pose, where it stands in world space.
    RgsId partner;     // Itself on the plane; RGS_NONE if it has none.
    RgsSide side;
    // Whose motion it takes: its partner's, its own, or RGS_NONE if it is left as it is. With L the local
    // matrix of `source`, the node's mirrored local matrix is `before` · L · `after`.
    RgsId source;
    mat4s before;
    mat3s after;
} RgsNodeSymmetry;

// It fits the nodes and skins that the document had when it was made.
typedef struct RgsSymmetry {
    GArray *rigs; // RgsSymmetricRig
    uint32_t skeletons;
    uint32_t slots;
    RgsNodeSymmetry *nodes; // By slot.
} RgsSymmetry;

enum {
    RGS_ANY_AXIS = -1
};

// With `axis` 0, 1 or 2, the plane is across that world axis, and a rig counts as symmetric however few of
// its joints pair. `rigs` is empty if nothing is symmetric.
RgsSymmetry *rgs_symmetry_new(const RgsDocument *document, int axis);
void rgs_symmetry_free(RgsSymmetry *symmetry);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RgsSymmetry, rgs_symmetry_free)

static inline const RgsNodeSymmetry *rgs_symmetry_of(const RgsSymmetry *symmetry, RgsId node)
{
    return &symmetry->nodes[rgs_id_slot(node)];
}

static inline const RgsSymmetricRig *rgs_symmetry_rig(const RgsSymmetry *symmetry, uint32_t index)
{
    return &g_array_index(symmetry->rigs, RgsSymmetricRig, index);
}

// Positive on the side that the normal points to.
static inline float rgs_plane_distance(RgsPlane plane, vec3s point)
{
    return glms_vec3_dot(plane.normal, point) - plane.offset;
}

static inline vec3s rgs_plane_reflect(RgsPlane plane, vec3s point)
{
    return glms_vec3_sub(point, glms_vec3_scale(plane.normal, 2 * rgs_plane_distance(plane, point)));
}

static inline RgsPlane rgs_plane_through(vec3s point, vec3s normal)
{
    normal = glms_vec3_normalize(normal);
    return (RgsPlane){normal, glms_vec3_dot(normal, point)};
}

mat4s rgs_plane_reflection(RgsPlane plane);

// The plane in the space that `matrix` leads to.
RgsPlane rgs_plane_transform(RgsPlane plane, mat4s matrix);

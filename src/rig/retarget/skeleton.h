// What a skeleton and a mapping hold. Nodes are named by their index; 0 is the world, and stands for none.
#pragma once

#include "rig/retarget.h"
#include "rig/retarget/place.h"
#include "rig/rig_names.h"

typedef enum RgsPart {
    RGS_PART_NONE,
    RGS_PART_ROOT,
    RGS_PART_HIPS,
    RGS_PART_SPINE,
    RGS_PART_NECK,
    RGS_PART_HEAD,
    RGS_PART_JAW,
    RGS_PART_TAIL,
    RGS_PART_EYE, // From here on they have a side.
    RGS_PART_COLLAR,
    RGS_PART_UPPER,
    RGS_PART_MIDDLE,
    RGS_PART_END, // A hand or foot, even one that is not parented to its limb.
    RGS_PART_TIP, // Where such a limb's last bone ends.
    RGS_PART_TOE,
    RGS_PART_TWIST, // Along the limb's lower bone.
    RGS_PART_FINGER,
    RGS_PART_COUNT,
} RgsPart;

// A limb's number is the sum of these, and of 4 for each limb of that kind and side before it.
enum {
    RGS_LIMB_IS_RIGHT = 1,
    RGS_LIMB_IS_LEG = 2,
    RGS_MOST_LIMBS = 32,
    RGS_MOST_FINGERS = 8,
};

// Several nodes with one role are a chain, in the order of the hierarchy.
typedef struct RgsRole {
    RgsPart part;
    uint32_t limb;
    uint32_t finger; // 0 is the thumb.
} RgsRole;

static inline bool rgs_role_equal(RgsRole a, RgsRole b)
{
    return a.part == b.part && a.limb == b.limb && a.finger == b.finger;
}

static inline bool rgs_part_is_trunk(RgsPart part)
{
    return part >= RGS_PART_SPINE && part <= RGS_PART_HEAD;
}

typedef struct RgsSkeletonNode {
    RgsId id;
    uint32_t parent;
    uint32_t after;   // Its descendants lie between it and this one.
    const char *name; // NULL above the character, for a node of another.
    bool is_joint;
    bool is_tip;  // It only marks where a bone ends.
    bool is_bone; // A joint or a tip, and so no prop or control.
    bool is_in_ik;
    RgsRole role;
    RgsTransform rest;
    RgsTransform bound; // In the bind pose, with no scale of zero.
    // Shared with the document. The first is NULL without a mesh.
    GPtrArray *morph_names;
    GArray *weights;
    GArray *customs;
} RgsSkeletonNode;

struct RgsSkeleton {
    RgsSkeletonNode *nodes; // Each followed by its descendants.
    uint32_t count;
    uint32_t *indices; // By slot.
    uint32_t slots;
    RgsRigNames *names;
    GArray *joints;
    bool is_bound; // A skin vouches for its bind pose. Without one, the rest pose may be any frame of a clip.
};

// Takes `names` over. No node is a joint or has a role yet.
RgsSkeleton *rgs_skeleton_start(const RgsDocument *document, RgsRigNames *names);
void rgs_skeleton_list_joints(RgsSkeleton *skeleton);

void rgs_skeleton_read_roles(RgsSkeleton *skeleton, const RgsTags *tags, const RgsCharacter *character);
void rgs_skeleton_read_bind_pose(RgsSkeleton *skeleton, const RgsDocument *document, const GArray *joints);

static inline uint32_t rgs_skeleton_index(const RgsSkeleton *skeleton, RgsId node)
{
    return rgs_id_kind(node) == RGS_KIND_NODE && rgs_id_slot(node) < skeleton->slots
               ? skeleton->indices[rgs_id_slot(node)]
               : 0;
}

// Not true for the node itself.
static inline bool rgs_skeleton_is_under(const RgsSkeleton *skeleton, uint32_t node, uint32_t ancestor)
{
    return ancestor && node > ancestor && node < skeleton->nodes[ancestor].after;
}

// The first node with that role.
uint32_t rgs_skeleton_find(const RgsSkeleton *skeleton, RgsRole role);

// For each node of `source`, the one of `target` with its name. Free with g_free.
uint32_t *rgs_skeleton_namesakes(const RgsSkeleton *source, const RgsSkeleton *target);

// Derives `world` from `local`, below `world[0]`.
void rgs_skeleton_place(const RgsSkeleton *skeleton, const RgsTransform *local, RgsTransform *world);

struct RgsMapping {
    const RgsSkeleton *source;
    const RgsSkeleton *target;
    uint32_t *targets;   // By the source's index.
    uint32_t *sources;   // By the target's.
    uint32_t *namesakes; // By the source's index, whatever the pairs.
    bool is_by_name;
};

// Either may be 0.
void rgs_mapping_link(RgsMapping *mapping, uint32_t source, uint32_t target);

void rgs_mapping_pair_by_roles(RgsMapping *mapping);

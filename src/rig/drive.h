// The stage of evaluation in which controls drive joints. A joint's own values, at rest or keyed, stay what
// they are: FK controls offset them, and then IK turns the limbs.
#pragma once

#include "document/control.h"
#include "rig/pose.h"

typedef struct RgsIkLimb {
    RgsId handle;
    RgsId pole; // RGS_NONE once it is deleted.
    RgsId upper;
    RgsId middle;
    RgsId end;
    RgsId held; // What the handle turns: `end`, or a foot or hand that is not parented to the limb.
    RgsId hips;
    mat3s grip; // From the axes of `held` to the handle's.
} RgsIkLimb;

typedef struct RgsDriveNode {
    const RgsControl *control; // NULL for any other node, and for a control that has nothing to drive.
    RgsId fk;                  // Of a joint: the control that offsets it.
    RgsId hips;                // Of a handle or a pole: it moves in the space of their parent.
    float ik;                  // Of a handle: its channel.
    uint32_t place;            // In the pose's order, where its descendants follow up to `after`.
    uint32_t after;
    RgsTransform driven; // Its local values after this stage.
    mat4s frame;         // Of a control: from its channels to the world.
} RgsDriveNode;

struct RgsDrive {
    RgsDriveNode *nodes; // By slot.
    GArray *limbs;       // RgsIkLimb, in the order of the hierarchy.
    RgsProperty ik;
};

// For a pose at rest, of a document that has controls.
RgsDrive *rgs_drive_new(const RgsDocument *document, const RgsPose *pose);
void rgs_drive_free(RgsDrive *drive, uint32_t slots);

static inline RgsDriveNode *rgs_drive_of(const RgsPose *pose, RgsId node)
{
    return &pose->drive->nodes[rgs_id_slot(node)];
}

static inline uint32_t rgs_drive_limb_count(const RgsPose *pose)
{
    return pose->drive ? pose->drive->limbs->len : 0;
}

static inline const RgsIkLimb *rgs_drive_limb(const RgsPose *pose, uint32_t index)
{
    return &g_array_index(pose->drive->limbs, RgsIkLimb, index);
}

static inline RgsId rgs_pose_parent(const RgsPose *pose, RgsId node)
{
    return pose->parents[rgs_id_slot(node)];
}

// The limb that a joint or control belongs to, or NULL.
const RgsIkLimb *rgs_drive_limb_of(const RgsPose *pose, RgsId node);

// How much of the limb IK has, from 0 to 1.
float rgs_drive_weight(const RgsPose *pose, const RgsIkLimb *limb);

// Derives `driven`, `frame` and the pose's `world`. Without `is_on`, as if all controls were at zero.
void rgs_drive_update(RgsPose *pose, bool is_on);

// The same for `node` and all under it, from `driven`.
void rgs_drive_place(RgsPose *pose, RgsId node);

// Turns the limb towards its handle and pole, by its weight.
void rgs_drive_reach(RgsPose *pose, const RgsIkLimb *limb);

// A node's driven axes in the world, without the scale of any but its signs, and so without shear.
mat3s rgs_drive_axes(const RgsPose *pose, RgsId node);

// The matrix's axes at unit length.
mat3s rgs_axes_of(mat4s matrix);
mat4s rgs_matrix_of_axes(mat3s axes);

// Where the limb's pole belongs, in the world: out from its middle joint, the way that it bends or would.
vec3s rgs_drive_pole_place(const RgsPose *pose, const RgsIkLimb *limb);

// The values that put a control at `world`; the identity if its frame has no size.
RgsTransform rgs_drive_values_for(const RgsPose *pose, RgsId control, mat4s world);

// The values that put a handle or an FK control where its joint is now.
RgsTransform rgs_drive_match_handle(const RgsPose *pose, const RgsIkLimb *limb);
versors rgs_drive_match_fk(const RgsPose *pose, RgsId joint);

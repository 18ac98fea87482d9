// How a skeleton stands. Its body space has +Y up, +Z ahead and +X to the left, with the floor under it at
// the origin. A joint's bearing is how its part of the body is turned in that space, away from a T-pose with
// flat feet, palms down, elbows that bend forward and knees that bend back. Bearings mean the same in every
// rig.
#pragma once

#include "rig/retarget/motion.h"

typedef struct RgsLimbJoints {
    uint32_t upper; // 0 if there is no such limb.
    uint32_t middle;
    uint32_t tip; // Where the lower bone ends: `end`, unless that is not parented to the limb.
    uint32_t end;
    uint32_t toe;
    vec3s foot; // From the ankle to the toe, in the T-pose.
} RgsLimbJoints;

typedef struct RgsStance {
    const RgsSkeleton *skeleton;
    RgsRole *roles;
    RgsTransform *local;
    RgsTransform *world; // In body space. The first leads there from the world.
    versors *grips;      // A joint's rotation in body space, times its grip, is its bearing.
    uint32_t root;
    uint32_t hips;
    RgsLimbJoints limbs[RGS_MOST_LIMBS];
    float leg;          // From hip to ankle along the bones; without legs, the skeleton's extent.
    float level;        // The height of an ankle whose foot is flat on the floor.
    bool is_floor_seen; // Only a clip showed that, and it may be a capture.
    bool is_posed;      // No neutral pose is known, and `local` is a frame of some clip.
} RgsStance;

// `roles` may be NULL for the skeleton's own. A `motion`, which may be NULL, tells what no skin does.
RgsStance *rgs_stance_new(const RgsSkeleton *skeleton, const RgsRole *roles, const RgsSourceMotion *motion);
void rgs_stance_free(RgsStance *stance);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RgsStance, rgs_stance_free)

// The roles of both, where pairs that were given by hand tell one side what the other knows. Free with
// g_free.
void rgs_mapping_share_roles(const RgsMapping *mapping, RgsRole **source, RgsRole **target);

static inline const RgsLimbJoints *rgs_stance_leg(const RgsStance *stance, uint32_t is_right)
{
    return &stance->limbs[RGS_LIMB_IS_LEG + is_right];
}

static inline bool rgs_stance_has_legs(const RgsStance *stance)
{
    return rgs_stance_leg(stance, 0)->upper && rgs_stance_leg(stance, 1)->upper;
}

// Between the legs' upper joints, or else at the hips.
vec3s rgs_stance_pelvis(const RgsStance *stance, const RgsTransform *world);

// The topmost joint's parent.
uint32_t rgs_stance_holder(const RgsStance *stance);

static inline versors rgs_stance_bearing(const RgsStance *stance, const RgsTransform *world, uint32_t node)
{
    return glms_quat_mul(world[node].rotation, stance->grips[node]);
}

// Where a limb points in the T-pose, and where its lower bone goes as it bends.
static inline vec3s rgs_limb_axis(uint32_t limb)
{
    return limb & RGS_LIMB_IS_LEG ? (vec3s){{0, -1, 0}}
                                  : (vec3s){{limb & RGS_LIMB_IS_RIGHT ? -1.0F : 1.0F, 0, 0}};
}

static inline vec3s rgs_limb_bend(uint32_t limb)
{
    return (vec3s){{0, 0, limb & RGS_LIMB_IS_LEG ? -1.0F : 1.0F}};
}

// The steps of rgs_stance_new, in order.
void rgs_stance_find_space(RgsStance *stance, const RgsSourceMotion *motion);
void rgs_stance_find_grips(RgsStance *stance, const RgsSourceMotion *motion);
void rgs_stance_find_floor(RgsStance *stance, const RgsSourceMotion *motion, bool levels_feet);

// Derives each `foot` from the grips.
void rgs_stance_measure_feet(RgsStance *stance);

// What a clip shows of a limb.
typedef struct RgsLimbHabit {
    vec3s bend; // The mean of where its lower bone goes, across the upper one and in that one's axes.
    // With the ankle at its lowest, if the leg then stands on it: the grips that make the foot flat.
    bool has_stood;
    versors foot_grip;
    versors toe_grip;
} RgsLimbHabit;

// Fills in RGS_MOST_LIMBS of them.
void rgs_stance_watch(const RgsStance *stance, const RgsSourceMotion *motion, RgsLimbHabit *habits);

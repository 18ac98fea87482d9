// What a clip tells of a skeleton that has no skin: how its limbs bend, and how its feet lie.
#include "rig/retarget/stance.h"

#define STANDING_DEGREES 45.0F
#define STEEPEST_FOOT_DEGREES 50.0F

static void watch_foot(const RgsLimbJoints *leg, const RgsTransform *world, RgsLimbHabit *habit)
{
    const vec3s foot = rgs_place_step(world, leg->end, leg->toe);
    habit->has_stood =
        leg->toe &&
        rgs_degrees_between(rgs_place_step(world, leg->tip, leg->middle), GLMS_YUP) < STANDING_DEGREES &&
        fabsf(rgs_degrees_between(foot, GLMS_YUP) - 90) < STEEPEST_FOOT_DEGREES;
    const versors flat = rgs_turn_roll(RGS_NO_TURN, GLMS_YUP, GLMS_ZUP, foot);
    habit->foot_grip = rgs_turn_within(world[leg->end].rotation, flat);
    habit->toe_grip = rgs_turn_within(world[leg->toe].rotation, flat);
}

static vec3s bend_of(const RgsLimbJoints *limb, const RgsTransform *world)
{
    const vec3s upper = glms_vec3_normalize(rgs_place_step(world, limb->upper, limb->middle));
    const vec3s lower = glms_vec3_normalize(rgs_place_step(world, limb->middle, limb->tip));
    return rgs_turn_vector(glms_quat_conjugate(world[limb->upper].rotation), rgs_vector_across(lower, upper));
}

void rgs_stance_watch(const RgsStance *stance, const RgsSourceMotion *motion, RgsLimbHabit *habits)
{
    g_autofree RgsTransform *world = g_memdup2(stance->world, stance->skeleton->count * sizeof *world);
    const uint32_t looks = motion ? (motion->times->len - 1) / rgs_source_motion_stride(motion) + 1 : 1;
    float lowest[RGS_MOST_LIMBS] = {0};
    for (uint32_t look = 0; look < looks; look++) {
        if (motion)
            rgs_source_motion_pose(motion, look * rgs_source_motion_stride(motion), world);
        for (uint32_t i = 0; i < RGS_MOST_LIMBS; i++) {
            const RgsLimbJoints *limb = &stance->limbs[i];
            if (!limb->upper)
                continue;
            habits[i].bend = glms_vec3_muladds(bend_of(limb, world), 1 / (float)looks, habits[i].bend);
            if (i & RGS_LIMB_IS_LEG && (look == 0 || world[limb->end].translation.y < lowest[i])) {
                lowest[i] = world[limb->end].translation.y;
                watch_foot(limb, world, &habits[i]);
            }
        }
    }
}

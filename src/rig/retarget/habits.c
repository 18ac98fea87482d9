// What a clip tells of a skeleton that has no skin: how its limbs bend, and where its floor is.
#include "rig/retarget/stance.h"

#include "rig/times.h"

#define STANDING_DEGREES 45.0F
#define STEEPEST_FOOT_DEGREES 50.0F
// Shares of a leg's length.
#define HIGHEST_ANKLE 0.25F
#define USUAL_ANKLE 0.09F
// Even a sprinter has a foot on the ground for this share of the time.
#define GROUNDED_SHARE 0.15F

enum {
    MOST_LOOKS = 100
};

static uint32_t stride_of(const RgsSourceMotion *motion)
{
    return motion->times->len / MOST_LOOKS + 1;
}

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
    const uint32_t looks = motion ? (motion->times->len - 1) / stride_of(motion) + 1 : 1;
    float lowest[RGS_MOST_LIMBS] = {0};
    for (uint32_t look = 0; look < looks; look++) {
        if (motion)
            rgs_source_motion_pose(motion, look * stride_of(motion), world);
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

// The height that the lower foot's ankle would have if that foot were flat.
static float lower_ankle(const RgsStance *stance, const RgsTransform *world)
{
    float height = FLT_MAX;
    for (uint32_t side = 0; side < 2; side++) {
        const RgsLimbJoints *leg = rgs_stance_leg(stance, side);
        const vec3s drop = rgs_foot_drop(leg->foot, rgs_stance_bearing(stance, world, leg->end));
        height = fminf(height, world[leg->tip].translation.y + fminf(drop.y, 0));
    }
    return height;
}

// A clip that never comes down, such as a swim or a fall, keeps its height over the origin.
static float floor_in_clip(const RgsStance *stance, const RgsSourceMotion *motion)
{
    g_autofree RgsTransform *world = g_memdup2(stance->world, stance->skeleton->count * sizeof *world);
    g_autoptr(GArray) heights = g_array_new(FALSE, FALSE, sizeof(float));
    for (uint32_t frame = 0; frame < motion->times->len; frame += stride_of(motion)) {
        rgs_source_motion_pose(motion, frame, world);
        g_array_append_vals(heights, &(float){lower_ankle(stance, world)}, 1);
    }
    g_array_sort(heights, rgs_floats_compare);
    const float height = g_array_index(heights, float, (uint32_t)(GROUNDED_SHARE * (float)heights->len));
    return height < HIGHEST_ANKLE * stance->leg ? height : USUAL_ANKLE * stance->leg;
}

void rgs_stance_find_floor(RgsStance *stance, const RgsSourceMotion *motion)
{
    if (!rgs_stance_has_legs(stance)) {
        stance->level = 0;
        return;
    }
    stance->level = lower_ankle(stance, stance->world);
    const bool stands =
        !stance->is_posed && stance->level >= 0 && stance->level < HIGHEST_ANKLE * stance->leg;
    if (motion && !stands)
        stance->level = floor_in_clip(stance, motion);
    else if (!stands && !stance->skeleton->is_bound)
        stance->level = USUAL_ANKLE * stance->leg;
}

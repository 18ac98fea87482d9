// Finds a skeleton's body space, and whether its rest pose is a neutral one at all.
#include "rig/retarget/stance.h"

#include "rig/symmetry_private.h"

#define MIRROR_DEGREES 4.0F
#define UPRIGHT_DEGREES 20.0F
#define SQUARE_DEGREES 5.0F
#define BOUND_SQUARE_DEGREES 1.0F
// Shares of a leg's length.
#define NEAR_SHARE 0.35F
#define ANKLE_SHARE 0.09F

static vec3s leftward(const RgsStance *stance)
{
    const RgsLimbJoints *pair = &stance->limbs[rgs_stance_has_legs(stance) ? RGS_LIMB_IS_LEG : 0];
    return pair[0].upper && pair[1].upper ? rgs_place_step(stance->world, pair[1].upper, pair[0].upper)
                                          : GLMS_XUP;
}

static vec3s between_ankles(const RgsStance *stance)
{
    return glms_vec3_center(stance->world[rgs_stance_leg(stance, 0)->tip].translation,
                            stance->world[rgs_stance_leg(stance, 1)->tip].translation);
}

static vec3s upward(const RgsStance *stance)
{
    return glms_vec3_sub(rgs_stance_pelvis(stance, stance->world), between_ankles(stance));
}

static bool are_mirrored(vec3s left, vec3s right, vec3s normal)
{
    const vec3s image = glms_vec3_muladds(normal, -2 * glms_vec3_dot(left, normal), left);
    return rgs_degrees_between(image, right) < MIRROR_DEGREES;
}

static bool has_mirrored_limbs(const RgsStance *stance, vec3s normal)
{
    const RgsTransform *world = stance->world;
    for (const RgsLimbJoints *pair = stance->limbs; pair < stance->limbs + RGS_MOST_LIMBS; pair += 2) {
        if (pair[0].upper && pair[1].upper &&
            (!are_mirrored(rgs_place_step(world, pair[0].upper, pair[0].middle),
                           rgs_place_step(world, pair[1].upper, pair[1].middle), normal) ||
             !are_mirrored(rgs_place_step(world, pair[0].middle, pair[0].tip),
                           rgs_place_step(world, pair[1].middle, pair[1].tip), normal)))
            return false;
    }
    return true;
}

// A frame of a clip is hardly ever symmetric, and some zero poses lie down or fold the body up.
static bool stands_neutral(const RgsStance *stance, versors frame)
{
    bool rises = true;
    for (uint32_t i = 1; i < stance->skeleton->count; i++) {
        if (stance->roles[i].part == RGS_PART_HEAD)
            rises = rgs_place_step(stance->world, stance->hips, i).y > -NEAR_SHARE * stance->leg;
    }
    return rises && has_mirrored_limbs(stance, rgs_turn_vector(frame, GLMS_XUP)) &&
           (!rgs_stance_has_legs(stance) || rgs_degrees_between(upward(stance), GLMS_YUP) < UPRIGHT_DEGREES);
}

static vec3s axis_near(vec3s direction, versors axes)
{
    return rgs_turn_vector(axes, rgs_axis_nearest(rgs_turn_vector(glms_quat_conjugate(axes), direction)));
}

// Legs lean and hips are uneven, so the axes of the world, or of the node above, count for more than they do.
static versors find_frame(const RgsStance *stance, versors above)
{
    vec3s up = GLMS_YUP;
    if (stance->skeleton->is_bound && rgs_stance_has_legs(stance)) {
        const vec3s legs = upward(stance);
        const vec3s tilted = axis_near(legs, above);
        up = rgs_degrees_between(legs, tilted) < rgs_degrees_between(legs, up) ? tilted : up;
    }
    const versors frame = rgs_turn_roll(rgs_turn_between(GLMS_YUP, up), GLMS_YUP, GLMS_XUP, leftward(stance));
    const versors choices[] = {rgs_turn_square(frame, above), rgs_turn_square(frame, RGS_NO_TURN)};
    const versors nearest =
        choices[rgs_rotation_angle(frame, choices[1]) < rgs_rotation_angle(frame, choices[0])];
    const float most = stance->skeleton->is_bound ? BOUND_SQUARE_DEGREES : SQUARE_DEGREES;
    return rgs_rotation_angle(frame, nearest) < most ? nearest : frame;
}

// Of two marks, the first that `place` is near; else `own`.
static float mark_near(float place, float first, float reach, float own)
{
    return fabsf(place - first) < reach ? first : fabsf(place) < reach ? 0 : own;
}

// In the axes of `frame`: that of the node above or of the world, if the character stands on it.
static vec3s find_origin(const RgsStance *stance, versors frame, vec3s above)
{
    const versors back = glms_quat_conjugate(frame);
    above = rgs_turn_vector(back, above);
    if (!stance->skeleton->is_bound || !rgs_stance_has_legs(stance))
        return above;
    const vec3s pelvis = rgs_turn_vector(back, rgs_stance_pelvis(stance, stance->world));
    const float floor = rgs_turn_vector(back, between_ankles(stance)).y - ANKLE_SHARE * stance->leg;
    const float reach = NEAR_SHARE * stance->leg;
    return (vec3s){{mark_near(pelvis.x, above.x, reach, pelvis.x), mark_near(floor, above.y, reach, floor),
                    mark_near(pelvis.z, above.z, reach, pelvis.z)}};
}

void rgs_stance_find_space(RgsStance *stance, const RgsSourceMotion *motion)
{
    const RgsTransform above = stance->world[rgs_stance_holder(stance)];
    versors frame = find_frame(stance, above.rotation);
    stance->is_posed = !stance->skeleton->is_bound && !stands_neutral(stance, frame);
    frame = stance->is_posed ? RGS_NO_TURN : frame;
    stance->world[0].translation = glms_vec3_negate(find_origin(stance, frame, above.translation));
    stance->world[0].rotation = glms_quat_conjugate(frame);
    if (stance->is_posed && motion) {
        rgs_source_motion_pose(motion, 0, stance->world);
        for (uint32_t i = 1; i < stance->skeleton->count; i++)
            stance->local[i].rotation = motion->local[i].rotation;
    }
    rgs_skeleton_place(stance->skeleton, stance->local, stance->world);
}

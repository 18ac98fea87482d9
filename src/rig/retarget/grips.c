// Finds the bearing that each joint has in the stance, from where its bones point and never from its axes. In
// a neutral pose the trunk has none. In any other, axes that lie along the bones are all there is to go by.
#include "rig/retarget/stance.h"

#include "rig/symmetry_private.h"

// Sines of a limb's bend: less says nothing of its plane, and more is trusted fully.
#define FAINT_BEND 0.17F
#define CLEAR_BEND 0.4F
#define FAINT_HABIT 0.05F
#define CLEAR_HABIT 0.15F
#define TIDY_DEGREES 25.0F
#define TORSO_SHARE 0.15F // Of a leg's length.

typedef struct Gripping {
    RgsStance *stance;
    versors *bearings;
    RgsLimbHabit habits[RGS_MOST_LIMBS];
    bool has_clip;
    bool is_tidy; // Each joint has an axis along its bone.
} Gripping;

static vec3s step(const Gripping *gripping, uint32_t from, uint32_t to)
{
    return rgs_place_step(gripping->stance->world, from, to);
}

static bool has_tidy_axes(const RgsStance *stance)
{
    for (uint32_t i = 1; i < stance->skeleton->count; i++) {
        const vec3s offset = stance->local[i].translation;
        const RgsPart part = stance->roles[i].part;
        if ((part == RGS_PART_MIDDLE || part == RGS_PART_SPINE) &&
            rgs_degrees_between(offset, rgs_axis_nearest(offset)) > TIDY_DEGREES)
            return false;
    }
    return true;
}

static versors squared(const Gripping *gripping, uint32_t node, versors guess)
{
    return gripping->stance->is_posed && gripping->is_tidy
               ? rgs_turn_square(guess, gripping->stance->world[node].rotation)
               : guess;
}

static versors posed_hips(const Gripping *gripping)
{
    const RgsStance *stance = gripping->stance;
    if (!rgs_stance_has_legs(stance))
        return RGS_NO_TURN;
    vec3s up = GLMS_VEC3_ZERO;
    for (uint32_t i = 1; i < stance->skeleton->count && glms_vec3_norm(up) < TORSO_SHARE * stance->leg; i++) {
        if (rgs_part_is_trunk(stance->roles[i].part))
            up = glms_vec3_sub(stance->world[i].translation, rgs_stance_pelvis(stance, stance->world));
    }
    const vec3s left = step(gripping, rgs_stance_leg(stance, 1)->upper, rgs_stance_leg(stance, 0)->upper);
    return rgs_turn_roll(rgs_turn_between(GLMS_XUP, left), GLMS_XUP, GLMS_YUP, up);
}

// A straight limb is taken to have come from the T-pose the shortest way.
static versors unrolled_upper(const Gripping *gripping, uint32_t number)
{
    const RgsLimbJoints *limb = &gripping->stance->limbs[number];
    return rgs_turn_aim(gripping->bearings[gripping->stance->skeleton->nodes[limb->upper].parent],
                        rgs_limb_axis(number), step(gripping, limb->upper, limb->middle));
}

// An animal's leg may bend the other way, and has not rolled half a turn for that.
static versors upper_bearing(const Gripping *gripping, uint32_t node, uint32_t number)
{
    const versors unrolled = unrolled_upper(gripping, number);
    vec3s bend = rgs_turn_vector(gripping->stance->world[node].rotation, gripping->habits[number].bend);
    if (!gripping->stance->is_posed &&
        glms_vec3_dot(bend, rgs_turn_vector(unrolled, rgs_limb_bend(number))) < 0)
        bend = glms_vec3_negate(bend);
    const float trust = gripping->has_clip ? glm_smoothstep(FAINT_HABIT, CLEAR_HABIT, glms_vec3_norm(bend))
                                           : glm_smoothstep(FAINT_BEND, CLEAR_BEND, glms_vec3_norm(bend));
    return rgs_rotation_slerp(
        unrolled, rgs_turn_roll(unrolled, rgs_limb_axis(number), rgs_limb_bend(number), bend), trust);
}

// The knuckles tell how a hand lies. Without them, it goes on from the forearm.
static versors hand_bearing(const Gripping *gripping, uint32_t node, uint32_t number)
{
    const RgsStance *stance = gripping->stance;
    const RgsLimbJoints *limb = &stance->limbs[number];
    const vec3s axis = rgs_limb_axis(number);
    const versors forearm = stance->is_posed ? gripping->bearings[limb->middle]
                                             : rgs_turn_aim(unrolled_upper(gripping, number), axis,
                                                            step(gripping, limb->middle, limb->tip));
    uint32_t knuckles[RGS_MOST_FINGERS] = {0};
    for (uint32_t i = stance->skeleton->nodes[node].after; i-- > node;) {
        if (stance->roles[i].part == RGS_PART_FINGER)
            knuckles[stance->roles[i].finger] = i;
    }
    vec3s along = GLMS_VEC3_ZERO;
    uint32_t last = 0;
    while (last + 1 < RGS_MOST_FINGERS && knuckles[last + 1])
        along = glms_vec3_add(along, step(gripping, node, knuckles[++last]));
    if (last < 2)
        return squared(gripping, node, forearm);
    return rgs_turn_roll(rgs_turn_aim(forearm, axis, along), axis, GLMS_ZUP,
                         step(gripping, knuckles[last], knuckles[1]));
}

// A skinned character stands flat. In a zero pose with the legs apart, the feet have gone with the legs.
static versors foot_bearing(const Gripping *gripping, uint32_t node, uint32_t number)
{
    const RgsStance *stance = gripping->stance;
    const RgsLimbJoints *leg = &stance->limbs[number];
    if (stance->is_posed)
        return gripping->habits[number].has_stood
                   ? glms_quat_mul(stance->world[node].rotation, gripping->habits[number].foot_grip)
                   : gripping->bearings[leg->middle];
    const versors flat = stance->skeleton->is_bound ? RGS_NO_TURN
                                                    : rgs_turn_roll(RGS_NO_TURN, GLMS_ZUP, GLMS_YUP,
                                                                    step(gripping, leg->tip, leg->upper));
    const vec3s foot = leg->toe ? glms_vec3_normalize(step(gripping, node, leg->toe)) : GLMS_VEC3_ZERO;
    return foot.z > 0.5F ? rgs_turn_roll(flat, GLMS_YUP, GLMS_ZUP, foot) : flat;
}

static versors bearing_in_limb(const Gripping *gripping, uint32_t node, versors above)
{
    const RgsStance *stance = gripping->stance;
    const uint32_t number = stance->roles[node].limb;
    const RgsLimbJoints *limb = &stance->limbs[number];
    const vec3s axis = rgs_limb_axis(number);
    switch (stance->roles[node].part) {
    case RGS_PART_COLLAR:
        return stance->is_posed ? rgs_turn_aim(above, axis, step(gripping, node, limb->upper)) : above;
    case RGS_PART_UPPER:
        return upper_bearing(gripping, node, number);
    case RGS_PART_MIDDLE:
        return rgs_turn_aim(above, axis, step(gripping, node, limb->tip));
    case RGS_PART_END:
        return (number & RGS_LIMB_IS_LEG ? foot_bearing : hand_bearing)(gripping, node, number);
    case RGS_PART_TOE:
        return stance->is_posed && gripping->habits[number].has_stood
                   ? glms_quat_mul(stance->world[node].rotation, gripping->habits[number].toe_grip)
                   : above;
    case RGS_PART_FINGER:
        return stance->skeleton->nodes[node].after > node + 1 && stance->skeleton->nodes[node + 1].is_bone
                   ? rgs_turn_aim(above, axis, step(gripping, node, node + 1))
                   : above;
    default:
        return above;
    }
}

static versors bearing_of(const Gripping *gripping, uint32_t node)
{
    const RgsStance *stance = gripping->stance;
    const versors above = gripping->bearings[stance->skeleton->nodes[node].parent];
    const RgsPart part = stance->roles[node].part;
    if (part == RGS_PART_HIPS && stance->is_posed)
        return squared(gripping, node, posed_hips(gripping));
    if (part == RGS_PART_ROOT || rgs_part_is_trunk(part))
        return squared(gripping, node, above);
    return bearing_in_limb(gripping, node, above);
}

void rgs_stance_find_grips(RgsStance *stance, const RgsSourceMotion *motion)
{
    const uint32_t count = stance->skeleton->count;
    g_autofree versors *bearings = g_new(versors, count);
    for (uint32_t i = 0; i < count; i++)
        bearings[i] = RGS_NO_TURN;
    Gripping gripping = {stance, bearings, .has_clip = motion != NULL, .is_tidy = has_tidy_axes(stance)};
    rgs_stance_watch(stance, motion, gripping.habits);
    for (uint32_t i = 0; i < count; i++) {
        bearings[i] = rgs_rotation_normalize(bearing_of(&gripping, i));
        stance->grips[i] = rgs_turn_within(stance->world[i].rotation, bearings[i]);
    }
    rgs_stance_measure_feet(stance);
}

void rgs_stance_measure_feet(RgsStance *stance)
{
    for (RgsLimbJoints *leg = stance->limbs; leg < stance->limbs + RGS_MOST_LIMBS; leg++) {
        if (leg->toe)
            leg->foot =
                rgs_turn_vector(glms_quat_conjugate(rgs_stance_bearing(stance, stance->world, leg->end)),
                                rgs_place_step(stance->world, leg->end, leg->toe));
    }
}

// A gait puts footprints along a path and lets the legs reach for them, so a planted foot cannot slide. Its
// phase counts strides: the left heel lands at 0 and the right at 0.5.
#include "demo/motion.h"

#define TOE_OFF 0.6F     // The phase at which a foot leaves the ground, counted from its landing.
#define HEEL_BACK 0.064F // Metres from the ankle back to where the heel touches.

typedef struct Step {
    float lead;   // Metres that the footprint lies ahead of the hips as the heel lands.
    float lift;   // Metres.
    float strike; // Degrees that the toes point up as the heel lands.
    float push;   // Degrees that the heel has risen as the toes leave.
    float splay;  // Degrees that the toes point outward.
    float arm;    // Degrees that the arm on this side swings.
} Step;

typedef struct Gait {
    float stride;    // Metres.
    float curvature; // Radians a metre, to the left.
    float crouch;    // Metres that the hips are below their standing height, on average.
    float bounce;    // Metres.
    float stoop;     // Degrees.
    Step steps[2];   // Left, right.
} Gait;

static RgsDemoJoint on_side(RgsDemoJoint left, int side)
{
    return side ? rgs_demo_partner(left) : left;
}

// 1 at `peak`, and again every whole phase.
static float swell(float phase, float peak)
{
    return cosf(2 * GLM_PIf * (phase - peak));
}

static mat4s path_at(const Gait *gait, float distance)
{
    if (gait->curvature == 0)
        return glms_translate_make((vec3s){{0, 0, distance}});
    const float heading = distance * gait->curvature;
    const vec3s place = {{(1 - cosf(heading)) / gait->curvature, 0, sinf(heading) / gait->curvature}};
    return glms_rotate_y(glms_translate_make(place), heading);
}

// From a place on the path to the ankle of a foot that stands flat beside it.
static mat4s footprint(mat4s place, int side, float width, float splay)
{
    const RgsDemoPose upright = rgs_demo_pose_upright();
    const float height = rgs_demo_pose_world(&upright, RGS_DEMO_FOOT_L).col[3].y;
    const float sign = side ? -1 : 1;
    return glms_rotate_y(glms_translate(place, (vec3s){{sign * width, height, 0}}), glm_rad(sign * splay));
}

// Degrees that the heel is above the toes.
static float foot_pitch(const Step *step, float phase)
{
    const float landing = 1 - glm_smoothstep(0, 0.13F, phase);
    const float pushing = glm_smoothstep(0.3F, 0.7F, phase);
    const float swinging = glm_smoothstep(0.62F, 1, phase);
    return step->push * pushing * (1 - swinging) - step->strike * (landing + swinging);
}

static void place_foot(RgsDemoPose *pose, const Gait *gait, int side, float phase)
{
    const Step *step = &gait->steps[side];
    const float landing = floorf(phase - 0.5F * (float)side) + 0.5F * (float)side;
    phase -= landing;
    const float swing = glm_clamp((phase - TOE_OFF) / (1 - TOE_OFF), 0, 1);
    const float carried = glm_smoothstep(0, 1, swing);
    const mat4s place = path_at(gait, (landing + carried) * gait->stride + step->lead);
    mat4s foot = footprint(place, side, 0.084F, step->splay);

    // The foot rolls about its heel, then about its ball; in the air the pivot goes back to the heel.
    const vec3s heel = {{0, -foot.col[3].y, -HEEL_BACK}};
    const float pitch = foot_pitch(step, phase);
    const float on_ball = phase < 0.2F ? 0 : 1 - carried;
    const vec3s pivot = glms_vec3_lerp(heel, rgs_demo_joint_offset(RGS_DEMO_TOES_L), on_ball);
    foot =
        glms_translate(glms_rotate_x(glms_translate(foot, pivot), glm_rad(pitch)), glms_vec3_negate(pivot));
    foot.col[3].y += step->lift * powf(4 * swing * (1 - swing), 1.5F) * (1.4F - 0.8F * swing);
    rgs_demo_pose_reach(pose, on_side(RGS_DEMO_THIGH_L, side), foot);
    const float bend = fmaxf(pitch, 0) * (1 - glm_smoothstep(0.1F, 0.8F, swing));
    rgs_demo_pose_turn(pose, on_side(RGS_DEMO_TOES_L, side), -bend, 0, 0);
}

// `curl` is 1 for a relaxed hand and 0 for an open one.
static void curl_hand(RgsDemoPose *pose, int side, float curl)
{
    rgs_demo_pose_turn(pose, on_side(RGS_DEMO_FINGERS_L, side), 0, 0, -22 * curl);
    rgs_demo_pose_turn(pose, on_side(RGS_DEMO_FINGERTIPS_L, side), 0, 0, -34 * curl);
    rgs_demo_pose_turn(pose, on_side(RGS_DEMO_THUMB_L, side), 26 * curl - 10, 0, -16 * curl);
}

// Each joint trails the one above it a little, which is what makes an arm look loose.
static void swing_arm(RgsDemoPose *pose, int side, float degrees, float phase)
{
    phase -= 0.5F * (float)side;
    rgs_demo_pose_turn(pose, on_side(RGS_DEMO_SHOULDER_L, side), 0, 0.15F * degrees * swell(phase, 0), -2);
    rgs_demo_pose_turn(pose, on_side(RGS_DEMO_UPPER_ARM_L, side), 3 + degrees * swell(phase, 0.01F), -6, 10);
    rgs_demo_pose_turn(pose, on_side(RGS_DEMO_FOREARM_L, side),
                       -14 - 0.5F * degrees * (1 + swell(phase, 0.57F)), 0, 0);
    rgs_demo_pose_turn(pose, on_side(RGS_DEMO_HAND_L, side), 0.3F * degrees * swell(phase, 0.15F), -8, -4);
    curl_hand(pose, side, 1);
}

// All above the legs, for a walk on the spot.
static RgsDemoPose carry_body(const Gait *gait, float phase)
{
    RgsDemoPose pose = rgs_demo_pose_upright();
    const float twist = -5 * swell(phase, 0);
    const float roll = 3 * swell(phase, 0.17F);
    const float nod = swell(2 * phase, 0.2F);
    const float bank = -8 * gait->curvature;
    pose.hips.x = 0.02F * swell(phase, 0.25F) + 0.06F * gait->curvature;
    pose.hips.y -= gait->crouch + gait->bounce * swell(2 * phase, 0.02F);
    rgs_demo_pose_turn(&pose, RGS_DEMO_HIPS, 2, twist, roll);
    rgs_demo_pose_turn(&pose, RGS_DEMO_SPINE, gait->stoop / 2 + 0.6F * nod, -0.9F * twist,
                       bank - 0.7F * roll);
    rgs_demo_pose_turn(&pose, RGS_DEMO_CHEST, gait->stoop / 2 - 1, -1.1F * twist, -0.6F * roll);
    rgs_demo_pose_turn(&pose, RGS_DEMO_NECK, -0.3F * gait->stoop, 0.5F * twist + 20 * gait->curvature,
                       0.3F * roll);
    rgs_demo_pose_turn(&pose, RGS_DEMO_HEAD, -1 - 0.6F * nod, 0.4F * twist + 25 * gait->curvature, -bank / 2);
    for (int side = 0; side < 2; side++)
        swing_arm(&pose, side, gait->steps[side].arm, phase);
    return pose;
}

static RgsDemoPose put_on_path(RgsDemoPose pose, const Gait *gait, float phase)
{
    const mat4s world =
        glms_mat4_mul(path_at(gait, phase * gait->stride), rgs_demo_pose_local(&pose, RGS_DEMO_HIPS));
    const RgsTransform hips = rgs_transform_from_matrix(world, glms_vec3_one());
    pose.hips = hips.translation;
    pose.rotations[RGS_DEMO_HIPS] = hips.rotation;
    for (int side = 0; side < 2; side++)
        place_foot(&pose, gait, side, phase);
    return pose;
}

static RgsDemoPose walk(float share)
{
    const Step step = {.lead = 0.3F, .lift = 0.062F, .strike = 18, .push = 58, .splay = 5, .arm = 18};
    const Gait gait = {.stride = 1.3F, .crouch = 0.022F, .bounce = 0.013F, .stoop = 2, .steps = {step, step}};
    return put_on_path(carry_body(&gait, share), &gait, share);
}

static RgsDemoPose turn(float share)
{
    const float strides = 3;
    const Step step = {.lead = 0.275F, .lift = 0.06F, .strike = 16, .push = 54, .splay = 5, .arm = 15};
    Gait gait = {.stride = 1.2F, .crouch = 0.021F, .bounce = 0.012F, .stoop = 2, .steps = {step, step}};
    gait.curvature = GLM_PI_2f / (strides * gait.stride);
    return put_on_path(carry_body(&gait, share * strides), &gait, share * strides);
}

static void lean(RgsDemoPose *pose, RgsDemoJoint joint, float pitch, float roll)
{
    const versors more = rgs_rotation_from_euler((vec3s){{pitch, 0, roll}}, RGS_ORDER_YZX);
    pose->rotations[joint] = glms_quat_mul(more, pose->rotations[joint]);
}

static RgsDemoPose limp(float share)
{
    const Gait gait = {
        .stride = 0.84F,
        .crouch = 0.021F,
        .bounce = 0.006F,
        .stoop = 10,
        .steps = {{.lead = 0.13F, .lift = 0.05F, .strike = 10, .push = 42, .splay = 5, .arm = 14},
                  {.lead = 0.23F, .lift = 0.032F, .strike = 5, .push = 22, .splay = 18, .arm = 3}},
    };
    // Time runs fast while the hurt leg bears the weight, and slowly on the sound one.
    const float phase = share + 0.085F * (swell(share, 0.08F) - swell(0, 0.08F));
    const float wince = powf(0.5F + 0.5F * swell(phase, 0.76F), 2);
    RgsDemoPose pose = carry_body(&gait, phase);
    pose.hips.x += 0.012F;
    pose.hips.y -= 0.035F * wince;
    lean(&pose, RGS_DEMO_SPINE, 6 * wince, 7 * wince - 1);
    lean(&pose, RGS_DEMO_CHEST, 4 * wince, 5 * wince);
    lean(&pose, RGS_DEMO_HEAD, -3 * wince, -7 * wince);
    lean(&pose, RGS_DEMO_UPPER_ARM_L, -6, 12 * wince);
    rgs_demo_pose_turn(&pose, RGS_DEMO_UPPER_ARM_R, -4 - 8 * wince, -35, 12 + 8 * wince);
    rgs_demo_pose_turn(&pose, RGS_DEMO_FOREARM_R, -42, 0, 0);
    return put_on_path(pose, &gait, phase);
}

static RgsDemoPose wave(float share)
{
    const float raised = glm_smoothstep(0, 0.22F, share) - glm_smoothstep(0.76F, 1, share);
    const float bent = glm_smoothstep(0, 0.17F, share) - glm_smoothstep(0.8F, 1, share);
    const float waving = glm_smoothstep(0.14F, 0.28F, share) - glm_smoothstep(0.68F, 0.82F, share);
    RgsDemoPose pose = rgs_demo_pose_upright();
    pose.hips.x = 0.03F * raised;
    pose.hips.y -= 0.005F + 0.004F * raised;
    pose.brows[1] = raised;
    rgs_demo_pose_turn(&pose, RGS_DEMO_HIPS, 0, -3 * raised, 2.5F * raised);
    rgs_demo_pose_turn(&pose, RGS_DEMO_SPINE, 0, 0, -3 * raised);
    rgs_demo_pose_turn(&pose, RGS_DEMO_CHEST, -2 * raised, -3 * raised,
                       -3 * raised + 0.5F * waving * swell(5 * share, 0));
    rgs_demo_pose_turn(&pose, RGS_DEMO_HEAD, -2 * raised, 5 * raised, 9 * raised);
    for (int side = 0; side < 2; side++) {
        swing_arm(&pose, side, 0, 0);
        rgs_demo_pose_reach(&pose, on_side(RGS_DEMO_THIGH_L, side),
                            footprint(glms_mat4_identity(), side, 0.115F, 8));
    }
    lean(&pose, RGS_DEMO_UPPER_ARM_L, 0, 5 * raised);
    rgs_demo_pose_turn(&pose, RGS_DEMO_SHOULDER_R, 0, -14 * raised, 10 * raised - 2);
    rgs_demo_pose_turn(&pose, RGS_DEMO_UPPER_ARM_R, 3 - 12 * raised, 86 * raised - 6,
                       10 + 52 * raised + 3 * waving * swell(5 * share, -0.1F));
    rgs_demo_pose_turn(&pose, RGS_DEMO_FOREARM_R, -14 - 84 * bent - 18 * waving * swell(5 * share, 0), 0, 0);
    rgs_demo_pose_turn(&pose, RGS_DEMO_HAND_R, -14 * waving * swell(5 * share, 0.14F), 8 * raised - 8,
                       12 * raised - 4);
    curl_hand(&pose, 1, 1 - raised);
    return pose;
}

const RgsDemoMotion rgs_demo_motions[] = {
    [RGS_DEMO_WALK] = {"Walk", 32, walk},
    [RGS_DEMO_LIMP] = {"Limp", 44, limp},
    [RGS_DEMO_TURN] = {"Turn", 96, turn},
    [RGS_DEMO_WAVE] = {"Wave", 90, wave},
};

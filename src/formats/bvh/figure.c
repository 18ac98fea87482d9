// Whether a take is of a humanoid, and how that stands. It goes by shape alone: BVH has no standard names.
#include "formats/bvh/take.h"

#define LEAST_LIMB 0.2F // Of the longest way through the skeleton.
#define LEAST_LIKENESS 0.8F
#define UPRIGHT 0.75F        // A cosine.
#define HEIGHT_PER_LEG 1.55F // A leg being measured from the pelvis to the toe's tip.
#define LEAST_JUMP 20        // Degrees.
#define LONGEST_FADE 0.055   // Seconds.

enum {
    FRAMES_TRIED = 32
};

typedef struct Branch {
    float length; // From its parent to the farthest tip.
    uint32_t tip;
    uint32_t long_children;
    bool forks; // Into long branches, here or below.
} Branch;

// Two limbs that hang from one joint.
typedef struct Girdle {
    uint32_t joint;
    uint32_t tips[2];
    float length;
} Girdle;

// Gives the least length of a limb.
static float measure(const RgsBvhTake *take, Branch *branches)
{
    float longest = 0;
    for (uint32_t i = take->joints->len; i-- > 0;) {
        const RgsBvhJoint *joint = rgs_bvh_joint(take, i);
        branches[i].tip = branches[i].tip ? branches[i].tip : i;
        if (joint->parent == RGS_BVH_NO_JOINT)
            continue;
        branches[i].length += glms_vec3_norm(joint->offset);
        longest = fmaxf(longest, branches[i].length);
        if (branches[i].length > branches[joint->parent].length)
            branches[joint->parent] = (Branch){.length = branches[i].length, .tip = branches[i].tip};
    }
    for (uint32_t i = take->joints->len; i-- > 0;) {
        const uint32_t parent = rgs_bvh_joint(take, i)->parent;
        if (parent != RGS_BVH_NO_JOINT && branches[i].length > LEAST_LIMB * longest)
            branches[parent].forks |= ++branches[parent].long_children > 1 || branches[i].forks;
    }
    return LEAST_LIMB * longest;
}

// The two of its limbs that are most alike, so that a head or a tail is left over.
static Girdle girdle_at(const RgsBvhTake *take, const Branch *branches, uint32_t joint, float least)
{
    g_autoptr(GPtrArray) limbs = g_ptr_array_new();
    for (uint32_t i = joint + 1; branches[joint].long_children > 1 && i < take->joints->len; i++) {
        if (rgs_bvh_joint(take, i)->parent == joint && !branches[i].forks && branches[i].length > least)
            g_ptr_array_add(limbs, (Branch *)&branches[i]);
    }
    Girdle girdle = {0};
    float best = LEAST_LIKENESS;
    for (uint32_t i = 0; i < limbs->len; i++) {
        for (uint32_t j = 0; j < i; j++) {
            const Branch *a = limbs->pdata[i], *b = limbs->pdata[j];
            const float likeness = fminf(a->length, b->length) / fmaxf(a->length, b->length);
            if (likeness > best)
                girdle = (Girdle){joint, {a->tip, b->tip}, (a->length + b->length) / 2};
            best = fmaxf(best, likeness);
        }
    }
    return girdle;
}

// The legs, then the arms.
static bool find_girdles(const RgsBvhTake *take, Girdle girdles[2])
{
    g_autofree Branch *branches = g_new0(Branch, take->joints->len);
    const float least = measure(take, branches);
    for (uint32_t i = 0; i < take->joints->len; i++) {
        const Girdle girdle = girdle_at(take, branches, i, least);
        if (girdle.length > girdles[1].length)
            girdles[1] = girdle;
        if (girdle.length > girdles[0].length) {
            girdles[1] = girdles[0];
            girdles[0] = girdle;
        }
    }
    return girdles[1].length > 0;
}

// From the feet to the chest; zero unless the legs and the trunk are in one line.
static vec3s up_of(const mat4s *world, const Girdle girdles[2])
{
    const vec3s feet = glms_vec3_center(glms_vec3(world[girdles[0].tips[0]].col[3]),
                                        glms_vec3(world[girdles[0].tips[1]].col[3]));
    const vec3s pelvis = glms_vec3(world[girdles[0].joint].col[3]);
    const vec3s chest = glms_vec3(world[girdles[1].joint].col[3]);
    const float straightness = glms_vec3_dot(glms_vec3_normalize(glms_vec3_sub(pelvis, feet)),
                                             glms_vec3_normalize(glms_vec3_sub(chest, pelvis)));
    return straightness > UPRIGHT ? glms_vec3_normalize(glms_vec3_sub(chest, feet)) : glms_vec3_zero();
}

// Along the axis that is nearest to `up`.
static float extent_of(const mat4s *world, uint32_t count, vec3s up)
{
    const vec3s size = glms_vec3_abs(up);
    const int axis = size.y == glms_vec3_max(size) ? 1 : size.z == glms_vec3_max(size) ? 2 : 0;
    float low = INFINITY, high = -INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        low = fminf(low, world[i].col[3].raw[axis]);
        high = fmaxf(high, world[i].col[3].raw[axis]);
    }
    return high - low;
}

// Some exporters lay every bone along one axis, so that only the motion shows a figure. Its height then goes
// by its legs, to be the same in every take.
RgsBvhFigure rgs_bvh_find_figure(const RgsBvhTake *take)
{
    RgsBvhFigure figure = {.stand = RGS_BVH_REST};
    Girdle girdles[2] = {0};
    if (!find_girdles(take, girdles))
        return figure;
    g_autofree mat4s *world = g_new(mat4s, take->joints->len);
    rgs_bvh_pose(take, RGS_BVH_REST, world);
    const vec3s rest_up = up_of(world, girdles);
    figure.height = glms_vec3_norm2(rest_up) > 0 ? extent_of(world, take->joints->len, rest_up) : 0;
    for (uint32_t frame = 0; frame < take->frames; frame += take->frames / FRAMES_TRIED + 1) {
        rgs_bvh_pose(take, frame, world);
        const vec3s up = up_of(world, girdles);
        figure.up = glms_vec3_add(figure.up, up);
        if (rest_up.y < UPRIGHT && up.y >= UPRIGHT && figure.stand == RGS_BVH_REST)
            figure.stand = frame;
    }
    figure.up = glms_vec3_norm2(figure.up) > 0 ? glms_vec3_normalize(figure.up) : rest_up;
    if (figure.height == 0 && (figure.stand != RGS_BVH_REST || fabsf(figure.up.z) > UPRIGHT))
        figure.height = HEIGHT_PER_LEG * girdles[0].length;
    return figure;
}

// The sum over the joints, in degrees. Either frame may be RGS_BVH_REST.
static float turn_between(const RgsBvhTake *take, uint32_t from, uint32_t to, float *largest)
{
    float sum = 0;
    for (uint32_t i = 0; i < take->joints->len; i++) {
        const RgsBvhJoint *joint = rgs_bvh_joint(take, i);
        const float angle = rgs_rotation_angle(rgs_bvh_local(take, joint, from).rotation,
                                               rgs_bvh_local(take, joint, to).rotation);
        sum += angle;
        if (largest)
            *largest = fmaxf(*largest, angle);
    }
    return sum;
}

// The mean turn of a frame, over the `count` that follow `frame`.
static float pace_after(const RgsBvhTake *take, uint32_t frame, uint32_t count)
{
    float sum = 0;
    for (uint32_t i = frame; i < frame + count; i++)
        sum += turn_between(take, i, i + 1, NULL);
    return sum / (float)count;
}

// Motion that merely starts fast goes on at a like pace.
static bool jumps_until(const RgsBvhTake *take, uint32_t frame)
{
    float largest = 0;
    const float jump = turn_between(take, 0, frame, &largest) / (float)frame;
    const float pace = pace_after(take, frame, 2 * frame);
    return largest > LEAST_JUMP && jump > 4 * pace && pace_after(take, frame - 1, 1) > 2 * pace;
}

// Smoothing spreads the jump over a few frames, as in the Daz conversions of CMU. That is believed only of a
// start near the rest pose.
uint32_t rgs_bvh_t_pose_frames(const RgsBvhTake *take)
{
    if (take->frames > 3 && jumps_until(take, 1))
        return 1;
    const uint32_t most =
        MIN((uint32_t)(LONGEST_FADE / fmax(take->frame_time, 1e-3)), (MAX(take->frames, 1) - 1) / 3);
    for (uint32_t frame = most; frame > 1; frame--) {
        if (3 * turn_between(take, RGS_BVH_REST, 0, NULL) < turn_between(take, RGS_BVH_REST, frame, NULL) &&
            jumps_until(take, frame))
            return frame;
    }
    return 0;
}

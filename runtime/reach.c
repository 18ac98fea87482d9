// Two-bone IK: bend the middle joint about its hinge, swing the limb to the target, twist it to the pole.
#include "runtime/grid.h"
#include "runtime/pose.h"

// Two directions with a smaller sine between them give no plane.
#define PARALLEL 1e-4F

// The joints' places, measured from the start joint.
typedef struct Limb {
    RgsVector origin;
    RgsVector middle;
    RgsVector end;
} Limb;

static RgsVector place_of(const RgsLocalPose *pose, uint32_t joint)
{
    const RgsMatrix model = rgs_joint_model(pose, joint);
    return rgs_vector_at(model.columns[3]);
}

static Limb measure(const RgsLocalPose *pose, const RgsReach *reach)
{
    const RgsVector origin = place_of(pose, reach->start);
    return (Limb){origin, rgs_vector_subtract(place_of(pose, reach->middle), origin),
                  rgs_vector_subtract(place_of(pose, reach->end), origin)};
}

static float angle_between(RgsVector a, RgsVector b)
{
    return atan2f(rgs_vector_length(rgs_vector_cross(a, b)), rgs_vector_dot(a, b));
}

// Leaves `normal` as it is if the two are parallel.
static bool find_normal(RgsVector a, RgsVector b, RgsVector *normal)
{
    const RgsVector cross = rgs_vector_cross(rgs_vector_normalize(a), rgs_vector_normalize(b));
    if (rgs_vector_length(cross) < PARALLEL)
        return false;
    *normal = rgs_vector_normalize(cross);
    return true;
}

static void turn_joint(RgsLocalPose *pose, uint32_t joint, RgsVector axis, float angle)
{
    const RgsMatrix parent = rgs_joint_model(pose, pose->rig->parents[joint]);
    const RgsInverse inverse = rgs_matrix_invert(&parent);
    RgsJointTransform transform = rgs_joint_read(pose->floats, joint);
    float turn[4];
    rgs_inverse_turn(&inverse, axis, angle, turn);
    rgs_quaternion_multiply(turn, transform.rotation, transform.rotation);
    rgs_quaternion_normalize(transform.rotation);
    rgs_joint_write(pose->floats, joint, &transform);
}

// A straight limb has no hinge of its own, so it takes the one that points its middle at the pole.
static RgsVector find_hinge(const Limb *limb, const RgsReach *reach)
{
    RgsVector hinge = {1, 0, 0};
    const RgsVector pole = rgs_vector_subtract(rgs_vector_at(reach->pole), limb->origin);
    if (!find_normal(limb->middle, rgs_vector_subtract(limb->end, limb->middle), &hinge) &&
        !(reach->has_pole && find_normal(pole, limb->middle, &hinge)))
        find_normal((RgsVector){0, 0, 1}, limb->middle, &hinge);
    return hinge;
}

static void bend(RgsLocalPose *pose, const RgsReach *reach, const Limb *limb, RgsVector hinge, float distance)
{
    const RgsVector lower = rgs_vector_subtract(limb->end, limb->middle);
    const float a = rgs_vector_length(limb->middle), b = rgs_vector_length(lower);
    if (a * b < RGS_TINY)
        return;
    const float cosine = rgs_clamp((distance * distance - a * a - b * b) / (2 * a * b), -1, 1);
    turn_joint(pose, reach->middle, hinge, acosf(cosine) - angle_between(limb->middle, lower));
}

static void solve(RgsLocalPose *pose, const RgsReach *reach)
{
    Limb limb = measure(pose, reach);
    const RgsVector target = rgs_vector_subtract(rgs_vector_at(reach->target), limb.origin);
    RgsVector axis = find_hinge(&limb, reach);
    bend(pose, reach, &limb, axis, rgs_vector_length(target));

    limb = measure(pose, reach);
    find_normal(limb.end, target, &axis);
    turn_joint(pose, reach->start, axis, angle_between(limb.end, target));

    RgsVector now, wanted;
    if (!reach->has_pole || !find_normal(target, measure(pose, reach).middle, &now) ||
        !find_normal(target, rgs_vector_subtract(rgs_vector_at(reach->pole), limb.origin), &wanted))
        return;
    axis = rgs_vector_normalize(target);
    const float twist =
        atan2f(rgs_vector_dot(rgs_vector_cross(now, wanted), axis), rgs_vector_dot(now, wanted));
    turn_joint(pose, reach->start, axis, twist);
}

static void fade(RgsLocalPose *pose, uint32_t joint, const RgsJointTransform *before, float weight)
{
    RgsJointTransform after = rgs_joint_read(pose->floats, joint);
    const float share = copysignf(weight, rgs_quaternion_dot(before->rotation, after.rotation));
    for (int i = 0; i < 4; i++)
        after.rotation[i] = (1 - weight) * before->rotation[i] + share * after.rotation[i];
    rgs_quaternion_normalize(after.rotation);
    rgs_joint_write(pose->floats, joint, &after);
}

static bool is_below(const RgsRig *rig, uint32_t joint, uint32_t ancestor)
{
    uint32_t above = joint < rig->header.joint_count ? rig->parents[joint] : RGS_NO_INDEX;
    while (above != RGS_NO_INDEX && above != ancestor)
        above = rig->parents[above];
    return above != RGS_NO_INDEX;
}

static RgsStatus check(const RgsRig *rig, const RgsReach *reach)
{
    const RgsVector target = rgs_vector_at(reach->target), pole = rgs_vector_at(reach->pole);
    if (!isfinite(rgs_vector_dot(target, target)) ||
        (reach->has_pole && !isfinite(rgs_vector_dot(pole, pole))))
        return RGS_NOT_FINITE;
    if (!is_below(rig, reach->end, reach->middle) || !is_below(rig, reach->middle, reach->start))
        return RGS_OUT_OF_RANGE;
    return rgs_check_weight(reach->weight, 1);
}

RgsStatus rgs_local_pose_reach(RgsLocalPose *pose, const RgsReach *reach, float *gap)
{
    const RgsStatus status = check(pose->rig, reach);
    if (status != RGS_OK)
        return status;
    if (reach->weight > 0) {
        const RgsJointTransform start = rgs_joint_read(pose->floats, reach->start);
        const RgsJointTransform middle = rgs_joint_read(pose->floats, reach->middle);
        solve(pose, reach);
        fade(pose, reach->start, &start, reach->weight);
        fade(pose, reach->middle, &middle, reach->weight);
    }
    if (gap)
        *gap =
            rgs_vector_length(rgs_vector_subtract(place_of(pose, reach->end), rgs_vector_at(reach->target)));
    return RGS_OK;
}

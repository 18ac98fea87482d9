#include "runtime/kernels.h"
#include "runtime/pose.h"

#include <string.h>

// Every member passes through the same few poses, which therefore stay in the nearest cache.
struct RgsCrowd {
    const RgsRig *rig;
    RgsLocalPose *poses[RGS_MOST_CROWD_CLIPS];
};

RgsCrowd *rgs_crowd_new(const RgsRig *rig)
{
    RgsCrowd *crowd = rgs_allocate(&rig->allocator, 1, sizeof *crowd);
    if (!crowd)
        return NULL;
    crowd->rig = rig;
    for (int i = 0; i < RGS_MOST_CROWD_CLIPS; i++) {
        crowd->poses[i] = rgs_local_pose_new(rig);
        if (!crowd->poses[i]) {
            rgs_crowd_free(crowd);
            return NULL;
        }
    }
    return crowd;
}

void rgs_crowd_free(RgsCrowd *crowd)
{
    if (!crowd)
        return;
    for (int i = 0; i < RGS_MOST_CROWD_CLIPS; i++)
        rgs_local_pose_free(crowd->poses[i]);
    rgs_release(&crowd->rig->allocator, crowd);
}

static RgsStatus check_clip(const RgsRig *rig, const RgsCrowdClip *clip)
{
    if (clip->weight == 0)
        return RGS_OK;
    const RgsStatus status = rgs_check_playing(clip->animation, clip->time, clip->flags);
    if (status != RGS_OK)
        return status;
    return clip->animation->rig == rig ? rgs_check_weight(clip->weight, RGS_LARGEST_WEIGHT) : RGS_OTHER_RIG;
}

static RgsStatus check_members(const RgsRig *rig, const RgsCrowdMember *members, size_t count)
{
    for (const RgsCrowdMember *member = members; count > 0; member++, count--) {
        RgsStatus status = member->models ? RGS_OK : RGS_OUT_OF_RANGE;
        for (int i = 0; i < RGS_MOST_CROWD_CLIPS && status == RGS_OK; i++)
            status = check_clip(rig, &member->clips[i]);
        if (status != RGS_OK)
            return status;
    }
    return RGS_OK;
}

// The next member's matrices. They are asked for a part at a time, between the stages, since the processor
// waits once too many requests are open.
typedef struct Ahead {
    const RgsMatrix *models;
    uint32_t left;
    uint32_t part;
} Ahead;

static void fetch_part(Ahead *ahead)
{
    const uint32_t count = ahead->left < ahead->part ? ahead->left : ahead->part;
#if RGS_HAS_VECTORS
    _Pragma("GCC unroll 4") for (size_t i = 0; i < count; i++) __builtin_prefetch(ahead->models + i, 1);
#endif
    ahead->models += count;
    ahead->left -= count;
}

// Leaves the result in the first pose.
static void pose_member(const RgsCrowd *crowd, const RgsCrowdMember *member, Ahead *ahead)
{
    RgsWeightedPose inputs[RGS_MOST_CROWD_CLIPS];
    uint32_t count = 0;
    for (const RgsCrowdClip *clip = member->clips; clip < member->clips + RGS_MOST_CROWD_CLIPS; clip++) {
        if (clip->weight == 0)
            continue;
        fetch_part(ahead);
        rgs_sample_unchecked(clip->animation, clip->time, clip->flags, crowd->poses[count]);
        inputs[count] = (RgsWeightedPose){crowd->poses[count], clip->weight, NULL};
        count++;
    }
    fetch_part(ahead);
    if (count != 1 || inputs[0].weight < 1)
        rgs_blend_unchecked(crowd->poses[0], crowd->rig->rows, inputs, count);
}

RgsStatus rgs_crowd_evaluate(RgsCrowd *crowd, const RgsCrowdMember *members, size_t count)
{
    const RgsRig *rig = crowd->rig;
    const RgsStatus status = check_members(rig, members, count);
    for (size_t i = 0; i < count && status == RGS_OK; i++) {
        const RgsCrowdMember *member = &members[i];
        const uint32_t joints = rig->header.joint_count;
        Ahead ahead = {member[i + 1 < count].models, joints, joints / 4 + 1};
        pose_member(crowd, member, &ahead);
        ahead.part = joints;
        fetch_part(&ahead);
        rgs_local_pose_to_model(crowd->poses[0], member->place, member->models);
        if (member->values)
            memcpy(member->values, rgs_local_pose_values(crowd->poses[0]),
                   rig->header.value_count * sizeof(float));
    }
    return status;
}

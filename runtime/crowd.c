#include "runtime/kernels.h"
#include "runtime/pose.h"

#include <string.h>

// Weights that were made to sum to 1 may fall short by a rounding.
#define WHOLE_WEIGHT (1 - 1e-6F)

// Each member of the squad has two poses, and the last one room for all its clips.
enum {
    POSES = 2 * (RGS_SQUAD_SIZE - 1) + RGS_MOST_CROWD_CLIPS
};

// Every member passes through the same memory, which therefore stays in the nearest cache.
struct RgsCrowd {
    RgsSquad squad;
    const RgsRig *rig;
    RgsLocalPose *poses[POSES];
    uint32_t *counting; // The picks of a pose that is whole already.
};

static bool allocate_parts(RgsCrowd *crowd)
{
    const RgsRig *rig = crowd->rig;
    for (int i = 0; i < POSES; i++) {
        crowd->poses[i] = rgs_local_pose_new(rig);
        if (!crowd->poses[i])
            return false;
    }
    const size_t batches = rig->header.joint_count / RGS_BATCH_JOINTS + 1;
    crowd->squad.locals = rgs_allocate(&rig->allocator, batches * RGS_SQUAD_SIZE, sizeof(RgsLocalRows));
    crowd->counting = rgs_allocate(&rig->allocator, rig->joint_rows, sizeof *crowd->counting);
    for (uint32_t row = 0; crowd->counting && row < rig->joint_rows; row++)
        crowd->counting[row] = row;
    return crowd->squad.locals && crowd->counting;
}

RgsCrowd *rgs_crowd_new(const RgsRig *rig)
{
    RgsCrowd *crowd = rgs_allocate(&rig->allocator, 1, sizeof *crowd);
    if (!crowd)
        return NULL;
    crowd->rig = rig;
    if (allocate_parts(crowd))
        return crowd;
    rgs_crowd_free(crowd);
    return NULL;
}

void rgs_crowd_free(RgsCrowd *crowd)
{
    if (!crowd)
        return;
    for (int i = 0; i < POSES; i++)
        rgs_local_pose_free(crowd->poses[i]);
    rgs_release(&crowd->rig->allocator, crowd->squad.locals);
    rgs_release(&crowd->rig->allocator, crowd->counting);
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

// The clips of a member that have any weight.
typedef struct Mix {
    const RgsCrowdClip *clips[RGS_MOST_CROWD_CLIPS];
    uint32_t count;
    float total;
} Mix;

static void find_mix(const RgsCrowdMember *member, Mix *mix)
{
    for (const RgsCrowdClip *clip = member->clips; clip < member->clips + RGS_MOST_CROWD_CLIPS; clip++) {
        if (clip->weight == 0)
            continue;
        mix->clips[mix->count++] = clip;
        mix->total += clip->weight;
    }
}

// Leaves the result in the first pose.
static void pose_member(const Mix *mix, RgsLocalPose *const *poses, float *values)
{
    const RgsRig *rig = poses[0]->rig;
    RgsWeightedPose inputs[RGS_MOST_CROWD_CLIPS];
    for (uint32_t i = 0; i < mix->count; i++) {
        const RgsCrowdClip *clip = mix->clips[i];
        rgs_sample_unchecked(clip->animation, clip->time, clip->flags, poses[i]);
        inputs[i] = (RgsWeightedPose){poses[i], clip->weight, NULL};
    }
    if (mix->count != 1 || mix->total < 1)
        rgs_blend_unchecked(poses[0], rig->rows, inputs, mix->count);
    if (values)
        memcpy(values, rgs_local_pose_values(poses[0]), rig->header.value_count * sizeof(float));
}

static void take_whole_pose(const RgsCrowd *crowd, const RgsLocalPose *pose, RgsLoosePose *loose)
{
    static const uint32_t none = RGS_NO_PLACEMENT;
    loose->rows = pose->floats;
    loose->picks = crowd->counting;
    loose->placements[RGS_ROTATION_TRACKS] = loose->placements[RGS_VECTOR_TRACKS] = &none;
}

static void take_clip(RgsCrowd *crowd, const RgsCrowdClip *clip, RgsLocalPose *pose, RgsLoosePose *loose)
{
    if (clip->flags != 0 || !clip->animation->fits_queue) {
        rgs_sample_unchecked(clip->animation, clip->time, clip->flags, pose);
        take_whole_pose(crowd, pose, loose);
        return;
    }
    rgs_loose_pose_start(loose, clip->animation, clip->time);
    crowd->squad.unsampled[crowd->squad.unsampled_count++] = loose;
}

static void join_squad(RgsCrowd *crowd, const RgsCrowdMember *member, const Mix *mix)
{
    RgsLocalPose *const *poses = crowd->poses + 2 * crowd->squad.count;
    RgsSquadMember *joined = &crowd->squad.members[crowd->squad.count++];
    joined->place = member->place ? *member->place : rgs_identity;
    joined->models = member->models;
    joined->share = 0;
    if (mix->count > 2 || mix->total < WHOLE_WEIGHT ||
        (member->values && crowd->rig->header.value_count > 0)) {
        pose_member(mix, poses, member->values);
        take_whole_pose(crowd, poses[0], joined->poses);
        return;
    }
    for (uint32_t i = 0; i < mix->count; i++)
        take_clip(crowd, mix->clips[i], poses[i], &joined->poses[i]);
    if (mix->count == 2)
        joined->share = mix->clips[1]->weight / mix->total;
}

static void finish_squad(RgsCrowd *crowd)
{
    if (crowd->squad.count > 0)
        crowd->rig->kernels->evaluate_squad(crowd->rig, &crowd->squad);
    crowd->squad.count = crowd->squad.unsampled_count = 0;
}

// A rider's place is one of its mount's matrices, which must then be made first.
static bool is_awaited(const RgsCrowd *crowd, const RgsMatrix *place)
{
    const size_t size = crowd->rig->header.joint_count * sizeof(RgsMatrix);
    for (size_t i = 0; place && i < crowd->squad.count; i++) {
        if ((uintptr_t)place - (uintptr_t)crowd->squad.members[i].models < size)
            return true;
    }
    return false;
}

static void evaluate_member(RgsCrowd *crowd, const RgsCrowdMember *member)
{
    Mix mix = {0};
    find_mix(member, &mix);
    if (!crowd->rig->kernels->evaluate_squad) {
        const size_t joints = crowd->rig->header.joint_count;
        rgs_fetch_matrices(member->models, joints / 2);
        pose_member(&mix, crowd->poses, member->values);
        rgs_fetch_matrices(member->models + joints / 2, joints - joints / 2);
        rgs_local_pose_to_model(crowd->poses[0], member->place, member->models);
        return;
    }
    if (crowd->squad.count == RGS_SQUAD_SIZE || is_awaited(crowd, member->place))
        finish_squad(crowd);
    join_squad(crowd, member, &mix);
}

RgsStatus rgs_crowd_evaluate(RgsCrowd *crowd, const RgsCrowdMember *members, size_t count)
{
    const RgsStatus status = check_members(crowd->rig, members, count);
    for (size_t i = 0; i < count && status == RGS_OK; i++)
        evaluate_member(crowd, &members[i]);
    finish_squad(crowd);
    return status;
}

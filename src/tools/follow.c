#include "tools/follow.h"

#include "render/bounds.h"

enum {
    SAMPLES = 8
};

// Of the skeleton's size: about as far as it can go from the middle of a framed picture.
static const float far_share = 0.25F;

// The mean position of all joints. It moves more evenly than any one of them.
static vec3s middle_of_joints(const RgsDocument *document, const RgsPose *pose, RgsBounds *bounds)
{
    vec3s sum = {0};
    float count = 0;
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_SKIN); slot++) {
        const RgsSkin *skin = rgs_skin_at(document, slot);
        for (uint32_t i = 0; skin && i < skin->joints->len; i++) {
            const vec3s position = rgs_pose_position(pose, rgs_ids_at(skin->joints, i));
            if (bounds)
                rgs_bounds_add_point(bounds, position);
            sum = glms_vec3_add(sum, position);
            count++;
        }
    }
    return glms_vec3_divs(sum, fmaxf(count, 1));
}

RgsFollow rgs_follow_measure(const RgsDocument *document, RgsId clip)
{
    if (!clip)
        return (RgsFollow){0};
    g_autoptr(RgsPose) pose = rgs_pose_new(document);
    RgsBounds bounds = RGS_BOUNDS_EMPTY;
    RgsFollow follow = {.rest = middle_of_joints(document, pose, &bounds)};
    const RgsTimeRange range = rgs_clip_range(rgs_clip_get(document, clip));
    for (int sample = 0; sample <= SAMPLES; sample++) {
        rgs_pose_evaluate(pose, document, clip, glm_lerp(range.start, range.end, (float)sample / SAMPLES));
        const vec3s offset = glms_vec3_sub(middle_of_joints(document, pose, NULL), follow.rest);
        for (int axis = 0; axis < 3; axis++) {
            if (fabsf(offset.raw[axis]) > far_share * rgs_bounds_diagonal(bounds))
                follow.axes.raw[axis] = 1;
        }
    }
    return follow;
}

vec3s rgs_follow_offset(const RgsFollow *follow, const RgsDocument *document, const RgsPose *pose)
{
    return glms_vec3_mul(glms_vec3_sub(middle_of_joints(document, pose, NULL), follow->rest), follow->axes);
}

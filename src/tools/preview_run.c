#include "tools/preview_run.h"

#include "commands/draw_rig.h"
#include "document/error.h"
#include "rig/cast.h"
#include "rig/facing.h"

#include <string.h>

enum {
    MOST_PATH_POINTS = 1500,
    STRIDE_SAMPLES = 16
};

#define PATH_SPACING 0.02F // Of the body's size.
#define AVERAGING_SECONDS 0.5F
#define LONGEST_STRIDE 2.0F // Seconds.
#define EVENT_SECONDS 0.4

RgsPreviewRun *rgs_preview_run_new(const RgsDocument *document, const GArray *clips,
                                   const RgsPreviewRun *earlier, GError **error)
{
    RgsBakeOptions options = RGS_BAKE_DEFAULTS;
    options.hips = rgs_cast_hips_in_clip(document, rgs_ids_at(clips, 0), RGS_NONE);
    RgsRig *rig = rgs_bake_rig(document, clips, options, error);
    if (!rig)
        return NULL;
    RgsPreviewRun *run = g_new(RgsPreviewRun, 1);
    *run = earlier ? *earlier : (RgsPreviewRun){.object = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}}};
    run->rig = rig;
    run->player = rgs_player_new(rig, &(RgsPlayerOptions){.layer_count = 1, .most_playbacks = clips->len});
    run->local = rgs_local_pose_new(rig);
    run->pose = rgs_pose_new(document);
    run->path = earlier ? g_array_ref(earlier->path) : g_array_new(FALSE, FALSE, sizeof(vec3s));
    run->body = rgs_body_find(document, options.hips);
    run->front = run->body.hips ? rgs_body_facing(document, &run->body) : (vec3s){{0, 0, 1}};
    run->home = rgs_bake_home(&run->body, run->pose);
    run->hips_rest = rgs_pose_world(run->pose, run->body.hips);
    if (run->player && run->local)
        return run;
    rgs_preview_run_free(run);
    g_set_error(error, RGS_ERROR, RGS_ERROR_LIMIT, "memory ran out");
    return NULL;
}

void rgs_preview_run_free(RgsPreviewRun *run)
{
    if (!run)
        return;
    g_array_unref(run->path);
    rgs_pose_free(run->pose);
    rgs_local_pose_free(run->local);
    rgs_player_free(run->player);
    rgs_rig_free(run->rig);
    g_free(run);
}

static mat4s to_cglm(const RgsMatrix *matrix)
{
    mat4s result;
    memcpy(result.raw, matrix->columns, sizeof result.raw);
    return result;
}

static void copy_values(const RgsPreviewRun *run)
{
    RgsPose *pose = run->pose;
    const float *values = rgs_local_pose_values(run->local);
    uint32_t owner = RGS_NO_INDEX, morph = 0;
    for (uint32_t i = 0; i < rgs_rig_value_count(run->rig); i++) {
        const RgsValueInfo value = rgs_rig_value(run->rig, i);
        const uint32_t slot = rgs_rig_joint(run->rig, value.joint).node;
        if (value.kind == RGS_KIND_VISIBILITY)
            pose->visible[slot] = values[i] > 0.5F;
        if (value.kind != RGS_KIND_MORPH_WEIGHT)
            continue;
        morph = slot == owner ? morph + 1 : pose->weight_starts[slot];
        owner = slot;
        pose->weights[morph] = values[i];
    }
}

static void copy_pose(const RgsPreviewRun *run)
{
    rgs_player_pose(run->player, run->local);
    copy_values(run);
    rgs_pose_update_world(run->pose);
    const RgsMatrix place = rgs_joint_transform_to_matrix(&run->object);
    g_autofree RgsMatrix *models = g_new(RgsMatrix, rgs_rig_joint_count(run->rig));
    rgs_local_pose_to_model(run->local, &place, models);
    for (uint32_t joint = 0; joint < rgs_rig_joint_count(run->rig); joint++)
        run->pose->world[rgs_rig_joint(run->rig, joint).node] = to_cglm(&models[joint]);
}

static void extend_path(const RgsPreviewRun *run)
{
    const vec3s place = rgs_preview_object_arrow(run).place;
    GArray *path = run->path;
    if (path->len > 0 &&
        glms_vec3_distance(place, g_array_index(path, vec3s, path->len - 1)) < PATH_SPACING * run->body.size)
        return;
    if (path->len == MOST_PATH_POINTS)
        g_array_remove_index(path, 0);
    g_array_append_val(path, place);
}

static void measure(RgsPreviewRun *run, const RgsPlayerStep *step, float moved, float seconds)
{
    const float share = -expm1f(-seconds / AVERAGING_SECONDS);
    run->speed = glm_lerp(run->speed, moved / seconds, share);
    run->turn_speed = glm_lerp(run->turn_speed, glm_deg(step->motion.turn[1]) / seconds, share);
    run->event_age += seconds;
    if (step->event_count > 0) {
        run->event = g_intern_string(step->events[step->event_count - 1].name);
        run->event_age = 0;
    }
    if (run->event_age > EVENT_SECONDS)
        run->event = NULL;
}

void rgs_preview_run_advance(RgsPreviewRun *run, float seconds)
{
    RgsPlayerStep step;
    if (seconds > 0 && rgs_player_update(run->player, seconds, &step) == RGS_OK) {
        const vec3s before = rgs_preview_object_arrow(run).place;
        rgs_motion_apply(&step.motion, &run->object);
        measure(run, &step, glms_vec3_distance(before, rgs_preview_object_arrow(run).place), seconds);
    }
    extend_path(run);
    copy_pose(run);
}

RgsArrow rgs_preview_object_arrow(const RgsPreviewRun *run)
{
    const RgsMatrix matrix = rgs_joint_transform_to_matrix(&run->object);
    return (RgsArrow){glms_mat4_mulv3(to_cglm(&matrix), run->home, 1),
                      glms_mat4_mulv3(to_cglm(&matrix), run->front, 0)};
}

RgsArrow rgs_preview_hips_arrow(const RgsPreviewRun *run)
{
    const RgsArrow object = rgs_preview_object_arrow(run);
    const mat4s world = rgs_pose_world(run->pose, run->body.hips);
    return (RgsArrow){
        {{world.col[3].x, object.place.y, world.col[3].z}},
        rgs_heading_of(glms_mat4_mul(world, glms_mat4_inv(run->hips_rest)), run->front, object.heading)};
}

// Home's mean place, in the object's frame, over the cycle around the playback's time. The clip tells what is
// to come, so this does not lag as smoothing would.
static vec3s mean_place(const RgsPreviewRun *run, const RgsPlaybackInfo *info, bool loops)
{
    const float duration = rgs_animation_info(info->animation).duration;
    vec3s sum = glms_vec3_zero();
    for (int i = 0; i < STRIDE_SAMPLES; i++) {
        const float time =
            info->time + fminf(duration, LONGEST_STRIDE) * (((float)i + 0.5F) / STRIDE_SAMPLES - 0.5F);
        const float passed = loops && duration > 0 ? floorf(time / duration) : 0;
        RgsMotion motion = {0};
        rgs_animation_motion(info->animation, info->time, time - passed * duration, (int64_t)passed,
                             info->flags, &motion);
        const RgsMatrix matrix = rgs_motion_to_matrix(&motion);
        sum = glms_vec3_add(sum, glms_mat4_mulv3(to_cglm(&matrix), run->home, 1));
    }
    return glms_vec3_divs(sum, STRIDE_SAMPLES);
}

vec3s rgs_preview_steady_place(const RgsPreviewRun *run, bool loops)
{
    vec3s offset = glms_vec3_zero();
    float total = 0;
    for (uint32_t i = 0; rgs_player_playback_at(run->player, i); i++) {
        const RgsPlaybackInfo info = rgs_player_playback(run->player, rgs_player_playback_at(run->player, i));
        offset =
            glms_vec3_muladds(glms_vec3_sub(mean_place(run, &info, loops), run->home), info.weight, offset);
        total += info.weight;
    }
    const RgsMatrix matrix = rgs_joint_transform_to_matrix(&run->object);
    return glms_mat4_mulv3(to_cglm(&matrix), glms_vec3_muladds(offset, 1 / fmaxf(total, 1), run->home), 1);
}

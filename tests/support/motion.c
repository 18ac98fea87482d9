#include "support/motion.h"

#include "commands/recipe.h"
#include "rig/pose.h"
#include "support/support.h"

RgsReport *test_root_motion(RgsDocument *document, const char *options, GError **error)
{
    g_autofree char *line = g_strconcat("root-motion ", options, NULL);
    g_autoptr(RgsCall) call = rgs_recipe_parse_line(line, error);
    g_autoptr(RgsReport) report = rgs_report_new();
    return call && rgs_call_run(call, document, report, error) ? g_steal_pointer(&report) : NULL;
}

double test_clip_number(const RgsReport *report, size_t clip, const char *key)
{
    const json_t *number = json_object_get(json_array_get(json_object_get(report->json, "clips"), clip), key);
    g_assert_true(json_is_number(number));
    return json_number_value(number);
}

static void assert_same_pose(const RgsPose *before, const RgsPose *after, RgsId except, float size)
{
    for (uint32_t slot = 0; slot < before->slots; slot++) {
        if (rgs_id_make(RGS_KIND_NODE, slot) == except)
            continue;
        for (int column = 0; column < 4; column++) {
            const vec3s was = glms_vec3(before->world[slot].col[column]);
            const float tolerance = column == 3 ? 5e-4F * size : 1e-3F * glms_vec3_norm(was);
            assert_vec3_near(glms_vec3(after->world[slot].col[column]), was, tolerance);
        }
    }
}

static void assert_same_binds(const RgsDocument *before, const RgsDocument *after)
{
    for (uint32_t slot = 0; slot < rgs_document_slots(before, RGS_KIND_SKIN); slot++) {
        const RgsSkin *was = rgs_skin_at(before, slot);
        for (uint32_t i = 0; i < was->joints->len; i++) {
            const mat4s binds[] = {rgs_skin_inverse_bind(was, i),
                                   rgs_skin_inverse_bind(rgs_skin_at(after, slot), i)};
            g_assert_cmpuint(rgs_ids_at(rgs_skin_at(after, slot)->joints, i), ==, rgs_ids_at(was->joints, i));
            for (int column = 0; column < 4; column++)
                g_assert_true(glms_vec4_eqv(binds[0].col[column], binds[1].col[column]));
        }
    }
}

void test_assert_same_look(const RgsDocument *before, const RgsDocument *after, RgsId except, int moments)
{
    g_autoptr(RgsPose) was = rgs_pose_new(before);
    g_autoptr(RgsPose) is = rgs_pose_new(after);
    const float size = rgs_body_find(before, RGS_NONE).size;
    assert_same_binds(before, after);
    assert_same_pose(was, is, RGS_NONE, size);
    for (uint32_t slot = 0; slot < rgs_document_slots(before, RGS_KIND_CLIP); slot++) {
        const RgsTimeRange range = rgs_clip_range(rgs_clip_at(before, slot));
        g_assert_cmpfloat(rgs_clip_range(rgs_clip_at(after, slot)).start, ==, range.start);
        g_assert_cmpfloat(rgs_clip_range(rgs_clip_at(after, slot)).end, ==, range.end);
        for (int i = 0; i < moments; i++) {
            const float time = glm_lerp(range.start, range.end, (float)i / (float)(moments - 1));
            rgs_pose_evaluate(was, before, rgs_id_make(RGS_KIND_CLIP, slot), time);
            rgs_pose_evaluate(is, after, rgs_id_make(RGS_KIND_CLIP, slot), time);
            assert_same_pose(was, is, except, size);
        }
    }
}

void test_key_motion(RgsDocument *document, RgsClip *clip, RgsId node, TestMotion motion)
{
    g_autoptr(RgsPose) rest = rgs_pose_new(document);
    const mat4s to_parent = glms_mat4_inv(rgs_pose_world(rest, rgs_node_get(document, node)->parent));
    const size_t per_key = motion.interpolation == RGS_INTERPOLATION_CUBIC ? 3 : 1;
    g_autofree float *times = g_new(float, motion.keys);
    g_autofree vec3s *places = g_new0(vec3s, motion.keys * per_key);
    g_autofree versors *rotations = g_new0(versors, motion.keys * per_key);
    versors previous = GLMS_QUAT_IDENTITY_INIT;
    for (uint32_t key = 0; key < motion.keys; key++) {
        const float share = (float)key / (float)MAX(motion.keys - 1, 1);
        const TestStep step = motion.step(share);
        mat4s world = glms_mat4_mul(glms_quat_mat4(rgs_rotation_from_euler(step.angles, RGS_ORDER_XZY)),
                                    rgs_pose_world(rest, node));
        world.col[3] = glms_vec4(glms_vec3_add(rgs_pose_position(rest, node), step.offset), 1);
        const RgsTransform local =
            rgs_transform_from_matrix(glms_mat4_mul(to_parent, world), glms_vec3_one());
        times[key] = motion.start + share;
        places[key * per_key + per_key / 2] = local.translation;
        rotations[key * per_key + per_key / 2] = previous = rgs_rotation_align(local.rotation, previous);
    }
    rgs_clip_put_track(clip, rgs_track_make(node, RGS_PROPERTY_TRANSLATION, motion.interpolation, motion.keys,
                                            3, times, places->raw));
    rgs_clip_put_track(clip, rgs_track_make(node, RGS_PROPERTY_ROTATION, motion.interpolation, motion.keys, 4,
                                            times, rotations->raw));
}

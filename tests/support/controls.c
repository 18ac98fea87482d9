#include "support/controls.h"

#include "demo/demo.h"

#include <string.h>

static const char *const rig_names[] = {
    "plain",
    "twisted",
    "mirrored",
    "posed",
    "CesiumMan",
    "Fox",
    "RobotExpressive",
    "gdquest_mannequiny",
    "kaykit_knight",
    "mannequin_cmu_locomotion",
    "mesh2motion_horse",
    "mesh2motion_human",
    "pab_arnaud_locomotion",
    "quaternius_mannequin",
};

enum {
    GENERATED_RIGS = 4,
    MOMENTS = 13,
};

typedef struct Case {
    void (*test)(const TestRig *rig);
    uint32_t index;
} Case;

static RgsDocument *generate(uint32_t index)
{
    RgsDemoDefinition definition = rgs_demo_default();
    definition.detail = RGS_DEMO_COARSE;
    definition.axes_seed = index;
    definition.nameless = index == 1;
    definition.negative_side = definition.has_root = index == 2;
    definition.posed_rest = index == 3;
    if (index == 1 || index == 2) {
        definition.unit = index == 1 ? 0.01F : 7;
        definition.armature_rotation = test_random_rotation(test_random(index));
        definition.facing = index == 1 ? 90 : 217;
        definition.position = (vec3s){{5, 0, 3}};
    }
    RgsDocument *document = rgs_document_new();
    rgs_document_begin(document);
    rgs_demo_build(document, &definition);
    rgs_document_commit(document, "Build", NULL);
    g_test_queue_destroy((GDestroyNotify)rgs_document_free, document);
    return document;
}

static RgsId walk_of(const RgsDocument *document)
{
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_CLIP); slot++) {
        const char *name = rgs_clip_at(document, slot)->object.name;
        if (name && strstr(name, "alk"))
            return rgs_id_make(RGS_KIND_CLIP, slot);
    }
    return rgs_id_make(RGS_KIND_CLIP, 0);
}

static void run_case(const void *data)
{
    const Case *one = data;
    g_autofree char *name = g_strdup_printf("characters/%s.glb", rig_names[one->index]);
    const char *path =
        one->index < GENERATED_RIGS ? test_save(generate(one->index), "rig.glb") : test_asset(name);
    if (!path)
        return;
    TestRig rig = {test_open(path), .is_valid = !strstr(name, "Robot")};
    g_autoptr(RgsDocument) document = rgs_document_fork(rig.plain);
    rig.document = document;
    rig.clip = walk_of(document);
    rig.range = rgs_clip_range(rgs_clip_get(document, rig.clip));
    rig.size = rgs_body_find(document, RGS_NONE).size;
    test_run(document, "ik add");
    g_autoptr(RgsPose) pose = rgs_pose_new(document);
    g_assert_cmpuint(rgs_drive_limb_count(pose), ==, 4);
    rig.hips_control = rgs_drive_of(pose, rgs_drive_limb(pose, 0)->hips)->fk;
    g_assert_cmpuint(rig.hips_control, !=, RGS_NONE);
    one->test(&rig);
}

void test_add_for_rigs(const char *path, void (*test)(const TestRig *rig))
{
    static Case cases[10 * G_N_ELEMENTS(rig_names)];
    static size_t count;
    g_assert_cmpuint(count, <, G_N_ELEMENTS(cases));
    for (uint32_t i = 0; i < G_N_ELEMENTS(rig_names); i++) {
        g_autofree char *name = g_strdup_printf("%s/%s", path, rig_names[i]);
        cases[count] = (Case){test, i};
        g_test_add_data_func(name, &cases[count++], run_case);
    }
}

float test_rig_time(const TestRig *rig, float share)
{
    return glm_lerp(rig->range.start, rig->range.end, share);
}

// The fox is 100 m long and the robot 5 m tall, so the larger ones count as if they were 2 m.
float test_pose_gap(const TestRig *rig, const RgsPose *first, const RgsPose *second)
{
    const float unit = fmaxf(rig->size / 2, 1);
    float most = 0;
    for (uint32_t slot = 0; slot < rgs_document_slots(rig->plain, RGS_KIND_NODE); slot++) {
        const vec3s gap = glms_vec3(glms_vec4_sub(first->world[slot].col[3], second->world[slot].col[3]));
        most = fmaxf(most, glms_vec3_norm(gap) / unit);
        for (int axis = 0; axis < 3; axis++)
            most = fmaxf(most, 0.05F * glms_vec3_distance(rgs_axes_of(first->world[slot]).col[axis],
                                                          rgs_axes_of(second->world[slot]).col[axis]));
        g_assert_true(glms_vec3_isvalid(gap));
    }
    return most;
}

float test_clip_gap(const TestRig *rig, const RgsDocument *first, const RgsDocument *second, float from,
                    float to)
{
    g_autoptr(RgsPose) one = rgs_pose_new(first);
    g_autoptr(RgsPose) other = rgs_pose_new(second);
    float most = 0;
    for (int moment = 0; moment <= MOMENTS; moment++) {
        const float time = test_rig_time(rig, glm_lerp(from, to, (float)moment / MOMENTS));
        rgs_pose_evaluate(one, first, rig->clip, time);
        rgs_pose_evaluate(other, second, rig->clip, time);
        most = fmaxf(most, test_pose_gap(rig, one, other));
    }
    g_test_message("gap %.4f mm", (double)most * 1000);
    return most;
}

void test_rig_animate(const TestRig *rig)
{
    const double start = rig->range.start, middle = test_rig_time(rig, 0.5F), size = rig->size;
    const uint32_t hips = rgs_id_slot(rig->hips_control);
    test_run_in_clip(rig, "ik match --to ik --select '%s'", "isLeg isIK");
    test_run_in_clip(rig, "ik match --to ik --time %.9g --select 'isArm isLeft isIK'", start);
    test_run_in_clip(rig, "key --time %.9g --select 'isArm isLeft isIK' --channel ty --by %g", start,
                     0.05 * size);
    test_run_in_clip(rig, "key --time %.9g --node @%u --channel ty --value %g", start, hips, -0.04 * size);
    test_run_in_clip(rig, "key --time %.9g --node @%u --channel ty --value %g --channel ry --value 12",
                     middle, hips, -0.08 * size);
    test_run_in_clip(rig, "key --time %.9g --select 'isArm isRight isFK !isHand' --channel rx --value 15",
                     middle);
    g_autoptr(RgsPose) pose = rgs_pose_new(rig->document);
    for (uint32_t i = 0; i < rgs_drive_limb_count(pose); i++) {
        const RgsNode *handle = rgs_node_get(rig->document, rgs_drive_limb(pose, i)->handle);
        if (!strstr(handle->tags, "isArm") || !strstr(handle->tags, "isLeft"))
            continue;
        test_run_in_clip(rig, "key --time %.9g --node @%u --channel ik --tangent flat", start,
                         rgs_id_slot(handle->object.id));
        test_run_in_clip(rig, "key --time %.9g --node @%u --channel ik --value 0", middle,
                         rgs_id_slot(handle->object.id));
    }
}

// The runtime against the editor, on every clip of the shared files.
#include "rig/mirror.h"
#include "rig/pose.h"
#include "support/baking.h"
#include "support/files.h"
#include "support/support.h"

// In millimetres on a body of 1.8 m.
#define LIMIT 0.5F
#define PRECISE_LIMIT 0.1F

static const char *const files[] = {
    "characters/CesiumMan.glb",
    "characters/Fox.glb",
    "characters/RobotExpressive.glb",
    "characters/gdquest_mannequiny.glb",
    "characters/kaykit_knight.glb",
    "characters/mannequin_cmu_locomotion.glb",
    "characters/mesh2motion_horse.glb",
    "characters/mesh2motion_human.glb",
    "characters/pab_arnaud_locomotion.glb",
    "characters/quaternius_mannequin.glb",
    "gltf/BoxAnimated.glb",
    "gltf/InterpolationTest.glb",
    "gltf/MorphStressTest.glb",
    "gltf/RecursiveSkeletons.glb",
};

static RgsRig *load(GBytes *bytes, uint32_t lanes)
{
    return rgs_rig_load(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes),
                        &(RgsLoadOptions){.most_lanes = lanes}, NULL);
}

static float at_human_size(float metres, const RgsBody *body)
{
    return 1000 * metres * 1.8F / body->size;
}

// The report's figure, which looks at every key and between, and then random moments measured afresh.
static void check_clips(const RgsDocument *document, const RgsRig *rig, const RgsBody *body, float limit)
{
    float most = 0;
    for (uint32_t i = 0; i < rgs_rig_animation_count(rig); i++) {
        const RgsClip *clip = rgs_clip_at(document, i);
        const RgsAnimation *animation = rgs_rig_animation(rig, i);
        most = fmaxf(most, rgs_bake_error(document, clip, rig, animation, body->size));
        most = fmaxf(most, test_baked_distance(document, clip, rig, animation, 0, 12));
    }
    g_test_message("%.3f mm", (double)at_human_size(most, body));
    g_assert_cmpfloat(at_human_size(most, body), <=, limit);
}

static void check_narrower_kernels(const RgsDocument *document, GBytes *bytes, const RgsBody *body)
{
    for (uint32_t lanes = 2; lanes <= 8; lanes *= 2) {
        g_autoptr(RgsRig) rig = load(bytes, lanes);
        for (uint32_t i = 0; i < rgs_rig_animation_count(rig); i++) {
            const float distance =
                test_baked_distance(document, rgs_clip_at(document, i), rig, rgs_rig_animation(rig, i), 0, 4);
            g_assert_cmpfloat(at_human_size(distance, body), <=, LIMIT);
        }
    }
}

// How far a motion takes the place where the root rests, which need not be the object's origin.
static float distance_of(const RgsDocument *document, const RgsBody *body, const RgsMotion *motion)
{
    g_autoptr(RgsPose) rest = rgs_pose_new(document);
    const vec3s home =
        rgs_pose_position(rest, body->root ? body->root : rgs_node_get(document, body->top)->parent);
    const vec3s step = {{motion->translation[0], motion->translation[1], motion->translation[2]}};
    return glms_vec3_distance(glms_vec3_add(glms_vec3_rotate(home, motion->turn[1], GLMS_YUP), step), home);
}

static void check_travel(const RgsDocument *document, const RgsRig *rig, const RgsBody *body)
{
    for (uint32_t i = 0; i < rgs_rig_animation_count(rig); i++) {
        const RgsClip *clip = rgs_clip_at(document, i);
        const RgsAnimation *animation = rgs_rig_animation(rig, i);
        const float distance = test_baked_distance(document, clip, rig, animation, 1 + i % RGS_MOTION_ALL, 4);
        g_assert_cmpfloat(at_human_size(distance, body), <=, LIMIT);
        const bool is_on_root = rgs_body_carrier(document, body, clip) == body->root;
        RgsMotion motion;
        rgs_animation_motion(animation, 0, 0, 1, is_on_root ? RGS_MOTION_ALL : RGS_MOTION_GROUND, &motion);
        const RgsTravel travel = rgs_travel_measure(document, body, clip, RGS_TRAVEL_ON_GROUND);
        assert_near(at_human_size(distance_of(document, body, &motion) - travel.distance, body), 0, 0.01);
        assert_near(glm_deg(motion.turn[1]), travel.turn, 0.01);
    }
}

static void check_mirrored(RgsDocument *document, const RgsRig *rig, const RgsBody *body)
{
    g_autoptr(RgsSymmetry) symmetry = rgs_symmetry_new(document, RGS_ANY_AXIS);
    g_autoptr(RgsMirror) mirror = rgs_mirror_new(document, symmetry);
    rgs_document_begin(document);
    for (uint32_t i = 0; i < rgs_rig_animation_count(rig); i++) {
        RgsClip *clip = rgs_clip_edit(document, rgs_id_make(RGS_KIND_CLIP, i));
        if (!rgs_mirror_applies(mirror, clip))
            continue;
        rgs_mirror_clip(mirror, clip);
        const uint32_t flags = RGS_MIRRORED | (i % 2 ? RGS_MOTION_GROUND : 0);
        const float distance = test_baked_distance(document, clip, rig, rgs_rig_animation(rig, i), flags, 6);
        g_assert_cmpfloat(at_human_size(distance, body), <=, LIMIT);
    }
    rgs_document_rollback(document);
}

static void test_file(const void *name)
{
    const char *path = test_asset(name);
    if (!path)
        return;
    RgsDocument *document = test_open(path);
    const RgsBody body = rgs_body_find(document, RGS_NONE);
    g_autoptr(GBytes) bytes = rgs_bake(document, NULL, RGS_BAKE_DEFAULTS, NULL, NULL);
    g_autoptr(RgsRig) rig = load(bytes, 0);
    g_assert_cmpuint(rgs_rig_animation_count(rig), ==, rgs_document_slots(document, RGS_KIND_CLIP));
    check_clips(document, rig, &body, LIMIT);
    check_narrower_kernels(document, bytes, &body);
    if (!g_str_has_prefix(name, "characters/"))
        return;
    g_autoptr(RgsRig) precise = test_bake(document, (RgsBakeOptions){RGS_TURN_Y, .is_precise = true});
    check_clips(document, precise, &body, PRECISE_LIMIT);
    check_travel(document, rig, &body);
    check_mirrored(document, rig, &body);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autofree char *name = g_strconcat("/bake/", files[i], NULL);
        g_test_add_data_func(name, files[i], test_file);
    }
    return g_test_run();
}

// Storing poses and clips, and applying them.
#include "support/edits.h"

#include "document/keying.h"
#include "formats/library.h"
#include "rig/pose.h"

static RgsDocument *start(void)
{
    g_setenv("RIGSTEP_LIBRARY", test_scratch("library"), TRUE);
    return test_open(test_demo_file("hero.glb"));
}

static RgsId clip_of(const RgsDocument *document, const char *name)
{
    return name ? test_find(document, RGS_KIND_CLIP, name) : RGS_NONE;
}

static float value_of(const RgsDocument *document, const char *clip, float time, const char *node,
                      const char *name)
{
    RgsChannel channel;
    g_assert_true(rgs_channel_find(document, test_find(document, RGS_KIND_NODE, node), name, &channel, NULL));
    return rgs_channel_value(document, clip_of(document, clip), time, channel);
}

static RgsPose *pose_of(const RgsDocument *document, const char *clip, float time)
{
    RgsPose *pose = rgs_pose_new(document);
    rgs_pose_evaluate(pose, document, clip_of(document, clip), time);
    g_test_queue_destroy((GDestroyNotify)rgs_pose_free, pose);
    return pose;
}

static void assert_same_pose(const RgsPose *got, const RgsPose *want)
{
    for (uint32_t slot = 0; slot < want->slots; slot++) {
        assert_vec3_near(got->local[slot].translation, want->local[slot].translation, 2e-4);
        assert_near(rgs_rotation_angle(got->local[slot].rotation, want->local[slot].rotation), 0, 0.1);
    }
}

static void prefix_nodes(RgsDocument *document, const char *prefix)
{
    rgs_document_begin(document);
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_NODE); slot++) {
        RgsNode *node = rgs_node_edit(document, rgs_id_make(RGS_KIND_NODE, slot));
        g_autofree char *name = g_strconcat(prefix, node->object.name, NULL);
        rgs_object_set_name(&node->object, name);
    }
    rgs_document_commit(document, "Prefix", NULL);
}

static void test_whole_pose(void)
{
    RgsDocument *document = start();
    test_run(document, "channel add --node hand_L --name grip");
    test_run(document, "key --clip Limp --time 0.4 --node hand_L --channel grip --value 0.6");
    test_run(document, "pose save --item Limping --clip Limp --time 0.4");
    g_assert_cmpstr(test_listing(test_scratch("library")), ==, "Limping.rgspose Limping.rgspose.png");
    const RgsReport *report = test_run(document, "pose apply --item Limping --clip Wave --time 1");
    g_assert_cmpstr(test_json_at(report->json, "unmatched"), ==, "[]");
    assert_same_pose(pose_of(document, "Wave", 1), pose_of(document, "Limp", 0.4F));
    assert_near(value_of(document, "Wave", 1, "hand_L", "grip"), 0.6, 1e-6);
    g_assert_null(strstr(test_json_at(test_read_json(test_save(document, "out.gltf")), "extensionsUsed"),
                         "visibility"));
    assert_valid(test_scratch("out.gltf"), NULL);
}

static void test_the_root_stays(void)
{
    RgsDocument *document = start();
    test_run(document, "root-motion");
    test_run(document, "pose save --item Step --clip Walk --time 0.9 --no-thumbnail");
    test_run(document,
             "set --node root --channel tx --channel tz --channel ry --value 5 --value 3 --value 90");
    test_run(document, "pose apply --item Step --mirror");
    g_assert_cmpstr(test_get(document, "--node root --channel tz"), ==, "3");
    g_assert_cmpstr(test_get(document, "--node root --channel ry"), ==, "90");
}

static void test_one_hand_mirrored(void)
{
    RgsDocument *document = start();
    test_run(document, "set --node hand_L --node fingers_L --channel rx --channel rz --by 20 --by -40");
    test_run(document, "pose save --item Fist --select 'isHand isLeft' --no-thumbnail");
    const RgsPose *posed = pose_of(document, NULL, 0);
    rgs_document_undo(document);
    const RgsPose *before = pose_of(document, NULL, 0);
    test_run(document, "pose apply --item Fist --mirror");
    const RgsPose *after = pose_of(document, NULL, 0);
    const RgsId hand = test_find(document, RGS_KIND_NODE, "hand_R");
    for (uint32_t slot = 0; slot < before->slots; slot++) {
        if (!rgs_node_is_under(document, rgs_id_make(RGS_KIND_NODE, slot), hand)) {
            assert_vec3_near(after->local[slot].translation, before->local[slot].translation, 0);
            assert_near(rgs_rotation_angle(after->local[slot].rotation, before->local[slot].rotation), 0,
                        1e-5);
        }
    }
    vec3s tip = rgs_pose_position(posed, test_find(document, RGS_KIND_NODE, "fingertips_L"));
    tip.x = -tip.x;
    assert_vec3_near(rgs_pose_position(after, test_find(document, RGS_KIND_NODE, "fingertips_R")), tip, 1e-4);
    test_refuse(document, "pose apply --item Fist --mirror --node hand_L",
                "the mirrored pose moves none of the chosen nodes");
}

static void test_blend_and_selection(void)
{
    RgsDocument *document = start();
    test_run(document, "set --node head --node neck --channel ry --value 170");
    test_run(document, "set --node spine --channel ry --value 540");
    test_run(document, "pose save --item Look --no-thumbnail");
    test_run(document, "set --node head --node neck --node spine --channel ry --value -170");
    test_run(document, "pose apply --item Look --blend 50 --node head");
    assert_near(value_of(document, NULL, 0, "head", "ry"), -180, 1e-2);
    g_assert_cmpstr(test_get(document, "--node neck --channel ry"), ==, "-170");
    test_run(document, "channel lock --node neck --channel ry");
    test_run(document, "pose apply --item Look");
    g_assert_cmpstr(test_get(document, "--node neck --channel ry"), ==, "-170");
    g_assert_cmpstr(test_get(document, "--node spine --channel ry"), ==, "540");
}

static void test_prefixes(void)
{
    static const char *const prefixes[] = {"mixamorig7:",     "mixamorig_", "",
                                           "hero:mixamorig:", "Bip01 ",     "guard:DEF-"};
    start();
    for (size_t from = 0; from < G_N_ELEMENTS(prefixes); from++) {
        RgsDocument *source = test_open(test_scratch("hero.glb"));
        prefix_nodes(source, prefixes[from]);
        test_run(source, "pose save --item Step --clip Limp --time 0.5 --no-thumbnail --force");
        for (size_t to = 0; to < G_N_ELEMENTS(prefixes); to++) {
            RgsDocument *target = test_open(test_scratch("hero.glb"));
            prefix_nodes(target, prefixes[to]);
            g_assert_cmpstr(test_json_at(test_run(target, "pose apply --item Step")->json, "unmatched"), ==,
                            "[]");
            assert_same_pose(pose_of(target, NULL, 0), pose_of(source, "Limp", 0.5F));
        }
    }
}

#define JOINTS(space, first, second)                                                                         \
    "{'name':'" space "Hips','children':[" first "]},{'name':'" space                                        \
    "Spine','translation':[0,1,0],'children':[" second "]},{'name':'" space "Head','translation':[0,1,0]}"

static void test_two_rigs_and_none(void)
{
    RgsDocument *other = start();
    RgsDocument *document = test_open(test_write_json(
        "two.gltf",
        "{'asset':{'version':'2.0'},'scenes':[{'nodes':[0,3]}],'skins':[{'joints':[0,1,2]},{'joints':[3,4,5]}],"
        "'nodes':[" JOINTS("hero:mixamorig7:", "1", "2") "," JOINTS("guard:mixamorig", "4", "5") "]}"));
    test_run(document, "set --node @1 --channel rx --value 25");
    test_refuse(document, "pose save --item Bow", "there are 2 characters");
    test_refuse(document, "pose save --item Bow --node @1 --node @4", "belong to both");
    test_run(document, "pose save --item Bow --node @1 --no-thumbnail");
    test_refuse(document, "pose apply --item Bow", "it fits both");
    test_run(document, "pose apply --item Bow --character guard --blend 40");
    assert_near(value_of(document, NULL, 0, "@4", "rx"), 10, 1e-3);
    test_run(other, "pose save --item Hand --node hand_L --no-thumbnail");
    test_refuse(document, "pose apply --item Hand", "matches nothing");
    test_refuse(document, "pose apply --item Hand --character guard", "matches nothing");
    test_refuse(document, "clip apply --item Hand", "use 'pose apply'");
    test_refuse(document, "pose apply --item Hnad", "did you mean 'Hand'");
}

static void test_clip_and_its_mirror_image(void)
{
    RgsDocument *document = start();
    test_run(document, "event add --clip Limp --name foot_l --time 0.5");
    test_run(document, "root-motion");
    test_run(document, "clip save --item Walks/Hurt --clip Limp --no-thumbnail");
    test_run(document, "clip apply --item Walks/Hurt");
    test_run(document, "clip apply --item Walks/Hurt --mirror --name Other");
    test_run(document, "clip apply --item Walks/Hurt --clip Wave --time 1");
    test_run(document, "mirror --clip Limp --name Wanted");
    const RgsDocument *first = test_open(test_scratch("hero.glb"));
    for (int step = 0; step < 20; step++) {
        const float time = (float)step * 0.073F;
        assert_same_pose(pose_of(document, "Hurt", time), pose_of(document, "Limp", time));
        assert_same_pose(pose_of(document, "Wave", 1 + time), pose_of(document, "Limp", time));
        assert_same_pose(pose_of(document, "Other", time), pose_of(document, "Wanted", time));
    }
    assert_near(value_of(document, "Wave", 0.5F, "thigh_L", "rx"),
                value_of(first, "Wave", 0.5F, "thigh_L", "rx"), 1e-3);
    assert_near(value_of(document, "Wave", 2.8F, "thigh_L", "rx"),
                value_of(first, "Wave", 2.8F, "thigh_L", "rx"), 1e-3);
    g_assert_cmpstr(rgs_clip_event(rgs_clip_get(document, clip_of(document, "Other")), 0).name, ==, "foot_r");
    assert_valid(test_save(document, "out.glb"), NULL);
}

static void test_in_a_shot(void)
{
    const RgsDocument *source = start();
    RgsDocument *document = test_open(test_scratch("hero.glb"));
    test_run(document, "mirror --clip Limp --name Wanted");
    const RgsDocument *mirrored = test_open(test_save(document, "mirrored.glb"));
    RgsDocument *scene = rgs_document_new();
    g_test_queue_destroy((GDestroyNotify)rgs_document_free, scene);
    test_run(scene, "character load --file %s --name hero", test_scratch("hero.glb"));
    test_run(scene, "character load --file %s --name guard", test_scratch("hero.glb"));
    test_run(scene, "shot new --name Shot --play hero:Walk --play guard:Wave");
    test_run(scene, "clip save --item Limp --clip hero:Limp --character hero");
    test_refuse(scene, "clip apply --item Limp --clip Shot", "it fits both");
    const RgsReport *report =
        test_run(scene, "clip apply --item Limp --clip Shot --character guard --mirror");
    g_assert_cmpstr(test_json_at(report->json, "unmatched"), ==, "[]");
    assert_near(value_of(scene, "guard:Wave", 0.4F, "guard:shin_L", "rx"),
                value_of(mirrored, "Wanted", 0.4F, "shin_L", "rx"), 0.1);
    assert_near(value_of(scene, "Shot", 0.4F, "hero:shin_L", "rx"),
                value_of(source, "Walk", 0.4F, "shin_L", "rx"), 1e-3);
}

// The times and values of head.rotate.x in the clip Own, after a line that is then undone.
static const char *keys_after(RgsDocument *document, const char *options)
{
    test_run(document, "clip apply --item Bit --clip Own --time 0.5 %s", options);
    const GArray *curve =
        rgs_channel_curve(document, clip_of(document, "Own"),
                          (RgsChannel){test_find(document, RGS_KIND_NODE, "head"), RGS_PROPERTY_ROTATION, 0});
    g_autoptr(GString) text = g_string_new(NULL);
    for (uint32_t i = 0; i < curve->len; i++) {
        g_string_append_printf(text, "%.3g:%.3g ", (double)rgs_curve_key(curve, i)->time,
                               (double)rgs_curve_key(curve, i)->value);
    }
    const RgsClip *clip = rgs_clip_get(document, clip_of(document, "Own"));
    for (uint32_t i = 0; i < clip->events->len; i++) {
        g_string_append_printf(text, "%s@%.3g ", rgs_clip_event(clip, i).name,
                               (double)rgs_clip_event(clip, i).time);
    }
    rgs_document_undo(document);
    return g_intern_string(g_strchomp(text->str));
}

static void test_modes(void)
{
    RgsDocument *document = start();
    test_run(document, "clip new --name Own");
    test_run(document, "clip set --clip Own --rate 10");
    test_run(document, "keys paste --clip Own --node head --channel rx --time 0 --keys '0,4 1,4 2,6'");
    test_run(document, "event add --clip Own --name own --time 1");
    test_run(document, "key --clip Bit --time 1 --node head --channel rx --value 10");
    test_run(document, "key --clip Bit --time 2 --node head --channel rx --value 30");
    test_run(document, "event add --clip Bit --name bit --time 1.2");
    test_run(document, "clip save --item Bit --clip Bit --no-thumbnail");
    g_assert_cmpstr(keys_after(document, "--mode replace"), ==, "0:4 0.5:10 1.5:30 2:6 bit@0.7");
    g_assert_cmpstr(keys_after(document, "--mode insert"), ==,
                    "0:4 0.5:10 1.5:30 2.1:4 3.1:6 bit@0.7 own@2.1");
    g_assert_cmpstr(keys_after(document, "--mode merge"), ==, "0:4 0.5:10 1:4 1.5:30 2:6 bit@0.7 own@1");
    g_assert_cmpstr(keys_after(document, "--blend 50"), ==, "0:4 0.5:7 1:12 1.5:17.5 2:6 bit@0.7");
    g_assert_cmpstr(keys_after(document, "--node head"), ==, "0:4 0.5:10 1.5:30 2:6 own@1");
}

static void test_version_1(void)
{
    RgsDocument *document = start();
    g_setenv("RIGSTEP_LIBRARY", g_test_get_filename(G_TEST_DIST, "tests", "commands", "version_1", NULL),
             TRUE);
    const RgsReport *report = test_run(document, "pose apply --item Fist");
    g_assert_cmpstr(test_json_at(report->json, "unmatched"), ==, "['rig_fingers_L.grip','rig_claw_L']");
    g_assert_cmpuint(report->warnings->len, ==, 1);
    g_assert_cmpstr(test_get(document, "--node fingers_L --channel rz"), ==, "-80.5");
    const versors thumb =
        rgs_node_get(document, test_find(document, RGS_KIND_NODE, "thumb_L"))->rest.rotation;
    assert_near(rgs_rotation_angle(thumb, rgs_rotation_from_euler((vec3s){{90, 90, 0}}, RGS_ORDER_ZYX)), 0,
                0.01);
    test_run(document, "clip apply --item Nod");
    assert_near(value_of(document, "Nod", 0.25F, "head", "rx"), 20, 1e-5);
    assert_near(value_of(document, "Nod", 0.1F, "head", "ry"), 5, 1e-5);
    assert_near(rgs_clip_get(document, clip_of(document, "Nod"))->frame_rate, 24, 0);
}

// Whatever byte is cut or changed, an item is either refused with a message or can be applied.
static void test_damage(void)
{
    RgsDocument *document = start();
    GBytes *bytes =
        test_read(g_test_get_filename(G_TEST_DIST, "tests", "commands", "version_1", "Nod.rgsclip", NULL));
    const size_t size = g_bytes_get_size(bytes);
    GRand *random = test_random(5);
    uint32_t applied = 0;
    for (size_t at = 0; at + 2 < size; at++) {
        g_autofree char *text = g_memdup2(g_bytes_get_data(bytes, NULL), size);
        g_autoptr(GError) error = NULL;
        g_assert_null(rgs_item_parse(text, at, &error));
        g_assert_nonnull(error);
        g_clear_error(&error);
        text[at] = "09-e,\" x"[g_rand_int_range(random, 0, 8)];
        test_write("library/Bad.rgsclip", text, (gssize)size);
        const bool is_applied =
            test_try(document, "clip apply --item Bad --clip Limp --time 0.2 --blend 70", &error) != NULL;
        g_assert_true(is_applied != (error != NULL));
        applied += is_applied && rgs_document_undo(document);
    }
    g_assert_cmpuint(applied, >, 10);
}

int main(int count, char **words)
{
    g_test_init(&count, &words, NULL);
    g_test_add_func("/library/whole-pose", test_whole_pose);
    g_test_add_func("/library/the-root-stays", test_the_root_stays);
    g_test_add_func("/library/one-hand-mirrored", test_one_hand_mirrored);
    g_test_add_func("/library/blend-and-selection", test_blend_and_selection);
    g_test_add_func("/library/prefixes", test_prefixes);
    g_test_add_func("/library/two-rigs-and-none", test_two_rigs_and_none);
    g_test_add_func("/library/clip-and-its-mirror-image", test_clip_and_its_mirror_image);
    g_test_add_func("/library/in-a-shot", test_in_a_shot);
    g_test_add_func("/library/modes", test_modes);
    g_test_add_func("/library/version-1", test_version_1);
    g_test_add_func("/library/damage", test_damage);
    return g_test_run();
}

#include "formats/bvh.h"

#include "document/clip.h"
#include "document/node.h"
#include "support/mocap.h"

#include <string.h>

#define ALL_SIX "CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation\n"
#define ONE_FRAME "MOTION\nFrames: 1\nFrame Time: 0.04\n"
#define ARM                                                                                                  \
    "HIERARCHY\nROOT Épaule\n{\nOFFSET 0 0 0\n" ALL_SIX "End Site\n{\nOFFSET 0 1.5 0\n}\n}\n"                \
    "MOTION\nFrames: 2\nFrame Time: 0.04\n"
#define ARM_FRAMES "0 0 0 0 0 0\n1.5 0 0 90 0 0\n"

typedef struct Read {
    RgsDocument *document;
    RgsBvhFacts facts;
    const char *warnings;
} Read;

static Read read_path(const char *path, RgsBvhOptions options)
{
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GError) error = NULL;
    Read read = {0};
    read.document = rgs_bvh_read(path, options, &read.facts, warnings, &error);
    g_assert_no_error(error);
    g_test_queue_destroy((GDestroyNotify)rgs_document_free, read.document);
    g_ptr_array_add(warnings, NULL);
    char *joined = g_strjoinv("\n", (char **)warnings->pdata);
    g_test_queue_free(joined);
    read.warnings = joined;
    return read;
}

static Read read_text(const char *text)
{
    return read_path(test_write("take.bvh", text, -1), (RgsBvhOptions){0});
}

static void assert_at(Read read, const char *node, float time, float x, float y, float z)
{
    assert_vec3_near(test_place(read.document, "@0", time, node), ((vec3s){{x, y, z}}), 1e-4);
}

static const char *replaced(const char *text, const char *old, const char *new)
{
    GString *result = g_string_new(text);
    g_assert_cmpuint(g_string_replace(result, old, new, 0), >, 0);
    char *owned = g_string_free(result, FALSE);
    g_test_queue_free(owned);
    return owned;
}

static void test_each_joint_has_its_own_order(void)
{
    const Read read = read_text(
        "HIERARCHY ROOT Top { OFFSET 0 0 0 CHANNELS 0\n"
        "JOINT A { OFFSET 0 0 0 CHANNELS 3 Zrotation Xrotation Yrotation End Site { OFFSET 0 1 0 } }\n"
        "JOINT B { OFFSET 0 0 0 CHANNELS 3 Xrotation Yrotation Zrotation End Site { OFFSET 0 1 0 } }\n"
        "}\n" ONE_FRAME "90 90 0 90 0 90\n");
    assert_at(read, "A_End", 0, 0, 0, 1);
    assert_at(read, "B_End", 0, -1, 0, 0);
}

static void test_position_channels_replace_the_offset(void)
{
    const Read read = read_text("HIERARCHY\nROOT A {\nOFFSET 5 5 5\n" ALL_SIX
                                "JOINT B {\nOFFSET 1 0 0\nCHANNELS 3 Zrotation Xrotation Yrotation\n"
                                "JOINT C {\nOFFSET 0 10 0\n" ALL_SIX "}}}\n" ONE_FRAME
                                "0 0 2 0 0 0  0 0 0  0 10 0 0 0 0\n");
    assert_at(read, "B", 0, 1, 0, 2);
    assert_at(read, "C", 0, 1, 10, 2);
}

static void test_names_stay_whole(void)
{
    const Read read =
        read_text("HIERARCHY\nROOT Model:Hips\n{\nOFFSET 0 0 0\n" ALL_SIX
                  "JOINT Arm\n{\nOFFSET 1 0 0\nEnd Site\n{\nOFFSET 1 0 0\n}\n}\n"
                  "JOINT Arm_End\n{\nOFFSET 3 0 0\n}\nJOINT Left Arm \t{\nOFFSET 4 0 0\n}\n}\n" ONE_FRAME
                  "0 0 0 0 0 0\n");
    assert_at(read, "Model:Hips", 0, 0, 0, 0);
    assert_at(read, "Arm_End_2", 0, 2, 0, 0);
    assert_at(read, "Arm_End", 0, 3, 0, 0);
    assert_at(read, "Left Arm", 0, 4, 0, 0);
}

static void test_files_as_people_save_them(void)
{
    static const char *const changes[][2] = {
        {"HIER", "\xEF\xBB\xBF"
                 "HIER"},
        {"\n", "\r\n"},
        {"\n", "\r"},
        {"}\n", "}\r\n"},
        {"\n", " \t\n\n  "},
        {" ", "\t"},
        {" ", "\xC2\xA0"},
        {"\n{", " {"},
        {"\n{", "{"},
        {"rotation", "ROTATION"},
        {"OFFSET", "offset"},
        {"End Site", "END SITE"},
        {"Frames: ", "frames :"},
        {".", ","},
        {"90 0 0\n", "9e1 -0 +0"},
    };
    const char *clean = test_save(read_text(ARM ARM_FRAMES).document, "clean.glb");
    assert_at(read_text(ARM ARM_FRAMES), "Épaule_End", 0.04F, 0, 0, 0);
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++) {
        const Read read = read_text(replaced(ARM ARM_FRAMES, changes[i][0], changes[i][1]));
        g_assert_cmpstr(read.warnings, ==, "");
        assert_same_bytes(test_save(read.document, "varied.glb"), clean);
    }
    g_assert_cmpuint(test_count(clean, "skins"), ==, 1);
    assert_valid(clean, NULL);
}

static void test_sloppy_files_warn(void)
{
    const Read read = read_text(replaced(ARM ARM_FRAMES, "Frames: 2", "Frames: 900"));
    g_assert_cmpuint(read.facts.frames, ==, 2);
    g_assert_nonnull(strstr(read.warnings, "900 frames, but has 2"));
    g_assert_cmpuint(read_text(replaced(ARM ARM_FRAMES, "Frames: 2", "Frames: 1")).facts.frames, ==, 2);
    g_assert_nonnull(strstr(read_text(replaced(ARM ARM_FRAMES, "É", "\xC9")).warnings, "not UTF-8"));
}

static void refuse(const char *text, gssize length, const char *part)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(rgs_bvh_read(test_write("bad.bvh", text, length), (RgsBvhOptions){0}, NULL, NULL, &error));
    assert_error_holds(error, part);
}

static void test_damage_is_named_with_its_line(void)
{
    refuse(ARM "0 0 0 0 0 0\r\n\n1 2 3", -1, "bad.bvh:16: this frame has 3 values, but the joints have 6");
    refuse(ARM "0 0 0 0 0 0 0\n", -1, "bad.bvh:14: this frame has 7 values");
    refuse(ARM "0 0 nan 0 0 0\n", -1, "bad.bvh:14: expected a number, not 'nan'");
    g_autofree char *endless = g_strdup_printf(ARM "0 0 %0200d 0 0 0\n", 1);
    refuse(endless, -1, "bad.bvh:14: expected a number, not '000");
    refuse(ARM "0 0 1e30 0 0 0\n", -1, "past the limit");
    refuse(replaced(ARM, "Yrotation", "Wrotation"), -1, "bad.bvh:5: expected another channel");
    refuse(replaced(ARM ARM_FRAMES, "0.04", "0"), -1, "bad.bvh:13: the Frame Time");
    refuse(replaced(ARM, "}\n}", "}"), -1, "not 'MOTION'");
    refuse("\xFF\xFEH\0I\0", 6, "UTF-16");
    refuse("", 0, "HIERARCHY");
}

static void test_every_cut_reads_or_fails(void)
{
    static const char text[] = ARM ARM_FRAMES;
    for (gssize length = 0; length < (gssize)sizeof text; length++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(RgsDocument) document =
            rgs_bvh_read(test_write("cut.bvh", text, length), (RgsBvhOptions){0}, NULL, NULL, &error);
        g_assert_true(!document != !error);
    }
}

static void test_depth_and_the_limit_of_joints(void)
{
    g_autoptr(GString) text = g_string_new("HIERARCHY ROOT j {\n");
    for (int i = 1; i < RGS_BVH_MOST_JOINTS; i++)
        g_string_append_printf(text, "JOINT j%d { OFFSET 0 1 0\n", i);
    g_autofree char *too_many = g_strconcat(text->str, "JOINT last {", NULL);
    refuse(too_many, -1, "more joints than the limit of 10000");
    g_autofree char *braces = g_strnfill(RGS_BVH_MOST_JOINTS, '}');
    const Read read = read_text(g_string_append(g_string_append(text, braces), ONE_FRAME)->str);
    g_assert_cmpuint(rgs_document_slots(read.document, RGS_KIND_NODE), ==, RGS_BVH_MOST_JOINTS);
}

static void test_a_humanoid_gets_human_size(void)
{
    const char *path = test_walk_bvh("walk.bvh", (TestTake){0});
    const Read read = read_path(path, (RgsBvhOptions){0});
    g_assert_true(read.facts.is_sized_as_human);
    g_assert_cmpfloat(read.facts.scale, ==, 0.01F);
    assert_at(read, "Head_End", 1, 0, 1.7F, 1);
    assert_at(read_path(path, (RgsBvhOptions){.scale = 1}), "Hips", 1, 0, 94, 100);
    g_assert_false(read_text(ARM ARM_FRAMES).facts.is_sized_as_human);
}

// With its trunk laid forward it goes on four legs, and might have any size.
static void test_a_quadruped_keeps_its_size(void)
{
    const char *text = g_bytes_get_data(test_read(test_walk_bvh("walk.bvh", (TestTake){0})), NULL);
    text = replaced(replaced(text, "0.0000 14.0000 0.0000", "0 0 14"), "0.0000 20.0000 0.0000", "0 0 40");
    g_assert_cmpfloat(read_text(text).facts.scale, ==, 1);
}

static void test_z_up(void)
{
    const Read plain = read_path(test_walk_bvh("y.bvh", (TestTake){0}), (RgsBvhOptions){0});
    const char *path = test_walk_bvh("z.bvh", (TestTake){.is_z_up = true});
    const Read turned = read_path(path, (RgsBvhOptions){.is_z_up = true});
    g_assert_cmpstr(turned.warnings, ==, "");
    assert_vec3_near(test_place(turned.document, "z", 0.2F, "LeftWrist"),
                     test_place(plain.document, "y", 0.2F, "LeftWrist"), 1e-5);
    g_assert_nonnull(strstr(read_path(path, (RgsBvhOptions){0}).warnings, "add --up z"));
}

static void test_only_a_t_pose_is_dropped(void)
{
    const RgsBvhOptions dropping = {.drops_t_pose = true};
    const Read plain = read_path(test_walk_bvh("walk.bvh", (TestTake){0}), dropping);
    g_assert_cmpuint(plain.facts.t_pose_frames, ==, 0);
    const char *path = test_walk_bvh("walk.bvh", (TestTake){.has_t_pose = true});
    const Read kept = read_path(path, (RgsBvhOptions){0});
    g_assert_cmpuint(kept.facts.t_pose_frames, ==, 1);
    g_assert_cmpuint(kept.facts.frames, ==, 32);
    assert_same_bytes(test_save(read_path(path, dropping).document, "a.glb"),
                      test_save(plain.document, "b.glb"));
}

static void test_angles_stay_and_a_wrap_goes_the_short_way(void)
{
    const Read read = read_text(ARM "0 0 0 170 540 0\n0 0 0 -170 540 0\n");
    g_assert_cmpstr(test_get(read.document, "--node Épaule --channel rx --clip take --time 0"), ==, "540");
    g_assert_cmpstr(test_get(read.document, "--node Épaule --channel rz --clip take --time 0.04"), ==,
                    "-170");
    for (int step = 0; step <= 40; step++)
        g_assert_cmpfloat(test_place(read.document, "take", 0.001F * (float)step, "Épaule_End").y, >, 1.47);
}

int main(int count, char **words)
{
    g_test_init(&count, &words, NULL);
    g_test_add_func("/bvh/orders", test_each_joint_has_its_own_order);
    g_test_add_func("/bvh/positions", test_position_channels_replace_the_offset);
    g_test_add_func("/bvh/names", test_names_stay_whole);
    g_test_add_func("/bvh/as-people-save", test_files_as_people_save_them);
    g_test_add_func("/bvh/sloppy", test_sloppy_files_warn);
    g_test_add_func("/bvh/damage", test_damage_is_named_with_its_line);
    g_test_add_func("/bvh/cuts", test_every_cut_reads_or_fails);
    g_test_add_func("/bvh/limits", test_depth_and_the_limit_of_joints);
    g_test_add_func("/bvh/human-size", test_a_humanoid_gets_human_size);
    g_test_add_func("/bvh/quadruped", test_a_quadruped_keeps_its_size);
    g_test_add_func("/bvh/z-up", test_z_up);
    g_test_add_func("/bvh/t-pose", test_only_a_t_pose_is_dropped);
    g_test_add_func("/bvh/angles", test_angles_stay_and_a_wrap_goes_the_short_way);
    return g_test_run();
}

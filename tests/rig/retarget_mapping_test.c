// The pairs of joints, and their file.
#include "support/retargeting.h"

typedef struct Rigs {
    TestActor source;
    TestActor target;
    RgsMapping *mapping;
} Rigs;

static Rigs two_rigs(bool is_nameless)
{
    RgsDemoDefinition definition = test_awkward_definition();
    definition.axes_seed = 2;
    definition.has_root = true;
    definition.nameless = is_nameless;
    Rigs rigs = {test_actor(rgs_demo_default()), test_actor(definition), NULL};
    rigs.mapping = test_mapping(rigs.source.document, rigs.target.document);
    return rigs;
}

static bool correct(RgsMapping *mapping, const char *text, GError **error)
{
    g_autoptr(RgsMappingFile) file = rgs_mapping_file_read(test_write("rig.map", text, -1), error);
    return file && rgs_mapping_correct(mapping, file, error);
}

static RgsId partner_of(const Rigs *rigs, RgsDemoJoint joint)
{
    return rgs_mapping_target_of(rigs->mapping, rigs->source.demo.joints[joint]);
}

static void test_found_and_unmatched(void)
{
    const Rigs rigs = two_rigs(true);
    for (RgsDemoJoint joint = 0; joint < RGS_DEMO_JOINT_COUNT; joint++)
        g_assert_cmpuint(partner_of(&rigs, joint), ==, rigs.target.demo.joints[joint]);
    rgs_mapping_set(rigs.mapping, rigs.source.demo.joints[RGS_DEMO_NECK],
                    rigs.target.demo.joints[RGS_DEMO_HEAD]);
    g_autoptr(GArray) sources = rgs_mapping_unmatched_sources(rigs.mapping);
    g_autoptr(GArray) targets = rgs_mapping_unmatched_targets(rigs.mapping);
    g_assert_true(sources->len == 1 && targets->len == 2);
    g_assert_cmpuint(rgs_ids_at(sources, 0), ==, rigs.source.demo.joints[RGS_DEMO_HEAD]);
    g_assert_cmpuint(rgs_ids_at(targets, 0), ==, rigs.target.demo.root);
    g_assert_cmpuint(rgs_ids_at(targets, 1), ==, rigs.target.demo.joints[RGS_DEMO_NECK]);
}

static void test_any_mapping_reads_back(void)
{
    const Rigs rigs = two_rigs(true);
    const char *const names[] = {"a = b",      "\"quoted\\",  " Fuß ", "no #1",
                                 "two\nlines", "back\\slash", "hips"};
    rgs_document_begin(rigs.source.document);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        rgs_object_set_name(rgs_document_edit(rigs.source.document, rigs.source.demo.joints[i + 1]),
                            names[i]);
    rgs_document_commit(rigs.source.document, "Rename", NULL);
    GRand *random = test_random(8);
    RgsMapping *changed = test_mapping(rigs.source.document, rigs.target.document);
    RgsMapping *read = test_mapping(rigs.source.document, rigs.target.document);
    for (int round = 0; round < 30; round++) {
        rgs_mapping_set(changed, rigs.source.demo.joints[g_rand_int_range(random, 0, RGS_DEMO_JOINT_COUNT)],
                        rigs.target.demo.joints[g_rand_int_range(random, 0, RGS_DEMO_JOINT_COUNT)]);
        g_autofree char *text = rgs_mapping_text(changed);
        g_assert_true(correct(read, text, NULL));
        g_autofree char *again = rgs_mapping_text(read);
        g_assert_cmpstr(again, ==, text);
        // Pairs that make no sense still give numbers.
        const RgsId clip =
            test_carry_with(read, rigs.source.document, rigs.source.demo.clips[0], rigs.target.document);
        assert_near(test_demo_gap(&rigs.target, clip, clip), 0, 0);
    }
}

static void test_as_people_type(void)
{
    const char *const texts[] = {
        "rigstep mapping 1\nneck = head\nthumb_L =\n",
        "\xEF\xBB\xBFrigstep mapping 1\r\n\r\nneck=head\r\nthumb_L=",
        "# Mine\rRigstep  Mapping\t1 # yes\r\tmixamorig:Neck\xC2\xA0=\t\"head\" # better\r= THUMB.L\r",
        "rigstep mapping 1\nneck = head\nneck = head\nneck =\n= head\n =\nthumb_L = # none\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        const Rigs rigs = two_rigs(false);
        g_assert_true(correct(rigs.mapping, texts[i], NULL));
        g_assert_cmpuint(partner_of(&rigs, RGS_DEMO_NECK), ==, rigs.target.demo.joints[RGS_DEMO_HEAD]);
        g_assert_cmpuint(partner_of(&rigs, RGS_DEMO_THUMB_L), ==, RGS_NONE);
        g_assert_cmpuint(partner_of(&rigs, RGS_DEMO_THUMB_R), ==, rigs.target.demo.joints[RGS_DEMO_THUMB_R]);
    }
}

static void test_faults_are_named(void)
{
    g_autofree char *huge = g_strnfill((1 << 20) + 1, '\n');
    const char *const cases[][2] = {
        {"", "rig.map: this is no mapping"},
        {"neck = head\n", "line 1: this is no mapping: it must start with 'rigstep mapping 1'"},
        {"rigstep mapping 2\n", "needs a newer Rigstep"},
        {"rigstep mapping 1\r\n\r\nneck head\r\n", "line 3: it has no '='"},
        {"rigstep mapping 1\nneck = head = chest\n", "line 2: it goes on after the target"},
        {"rigstep mapping 1\n\"neck = head\n", "a quote is not closed"},
        {"rigstep mapping 1\nFu\xDF = head\n", "not UTF-8"},
        {"rigstep mapping 1\nneck =\nforarm_L = head\n",
         "rig.map: line 3: the source has no joint 'forarm_L'; did you mean 'forearm_L'?"},
        {"rigstep mapping 1\n= haed\n", "the target has no joint 'haed'; did you mean 'head'?"},
        {"rigstep mapping 1\nneck = head\nchest = head\n",
         "line 3: the target's 'head' is already paired on line 2"},
        {huge, "at most 1 MiB"},
    };
    const Rigs rigs = two_rigs(false);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_false(correct(rigs.mapping, cases[i][0], &error));
        assert_error_holds(error, cases[i][1]);
        g_assert_cmpuint(partner_of(&rigs, RGS_DEMO_NECK), ==, rigs.target.demo.joints[RGS_DEMO_NECK]);
    }
}

static void test_no_match_until_paired(void)
{
    const TestActor source = test_actor(rgs_demo_default());
    RgsDocument *target = test_open(test_write_json(
        "lamp.gltf", "{'asset':{'version':'2.0'},'scenes':[{'nodes':[0]}],'skins':[{'joints':[0,1]}],"
                     "'nodes':[{'name':'Base','children':[1]},{'name':'Shade','translation':[0,1,0]}]}"));
    RgsMapping *mapping = test_mapping(source.document, target);
    g_autoptr(GError) error = NULL;
    g_assert_false(rgs_mapping_check(mapping, &error));
    assert_error_holds(error, "no joint matches");
    g_assert_true(correct(mapping, "rigstep mapping 1\nhead = Shade\n", NULL));
    const RgsId clip = test_carry_with(mapping, source.document, source.demo.clips[RGS_DEMO_TURN], target);
    g_autoptr(RgsPose) pose = rgs_pose_new(target);
    rgs_pose_evaluate(pose, target, clip, 100);
    assert_near(pose->world[1].col[2].x, 1, 0.1);
}

// Tags find no limb on this target, so the pairs must tell it that these are an arm.
static void test_pairs_stand_in_for_tags(void)
{
    const TestActor source = test_actor(rgs_demo_default());
    RgsDocument *target = test_open(test_write_json(
        "crane.gltf",
        "{'asset':{'version':'2.0'},'scenes':[{'nodes':[0]}],'skins':[{'joints':[0,1,2]}],'nodes':["
        "{'name':'A','children':[1]},{'name':'B','translation':[0,1,0],'children':[2]},"
        "{'name':'C','translation':[0,1,0]}]}"));
    RgsMapping *mapping = test_mapping(source.document, target);
    g_assert_true(correct(mapping, "rigstep mapping 1\nupper_arm_R = A\nforearm_R = B\nhand_R = C\n", NULL));
    g_autoptr(RgsPose) want = rgs_pose_new(source.document);
    g_autoptr(RgsPose) got = rgs_pose_new(target);
    rgs_pose_evaluate(want, source.document, source.demo.clips[RGS_DEMO_WAVE], 0.8F);
    rgs_pose_evaluate(got, target,
                      test_carry_with(mapping, source.document, source.demo.clips[RGS_DEMO_WAVE], target),
                      0.8F);
    const vec3s forearm = glms_vec3_sub(rgs_pose_position(want, source.demo.joints[RGS_DEMO_HAND_R]),
                                        rgs_pose_position(want, source.demo.joints[RGS_DEMO_FOREARM_R]));
    assert_vec3_near(glms_vec3(got->world[1].col[1]), glms_vec3_normalize(forearm), 1e-3);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/mapping/found-and-unmatched", test_found_and_unmatched);
    g_test_add_func("/mapping/reads-back", test_any_mapping_reads_back);
    g_test_add_func("/mapping/as-people-type", test_as_people_type);
    g_test_add_func("/mapping/faults", test_faults_are_named);
    g_test_add_func("/mapping/no-match", test_no_match_until_paired);
    g_test_add_func("/mapping/pairs-for-tags", test_pairs_stand_in_for_tags);
    return g_test_run();
}

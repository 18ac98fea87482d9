// `mirror --replace`: a left-handed set of clips under the names that a game knows.
#include "support/edits.h"
#include "support/scene.h"

static void assert_plays_as(const RgsDocument *document, const char *clip, const RgsDocument *other,
                            const char *other_clip)
{
    static const char *const nodes[] = {"hips", "hand_L", "hand_R", "toes_L"};
    for (size_t i = 0; i < G_N_ELEMENTS(nodes); i++)
        assert_vec3_near(test_place(document, clip, 0.7F, nodes[i]),
                         test_place(other, other_clip, 0.7F, nodes[i]), 1e-5);
}

static void test_clips_become_their_copies(void)
{
    const char *path = test_demo_file("hero.glb");
    RgsDocument *copies = test_open(path), *document = test_open(path);
    test_run(copies, "mirror");
    test_run(document, "event add --clip Limp --name foot_l --time 0.5");
    g_assert_cmpstr(test_json_at(test_run(document, "mirror --replace")->json, "clips/1"), ==,
                    "{'name':'Limp','source':'Limp'}");
    const char *left = test_save(document, "left.glb");
    assert_valid(left, NULL);
    g_assert_cmpuint(test_count(left, "animations"), ==, test_count(path, "animations"));
    g_assert_cmpstr(test_json_at(test_read_json(left), "animations/1/extras/rigstep/events/0/name"), ==,
                    "'foot_r'");
    RgsDocument *reopened = test_open(left);
    assert_plays_as(reopened, "Wave", copies, "Wave_mirrored");
    assert_plays_as(reopened, "Turn", copies, "Turn_mirrored");
    test_run(reopened, "mirror --replace");
    assert_plays_as(reopened, "Turn", copies, "Turn");
}

static void test_sided_names(void)
{
    RgsDocument *before = test_open(test_demo_file("hero.glb")),
                *document = test_open(test_scratch("hero.glb"));
    test_run(before, "mirror");
    test_run(document, "clip rename --clip Turn --name Turn_Left");
    test_run(document, "clip rename --clip Limp --name Turn_Right");
    test_run(document, "clip rename --clip Wave --name Wave_R");
    test_run(document, "mirror --replace");
    assert_plays_as(document, "Turn_Right", before, "Turn_mirrored");
    assert_plays_as(document, "Turn_Left", before, "Limp_mirrored");
    assert_plays_as(document, "Wave_L", before, "Wave_mirrored");
    // Its opposite stays, so that name is not free.
    test_run(document, "mirror --replace --clip Turn_Right");
    assert_plays_as(document, "Turn_Right", before, "Turn");
    test_refuse(document, "mirror --replace --clip Walk --name Wave_L", "already");
}

static void test_a_shot_follows(void)
{
    RgsDocument *document = test_two_characters(test_demo_file("hero.glb"));
    test_run(document, "shot new --play hero:Wave --play guard:Wave");
    const vec3s right = test_place(document, "Shot", 1, "hero:hand_R");
    const vec3s other = test_place(document, "Shot", 1, "guard:hand_R");
    test_run(document, "mirror --replace --character hero");
    assert_vec3_near(test_place(document, "Shot", 1, "hero:hand_L"), ((vec3s){{-right.x, right.y, right.z}}),
                     1e-5);
    assert_vec3_near(test_place(document, "Shot", 1, "guard:hand_R"), other, 0);
}

int main(int count, char **words)
{
    g_test_init(&count, &words, NULL);
    g_test_add_func("/mirror-replace/clips-become-their-copies", test_clips_become_their_copies);
    g_test_add_func("/mirror-replace/sided-names", test_sided_names);
    g_test_add_func("/mirror-replace/a-shot-follows", test_a_shot_follows);
    return g_test_run();
}

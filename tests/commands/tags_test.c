// Queries, corrections, selection sets and the user's own rules.
#include "support/edits.h"

#include <glib/gstdio.h>

static RgsDocument *open_demo(void)
{
    return test_open(test_demo_file("demo.glb"));
}

static const char *found(RgsDocument *document, const char *query)
{
    return test_json_at(test_run(document, "select --query '%s'", query)->json, "nodes");
}

static const char *partner_of(RgsDocument *document, const char *node)
{
    return test_json_at(test_run(document, "tag list --node %s", node)->json, "nodes/0/partner");
}

static void test_faulty_queries(void)
{
    static const char *const cases[][2] = {
        {"isArm isLfet", "there is no tag 'isLfet'; did you mean 'isLeft'?"},
        {"!left", "did you mean 'isLeft'?"},
        {"isArm ! isHand", "'!' must stand right before a tag"},
        {"isArm,", "lacks a tag"},
        {" ", "lacks a tag"},
        {"set=\"a b", "not closed"},
        {"set=Grip", "there is no selection set 'Grip'"},
    };
    RgsDocument *document = open_demo();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *line = g_strdup_printf("select --query '%s'", cases[i][0]);
        test_refuse(document, line, cases[i][1]);
    }
    g_assert_cmpstr(found(document, "\tisWrist\u00a0isLeft | isHead "), ==, "['head','hand_L']");
    g_assert_cmpstr(found(document, "isEye"), ==, "[]");
}

static void test_select_stands_for_node(void)
{
    RgsDocument *document = open_demo();
    test_run(document, "set --select isWrist --node head --channel sx --value 2");
    g_assert_cmpstr(test_get(document, "--node hand_R --channel sx"), ==,
                    test_get(document, "--node head --channel sx"));
    g_assert_cmpstr(test_get(document, "--node hand_R --channel sx"), !=,
                    test_get(document, "--node neck --channel sx"));
    g_assert_cmpstr(rgs_document_step(document, 0)->recipe, ==,
                    "set --select isWrist --node head --channel sx --value 2");
    test_refuse(document, "delete --select isTail", "no node matches 'isTail'");
    test_refuse(document, "keys delete --clip Walk --select isTail", "no node matches");
    test_refuse(document, "rename --select isWrist --name a", "2 nodes match 'isWrist', but one is needed");
    test_refuse(document, "delete", "needs --node or --select");
    test_run(document, "rename --select isHead --name top");
    g_assert_cmpstr(found(document, "isHead"), ==, "['top']");
}

static void test_corrections(void)
{
    RgsDocument *document = open_demo();
    test_run(document, "tag add --node hand_L --tag isHolder");
    test_run(document, "tag remove --node thumb_L --tag isHand");
    test_run(document, "tag add --node toes_L --tag isFinger");
    test_run(document, "selection save --name 'Both feet' --select 'isFoot !isToe'");
    test_refuse(document, "tag add --node head --tag isleft", "spelt 'isLeft'");
    test_refuse(document, "tag add --node head --tag 'is Cape'", "cannot be a tag");
    test_refuse(document, "tag remove --node head --tag isHolde", "did you mean 'isHolder'?");
    const char *path = test_save(document, "saved.glb");
    assert_valid(path, NULL);
    document = test_open(path);
    g_assert_cmpstr(found(document, "isHolder isWrist"), ==, "['hand_L']");
    g_assert_cmpstr(found(document, "isFinger isArm isLeft"), ==, "['fingers_L','fingertips_L','toes_L']");
    g_assert_cmpstr(found(document, "isLeg isLeft"), ==, "['thigh_L','shin_L','foot_L']");
    g_assert_cmpstr(found(document, "set=\"Both feet\" isRight"), ==, "['foot_R']");
    test_run(document, "tag reset --select isJoint");
    test_run(document, "selection delete --name 'Both feet'");
    g_assert_cmpstr(found(document, "isFinger isLeft"), ==, "['fingers_L','fingertips_L','thumb_L']");
    g_assert_cmpstr(test_json_at(test_run(document, "selection list")->json, "sets"), ==, "[]");
}

static void test_stored_partners(void)
{
    RgsDocument *document = open_demo();
    test_run(document, "add --name gap");
    test_run(document, "add --name holster --parent hips --at 0.2,0,0.3");
    test_run(document, "add --name pouch --parent hips --at -0.1,-0.3,-0.2");
    g_assert_cmpstr(partner_of(document, "holster"), ==, "null");
    test_refuse(document, "tag pair --node hand_L --partner thumb_L", "one hangs from the other");
    test_run(document, "tag pair --node holster --partner pouch");
    test_run(document, "key --clip Wave --time 0 --node holster --channel ry --value 20");
    // The save renumbers the nodes.
    document = test_open(test_save(document, "first.glb"));
    test_run(document, "delete --node gap");
    document = test_open(test_save(document, "second.glb"));
    test_run(document, "mirror --clip Wave --name Other");
    assert_near(g_ascii_strtod(test_get(document, "--clip Other --node pouch --channel ry"), NULL), -20,
                1e-3);
    test_run(document, "duplicate --node holster --name spare");
    g_assert_cmpstr(partner_of(document, "pouch"), ==, "'holster'");
    test_run(document, "tag pair --node thumb_L --partner fingers_R");
    g_assert_cmpstr(partner_of(document, "fingers_R"), ==, "'thumb_L'");
    g_assert_cmpstr(partner_of(document, "thumb_R"), !=, "'thumb_L'");
    test_run(document, "tag reset --node fingers_R");
    g_assert_cmpstr(partner_of(document, "thumb_R"), ==, "'thumb_L'");
}

// NULL removes them.
static void write_rules(const char *text)
{
    g_autofree char *folder = g_build_filename(g_get_user_config_dir(), "rigstep", NULL);
    g_autofree char *path = g_build_filename(folder, "tags.json", NULL);
    if (!text) {
        g_remove(path);
        g_rmdir(folder);
        return;
    }
    g_autofree char *json = g_strdelimit(g_strdup(text), "'", '"');
    g_mkdir_with_parents(folder, 0700);
    g_assert_true(g_file_set_contents(path, json, -1, NULL));
}

static void test_own_rules(void)
{
    RgsDocument *document = open_demo();
    write_rules("{'version':1,'hints':{'isLong':['Upper Arm','ｔｈｉｇｈ']},"
                "'mirror':[{'select':'isFoot','negate':['bank'],'keep':['pinned']},{'select':'isNowhere'}]}");
    g_assert_cmpstr(found(document, "isLong isLeft"), ==, "['upper_arm_L','thigh_L']");
    test_run(document, "channel add --select 'isFoot !isToe' --name bank");
    test_run(document, "channel add --select 'isFoot !isToe' --name pinned");
    test_run(document, "set --node foot_L --channel bank --channel pinned --value 3");
    test_run(document, "key --clip Wave --time 0 --node foot_L --channel bank --channel pinned --value 5");
    test_run(document, "mirror --clip Wave --name Other");
    test_run(document, "pose mirror");
    const char *const answers[] = {"--node foot_R --channel bank", "--node foot_L --channel pinned",
                                   "--clip Other --node foot_R --channel bank",
                                   "--clip Other --node foot_L --channel pinned"};
    const double values[] = {-3, 3, -5, 5};
    for (size_t i = 0; i < G_N_ELEMENTS(answers); i++)
        assert_near(g_ascii_strtod(test_get(document, answers[i]), NULL), values[i], 0);
    static const char *const faults[][2] = {
        {"{'version':1,'hint':{}}", "did you mean 'hints'?"},
        {"{'version':2}", "tags.json: it is of version 2 and needs a newer Rigstep"},
        {"{}", "tags.json: this Rigstep reads only"},
        {"{'version':1,'hints':{'isLong':'thigh'}}", "must be a list"},
        {"{'version':1,'hints':{'isLong':['bone*']}}", "one or two words"},
        {"{'version':1,\n'hints'}", "line 2"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        write_rules(faults[i][0]);
        test_refuse(document, "select --query isArm", faults[i][1]);
    }
    write_rules(NULL);
}

int main(int count, char **words)
{
    g_autofree char *config = g_dir_make_tmp("rigstep-config-XXXXXX", NULL);
    g_setenv("XDG_CONFIG_HOME", config, TRUE);
    g_test_init(&count, &words, NULL);
    g_test_add_func("/tags/faulty-queries", test_faulty_queries);
    g_test_add_func("/tags/select-stands-for-node", test_select_stands_for_node);
    g_test_add_func("/tags/corrections", test_corrections);
    g_test_add_func("/tags/stored-partners", test_stored_partners);
    g_test_add_func("/tags/own-rules", test_own_rules);
    const int status = g_test_run();
    g_rmdir(config);
    return status;
}

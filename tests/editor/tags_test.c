// The Tags panel and the mirror actions, worked with the mouse and the keyboard.
#include "ui.h"

#include "support/edits.h"
#include "tools/selection.h"
#include "tools/values.h"

static const char *lead_name(const RgsSession *session)
{
    return rgs_document_get(session->document, rgs_selection_lead(session))->name;
}

static void query(const char *text)
{
    ui_press("ctrl+f");
    ui_type(text);
    ui_press("Return");
}

static void enter(const char *field, const char *text)
{
    ui_fill(field, text);
    ui_press("Return");
}

static const char *found(RgsDocument *document, const char *text)
{
    return test_json_at(test_run(document, "select --query '%s'", text)->json, "nodes");
}

static void test_query_and_sets(void)
{
    const RgsSession *session = ui_open(ui_demo_file("hero.glb"))->session;
    query("isArm isLfet");
    g_assert_cmpstr(ui_text("query-status"), ==, "There is no tag 'isLfet'; did you mean 'isLeft'?");
    g_assert_cmpuint(session->selection->len, ==, 0);
    ui_picture("tag-panel", "tags-unknown");
    query("isArm isLeft !isFinger");
    g_assert_cmpstr(ui_text("query-status"), ==, "4 nodes match");
    g_assert_cmpuint(session->selection->len, ==, 4);
    g_assert_cmpstr(lead_name(session), ==, "shoulder_L");
    enter("new-set", "Sword <arm>");
    ui_picture("tag-panel", "tags-selection");
    ui_click("select-partners");
    g_assert_cmpstr(lead_name(session), ==, "shoulder_R");
    ui_click_at(ui_point("Sword <arm>", 0.5F, 0.5F), 1, "shift");
    g_assert_cmpuint(session->selection->len, ==, 8);
    ui_click("isWrist");
    g_assert_cmpuint(session->selection->len, ==, 2);
    g_assert_cmpstr(found(ui_save_and_open(), "set=\"Sword <arm>\" isHand"), ==, "['hand_L']");
    ui_click("remove Sword <arm>");
    g_assert_null(ui_peek("Sword <arm>"));
    ui_press("ctrl+z");
    g_assert_nonnull(ui_find("Sword <arm>"));
}

static void test_corrections(void)
{
    ui_open(ui_demo_file("hero.glb"));
    ui_click("Tags");
    ui_select("thumb_L", false);
    g_assert_cmpstr(ui_text("partner"), ==, "Mirrors thumb_R");
    ui_click("remove isFinger");
    enter("new-tag", "isSocket");
    ui_click("known-tags");
    ui_find("isHelper");
    ui_picture("tag-panel", "tags-menu");
    ui_click("isHelper");
    ui_select("fingers_R", true);
    ui_click("pair-nodes");
    g_assert_cmpstr(ui_text("partner"), ==, "Mirrors thumb_L");
    RgsDocument *document = ui_save_and_open();
    g_assert_cmpstr(found(document, "isSocket isHelper isHand !isFinger"), ==, "['thumb_L']");
    g_assert_cmpstr(test_json_at(test_run(document, "tag list --node thumb_L")->json, "nodes/0/partner"), ==,
                    "'fingers_R'");
    ui_click("reset-tags");
    g_assert_cmpstr(ui_text("partner"), ==, "Mirrors fingers_L");
    g_assert_null(ui_peek("isSocket"));
}

static float shown(const RgsSession *session, const char *node)
{
    return rgs_values_get(
        session, (RgsChannel){test_find(session->document, RGS_KIND_NODE, node), RGS_PROPERTY_ROTATION, 0});
}

static void test_mirrors_unkeyed_pose(void)
{
    RgsSession *session = ui_open(ui_demo_file("hero.glb"))->session;
    rgs_session_set_toggle(session, RGS_TOGGLE_AUTO_KEY, false);
    const float right = shown(session, "shin_R");
    ui_click("Tags");
    ui_select("shin_L", false);
    ui_click("value-rotate.x");
    ui_type("70");
    ui_press("Return");
    ui_click("flip-pose");
    assert_near(shown(session, "shin_R"), 70, 1e-3);
    assert_near(shown(session, "shin_L"), right, 1e-3);
    g_assert_false(rgs_session_is_modified(session));
    ui_picture("tag-panel", "tags-flipped");
    ui_press("ctrl+z");
    assert_near(shown(session, "shin_R"), right, 0);
    query("isLeg isLeft");
    ui_press("m");
    assert_near(shown(session, "shin_R"), 70, 1e-3);
    assert_near(shown(session, "shin_L"), 70, 0);
    query("isLeg");
    ui_press("s");
    assert_near(
        g_ascii_strtod(test_get(ui_save_and_open(), "--clip Walk --time 0 --node shin_R --channel rx"), NULL),
        70, 1e-3);
    ui_choose("Pose", "Mirror Pose Left to Right");
    assert_near(shown(session, "forearm_R"), shown(session, "forearm_L"), 1e-3);
}

int main(int count, char **words)
{
    ui_init(&count, &words);
    g_test_add_func("/tags/query-and-sets", test_query_and_sets);
    g_test_add_func("/tags/corrections", test_corrections);
    g_test_add_func("/tags/mirrors-unkeyed-pose", test_mirrors_unkeyed_pose);
    return ui_run();
}

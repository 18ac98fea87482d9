// The channel box's menu, shortcuts and dialog, and what is then saved.
#include "ui_channels.h"

#include "document/keying.h"
#include "support/files.h"
#include "tools/selection.h"

static void test_copy_and_paste(void)
{
    const RgsSession *session = ui_open_pair();
    ui_click_at(ui_outliner_row(1), 1, NULL);
    ui_channel_highlight("title-translate.x", "title-translate.z");
    ui_click_at(ui_point("title-translate.y", 0.2F, 0.5F), 3, NULL);
    ui_picture("popup", "channels-menu");
    ui_click("Copy Values");
    ui_click_at(ui_outliner_row(0), 1, NULL);
    ui_channel_choose("title-translate.x", "Paste Values");
    ui_wait_until(rgs_session_is_modified(session));
    g_assert_cmpstr(ui_saved(session, "nodes/0/translation"), ==, "[4,2,3]");

    gdk_clipboard_set_text(gdk_display_get_clipboard(gdk_display_get_default()), "0,5\t2\t8\r\n");
    ui_channel_highlight("title-scale.z", "title-scale.x");
    ui_channel_choose("title-scale.x", "Paste Values");
    ui_wait_until(rgs_session_is_modified(session));
    g_assert_cmpstr(ui_saved(session, "nodes/0/scale"), ==, "[0.5,2,8]");
    ui_channel_choose("title-scale.x", "Reset");
    g_assert_cmpstr(ui_channel_text("value-scale.z"), ==, "1");
}

static void test_keys_of_the_panel(void)
{
    const RgsSession *session = ui_open_pair();
    ui_move(ui_channel_point("title-scale.x", 0));
    ui_press("ctrl+c");
    ui_press("Delete");
    ui_click_at(ui_outliner_row(1), 1, NULL);
    ui_move(ui_channel_point("title-scale.x", 0));
    ui_press("ctrl+v");
    ui_wait_until(rgs_session_is_modified(session));
    g_assert_cmpstr(ui_saved(session, "nodes/1/translation"), ==, "[1,0,0]");
    ui_press("s");
    g_assert_true(ui_channel_is("title-scale.z", "keyed"));
    ui_press("ctrl+a");
    ui_press("Delete");
    g_assert_true(ui_channel_is("title-scale.z", "plain"));
    ui_click("title-rotate.x");
    ui_press("shift+s");
    g_assert_true(ui_channel_is("title-rotate.x", "keyed") && ui_channel_is("title-scale.z", "plain"));
    ui_click("sync-graph");
    g_assert_true(session->toggles[RGS_TOGGLE_SYNC_GRAPH] && !session->toggles[RGS_TOGGLE_SYNC_TIMELINE]);
}

static void test_keying(void)
{
    const RgsSession *session = ui_open_pair();
    ui_channel_choose("title-translate.x", "Key Selected");
    g_assert_true(ui_channel_is("title-translate.x", "keyed") && ui_channel_is("title-translate.y", "plain"));
    g_assert_cmpstr(ui_saved(session, "animations/0/channels/0/target"), ==,
                    "{'node':0,'path':'translation'}");
    g_assert_cmpstr(ui_saved(session, "animations/0/channels/2"), ==, "missing");
    ui_click("auto-key");
    ui_channel_type("value-rotate.y", "540");
    g_assert_true(ui_channel_is("title-rotate.y", "unkeyed") && !rgs_session_is_modified(session));
    ui_click("key-scale.x");
    g_assert_true(ui_channel_is("title-scale.x", "keyed"));
    ui_picture("channel-box", "channels-states");
    ui_channel_choose("title-translate.x", "Key All");
    g_assert_true(ui_channel_is("title-rotate.y", "keyed") && ui_channel_is("title-visibility", "keyed"));
    g_assert_cmpstr(ui_saved(session, "animations/0/channels/7"), !=, "missing");
    g_assert_cmpstr(
        test_json_at(
            test_run(test_open(session->path), "get --node B --channel ry --clip Clip --time 0")->json,
            "value"),
        ==, "540");
}

static void test_quit_asks_about_an_unkeyed_pose(void)
{
    const char *path = ui_demo_file("hero.glb");
    const RgsEditor *editor = ui_open(path);
    ui_select("head", false);
    ui_click("auto-key");
    ui_channel_type("value-rotate.z", "25");
    ui_select("hips", false);
    ui_choose("File", "Quit");
    ui_picture("question", "unkeyed-quit");
    ui_click("Key and Save");
    g_assert_null(editor->window);
    const json_t *got = test_run(test_open(path), "get --node head --channel rz --clip Walk --time 0")->json;
    g_assert_cmpstr(test_json_at(got, "value"), ==, "25");
}

static void test_deleting_keys(void)
{
    const RgsSession *session = ui_open(ui_demo_file("hero.glb"))->session;
    ui_select("spine", false);
    ui_click("key-rotate.x");
    g_assert_true(ui_channel_is("title-rotate.x", "animated") && ui_channel_is("title-rotate.y", "keyed"));
    g_autofree char *first = g_strdup(ui_channel_text("value-rotate.y"));
    ui_click("last-frame");
    ui_choose("Playback", "Previous Frame");
    g_assert_cmpstr(ui_channel_text("value-rotate.y"), !=, first);
    ui_channel_choose("title-rotate.y", "Delete Keys");
    g_assert_true(ui_channel_is("title-rotate.y", "plain"));
    ui_press("ctrl+s");
    const RgsDocument *document = test_open(session->path);
    RgsChannel channel = {rgs_selection_lead(session), RGS_PROPERTY_ROTATION, 1};
    g_assert_null(rgs_channel_curve(document, session->clip, channel));
    channel.component = 0;
    g_assert_cmpint(rgs_curve_find(rgs_channel_curve(document, session->clip, channel), 0), <, 0);
}

static void test_locking_and_hiding(void)
{
    const RgsSession *session = ui_open_pair();
    ui_channel_choose("title-translate.x", "Lock");
    ui_channel_scrub("value-translate.x", 50, NULL);
    g_assert_cmpuint(rgs_document_steps_done(session->document), ==, 1);
    g_assert_true(ui_channel_is("title-translate.x", "locked"));
    g_assert_cmpstr(ui_channel_text("value-translate.x"), ==, "1");
    ui_channel_highlight("title-scale.x", "title-scale.z");
    ui_channel_choose("title-scale.y", "Hide");
    g_assert_null(ui_peek("title-scale.y"));
    ui_click("3 hidden");
    ui_picture("popup", "channels-hidden");
    ui_click("Show Scale Y");
    g_assert_true(ui_peek("title-scale.y") && !ui_peek("title-scale.x"));
    ui_press("ctrl+s");
    const json_t *list = test_run(test_open(session->path), "channel list --node B")->json;
    g_assert_cmpstr(test_json_at(list, "channels/0/locked"), ==, "true");
    g_assert_cmpstr(test_json_at(list, "channels/6/hidden"), ==, "true");
    g_assert_cmpstr(test_json_at(list, "channels/7/hidden"), ==, "false");
    ui_channel_choose("title-translate.x", "Unlock");
    ui_channel_choose("title-translate.x", "Show Hidden");
    g_assert_true(ui_channel_is("title-translate.x", "plain") && ui_peek("title-scale.x"));
}

static void test_custom_channels(void)
{
    const RgsSession *session = ui_open_pair();
    ui_click("add-channel");
    ui_fill("field-name", "eye_open");
    ui_fill("field-min", "2");
    ui_fill("field-max", "1,5");
    ui_click("Add");
    g_assert_cmpstr(ui_text("form-problem"), ==, "“Minimum” is above “Maximum”");
    ui_picture("form", "channels-dialog");
    ui_fill("field-min", "-0,5");
    ui_click("Add");
    ui_channel_scrub("value-eye_open", -200, NULL);
    g_assert_cmpstr(ui_channel_text("value-eye_open"), ==, "-0.5");

    ui_channel_choose("title-eye_open", "Add Channel…");
    ui_find("field-name");
    ui_type("<i>mood");
    ui_click("Choice");
    g_assert_null(ui_peek("field-min"));
    ui_fill("field-choices", "calm, very_angry");
    ui_click("Add");
    ui_click("value-<i>mood");
    ui_picture("popup", "channels-choices");
    ui_click("very_angry");
    ui_press("ctrl+s");
    const json_t *list = test_run(test_open(session->path), "channel list --node B")->json;
    g_assert_cmpstr(test_json_at(list, "channels/10/max"), ==, "1.5");
    g_assert_cmpstr(test_json_at(list, "channels/10/value"), ==, "-0.5");
    g_assert_cmpstr(test_json_at(list, "channels/11/value"), ==, "'very_angry'");
    ui_click_at(ui_point("title-eye_open", 0.2F, 0.5F), 3, NULL);
    ui_picture("popup", "channels-full-menu");
    ui_click("Remove Channel");
    g_assert_true(!ui_peek("value-eye_open") && ui_peek("<i>mood"));
}

int main(int count, char **words)
{
    ui_init(&count, &words);
    g_test_add_func("/channel-menu/copy-and-paste", test_copy_and_paste);
    g_test_add_func("/channel-menu/keys-of-the-panel", test_keys_of_the_panel);
    g_test_add_func("/channel-menu/keying", test_keying);
    g_test_add_func("/channel-menu/quit-asks-about-an-unkeyed-pose", test_quit_asks_about_an_unkeyed_pose);
    g_test_add_func("/channel-menu/deleting-keys", test_deleting_keys);
    g_test_add_func("/channel-menu/locking-and-hiding", test_locking_and_hiding);
    g_test_add_func("/channel-menu/custom-channels", test_custom_channels);
    return ui_run();
}

// The channel box, worked with the mouse and the keyboard, and what is then saved.
#include "ui.h"

#include "document/keying.h"
#include "document/names.h"
#include "support/files.h"
#include "tools/jobs.h"
#include "tools/selection.h"

// A is at x = 1 and B at x = 4. Both are selected, and A is the lead.
static RgsSession *open_pair(void)
{
    const char *path = test_write_json(
        "pair.gltf", "{'asset':{'version':'2.0'},'scenes':[{'nodes':[0,1]}],'nodes':["
                     "{'name':'A','translation':[1,0,0]},{'name':'B','translation':[4,2,3]}]}");
    RgsSession *session = ui_open(path)->session;
    ui_click_at(ui_outliner_row(1), 1, NULL);
    ui_click_at(ui_outliner_row(0), 1, "ctrl");
    return session;
}

static const char *shown(const char *field)
{
    return gtk_inscription_get_text(GTK_INSCRIPTION(ui_find(field)));
}

static bool has_style(const char *title, const char *style)
{
    return gtk_widget_has_css_class(gtk_widget_get_parent(ui_find(title)), style);
}

static const char *saved(const RgsSession *session, const char *member)
{
    ui_press("ctrl+s");
    return test_json_at(test_read_json(session->path), member);
}

static void type_into(const char *field, const char *text)
{
    ui_click(field);
    ui_type(text);
    ui_press("Return");
}

static graphene_point_t beside(const char *field, float pixels)
{
    const graphene_point_t point = ui_point(field, 0.1F, 0.5F);
    return (graphene_point_t){point.x + pixels, point.y};
}

static void scrub(const char *field, float pixels, const char *modifier)
{
    ui_drag(beside(field, 0), beside(field, pixels), 1, modifier);
}

static void highlight(const char *first, const char *last)
{
    ui_drag(ui_point(first, 0.8F, 0.5F), ui_point(last, 0.8F, 0.5F), 1, NULL);
}

static void choose(const char *row, const char *item)
{
    ui_click_at(ui_point(row, 0.2F, 0.5F), 3, NULL);
    ui_click(item);
}

static void test_scrub_two_objects(void)
{
    const RgsSession *session = open_pair();
    g_assert_cmpstr(ui_text("channel-name"), ==, "A");
    g_assert_cmpstr(shown("value-translate.x"), ==, "1");
    g_assert_true(has_style("title-translate.x", "mixed") && !has_style("title-rotate.x", "mixed"));
    scrub("value-translate.x", 20, "shift");
    g_assert_cmpstr(saved(session, "nodes/0/translation/0"), ==, "3");
    g_assert_cmpstr(saved(session, "nodes/1/translation/0"), ==, "6");
    scrub("value-translate.x", -250, NULL);
    g_assert_cmpstr(shown("value-translate.x"), ==, "0.5");
    scrub("value-translate.x", 50, "ctrl");
    g_assert_cmpstr(shown("value-translate.x"), ==, "0.55");
    g_assert_cmpuint(rgs_document_steps_done(session->document), ==, 3);
    ui_press("ctrl+z");
    g_assert_cmpstr(shown("value-translate.x"), ==, "0.5");
    g_assert_cmpstr(saved(session, "nodes/1/translation/0"), ==, "3.5");
}

static void test_viewport_follows_and_escape_cancels(void)
{
    const RgsSession *session = ui_open(ui_demo_file("hero.glb"))->session;
    ui_picture("channel-box", "channels-empty");
    ui_select("spine", false);
    cairo_surface_t *before = ui_picture("viewport", "channels-selected");
    ui_move(beside("value-rotate.z", 0));
    ui_hold(1);
    ui_move(beside("value-rotate.z", -60));
    ui_move(beside("value-rotate.z", -120));
    g_assert_true(has_style("title-rotate.z", "keyed"));
    g_assert_cmpfloat(ui_difference(before, ui_picture("viewport", "channels-scrubbing")), >, 0.005);
    ui_press("Escape");
    ui_move(beside("value-rotate.z", -140));
    ui_release(1);
    g_assert_null(rgs_job_undo_label(session));
    g_assert_cmpfloat(ui_difference(before, ui_picture("viewport", "channels-cancelled")), <, 0.0002);
}

static void test_drag_goes_on_at_the_edge(void)
{
    const RgsSession *session = open_pair();
    ui_move(beside("value-rotate.y", 0));
    ui_hold(1);
    ui_move(beside("value-rotate.y", 900));
    ui_wait_until(g_ascii_strtod(shown("value-rotate.y"), NULL) > 90);
    ui_release(1);
    g_assert_cmpuint(rgs_document_steps_done(session->document), ==, 1);
    ui_move(ui_point("editor", 0.9F, 0.01F));
    ui_wait_until(ui_is_asleep());
}

static void test_typing(void)
{
    const RgsSession *session = open_pair();
    type_into("value-translate.x", "5");
    g_assert_cmpstr(saved(session, "nodes/1/translation/0"), ==, "8");
    ui_double_click(beside("value-translate.x", 40));
    ui_type("=2,5*2\t+=1\t");
    ui_picture("channel-box", "channels-typing");
    ui_type("7");
    // Saving takes what is being typed.
    g_assert_cmpstr(saved(session, "nodes/1/translation"), ==, "[5,3,10]");
    g_assert_false(has_style("title-translate.x", "mixed"));
    ui_click("relative");
    type_into("value-translate.y", "9");
    ui_click("value-visibility");
    g_assert_cmpstr(shown("value-visibility"), ==, "off");
    g_assert_cmpstr(saved(session, "nodes/1/translation"), ==, "[5,9,10]");
    g_assert_cmpstr(saved(session, "nodes/1/extensions/KHR_node_visibility/visible"), ==, "false");
}

static void test_mistakes_and_leaving_a_field(void)
{
    const RgsSession *session = open_pair();
    type_into("value-translate.x", "2 bugs");
    g_assert_nonnull(strstr(ui_text("notice-text"), "at 'bugs'"));
    ui_picture("channel-box", "channels-mistake");
    ui_press("Escape");
    g_assert_null(ui_peek("channel-entry"));
    // The letters were not shortcuts, and a field that was only opened changes nothing.
    ui_click("value-rotate.x");
    ui_press("Return");
    g_assert_null(rgs_job_undo_label(session));
    ui_click("value-scale.x");
    ui_type("3");
    ui_click_at(ui_outliner_row(1), 1, NULL);
    g_assert_cmpstr(ui_text("channel-name"), ==, "B");
    g_assert_cmpstr(saved(session, "nodes/0/scale"), ==, "[3,1,1]");
}

static void test_ranges(void)
{
    const RgsSession *session = open_pair();
    ui_drag(beside("value-scale.x", 0), beside("value-scale.z", 0), 1, NULL);
    ui_type("2");
    ui_press("Return");
    g_assert_cmpstr(saved(session, "nodes/1/scale"), ==, "[2,2,2]");
    ui_click("title-translate.x");
    ui_click_at(ui_point("title-translate.z", 0.5F, 0.5F), 1, "shift");
    ui_click_at(ui_point("title-translate.y", 0.5F, 0.5F), 1, "ctrl");
    g_assert_true(has_style("title-translate.z", "highlighted") && session->highlights->len == 2);
    scrub("value-translate.z", 100, NULL);
    ui_drag(beside("title-scale.y", 0), beside("title-scale.y", 50), 2, NULL);
    g_assert_cmpstr(saved(session, "nodes/1/translation"), ==, "[5.5,2,4.5]");
    ui_click_at(ui_point("channel-rows", 0.5F, 0.95F), 1, NULL);
    g_assert_cmpuint(session->highlights->len, ==, 0);
}

static void test_copy_and_paste(void)
{
    const RgsSession *session = open_pair();
    ui_click_at(ui_outliner_row(1), 1, NULL);
    highlight("title-translate.x", "title-translate.z");
    ui_click_at(ui_point("title-translate.y", 0.2F, 0.5F), 3, NULL);
    ui_picture("popup", "channels-menu");
    ui_click("Copy Values");
    ui_click_at(ui_outliner_row(0), 1, NULL);
    choose("title-translate.x", "Paste Values");
    ui_wait_until(rgs_session_is_modified(session));
    g_assert_cmpstr(saved(session, "nodes/0/translation"), ==, "[4,2,3]");

    gdk_clipboard_set_text(gdk_display_get_clipboard(gdk_display_get_default()), "0,5\t2\t8\r\n");
    highlight("title-scale.z", "title-scale.x");
    choose("title-scale.x", "Paste Values");
    ui_wait_until(rgs_session_is_modified(session));
    g_assert_cmpstr(saved(session, "nodes/0/scale"), ==, "[0.5,2,8]");
    choose("title-scale.x", "Reset");
    g_assert_cmpstr(shown("value-scale.z"), ==, "1");
}

static void test_keys_of_the_panel(void)
{
    const RgsSession *session = open_pair();
    ui_move(beside("title-scale.x", 0));
    ui_press("ctrl+c");
    ui_press("Delete");
    ui_click_at(ui_outliner_row(1), 1, NULL);
    ui_move(beside("title-scale.x", 0));
    ui_press("ctrl+v");
    ui_wait_until(rgs_session_is_modified(session));
    g_assert_cmpstr(saved(session, "nodes/1/translation"), ==, "[1,0,0]");
    ui_press("s");
    g_assert_true(has_style("title-scale.z", "keyed"));
    ui_press("ctrl+a");
    ui_press("Delete");
    g_assert_true(has_style("title-scale.z", "plain"));
    ui_click("title-rotate.x");
    ui_press("shift+s");
    g_assert_true(has_style("title-rotate.x", "keyed") && has_style("title-scale.z", "plain"));
    ui_click("sync-graph");
    g_assert_true(session->toggles[RGS_TOGGLE_SYNC_GRAPH] && !session->toggles[RGS_TOGGLE_SYNC_TIMELINE]);
}

static void test_morph_weights_from_the_viewport(void)
{
    const char *asset = test_asset("characters/RobotExpressive.glb");
    if (!asset)
        return;
    RgsSession *session = ui_open(test_save(test_open(asset), "robot.glb"))->session;
    ui_click("Rest Pose");
    ui_fill("outliner-filter", "head");
    ui_click_at(ui_outliner_row(0), 1, NULL);
    for (int row = 1; row < 4 && !ui_peek("Surprised"); row++)
        ui_click_at(ui_outliner_row(row), 1, NULL);
    ui_click("title-Surprised");
    const graphene_point_t from = ui_point("viewport", 0.1F, 0.5F);
    ui_drag(from, (graphene_point_t){from.x + 75, from.y}, 2, NULL);
    ui_picture("channel-box", "channels-morphs");
    g_autofree char *weights = g_strdup_printf("nodes/%u/weights", rgs_id_slot(rgs_selection_lead(session)));
    g_assert_cmpstr(saved(session, weights), ==, "[0,0.75,0]");
}

static void test_many_rows_in_a_small_window(void)
{
    RgsDocument *document = test_open(ui_demo_file("hero.glb"));
    for (int i = 0; i < 40; i++)
        test_run(document, "channel add --node hips --name a_rather_long_name_of_a_control_%d", i);
    const RgsEditor *editor = ui_open(test_save(document, "many.glb"));
    gtk_window_set_default_size(editor->window, 1280, 720);
    ui_select("hips", false);
    ui_click("value-translate.x");
    for (int i = 0; i < 3; i++)
        ui_type("\t\t\t\t\t\t\t\t\t\t");
    ui_type("7");
    ui_picture("channel-box", "channels-many");
    const graphene_rect_t entry = ui_bounds("channel-entry");
    const graphene_rect_t body = ui_bounds("channel-body");
    g_assert_true(graphene_rect_contains_rect(&body, &entry));
    ui_press("Return");
    g_assert_cmpstr(shown("value-a_rather_long_name_of_a_control_20"), ==, "7");
    choose("title-a_rather_long_name_of_a_control_20", "Remove Channel");
    g_assert_null(ui_peek("title-a_rather_long_name_of_a_control_20"));
}

static void test_keying(void)
{
    const RgsSession *session = open_pair();
    choose("title-translate.x", "Key Selected");
    g_assert_true(has_style("title-translate.x", "keyed") && has_style("title-translate.y", "plain"));
    g_assert_cmpstr(saved(session, "animations/0/channels/0/target"), ==, "{'node':0,'path':'translation'}");
    g_assert_cmpstr(saved(session, "animations/0/channels/2"), ==, "missing");
    ui_click("auto-key");
    type_into("value-rotate.y", "540");
    g_assert_true(has_style("title-rotate.y", "unkeyed") && !rgs_session_is_modified(session));
    ui_click("key-scale.x");
    g_assert_true(has_style("title-scale.x", "keyed"));
    ui_picture("channel-box", "channels-states");
    choose("title-translate.x", "Key All");
    g_assert_true(has_style("title-rotate.y", "keyed") && has_style("title-visibility", "keyed"));
    g_assert_cmpstr(saved(session, "animations/0/channels/7"), !=, "missing");
    g_assert_cmpstr(
        test_json_at(
            test_run(test_open(session->path), "get --node B --channel ry --clip Clip --time 0")->json,
            "value"),
        ==, "540");
}

static void test_deleting_keys(void)
{
    const RgsSession *session = ui_open(ui_demo_file("hero.glb"))->session;
    ui_select("spine", false);
    ui_click("key-rotate.x");
    g_assert_true(has_style("title-rotate.x", "animated") && has_style("title-rotate.y", "keyed"));
    g_autofree char *first = g_strdup(shown("value-rotate.y"));
    ui_click("last-frame");
    ui_choose("Playback", "Previous Frame");
    g_assert_cmpstr(shown("value-rotate.y"), !=, first);
    choose("title-rotate.y", "Delete Keys");
    g_assert_true(has_style("title-rotate.y", "plain"));
    ui_press("ctrl+s");
    const RgsDocument *document = test_open(session->path);
    RgsChannel channel = {rgs_selection_lead(session), RGS_PROPERTY_ROTATION, 1};
    g_assert_null(rgs_channel_curve(document, session->clip, channel));
    channel.component = 0;
    g_assert_cmpint(rgs_curve_find(rgs_channel_curve(document, session->clip, channel), 0), <, 0);
}

static void test_locking_and_hiding(void)
{
    const RgsSession *session = open_pair();
    choose("title-translate.x", "Lock");
    scrub("value-translate.x", 50, NULL);
    g_assert_nonnull(strstr(ui_text("notice-text"), "Unlock"));
    g_assert_true(has_style("title-translate.x", "locked"));
    g_assert_cmpstr(shown("value-translate.x"), ==, "1");
    highlight("title-scale.x", "title-scale.z");
    choose("title-scale.y", "Hide");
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
    choose("title-translate.x", "Unlock");
    choose("title-translate.x", "Show Hidden");
    g_assert_true(has_style("title-translate.x", "plain") && ui_peek("title-scale.x"));
}

static void test_custom_channels(void)
{
    const RgsSession *session = open_pair();
    ui_click("add-channel");
    ui_fill("field-name", "eye_open");
    ui_fill("field-min", "2");
    ui_fill("field-max", "1,5");
    ui_click("Add");
    g_assert_cmpstr(ui_text("form-problem"), ==, "Minimum is above Maximum");
    ui_picture("form", "channels-dialog");
    ui_fill("field-min", "-0,5");
    ui_click("Add");
    scrub("value-eye_open", -200, NULL);
    g_assert_cmpstr(shown("value-eye_open"), ==, "-0.5");

    choose("title-eye_open", "Add Channel…");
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
    g_test_add_func("/channel-box/viewport-follows-and-escape-cancels",
                    test_viewport_follows_and_escape_cancels);
    g_test_add_func("/channel-box/scrub-two-objects", test_scrub_two_objects);
    g_test_add_func("/channel-box/drag-goes-on-at-the-edge", test_drag_goes_on_at_the_edge);
    g_test_add_func("/channel-box/typing", test_typing);
    g_test_add_func("/channel-box/mistakes-and-leaving-a-field", test_mistakes_and_leaving_a_field);
    g_test_add_func("/channel-box/ranges", test_ranges);
    g_test_add_func("/channel-box/copy-and-paste", test_copy_and_paste);
    g_test_add_func("/channel-box/keying", test_keying);
    g_test_add_func("/channel-box/deleting-keys", test_deleting_keys);
    g_test_add_func("/channel-box/locking-and-hiding", test_locking_and_hiding);
    g_test_add_func("/channel-box/custom-channels", test_custom_channels);
    g_test_add_func("/channel-box/keys-of-the-panel", test_keys_of_the_panel);
    g_test_add_func("/channel-box/morph-weights-from-the-viewport", test_morph_weights_from_the_viewport);
    g_test_add_func("/channel-box/many-rows-in-a-small-window", test_many_rows_in_a_small_window);
    return ui_run();
}

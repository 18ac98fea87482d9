// The channel box's fields, dragged and typed in, and what is then saved.
#include "ui_channels.h"

#include "support/files.h"
#include "tools/jobs.h"
#include "tools/selection.h"

static void test_scrub_two_objects(void)
{
    const RgsSession *session = ui_open_pair();
    g_assert_cmpstr(ui_text("channel-name"), ==, "A");
    g_assert_cmpstr(ui_channel_text("value-translate.x"), ==, "1");
    g_assert_true(ui_channel_is("title-translate.x", "mixed") && !ui_channel_is("title-rotate.x", "mixed"));
    ui_channel_scrub("value-translate.x", 20, "shift");
    g_assert_cmpstr(ui_saved(session, "nodes/0/translation/0"), ==, "3");
    g_assert_cmpstr(ui_saved(session, "nodes/1/translation/0"), ==, "6");
    ui_channel_scrub("value-translate.x", -250, NULL);
    g_assert_cmpstr(ui_channel_text("value-translate.x"), ==, "0.5");
    ui_channel_scrub("value-translate.x", 50, "ctrl");
    g_assert_cmpstr(ui_channel_text("value-translate.x"), ==, "0.55");
    g_assert_cmpuint(rgs_document_steps_done(session->document), ==, 3);
    ui_press("ctrl+z");
    g_assert_cmpstr(ui_channel_text("value-translate.x"), ==, "0.5");
    g_assert_cmpstr(ui_saved(session, "nodes/1/translation/0"), ==, "3.5");
}

static void test_viewport_follows_and_escape_cancels(void)
{
    const RgsSession *session = ui_open(ui_demo_file("hero.glb"))->session;
    ui_picture("channel-box", "channels-empty");
    ui_select("spine", false);
    cairo_surface_t *before = ui_picture("viewport", "channels-selected");
    ui_move(ui_channel_point("value-rotate.z", 0));
    ui_hold(1);
    ui_move(ui_channel_point("value-rotate.z", -60));
    ui_move(ui_channel_point("value-rotate.z", -120));
    g_assert_true(ui_channel_is("title-rotate.z", "keyed"));
    g_assert_cmpfloat(ui_difference(before, ui_picture("viewport", "channels-scrubbing")), >, 0.005);
    ui_press("Escape");
    ui_move(ui_channel_point("value-rotate.z", -140));
    ui_release(1);
    g_assert_null(rgs_job_undo_label(session));
    g_assert_cmpfloat(ui_difference(before, ui_picture("viewport", "channels-cancelled")), <, 0.0002);
}

static void test_drag_goes_on_at_the_edge(void)
{
    const RgsSession *session = ui_open_pair();
    ui_move(ui_channel_point("value-rotate.y", 0));
    ui_hold(1);
    ui_move(ui_channel_point("value-rotate.y", 900));
    ui_wait_until(g_ascii_strtod(ui_channel_text("value-rotate.y"), NULL) > 90);
    ui_release(1);
    g_assert_cmpuint(rgs_document_steps_done(session->document), ==, 1);
    ui_move(ui_point("editor", 0.9F, 0.01F));
    ui_wait_until(ui_is_asleep());
}

static void test_typing(void)
{
    const RgsSession *session = ui_open_pair();
    ui_channel_type("value-translate.x", "5");
    g_assert_cmpstr(ui_saved(session, "nodes/1/translation/0"), ==, "8");
    ui_double_click(ui_channel_point("value-translate.x", 40));
    ui_type("=2,5*2\t+=1\t");
    ui_picture("channel-box", "channels-typing");
    ui_type("7");
    // Saving takes what is being typed.
    g_assert_cmpstr(ui_saved(session, "nodes/1/translation"), ==, "[5,3,10]");
    g_assert_false(ui_channel_is("title-translate.x", "mixed"));
    ui_click("relative");
    ui_channel_type("value-translate.y", "9");
    ui_click("value-visibility");
    g_assert_cmpstr(ui_channel_text("value-visibility"), ==, "off");
    g_assert_cmpstr(ui_saved(session, "nodes/1/translation"), ==, "[5,9,10]");
    g_assert_cmpstr(ui_saved(session, "nodes/1/extensions/KHR_node_visibility/visible"), ==, "false");
}

static void test_each_field_opens_selected(void)
{
    ui_open_pair();
    ui_click("value-translate.x");
    for (int i = 0; i < 40; i++) {
        ui_press(i % 2 ? "Up" : "Down");
        g_assert_true(gtk_editable_get_selection_bounds(GTK_EDITABLE(ui_find("channel-entry")), NULL, NULL));
    }
}

static void test_mistakes_and_leaving_a_field(void)
{
    const RgsSession *session = ui_open_pair();
    ui_channel_type("value-translate.x", "2 bugs");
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
    g_assert_cmpstr(ui_saved(session, "nodes/0/scale"), ==, "[3,1,1]");
}

static void test_ranges(void)
{
    const RgsSession *session = ui_open_pair();
    ui_drag(ui_channel_point("value-scale.x", 0), ui_channel_point("value-scale.z", 0), 1, NULL);
    ui_type("2");
    ui_press("Return");
    g_assert_cmpstr(ui_saved(session, "nodes/1/scale"), ==, "[2,2,2]");
    ui_click("title-translate.x");
    ui_click_at(ui_point("title-translate.z", 0.5F, 0.5F), 1, "shift");
    ui_click_at(ui_point("title-translate.y", 0.5F, 0.5F), 1, "ctrl");
    g_assert_true(ui_channel_is("title-translate.z", "highlighted") && session->highlights->len == 2);
    ui_channel_scrub("value-translate.z", 100, NULL);
    ui_drag(ui_channel_point("title-scale.y", 0), ui_channel_point("title-scale.y", 50), 2, NULL);
    g_assert_cmpstr(ui_saved(session, "nodes/1/translation"), ==, "[5.5,2,4.5]");
    ui_click_at(ui_point("channel-rows", 0.5F, 0.95F), 1, NULL);
    g_assert_cmpuint(session->highlights->len, ==, 0);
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
    g_assert_cmpstr(ui_saved(session, weights), ==, "[0,0.75,0]");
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
    g_assert_cmpstr(ui_channel_text("value-a_rather_long_name_of_a_control_20"), ==, "7");
    ui_channel_choose("title-a_rather_long_name_of_a_control_20", "Remove Channel");
    g_assert_null(ui_peek("title-a_rather_long_name_of_a_control_20"));
}

int main(int count, char **words)
{
    ui_init(&count, &words);
    g_test_add_func("/channel-box/scrub-two-objects", test_scrub_two_objects);
    g_test_add_func("/channel-box/viewport-follows-and-escape-cancels",
                    test_viewport_follows_and_escape_cancels);
    g_test_add_func("/channel-box/drag-goes-on-at-the-edge", test_drag_goes_on_at_the_edge);
    g_test_add_func("/channel-box/typing", test_typing);
    g_test_add_func("/channel-box/each-field-opens-selected", test_each_field_opens_selected);
    g_test_add_func("/channel-box/mistakes-and-leaving-a-field", test_mistakes_and_leaving_a_field);
    g_test_add_func("/channel-box/ranges", test_ranges);
    g_test_add_func("/channel-box/morph-weights-from-the-viewport", test_morph_weights_from_the_viewport);
    g_test_add_func("/channel-box/many-rows-in-a-small-window", test_many_rows_in_a_small_window);
    return ui_run();
}

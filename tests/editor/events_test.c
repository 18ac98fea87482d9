// Event tags over the ruler.
#include "ui.h"

#include "editor/time_canvas.h"
#include "support/files.h"

// Walk has 32 frames.
static graphene_point_t at_frame(int frame, float nudge)
{
    const graphene_rect_t lane = ui_bounds("event-lane");
    const float x = RGS_RULER_MARGIN + (lane.size.width - 2 * RGS_RULER_MARGIN) * (float)frame / 32 + nudge;
    return (graphene_point_t){lane.origin.x + x, lane.origin.y + lane.size.height / 2};
}

static const char *saved_events(const RgsEditor *editor)
{
    ui_press("ctrl+s");
    ui_wait_until(!rgs_session_is_modified(editor->session));
    return test_json_at(test_read_json(editor->session->path), "animations/0/extras/rigstep/events");
}

static void name_it(const char *name)
{
    ui_find("event-name");
    ui_type(name);
    ui_press("Return");
}

static void test_place_drag_rename_delete(void)
{
    const RgsEditor *editor = ui_open(ui_demo_file("hero.glb"));
    ui_picture("event-lane", "events-none");
    ui_double_click(at_frame(3, 2));
    name_it("foot_l");
    ui_click_at(at_frame(15, 0), 3, NULL);
    ui_click("Add Event");
    name_it("foot_r");
    g_assert_cmpstr(saved_events(editor), ==, "[{'time':0.1,'name':'foot_l'},{'time':0.5,'name':'foot_r'}]");

    ui_drag(at_frame(3, 12), at_frame(24, 12), 1, NULL);
    ui_double_click(at_frame(15, 10));
    ui_picture("event-lane", "events-naming");
    name_it("<b>&step");
    g_assert_cmpstr(saved_events(editor), ==,
                    "[{'time':0.5,'name':'<b>&step'},{'time':0.8,'name':'foot_l'}]");
    g_assert_cmpuint(rgs_document_step_count(editor->session->document), ==, 6);

    ui_click_at(at_frame(24, 10), 3, NULL);
    ui_click("Delete Event");
    ui_move(at_frame(15, 10));
    ui_press("Delete");
    g_assert_cmpstr(saved_events(editor), ==, "missing");
    ui_press("ctrl+z");
    g_assert_cmpstr(saved_events(editor), ==, "[{'time':0.5,'name':'<b>&step'}]");
}

static void test_crowded(void)
{
    const RgsEditor *editor = ui_open(ui_demo_file("hero.glb"));
    ui_run_line("event add --clip Walk --name foot_l --time 0");
    ui_run_line("event add --clip Walk --name dust --time 0");
    ui_run_line("event add --clip Walk --name a_long_name_that_is_cut --time 0.5");
    ui_run_line("event add --clip Walk --name foot_r --time 0.56");
    ui_run_line("event add --clip Walk --name the_end --time 1.0666667");
    ui_picture("event-lane", "events-crowded");

    ui_move(at_frame(32, -10));
    ui_hold(1);
    ui_move(at_frame(24, 0));
    ui_press("Escape");
    ui_release(1);
    g_assert_cmpuint(rgs_document_step_count(editor->session->document), ==, 5);
    ui_click_at(at_frame(32, -10), 1, NULL);
    g_assert_cmpint(rgs_session_frame(editor->session), ==, 32);

    ui_drag(at_frame(0, 55), at_frame(6, 55), 1, NULL);
    g_assert_true(
        g_str_has_prefix(saved_events(editor), "[{'time':0,'name':'foot_l'},{'time':0.2,'name':'dust'}"));
}

int main(int count, char **words)
{
    ui_init(&count, &words);
    g_test_add_func("/events/place-drag-rename-delete", test_place_drag_rename_delete);
    g_test_add_func("/events/crowded", test_crowded);
    return ui_run();
}

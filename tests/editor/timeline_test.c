// The dope sheet, the transport and the clip panel.
#include "document/names.h"
#include "support/files.h"
#include "support/keys.h"
#include "tools/sheet.h"
#include "ui.h"

// Rows of the keyed file, with nothing selected.
enum {
    BAR = -1,
    ALL,
    A,
    A_ACROSS,
    A_TURN,
    B,
    B_ACROSS,
    BELOW
};

static RgsSheet *sheet(void)
{
    return g_object_get_data(G_OBJECT(ui_find("dope-sheet")), "sheet");
}

static graphene_point_t at(int row, int frame)
{
    const graphene_rect_t bounds = ui_bounds("sheet");
    const double top = row == BAR ? RGS_SHEET_BAR_TOP : rgs_sheet_row_top(sheet(), (uint32_t)row);
    return GRAPHENE_POINT_INIT(bounds.origin.x + (float)rgs_sheet_position(sheet(), frame),
                               bounds.origin.y + (float)top + 6);
}

static void select_node(char name)
{
    ui_click_at(ui_outliner_row(name - 'A'), 1, NULL);
}

static void enter(const char *field, const char *text)
{
    ui_click(field);
    ui_type(text);
    ui_press("Return");
}

static void test_move_and_scale(void)
{
    const RgsEditor *editor = ui_open(test_keyed_file("keys.glb"));
    ui_picture("sheet", "sheet");
    ui_drag(at(A_TURN, 20), at(A_TURN, 26), 1, NULL);
    assert_keys(ui_save_and_open(), "A", "ry", "10=40 26=50");

    ui_drag(at(BELOW, 35), at(A_TURN, 5), 1, NULL);
    ui_move(at(BAR, 27));
    ui_hold(1);
    ui_move(at(BAR, 35));
    ui_move(at(BAR, 43));
    ui_picture("sheet", "sheet-scaling");
    ui_release(1);
    ui_drag(at(BAR, 20), at(BAR, 23), 1, NULL);

    ui_move(at(B, 13));
    ui_hold(1);
    ui_move(at(B, 20));
    assert_keys(editor->session->document, "B", "tx", "20=6 40=7");
    ui_press("Escape");
    ui_move(at(B, 25));
    ui_release(1);
    const RgsDocument *file = ui_save_and_open();
    assert_keys(file, "A", "tx", "0=1 10=2 30=3");
    assert_keys(file, "A", "ry", "13=40 45=50");
    assert_keys(file, "B", "tx", "13=6 33=7");
    g_assert_cmpuint(rgs_document_steps_done(editor->session->document), ==, 3);
    ui_wait_until(ui_is_asleep());
}

static void test_copy_and_delete_by_mouse(void)
{
    ui_open(test_keyed_file("keys.glb"));
    ui_click_at(at(ALL, 10), 1, NULL);
    ui_click("sheet-copy");
    graphene_point_t numbers = at(BAR, 40);
    numbers.y -= RGS_SHEET_BAR_TOP;
    ui_click_at(numbers, 1, NULL);
    ui_click("sheet-paste");
    ui_click_at(at(A_ACROSS, 0), 1, NULL);
    ui_click("sheet-delete");
    ui_click_at(at(B, 20), 3, NULL);
    ui_picture("sheet", "sheet-menu");
    ui_click("Delete Selected Keys");
    const RgsDocument *file = ui_save_and_open();
    assert_keys(file, "A", "tx", "10=2 30=3 40=2");
    assert_keys(file, "B", "tx", "10=6 40=6");
}

static void test_shortcuts_follow_the_pointer(void)
{
    ui_open(test_keyed_file("keys.glb"));
    select_node('B');
    ui_move(at(BELOW, 40));
    ui_press("ctrl+a");
    ui_press("ctrl+c");
    ui_press("Delete");
    // With no keys selected it must not fall through to the node.
    ui_press("Delete");
    select_node('C');
    enter("time-frame", "5");
    ui_move(at(BELOW, 40));
    ui_press("ctrl+v");
    const RgsDocument *file = ui_save_and_open();
    assert_keys(file, "B", "tx", "");
    assert_keys(file, "C", "tx", "5=6 15=7");
    ui_press("period");
    g_assert_cmpstr(ui_text("time-frame"), ==, "15");
    ui_click("previous-key");
    g_assert_cmpstr(ui_text("time-frame"), ==, "5");
}

static void test_sync(void)
{
    ui_open(test_keyed_file("keys.glb"));
    select_node('A');
    ui_click("Rotate Y");
    cairo_surface_t *ticks = ui_picture("ruler", "unsynced");
    ui_click("sync-timeline");
    g_assert_cmpfloat(ui_difference(ticks, ui_picture("ruler", "synced")), >, 0);
    ui_drag(at(ALL, 10), at(ALL, 15), 1, NULL);
    ui_click("sheet-sync");
    ui_drag(at(ALL, 30), at(ALL, 35), 1, NULL);
    const RgsDocument *file = ui_save_and_open();
    assert_keys(file, "A", "tx", "0=1 10=2 35=3");
    assert_keys(file, "A", "ry", "15=40 20=50");
}

static void test_navigation(void)
{
    const RgsEditor *editor = ui_open(ui_demo_file("hero.glb"));
    const graphene_point_t first = at(ALL, 0);
    ui_drag(at(ALL, 5), at(ALL, 12), 1, NULL);
    ui_picture("sheet", "sheet-baked");
    ui_wheel("sheet", 2);
    g_assert_cmpfloat(sheet()->scroll, ==, 4 * RGS_SHEET_ROW_HEIGHT);
    ui_drag(first, GRAPHENE_POINT_INIT(first.x + 60, first.y), 2, NULL);
    assert_near(at(ALL, 0).x, first.x + 60, 1);
    ui_press("f");
    g_assert_cmpfloat(at(ALL, 4).x, <, first.x);
    ui_choose("Keys", "Select All Keys");
    ui_click("sheet-fit");
    g_assert_cmpfloat(at(ALL, 0).x, ==, first.x);
    g_assert_false(rgs_session_is_modified(editor->session));
}

static const RgsClip *clip_named(const RgsDocument *document, const char *name)
{
    return rgs_clip_get(document, rgs_names_first(document, RGS_KIND_CLIP, name));
}

static void test_a_new_clip(void)
{
    ui_open(test_keyed_file("keys.glb"));
    ui_click("clip-new");
    ui_click("clip-rename");
    ui_type("Move");
    ui_press("Return");
    ui_picture("clip-list", "clip-name-taken");
    ui_type(" <b>2");
    ui_press("Return");
    enter("time-rate", "24");
    enter("time-end", "95");
    ui_wheel("time-end", -1);
    select_node('C');
    ui_click_at(ui_point("ruler", 0.5F, 0.5F), 1, NULL);
    ui_press("s");
    ui_picture("ruler", "new-clip");
    const RgsClip *clip = clip_named(ui_save_and_open(), "Move <b>2");
    g_assert_cmpfloat(clip->frame_rate, ==, 24);
    g_assert_cmpfloat(clip->working_range.end, ==, 4);
    g_assert_cmpfloat(rgs_clip_range(clip).start, ==, 2);
}

static void test_clip_panel(void)
{
    ui_open(ui_demo_file("hero.glb"));
    ui_fill("clip-search", "AV w");
    g_assert_null(ui_peek("Walk"));
    ui_click("Wave");
    ui_click("clip-duplicate");
    ui_double_click(ui_point("Wave_2", 0.5F, 0.5F));
    ui_type("Half Wave");
    ui_picture("clip-list", "clip-renaming");
    ui_press("Return");
    enter("time-start", "6");
    enter("time-end", "21");
    ui_click("clip-trim");
    ui_click("Wave");
    ui_click("clip-delete");
    const RgsDocument *file = ui_save_and_open();
    g_assert_null(clip_named(file, "Wave"));
    const RgsTimeRange range = rgs_clip_range(clip_named(file, "Half Wave"));
    g_assert_cmpfloat(range.start, ==, 0);
    assert_near(range.end, 0.5, 1e-5);
}

static void test_a_bought_character(void)
{
    const char *source = test_asset("characters/mesh2motion_human.glb");
    if (!source)
        return;
    const RgsEditor *editor = ui_open(test_save(test_open(source), "human.glb"));
    const RgsSession *session = editor->session;
    const RgsFrames frames = session->frames;
    ui_click_at(at(ALL, -4), 1, NULL);
    ui_picture("sheet", "sheet-human");
    ui_drag(at(BAR, 4), at(BAR, 7), 1, NULL);
    const RgsFrames after = rgs_frames_of_clip(rgs_clip_get(ui_save_and_open(), session->clip), NULL);
    g_assert_cmpfloat(after.rate, ==, frames.rate);
    g_assert_cmpint(after.first, ==, frames.first + 3);
    g_assert_cmpint(after.last, ==, frames.last + 3);
}

int main(int count, char **words)
{
    ui_init(&count, &words);
    g_test_add_func("/timeline/move-and-scale", test_move_and_scale);
    g_test_add_func("/timeline/copy-and-delete-by-mouse", test_copy_and_delete_by_mouse);
    g_test_add_func("/timeline/shortcuts-follow-the-pointer", test_shortcuts_follow_the_pointer);
    g_test_add_func("/timeline/sync", test_sync);
    g_test_add_func("/timeline/navigation", test_navigation);
    g_test_add_func("/timeline/a-new-clip", test_a_new_clip);
    g_test_add_func("/timeline/clip-panel", test_clip_panel);
    g_test_add_func("/timeline/a-bought-character", test_a_bought_character);
    return ui_run();
}

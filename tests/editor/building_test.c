// Building with the mouse alone, in the real window.
#include "editor/ui.h"

#include "support/files.h"
#include "support/surfaces.h"
#include "tools/building.h"
#include "tools/jobs.h"

static graphene_point_t at(const RgsEditor *editor, float x, float y, float z)
{
    const RgsLens lens = rgs_stage_lens(editor->stage);
    const graphene_rect_t bounds = ui_bounds("viewport");
    vec2s pixel;
    g_assert_true(rgs_lens_project(&lens, (vec3s){{x, y, z}}, &pixel));
    return GRAPHENE_POINT_INIT(bounds.origin.x + pixel.x, bounds.origin.y + pixel.y);
}

static void hold(graphene_point_t from, graphene_point_t to)
{
    ui_move(from);
    ui_hold(1);
    ui_move(GRAPHENE_POINT_INIT((from.x + to.x) / 2, (from.y + to.y) / 2));
    ui_move(to);
}

static void build_rooms(const RgsEditor *editor)
{
    ui_click("room-tool");
    g_assert_cmpstr(ui_text("view-status"), ==, "Drag from one corner of the room to the opposite one");
    cairo_surface_t *empty = ui_picture("viewport", "building-empty");
    hold(at(editor, -6, 0, -4), at(editor, 0, 0, 2));
    g_assert_nonnull(strstr(ui_text("view-status"), "6 × 6 m"));
    g_assert_cmpfloat(ui_difference(empty, ui_picture("viewport", "building-drag")), >, 0.02);
    ui_press("Escape");
    ui_release(1);
    assert_floors(editor->session->document, "");
    ui_drag(at(editor, -6, 0, -4), at(editor, 0, 0, 2), 1, NULL);
    ui_drag(at(editor, 0, 0, -4), at(editor, 4, 0, 0), 1, NULL);
    ui_click("push-tool");
    hold(at(editor, 4, 0.3F, -2), at(editor, 6, 0.3F, -2));
    ui_picture("viewport", "building-push");
    ui_release(1);
    ui_click("doorway-tool");
    ui_move(at(editor, 0.1F, 1, -2));
    ui_picture("viewport", "building-doorway");
    ui_click_at(at(editor, 0.1F, 1, -2), 1, NULL);
}

static void decorate(const RgsEditor *editor)
{
    ui_click("paint-palette");
    ui_picture("viewport", "building-palette");
    ui_click("Wood");
    ui_click_at(at(editor, 3, 0, -2), 1, NULL);
    ui_choose("paint-palette", "Brick");
    ui_drag(at(editor, -5.9F, 2, 0), at(editor, -4, 2, -3.9F), 1, NULL);
    ui_click("erase-tool");
    hold(at(editor, -5.5F, 0, 0.5F), at(editor, -4.5F, 0, 1.5F));
    ui_picture("viewport", "building-erase");
    ui_release(1);
}

static void test_two_rooms_and_a_loft(void)
{
    RgsEditor *editor = ui_open(NULL);
    ui_choose("File", "New Level");
    build_rooms(editor);
    decorate(editor);
    ui_click("storey-up");
    g_assert_cmpstr(ui_text("storey-name"), ==, "Floor 1");
    ui_click("room-tool");
    ui_drag(at(editor, 0, 3, -4), at(editor, 6, 3, 0), 1, NULL);
    ui_picture("viewport", "building-loft");
    ui_click("storey-down");
    cairo_surface_t *cut = ui_picture("viewport", "building-done");
    ui_click("cutaway");
    g_assert_cmpfloat(ui_difference(cut, ui_picture("viewport", "building-whole")), >, 0.1);
    g_assert_cmpuint(rgs_document_steps_done(editor->session->document), ==, 8);

    const char *path = test_scratch("house.glb");
    g_assert_true(rgs_job_save(editor->session, path));
    assert_valid(path, NULL);
    const RgsDocument *saved = test_open(path);
    assert_floors(saved, "-4,0,-4 0,0,2 Tiles; -6,0,-4 -4,0,0 Tiles; 0,0,-4 6,0,0 Wood; 0,3,-4 6,3,0 Tiles");
    assert_has_wall(saved, "-6,0,-4 -6,3,2 Brick/Plaster; -6,0,-4 0,3,-4 Brick/Plaster;");
    assert_has_wall(saved, "0,0,-4 0,3,2 Plaster [1 3];");

    // The panels that rested meanwhile have caught up.
    ui_click("animate-workspace");
    ui_find("Build Room");
}

int main(int argc, char **argv)
{
    ui_init(&argc, &argv);
    g_test_add_func("/building/two-rooms-and-a-loft", test_two_rooms_and_a_loft);
    return ui_run();
}

// The building tools and the cutaway, through the viewport's pointer.
#include "support/edits.h"
#include "support/surfaces.h"

#include "tools/building.h"
#include "tools/jobs.h"
#include "tools/pointer.h"
#include "tools/selection.h"

typedef struct Desk {
    RgsSession *session;
    RgsDocument *document;
    RgsStage *stage;
    RgsPointer *pointer;
} Desk;

static const RgsModifiers PLAIN = {0};

static vec2s pixel_of(const Desk *desk, vec3s point)
{
    const RgsLens lens = rgs_stage_lens(desk->stage);
    vec2s pixel;
    g_assert_true(rgs_lens_project(&lens, point, &pixel));
    return pixel;
}

static void hold(const Desk *desk, vec3s from, vec3s to)
{
    rgs_pointer_press(desk->pointer, RGS_BUTTON_LEFT, PLAIN, pixel_of(desk, from));
    for (int i = 1; i <= 8; i++)
        rgs_pointer_drag(desk->pointer, PLAIN, pixel_of(desk, glms_vec3_lerp(from, to, (float)i / 8)));
}

// It must make one undo step.
static void drag(const Desk *desk, RgsBuildTool tool, vec3s from, vec3s to)
{
    const uint32_t steps = rgs_document_steps_done(desk->document);
    rgs_building_take_up(desk->session, desk->stage, tool);
    hold(desk, from, to);
    rgs_pointer_release(desk->pointer);
    g_assert_cmpuint(rgs_document_steps_done(desk->document), ==, steps + 1);
    g_assert_false(rgs_document_in_transaction(desk->document));
}

static void click(const Desk *desk, RgsBuildTool tool, vec3s point)
{
    drag(desk, tool, point, point);
}

// A room from the origin to 6,0,4, seen from +X and +Z.
static Desk start(void)
{
    Desk desk = {rgs_session_new((RgsReadOptions){0}), .document = rgs_document_new()};
    desk.stage = rgs_stage_new(desk.session);
    desk.pointer = rgs_pointer_new(desk.session, desk.stage);
    g_test_queue_destroy((GDestroyNotify)rgs_session_unref, desk.session);
    g_test_queue_destroy((GDestroyNotify)rgs_stage_free, desk.stage);
    g_test_queue_destroy((GDestroyNotify)rgs_pointer_free, desk.pointer);
    rgs_session_replace_level(desk.session, desk.document, NULL);
    rgs_stage_resize(desk.stage, 900, 700);
    rgs_stage_set_camera(desk.stage, (RgsCamera){{{3, 0, 2}}, 25, 30, 45, 40, false});
    drag(&desk, RGS_BUILD_ROOM, (vec3s){{6.3F, 0, -0.2F}}, (vec3s){{-0.4F, 0, 4.1F}});
    return desk;
}

static void assert_says(const Desk *desk, const char *want)
{
    g_autofree char *text = rgs_pointer_describe(desk->pointer);
    g_assert_cmpstr(text, ==, want);
}

static const char *pick(const Desk *desk, vec3s point)
{
    rgs_stage_set_tool(desk->stage, RGS_TOOL_SELECT);
    rgs_selection_change(desk->session, NULL, 0, RGS_SELECT_REPLACE);
    hold(desk, point, point);
    rgs_pointer_release(desk->pointer);
    const RgsObject *node = rgs_document_get(desk->document, rgs_selection_lead(desk->session));
    return node ? node->name : "nothing";
}

static void test_adding(void)
{
    const Desk desk = start();
    drag(&desk, RGS_BUILD_FLOOR, (vec3s){{6, 0, 0}}, (vec3s){{8, 0, 3}});
    drag(&desk, RGS_BUILD_CEILING, (vec3s){{6, 0, 0}}, (vec3s){{8, 0, 1}});
    drag(&desk, RGS_BUILD_WALL, (vec3s){{8, 0, 0}}, (vec3s){{9, 0, 3}});
    assert_floors(desk.document, "0,0,0 6,0,4 Tiles; 6,0,0 8,0,3 Tiles");
    assert_ceilings(desk.document, "0,3,0 6,3,4 Plaster; 6,3,0 8,3,1 Plaster");
    assert_has_wall(desk.document, "8,0,0 8,3,3 Plaster");
    rgs_building_go_to_storey(desk.stage, 1);
    drag(&desk, RGS_BUILD_FLOOR, (vec3s){{0, 3, 0}}, (vec3s){{2, 3, 2}});
    assert_floors(desk.document, "0,0,0 6,0,4 Tiles; 0,3,0 2,3,2 Tiles; 6,0,0 8,0,3 Tiles");
}

static void test_cancelling(void)
{
    const Desk desk = start();
    const uint64_t revision = rgs_document_revision(desk.document);
    hold(&desk, (vec3s){{6, 0, 0}}, (vec3s){{9, 0, 4}});
    assert_says(&desk, "Let go to build a room of 3 × 4 m    Esc cancels");
    g_assert_true(rgs_stage_escape(desk.stage));
    rgs_pointer_release(desk.pointer);
    assert_says(&desk, "Drag from one corner of the room to the opposite one");
    hold(&desk, (vec3s){{6, 0, 0}}, (vec3s){{6, 0, 0}});
    rgs_pointer_release(desk.pointer);
    g_assert_nonnull(strstr(desk.session->notice, "Hold the button down"));
    g_assert_cmpuint(rgs_document_revision(desk.document), ==, revision);
    // An undo in the middle of a drag ends it.
    rgs_building_take_up(desk.session, desk.stage, RGS_BUILD_PUSH);
    hold(&desk, (vec3s){{3, 1, 0.1F}}, (vec3s){{3, 1, -2}});
    rgs_job_undo(desk.session);
    rgs_job_undo(desk.session);
    rgs_pointer_drag(desk.pointer, PLAIN, (vec2s){{9, 9}});
    rgs_pointer_release(desk.pointer);
    assert_floors(desk.document, "");
}

static void test_pushing(void)
{
    const Desk desk = start();
    drag(&desk, RGS_BUILD_PUSH, (vec3s){{3, 1, 0.1F}}, (vec3s){{4, 1, -1.8F}});
    assert_floors(desk.document, "0,0,-2 6,0,4 Tiles");
    // By the foot of a near wall, and so far that it must stop.
    drag(&desk, RGS_BUILD_PUSH, (vec3s){{6, 0.3F, 2}}, (vec3s){{-3, 0.3F, 2}});
    assert_floors(desk.document, "0,0,-2 1,0,4 Tiles");
    drag(&desk, RGS_BUILD_PUSH, (vec3s){{0.8F, 0, 1}}, (vec3s){{3.8F, 0, 1}});
    drag(&desk, RGS_BUILD_PUSH, (vec3s){{2, 2.9F, -2}}, (vec3s){{2, 3.9F, -2}});
    assert_ceilings(desk.document, "0,4,-2 4,4,4 Plaster");
}

static void test_editing(void)
{
    const Desk desk = start();
    click(&desk, RGS_BUILD_DOORWAY, (vec3s){{0.3F, 1, 0.1F}});
    drag(&desk, RGS_BUILD_DOORWAY, (vec3s){{4.1F, 1, 0.1F}}, (vec3s){{5.2F, 1, 0.1F}});
    assert_has_wall(desk.document, "0,0,0 6,3,0 Plaster [0 2] [4 5]");
    click(&desk, RGS_BUILD_DOORWAY, (vec3s){{1, 1, 0.1F}});
    rgs_building_choose_paint(desk.session, desk.stage, "Teal");
    drag(&desk, RGS_BUILD_PAINT, (vec3s){{3, 0.3F, 0.1F}}, (vec3s){{0.1F, 0.3F, 3}});
    assert_has_wall(desk.document, "0,0,0 0,3,4 Teal/Plaster; 0,0,0 6,3,0 Teal/Plaster [4 5]");
    drag(&desk, RGS_BUILD_ERASE, (vec3s){{4.5F, 0, 0.5F}}, (vec3s){{6.5F, 0, 3.5F}});
    assert_floors(desk.document, "0,0,0 4,0,4 Tiles");
    click(&desk, RGS_BUILD_ERASE, (vec3s){{2, 0, 2}});
    assert_floors(desk.document, "");
}

static void test_cutaway(void)
{
    const Desk desk = start();
    const vec3s by_near_wall = {{4, 0, 3}};
    test_run(desk.document, "surface room --from 0,3,0 --to 6,3,4 --name upstairs");
    test_run(desk.document, "place --type crate --name box --at 2,3,2");
    g_assert_cmpstr(pick(&desk, by_near_wall), ==, "floor_1");
    g_assert_cmpstr(pick(&desk, (vec3s){{3, 0.2F, 4.1F}}), ==, "wall_4");
    g_assert_cmpstr(pick(&desk, (vec3s){{3, 2, 0.1F}}), ==, "wall_2");
    g_assert_cmpstr(pick(&desk, (vec3s){{2, 3.5F, 2}}), !=, "box");
    rgs_building_go_to_storey(desk.stage, 1);
    g_assert_cmpstr(pick(&desk, (vec3s){{2, 3.5F, 2}}), ==, "box");
    g_assert_cmpstr(pick(&desk, (vec3s){{4, 3, 3}}), ==, "upstairs");
    rgs_building_go_to_storey(desk.stage, 0);
    const RgsId ceiling = test_find(desk.document, RGS_KIND_NODE, "ceiling_6");
    g_assert_cmpint(rgs_stage_cut_of(desk.stage, ceiling), ==, RGS_CUT_HIDDEN);
    rgs_selection_change(desk.session, &ceiling, 1, RGS_SELECT_REPLACE);
    g_assert_cmpint(rgs_stage_cut_of(desk.stage, ceiling), ==, RGS_CUT_NONE);
    rgs_session_set_toggle(desk.session, RGS_TOGGLE_CUTAWAY, false);
    g_assert_cmpstr(pick(&desk, by_near_wall), ==, "wall_4");
    // Whoever stands in the room sees all of it.
    rgs_session_set_toggle(desk.session, RGS_TOGGLE_CUTAWAY, true);
    rgs_stage_set_camera(desk.stage, (RgsCamera){{{3, 2.5F, 1}}, 2, 0, -30, 60, false});
    g_assert_cmpstr(pick(&desk, (vec3s){{3, 2.8F, 1}}), ==, "ceiling_6");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/building/adding", test_adding);
    g_test_add_func("/building/cancelling", test_cancelling);
    g_test_add_func("/building/pushing", test_pushing);
    g_test_add_func("/building/editing", test_editing);
    g_test_add_func("/building/cutaway", test_cutaway);
    return g_test_run();
}

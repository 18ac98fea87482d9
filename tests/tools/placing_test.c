// Placing, selecting and linking pieces with the pointer.
#include "commands/recipe.h"
#include "document/names.h"
#include "level/level.h"
#include "support/files.h"
#include "support/support.h"
#include "support/surfaces.h"
#include "tools/building.h"
#include "tools/gesture.h"
#include "tools/jobs.h"
#include "tools/level_jobs.h"
#include "tools/linking.h"
#include "tools/placing.h"
#include "tools/pointer.h"
#include "tools/scrub.h"
#include "tools/selection.h"
#include "tools/spot.h"

typedef struct Site {
    RgsSession *session;
    RgsStage *stage;
    RgsPointer *pointer;
} Site;

static const RgsModifiers PLAIN = {0};

static Site start(void)
{
    Site site = {.session = rgs_session_new((RgsReadOptions){0})};
    g_test_queue_destroy((GDestroyNotify)rgs_session_unref, site.session);
    g_test_queue_destroy((GDestroyNotify)rgs_stage_free, site.stage = rgs_stage_new(site.session));
    g_test_queue_destroy((GDestroyNotify)rgs_pointer_free,
                         site.pointer = rgs_pointer_new(site.session, site.stage));
    rgs_session_replace_level(site.session, rgs_document_new(), NULL);
    rgs_stage_resize(site.stage, 1200, 900);
    return site;
}

static void take(const Site *site, const char *name)
{
    g_autoptr(GPtrArray) catalog = rgs_catalog_new();
    rgs_catalog_add_built_in(catalog);
    for (uint32_t i = 0; i < catalog->len; i++) {
        if (g_str_equal(((const RgsOffer *)catalog->pdata[i])->name, name))
            rgs_placing_begin(site->session, site->stage, catalog->pdata[i]);
    }
}

static vec2s pixel_at(const Site *site, vec3s point)
{
    const RgsLens lens = rgs_stage_lens(site->stage);
    vec2s pixel;
    g_assert_true(rgs_lens_project(&lens, point, &pixel));
    return pixel;
}

// Gives the lead's place.
static vec3s drag(const Site *site, vec3s from, vec3s to, RgsModifiers modifiers)
{
    rgs_pointer_press(site->pointer, RGS_BUTTON_LEFT, modifiers, pixel_at(site, from));
    rgs_pointer_drag(site->pointer, modifiers, pixel_at(site, to));
    rgs_pointer_release(site->pointer);
    return rgs_pose_position(site->session->pose, rgs_selection_lead(site->session));
}

static vec3s click(const Site *site, float x, float y, float z)
{
    return drag(site, (vec3s){{x, y, z}}, (vec3s){{x, y, z}}, PLAIN);
}

static const RgsNode *node_called(const Site *site, const char *name)
{
    return rgs_node_get(site->session->document,
                        rgs_names_find(site->session->document, RGS_KIND_NODE, name, NULL));
}

static void assert_history_repeats(const Site *site)
{
    g_autofree char *recipe = rgs_recipe_from_history(site->session->document, 0);
    g_autoptr(RgsDocument) replayed = rgs_document_new();
    g_autoptr(RgsReport) report = rgs_report_new();
    g_assert_true(rgs_recipe_replay(replayed, "history", recipe, report, NULL));
    assert_same_bytes(test_save(site->session->document, "edited.glb"), test_save(replayed, "replayed.glb"));
}

static void test_a_piece_meets_the_grid_and_surfaces(void)
{
    const Site site = start();
    take(&site, "crate");
    assert_vec3_near(click(&site, 0.3F, 0, -0.2F), ((vec3s){{0, 0, 0}}), 0);
    assert_vec3_near(click(&site, 0.2F, 0.5F, 0.46F), ((vec3s){{0, 0, 0.96F}}), 0);
    assert_vec3_near(click(&site, 0.2F, 0.96F, -0.2F), ((vec3s){{0, 0.96F, 0}}), 0);
    const vec3s loose = {{3.3F, 0, 2.4F}};
    assert_vec3_near(drag(&site, loose, loose, (RgsModifiers){.control = true}), loose, 1e-3);
    rgs_session_set_toggle(site.session, RGS_TOGGLE_ON_SURFACES, false);
    g_assert_cmpfloat(click(&site, 3.3F, 0.96F, 2.4F).y, ==, 0);
    rgs_stage_set_workplane(site.stage, (RgsWorkplane){3, 0.5F});
    assert_vec3_near(click(&site, -2.4F, 3, 1.1F), ((vec3s){{-2.5F, 3, 1}}), 0);
    assert_history_repeats(&site);
}

static void test_a_row_is_one_step(void)
{
    const Site site = start();
    take(&site, "crate");
    rgs_pointer_press(site.pointer, RGS_BUTTON_LEFT, PLAIN, pixel_at(&site, (vec3s){{0}}));
    g_assert_true(rgs_stage_escape(site.stage));
    rgs_pointer_release(site.pointer);
    g_assert_cmpuint(rgs_placable_count(site.session->document), ==, 0);
    assert_vec3_near(drag(&site, (vec3s){{2, 0, 1}}, (vec3s){{-3, 0, 2}}, PLAIN), ((vec3s){{-3, 0, 1}}), 0);
    g_assert_cmpuint(rgs_placable_count(site.session->document), ==, 6);
    g_assert_cmpuint(rgs_document_step_count(site.session->document), ==, 1);

    rgs_level_job_turn(site.session, 90);
    assert_vec3_near(node_called(&site, "crate_1")->rest.translation, ((vec3s){{-3, 0, -4}}), 0);
    g_assert_cmpfloat(rgs_node_euler(node_called(&site, "crate_1")).y, ==, 90);
    rgs_level_job_duplicate(site.session, 1);
    assert_vec3_near(node_called(&site, "crate_7")->rest.translation, ((vec3s){{-2, 0, -4}}), 0);
    g_assert_cmpuint(rgs_document_step_count(site.session->document), ==, 3);
    assert_history_repeats(&site);
    const RgsFitting wall = {{{{-2.05F, 0, 0}}, {{2.05F, 4, 1}}}, .step = 1};
    const RgsRowOfSpots endless = rgs_spots_in_row((vec3s){{0}}, (vec3s){{1e9F, 0, 0}}, &wall);
    g_assert_cmpfloat(endless.stride.x, ==, 4);
    g_assert_cmpuint(endless.count, ==, RGS_LONGEST_ROW);
}

static void test_clicks_go_into_a_group(void)
{
    const Site site = start();
    test_run(site.session->document, "place --type crate --name a --at -3,0,0");
    test_run(site.session->document, "place --type crate --name b --at 3,0,0");
    test_run(site.session->document, "group --node a --node b --name pair");
    rgs_stage_set_tool(site.stage, RGS_TOOL_SELECT);
    const char *const leads[] = {"pair", "a", "b"};
    for (int i = 0; i < 3; i++) {
        click(&site, i < 2 ? -3 : 3, 0.9F, 0);
        g_assert_cmpuint(rgs_selection_lead(site.session), ==, node_called(&site, leads[i])->object.id);
    }
}

static void test_a_press_leaves_no_trace(void)
{
    const Site site = start();
    test_run(site.session->document, "place --type button --name button --at -3,0,0");
    test_run(site.session->document, "place --type conveyor --name belt --at 3,0,0");
    rgs_linking_begin(site.session, site.stage, NULL);
    drag(&site, (vec3s){{-3, 0.2F, 0}}, (vec3s){{3, 0.2F, 1}}, PLAIN);
    const RgsId mesh = node_called(&site, "belt")->mesh;
    rgs_pressing_begin(site.session, site.stage);
    const char *const speeds[] = {"-1", "1", "-1"};
    for (int i = 0; i < 3; i++) {
        click(&site, -3, 0.2F, 0);
        g_assert_cmpstr(test_json_at(node_called(&site, "belt")->placable, "speed"), ==, speeds[i]);
    }
    rgs_stage_set_tool(site.stage, RGS_TOOL_MOVE);
    g_assert_cmpstr(test_json_at(node_called(&site, "belt")->placable, "speed"), ==, "1");
    g_assert_cmpuint(node_called(&site, "belt")->mesh, ==, mesh);
    assert_history_repeats(&site);
}

static void test_links_go_with_their_storey(void)
{
    const Site site = start();
    test_run(site.session->document, "surface room --from -4,0,-4 --to 4,0,4");
    test_run(site.session->document, "surface room --from -4,3,-4 --to 4,3,4");
    test_run(site.session->document, "place --type door --name door --at 2,3,0");
    test_run(site.session->document, "place --type button --name button --at -2,3,0");
    rgs_stage_set_workplane(site.stage, (RgsWorkplane){0, 1});
    const uint32_t plain = rgs_stage_shown(site.stage)->lines->len;
    test_run(site.session->document, "link --from button --to door");
    g_assert_cmpuint(rgs_stage_shown(site.stage)->lines->len, ==, plain);
    rgs_stage_set_workplane(site.stage, (RgsWorkplane){3, 1});
    g_assert_cmpuint(rgs_stage_shown(site.stage)->lines->len, >, plain);
}

static void test_a_point_moves_in_its_nodes_space(void)
{
    const Site site = start();
    test_run(site.session->document, "place --type conveyor --name belt --at -2,0,0 --rotate 0,90,0");
    click(&site, 0, 0.2F, 0);
    drag(&site, (vec3s){{2, 0, 0}}, (vec3s){{4.1F, 0, 2.8F}}, PLAIN);
    const RgsNode *belt = node_called(&site, "belt");
    assert_vec3_near(rgs_placable_vector(belt, rgs_type_field(belt->type, "end")), ((vec3s){{-3, 0, 6}}), 0);
    assert_history_repeats(&site);
}

static const RgsNode *lead_of(const Site *site)
{
    return rgs_node_get(site->session->document, rgs_selection_lead(site->session));
}

static void test_pieces_are_mounted(void)
{
    const Site site = start();
    RgsDocument *document = site.session->document;
    test_run(document, "surface room --from -4,0,-4 --to 4,0,4 --height 4");
    take(&site, "door");
    assert_vec3_near(click(&site, -3.9F, 1, 0.8F), ((vec3s){{-4, 0, 1}}), 0);
    assert_vec3_near(rgs_node_euler(lead_of(&site)), ((vec3s){{0, 90, 0}}), 0);
    assert_has_wall(document, "-4,0,-4 -4,4,4 Plaster [2 4]");
    g_assert_cmpuint(rgs_document_step_count(document), ==, 2);
    // Beside a doorway, and from the floor in front of one.
    take(&site, "force_field");
    assert_vec3_near(click(&site, -3.9F, 1, -0.3F), ((vec3s){{-4, 0, 1}}), 0);
    assert_vec3_near(click(&site, 2, 0, -3.6F), ((vec3s){{2, 0, -4}}), 0);
    assert_vec3_near(click(&site, 0, 0, 2), ((vec3s){{0, 0, 2}}), 0);
    take(&site, "button");
    assert_vec3_near(click(&site, -2.2F, 1.4F, -3.9F), ((vec3s){{-2, 1.5F, -3.9F}}), 1e-4);
    assert_vec3_near(rgs_node_euler(lead_of(&site)), ((vec3s){{90, 0, 0}}), 0);
    take(&site, "light");
    assert_vec3_near(click(&site, 2, 0, 0), ((vec3s){{2, 3.41F, 0}}), 1e-3);
    // The near wall is lowered, and its foot is nothing to stand on.
    take(&site, "crate");
    g_assert_cmpfloat(click(&site, 2, 0.3F, 4).y, ==, 0);
    assert_history_repeats(&site);
}

static void test_a_link_finds_an_open_door(void)
{
    const Site site = start();
    test_run(site.session->document, "surface floor --from -8,0,-8 --to 8,0,8");
    test_run(site.session->document, "place --type button --name button --at -3,0,0");
    test_run(site.session->document, "place --type door --at 3,0,0 --set open=on");
    rgs_linking_begin(site.session, site.stage, NULL);
    drag(&site, (vec3s){{-3, 0.2F, 0}}, (vec3s){{3, 1.1F, 0}}, PLAIN);
    g_assert_cmpstr(test_json_at(node_called(&site, "button")->placable, "targets"), ==, "[3]");
}

static void test_a_wide_piece_is_copied_beside_itself(void)
{
    const Site site = start();
    test_run(site.session->document, "surface floor --from -4,0,-4 --to 1,0,4 --name hall");
    rgs_stage_set_tool(site.stage, RGS_TOOL_SELECT);
    click(&site, 0, 0, 0);
    rgs_level_job_duplicate(site.session, 1);
    assert_floors(site.session->document, "-4,0,-4 1,0,4 Tiles; 1,0,-4 6,0,4 Tiles");
    // Its limits are 1,000 m apart.
    RgsScrub *scrub = rgs_scrub_begin(site.session, "width");
    rgs_scrub_move(scrub, 10, RGS_SCRUB_NORMAL);
    rgs_scrub_finish(scrub);
    g_assert_cmpstr(test_json_at(lead_of(&site)->placable, "width"), ==, "6");
}

static void test_shift_reaches_a_hidden_ceiling(void)
{
    const Site site = start();
    const vec3s middle = {{0, 2.9F, 0}};
    const RgsModifiers shift = {.shift = true};
    test_run(site.session->document, "surface room --from -4,0,-4 --to 4,0,4");
    rgs_building_choose_paint(site.session, site.stage, "Wood");
    drag(&site, middle, middle, shift);
    assert_ceilings(site.session->document, "-4,3,-4 4,3,4 Wood");
    rgs_building_take_up(site.session, site.stage, RGS_BUILD_ERASE);
    drag(&site, middle, middle, shift);
    assert_ceilings(site.session->document, "");
    assert_floors(site.session->document, "-4,0,-4 4,0,4 Tiles");
}

static void test_a_level_opens_as_it_was_left(void)
{
    const Site site = start();
    g_autoptr(RgsDocument) level = rgs_level_new();
    rgs_session_set_toggle(site.session, RGS_TOGGLE_LEVEL, false);
    rgs_job_open(site.session, test_save(level, "empty.glb"));
    g_assert_true(site.session->toggles[RGS_TOGGLE_LEVEL]);
    test_run(level, "surface room --from 0,6,0 --to 4,6,4");
    rgs_job_open(site.session, test_save(level, "attic.glb"));
    g_assert_cmpint(rgs_building_storey(site.stage), ==, 2);
}

int main(int count, char **words)
{
    g_test_init(&count, &words, NULL);
    g_test_add_func("/placing/a-piece-meets-the-grid-and-surfaces", test_a_piece_meets_the_grid_and_surfaces);
    g_test_add_func("/placing/a-row-is-one-step", test_a_row_is_one_step);
    g_test_add_func("/placing/clicks-go-into-a-group", test_clicks_go_into_a_group);
    g_test_add_func("/placing/a-press-leaves-no-trace", test_a_press_leaves_no_trace);
    g_test_add_func("/placing/a-point-moves-in-its-nodes-space", test_a_point_moves_in_its_nodes_space);
    g_test_add_func("/placing/links-go-with-their-storey", test_links_go_with_their_storey);
    g_test_add_func("/placing/pieces-are-mounted", test_pieces_are_mounted);
    g_test_add_func("/placing/a-link-finds-an-open-door", test_a_link_finds_an_open_door);
    g_test_add_func("/placing/a-wide-piece-is-copied-beside-itself",
                    test_a_wide_piece_is_copied_beside_itself);
    g_test_add_func("/placing/shift-reaches-a-hidden-ceiling", test_shift_reaches_a_hidden_ceiling);
    g_test_add_func("/placing/a-level-opens-as-it-was-left", test_a_level_opens_as_it_was_left);
    return g_test_run();
}

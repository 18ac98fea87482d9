// The steps of docs/level-tutorial.md, with the mouse alone. Its pictures are that page's.
#include "ui_level.h"

#include "support/files.h"
#include "support/surfaces.h"

static void click_in_world(float x, float y, float z)
{
    ui_click_at(ui_in_world(x, y, z), 1, NULL);
}

static void build_rooms(void)
{
    ui_click("room-tool");
    ui_drag(ui_in_world(-7, 0, -4), ui_in_world(1, 0, 4), 1, NULL);
    ui_move(ui_in_world(1, 0, -3));
    ui_hold(1);
    ui_move(ui_in_world(7, 0, 3));
    ui_wait_for_tile("Light");
    ui_picture("editor", "level-tutorial-rooms");
    ui_release(1);
    ui_click("paint-tool");
    click_in_world(-3, 1.5F, -3.9F);
    click_in_world(-6.9F, 1.5F, 0);
}

static void place_pieces(void)
{
    ui_click("offer-Door");
    click_in_world(1.1F, 1, 0);
    ui_place("Player start", -5, 2);
    ui_place("Exit", 5, 0);
    ui_place("Light", 4, -1);
    ui_place("Crate", -6, -2);
    ui_click("property-polarity-positive");
    ui_place("Button", -4, -2);
    ui_click("offer-Magnet");
    click_in_world(-2, 0, -2);
    ui_click("property-range-more");
    ui_click("property-range-more");
    ui_picture("editor", "level-tutorial-pieces");
    ui_click("offer-Button");
    click_in_world(-6.9F, 1.5F, 2);
}

static void link_and_test(void)
{
    ui_find("level-no-target");
    ui_click("link-tool");
    click_in_world(-2, 0.25F, -2);
    click_in_world(-4, 0.2F, -2);
    click_in_world(1.1F, 1.2F, 0.4F);
    ui_find("No issues: ready to share.");
    ui_click("test-tool");
    click_in_world(-6.7F, 1.5F, 2);
    click_in_world(-4, 0.2F, -2);
    g_assert_cmpstr(ui_property("magnet_18", "polarity"), ==, "'negative'");
    g_assert_cmpstr(ui_property("door_12", "open"), ==, "true");
    ui_picture("editor", "level-tutorial-test");
    ui_click("select-tool");
}

static void assert_puzzle(const RgsDocument *document)
{
    assert_floors(document, "-7,0,-4 1,0,4 Tiles; 1,0,-3 7,0,3 Tiles");
    assert_has_wall(document, "1,0,-4 1,3,4 Plaster [3 5]");
    assert_has_wall(document, "-7,0,-4 1,3,-4 Brick/Plaster");
    assert_vec3_near(ui_position("door_12"), ((vec3s){{1, 0, 0}}), 0);
    assert_vec3_near(ui_position("button_19"), ((vec3s){{-6.9F, 1.5F, 2}}), 1e-4);
    g_assert_cmpfloat(ui_position("light_15").y, >, 2);
    const char *const expected[][3] = {
        {"door_12", "open", "false"},     {"crate_16", "polarity", "'positive'"},
        {"magnet_18", "range", "5"},      {"magnet_18", "polarity", "'positive'"},
        {"button_17", "targets", "[12]"}, {"button_19", "targets", "[18]"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++)
        g_assert_cmpstr(ui_property(expected[i][0], expected[i][1]), ==, expected[i][2]);
}

static void test_the_tutorial(void)
{
    const RgsEditor *editor = ui_new_level();
    ui_resize(1280, 720);
    build_rooms();
    place_pieces();
    link_and_test();
    assert_puzzle(editor->session->document);
    ui_click("save");
    ui_click("level-accept");
    ui_wait_until(editor->session->path);
    ui_click("share");
    ui_click("level-accept");
    ui_wait_until(ui_peek("notice-text") && g_strrstr(ui_text("notice-text"), "Untitled (shared).glb"));

    const char *shared = test_scratch("levels/Untitled (shared).glb");
    assert_valid(shared, NULL);
    editor = ui_open(shared);
    ui_find("No issues: ready to share.");
    assert_puzzle(editor->session->document);
}

int main(int count, char **words)
{
    ui_init(&count, &words);
    g_test_add_func("/level-tutorial/the-tutorial", test_the_tutorial);
    return ui_run();
}

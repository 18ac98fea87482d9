// The library panel.
#include "ui.h"

#include "editor/library_parts.h"
#include "support/edits.h"
#include "tools/tagging.h"

static const RgsShelf *shelf(void)
{
    return ((const RgsLibraryPanel *)g_object_get_data(G_OBJECT(ui_find("library")), "rgs-state"))->shelf;
}

// In the first row.
static graphene_point_t tile(int index, float across)
{
    const graphene_rect_t grid = ui_bounds("library-grid");
    return (graphene_point_t){grid.origin.x + (float)(index * RGS_TILE_WIDTH) + 50 + across,
                              grid.origin.y + 50};
}

static void answer(const char *name)
{
    ui_fill("library-ask-name", name);
    ui_press("Return");
    ui_wait_until(!ui_peek("library-ask-name"));
}

static void store_elsewhere(const char *line)
{
    // A thread has one OpenGL context at a time, and a thumbnail needs its own.
    gdk_gl_context_clear_current();
    test_run(test_open(test_scratch("hero.glb")), "%s --library %s", line, test_scratch("library"));
}

static void test_store_and_blend(void)
{
    const RgsEditor *editor = ui_open(ui_demo_file("hero.glb"));
    RgsSession *session = editor->session;
    ui_click("Rest Pose");
    const double rest = g_ascii_strtod(test_get(session->document, "--node fingers_L --channel rz"), NULL);
    ui_run_line("set --node fingers_L --node fingertips_L --channel rz --by -80");
    g_assert_true(rgs_tagging_select(session, "isHand isLeft", RGS_SELECT_REPLACE, NULL));
    ui_choose("Pose", "Store Pose…");
    ui_fill("library-ask-name", "../Fist");
    ui_press("Return");
    g_assert_nonnull(strstr(ui_text("library-ask-failure"), "not a name within the library"));
    ui_picture("dialog", "library-store");
    answer("Fist & co");
    g_assert_cmpstr(ui_text("library-title"), ==, "Fist & co");
    g_assert_cmpstr(ui_text("library-facts"), ==, "Pose, 4 nodes from a selection");

    ui_click("Mirror");
    cairo_surface_t *before = ui_picture("viewport", "library-stored");
    ui_move(tile(0, 0));
    ui_hold(1);
    ui_move(tile(0, RGS_BLEND_PIXELS));
    g_assert_cmpstr(ui_text("library-percent"), ==, "100%");
    g_assert_cmpfloat(ui_difference(before, ui_picture("viewport", "library-blending")), >, 0);
    ui_press("Escape");
    ui_release(1);
    g_assert_cmpuint(rgs_document_step_count(session->document), ==, 1);

    ui_drag(tile(0, 0), tile(0, RGS_BLEND_PIXELS / 2.0F), 1, NULL);
    g_assert_cmpuint(rgs_document_step_count(session->document), ==, 2);
    assert_near(g_ascii_strtod(test_get(ui_save_and_open(), "--node fingers_R --channel rz"), NULL),
                40 - rest, 0.01);
    ui_drag(ui_point("library-blend", 0.1F, 0.5F), ui_point("library-blend", 1.2F, 0.5F), 1, NULL);
    assert_near(g_ascii_strtod(test_get(ui_save_and_open(), "--node fingers_R --channel rz"), NULL),
                80 - rest, 0.01);
}

// GTK cancels a drag when a second button goes down, or when it loses the pointer.
static void interrupt_blend(graphene_point_t start)
{
    ui_move(start);
    ui_hold(1);
    ui_move((graphene_point_t){start.x + 60, start.y});
    g_assert_true(g_str_has_suffix(ui_text("library-percent"), "%"));
    ui_hold(2);
    ui_release(2);
    ui_release(1);
    g_assert_cmpstr(ui_text("library-percent"), ==, "Drag to blend");
}

static void test_a_cancelled_blend_leaves_no_trace(void)
{
    const RgsSession *session = ui_open(ui_demo_file("hero.glb"))->session;
    store_elsewhere("pose save --item Hello --clip Wave --time 1.2");
    ui_press("ctrl+l");
    const vec3s hand = ui_place_of("hand_R");
    interrupt_blend(tile(0, 0));
    g_assert_cmpuint(rgs_document_step_count(session->document), ==, 0);
    interrupt_blend(ui_point("library-blend", 0.1F, 0.5F));
    g_assert_cmpuint(rgs_document_step_count(session->document), ==, 0);
    assert_vec3_near(ui_place_of("hand_R"), hand, 0);
}

static void test_clips(void)
{
    ui_open(ui_demo_file("hero.glb"));
    ui_press("ctrl+l");
    ui_picture("library", "library-empty");
    ui_click("store-clip");
    answer("Stroll");
    ui_click("Wave");
    ui_click("Insert");
    ui_double_click(tile(0, 0));
    ui_picture("library", "library-clip");
    const RgsDocument *document = ui_save_and_open();
    assert_near(rgs_clip_range(rgs_clip_get(document, test_find(document, RGS_KIND_CLIP, "Wave"))).end,
                3 + 33.0 / 30, 1e-4);
    ui_click("Rest Pose");
    ui_click("Add as Clip");
    g_assert_true(test_find(ui_save_and_open(), RGS_KIND_CLIP, "Stroll") != RGS_NONE);
    ui_click("library-close");
    g_assert_null(ui_peek("library"));
}

static void pick(int index, const char *item)
{
    ui_click_at(tile(index, 0), 3, NULL);
    ui_click(item);
}

static void test_filing(void)
{
    ui_open(ui_demo_file("hero.glb"));
    store_elsewhere("pose save --item Hello --clip Wave --time 1.2");
    ui_press("ctrl+l");
    ui_click("library-new-folder");
    answer("Greetings");
    ui_click("All Items");
    pick(0, "Rename or Move…");
    ui_choose("library-ask-folder", "Greetings");
    answer("Hi");
    g_assert_cmpstr(test_listing(test_scratch("library/Greetings")), ==, "Hi.rgspose Hi.rgspose.png");
    pick(0, "Update from This Pose");
    ui_wait_until(shelf()->listing->entries->len == 2);
    ui_move(tile(0, 0));
    ui_press("Delete");
    g_assert_cmpstr(test_listing(test_scratch("library/Greetings")), ==, "");
    ui_click("Trash");
    pick(0, "Restore");
    g_assert_cmpstr(ui_text("library-title"), ==, "Hi");
    g_assert_cmpstr(test_listing(test_scratch("library/.trash/Greetings")), ==,
                    "Hi (2).rgspose Hi (2).rgspose.png");
    ui_click_at(ui_point("Greetings", 0.2F, 0.5F), 3, NULL);
    ui_click("Rename or Move Folder…");
    answer("Hellos");
    g_assert_cmpstr(test_listing(test_scratch("library")), ==, ".trash Hellos");
}

static void test_follows_the_disk(void)
{
    ui_open(ui_demo_file("hero.glb"));
    store_elsewhere("pose save --item Body/Hello --clip Wave --time 1.2");
    ui_press("ctrl+l");
    store_elsewhere("clip save --item Body/Walks/Limp --clip Limp");
    store_elsewhere("pose save --item Hands/Open --clip Wave --time 1.2 --select 'isHand isRight'");
    store_elsewhere("pose save --item 'Body/A long stride, with a long name' --clip Walk");
    test_write("library/Body/Broken.rgspose", "{\n<<<<<<< HEAD", -1);
    test_write("library/Body/Claws.rgspose",
               g_bytes_get_data(test_read(g_test_get_filename(G_TEST_DIST, "tests", "commands", "version_1",
                                                              "Fist.rgspose", NULL)),
                                NULL),
               -1);
    ui_wait_until(shelf()->shown->len == 6);
    ui_click_at(tile(1, 0), 1, NULL);
    g_assert_nonnull(strstr(ui_text("library-match"), "merge conflict"));
    ui_click_at(tile(2, 0), 1, NULL);
    g_assert_cmpstr(ui_text("library-match"), ==, "2 did not match: rig_fingers_L.grip, rig_claw_L");
    ui_double_click(tile(3, 0));
    ui_picture("library", "library-full");
    ui_fill("library-search", "hands");
    ui_press("Return");
    g_assert_cmpstr(ui_text("library-title"), ==, "Open");
}

static void test_reads_only_what_shows(void)
{
    const RgsEditor *editor = ui_open(ui_demo_file("hero.glb"));
    gtk_window_set_default_size(editor->window, 1280, 720);
    for (int i = 0; i < 300; i++) {
        g_autofree char *name = g_strdup_printf("library/Pose %d.rgspose", i);
        test_write_json(name, "{'rigstep':'pose','version':1,'nodes':{'head':{'rotate.y':%d}}}", i);
    }
    ui_press("ctrl+l");
    ui_picture("library", "library-small");
    const guint read = g_hash_table_size(shelf()->looks);
    g_assert_true(read > 0 && read < 30);
    ui_wheel("library-grid", 4);
    ui_click_at(tile(0, 0), 1, NULL);
    g_assert_cmpstr(ui_text("library-title"), !=, "Pose 0");
    g_assert_true(g_hash_table_size(shelf()->looks) > read && g_hash_table_size(shelf()->looks) < 60);
}

int main(int count, char **words)
{
    ui_init(&count, &words);
    g_test_add_func("/library/store-and-blend", test_store_and_blend);
    g_test_add_func("/library/a-cancelled-blend-leaves-no-trace", test_a_cancelled_blend_leaves_no_trace);
    g_test_add_func("/library/clips", test_clips);
    g_test_add_func("/library/filing", test_filing);
    g_test_add_func("/library/follows-the-disk", test_follows_the_disk);
    g_test_add_func("/library/reads-only-what-shows", test_reads_only_what_shows);
    return ui_run();
}

// Characters, tags, the library and controls together: from two loaded models to a file for an engine.
#include "ui_gizmo.h"

#include "editor/library_parts.h"
#include "support/scene.h"
#include "tools/values.h"

enum {
    FRAME = 18,
    GUARD_START = 6 // In frames.
};

static float curl_of(const RgsSession *session, const char *name)
{
    return rgs_values_get(
        session, (RgsChannel){test_find(session->document, RGS_KIND_NODE, name), RGS_PROPERTY_ROTATION, 2});
}

static void enter(const char *field, const char *text)
{
    ui_fill(field, text);
    ui_press("Return");
}

static void cast_a_shot(const RgsSession *session)
{
    ui_choose("Character", "Load Character…");
    ui_choose_file(ui_demo_file("hero.glb"));
    ui_click("Cast");
    ui_click("character-load");
    ui_choose_file(ui_demo_file("guard.glb"));
    ui_choose("character-clip-hero", "Wave");
    // GTK misses a click on one list while another is still fading.
    ui_wait_until(ui_is_asleep());
    ui_choose("character-clip-guard", "Walk");
    ui_click("character-start-guard");
    g_autofree char *start = g_strdup_printf("%d", GUARD_START);
    enter("character-entry", start);
    for (int i = 0; i < FRAME; i++)
        ui_press("Right");
    ui_picture("editor", "suite-cast");
    g_assert_cmpint(rgs_session_frame(session), ==, FRAME);
}

static void store_fist(void)
{
    ui_select("hero:fingers_L", false);
    ui_click("value-rotate.z");
    ui_type("-80");
    ui_press("Return");
    ui_press("ctrl+f");
    ui_type("isHand isLeft");
    ui_press("Return");
    ui_choose("Pose", "Store Pose…");
    enter("library-ask-name", "Fist");
    ui_wait_until(!ui_peek("library-ask-name"));
    g_assert_cmpstr(ui_text("library-facts"), ==, "Pose, 4 nodes from a selection");
    ui_picture("editor", "suite-stored");
}

static void apply_half_mirrored(const RgsSession *session)
{
    const float left = curl_of(session, "guard:fingers_L"), right = curl_of(session, "guard:fingers_R");
    const float others = curl_of(session, "hero:fingers_R");
    ui_click("Cast");
    ui_click("character-name-guard");
    g_assert_cmpstr(ui_text("library-match"), ==, "Everything matches on guard.");
    ui_click("Mirror");
    const graphene_point_t corner = ui_bounds("library-grid").origin;
    ui_drag((graphene_point_t){corner.x + 50, corner.y + 50},
            (graphene_point_t){corner.x + 50 + RGS_BLEND_PIXELS / 2.0F, corner.y + 50}, 1, NULL);
    assert_near(curl_of(session, "guard:fingers_R"), (right + 80) / 2, 0.01);
    assert_near(curl_of(session, "guard:fingers_L"), left, 0);
    assert_near(curl_of(session, "hero:fingers_R"), others, 0);
    ui_picture("editor", "suite-applied");
    ui_click("library-close");
}

static void lift_and_key_foot(const RgsSession *session)
{
    const vec3s before = ui_place_of("guard:foot_L"), others = ui_place_of("hero:foot_L");
    ui_click("IK");
    ui_click("add-controls");
    ui_click("guard: Left leg IK");
    g_assert_null(ui_peek("hero: Left leg IK"));
    ui_click("auto-key");
    ui_click("world-space");
    ui_start_lifting(40);
    ui_release(1);
    g_assert_cmpfloat(ui_place_of("guard:foot_L").y, >, before.y + 0.1);
    assert_vec3_near(ui_place_of("guard:foot_L"), ui_place_of("guard:foot_L_ik"), 1e-3);
    assert_vec3_near(ui_place_of("hero:foot_L"), others, 0);
    g_assert_cmpuint(session->unkeyed->len, >, 0);
    ui_press("s");
    g_assert_cmpuint(session->unkeyed->len, ==, 0);
    ui_picture("editor", "suite-keyed");
}

static void export_walk(const RgsSession *session, const char *path)
{
    ui_choose("Character", "Export Character…");
    ui_click("export-all");
    ui_click("Walk");
    ui_click("Choose File…");
    ui_choose_file(path);
    ui_wait_until(g_file_test(path, G_FILE_TEST_EXISTS) && !session->busy);
}

static void assert_clean(const char *path)
{
    assert_valid(path, NULL);
    g_assert_cmpuint(test_count(path, "nodes"), ==, test_count(test_scratch("guard.glb"), "nodes"));
    g_assert_cmpuint(test_count(path, "animations"), ==, 1);
    g_autofree char *text = json_dumps(test_read_json(path), JSON_COMPACT);
    static const char *const traces[] = {"guard:", "hero", "_ik", "_fk", "_pole", "control", "driven"};
    for (size_t i = 0; i < G_N_ELEMENTS(traces); i++)
        g_assert_cmpstr(strstr(text, traces[i]), ==, NULL);
}

static void assert_three_shows(const RgsSession *session, const char *path)
{
    const vec3s *places = test_three_places(path, 0, (float)((FRAME - GUARD_START) / session->frames.rate));
    const json_t *nodes = json_object_get(test_read_json(path), "nodes");
    for (size_t i = 0; i < json_array_size(nodes); i++) {
        g_autofree char *name =
            g_strconcat("guard:", json_string_value(json_object_get(json_array_get(nodes, i), "name")), NULL);
        assert_vec3_near(glms_vec3_add(places[i], ui_place_of("guard")), ui_place_of(name), 1e-3);
    }
}

static void test_from_library_to_engine(void)
{
    const RgsSession *session = ui_open(NULL)->session;
    cast_a_shot(session);
    store_fist();
    apply_half_mirrored(session);
    lift_and_key_foot(session);
    ui_press("ctrl+s");
    ui_choose_file(test_scratch("scene.glb"));
    ui_wait_until(!rgs_session_is_modified(session) && !session->busy);
    const char *path = test_scratch("engine.glb");
    export_walk(session, path);

    assert_valid(session->path, NULL);
    assert_vec3_near(test_place(test_open(session->path), "Shot", (float)session->time, "guard:foot_L"),
                     ui_place_of("guard:foot_L"), 1e-5);
    assert_clean(path);
    assert_three_shows(session, path);
}

static void test_tabs_fit_a_small_screen(void)
{
    const RgsEditor *editor = ui_open(test_save(test_two_characters(ui_demo_file("demo.glb")), "scene.glb"));
    gtk_window_set_default_size(editor->window, 1280, 720);
    ui_wait_until(gtk_widget_get_height(GTK_WIDGET(editor->window)) == 720);
    ui_run_line("ik add --character hero");
    ui_run_line("ik add --character guard");
    ui_select("guard:head", false);
    GtkNotebook *tabs = GTK_NOTEBOOK(ui_find("tabs"));
    const graphene_rect_t pane = ui_bounds("tabs");
    for (int i = 0; i < gtk_notebook_get_n_pages(tabs); i++) {
        const char *title = gtk_notebook_get_tab_label_text(tabs, gtk_notebook_get_nth_page(tabs, i));
        // A tab that does not fit is scrolled out of sight.
        g_assert_nonnull(ui_peek(title));
        ui_click(title);
        g_assert_cmpint(gtk_notebook_get_current_page(tabs), ==, i);
        g_assert_false(GTK_IS_EDITABLE(gtk_window_get_focus(editor->window)));
        g_autofree char *name = g_strconcat("suite-small-", title, NULL);
        ui_picture("tabs", name);
        const graphene_rect_t now = ui_bounds("tabs");
        g_assert_true(graphene_rect_equal(&now, &pane));
    }
    const graphene_rect_t view = ui_bounds("view"), last_button = ui_bounds("node-menu");
    g_assert_true(graphene_rect_contains_rect(&view, &last_button));
}

int main(int count, char **words)
{
    ui_init(&count, &words);
    g_test_add_func("/suite/tabs-fit-a-small-screen", test_tabs_fit_a_small_screen);
    g_test_add_func("/suite/from-library-to-engine", test_from_library_to_engine);
    return ui_run();
}

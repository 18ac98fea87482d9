// The window takes up every setting that an earlier release stored.
#include "ui.h"

#include "editor/actions.h"
#include "support/files.h"

static void test_every_setting_holds(void)
{
    const char *stored =
        g_test_get_filename(G_TEST_DIST, "tests", "stored", "config", "rigstep", "editor.ini", NULL);
    test_write("config/rigstep/editor.ini", g_bytes_get_data(test_read(stored), NULL), -1);
    const RgsEditor *editor = ui_open(test_demo_file("hero.glb"));
    g_assert_cmpint(gtk_widget_get_width(GTK_WIDGET(editor->window)), ==, 1300);
    g_assert_cmpint(gtk_widget_get_height(GTK_WIDGET(editor->window)), ==, 800);
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_assert_true(g_key_file_load_from_file(file, stored, G_KEY_FILE_NONE, NULL));
    g_auto(GStrv) names = g_key_file_get_keys(file, "toggles", NULL, NULL);
    g_assert_cmpuint(g_strv_length(names), ==, 16);
    for (char **name = names; *name; name++) {
        const RgsAction *action = rgs_actions_all();
        while (action->name && !g_str_equal(action->name, *name))
            action++;
        g_assert_cmpstr(action->name, ==, *name);
        g_assert_cmpint(editor->session->toggles[action->toggle], ==,
                        g_key_file_get_boolean(file, "toggles", *name, NULL));
    }
}

int main(int count, char **words)
{
    ui_init(&count, &words);
    g_test_add_func("/stored-settings/every-setting-holds", test_every_setting_holds);
    return ui_run();
}

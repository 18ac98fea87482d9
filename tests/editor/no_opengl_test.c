// The editor on a machine that lacks something.
#include "ui.h"

static void test_no_opengl(void)
{
    const RgsEditor *editor = ui_open(ui_demo_file("hero.glb"));
    const GError *error = gtk_gl_area_get_error(GTK_GL_AREA(ui_find("viewport")));
    assert_error_holds(error, "The viewport needs OpenGL 3.3");
    g_assert_cmpfloat(ui_light_share(ui_picture("viewport", "no-opengl")), >, 0.0005);
    ui_press("Right");
    g_assert_cmpint(rgs_session_frame(editor->session), ==, 1);
}

static void test_no_display(void)
{
    g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDERR_PIPE);
    g_subprocess_launcher_unsetenv(launcher, "DISPLAY");
    g_autoptr(GError) error = NULL;
    g_autoptr(GSubprocess) program = g_subprocess_launcher_spawn(
        launcher, &error, g_test_get_filename(G_TEST_BUILT, "rigstep-editor", NULL), NULL);
    g_assert_no_error(error);
    g_autofree char *message = NULL;
    g_assert_true(g_subprocess_communicate_utf8(program, NULL, NULL, NULL, &message, NULL));
    g_assert_cmpint(g_subprocess_get_exit_status(program), ==, 2);
    g_assert_nonnull(strstr(message, "there is no display"));
}

int main(int count, char **words)
{
    // GTK 4.16 moved the switch.
    g_setenv(gtk_check_version(4, 16, 0) ? "GDK_DEBUG" : "GDK_DISABLE",
             gtk_check_version(4, 16, 0) ? "gl-disable" : "gl", TRUE);
    ui_init(&count, &words);
    g_test_add_func("/lacking/opengl", test_no_opengl);
    g_test_add_func("/lacking/display", test_no_display);
    return ui_run();
}

// Completion and the man page.
#include "install/installed.h"

#include "support/files.h"
#include "support/support.h"

#include <string.h>

// What bash is left with for the line, whose last word it has as `fragment`.
static const char *completed(const char *line, const char *fragment)
{
    test_write("line", line, -1);
    test_write("fragment", fragment, -1);
    return test_sh("bash -c '. \"$G_TEST_SRCDIR/packaging/completions/rigstep.bash\"; COMP_LINE=$(< line); "
                   "COMP_POINT=${#COMP_LINE}; _rigstep \"$G_TEST_BUILDDIR/rigstep\" \"$(< fragment)\"; "
                   "printf %s \"${COMPREPLY[*]}\"'");
}

static void test_commands_and_options(void)
{
    g_assert_cmpstr(completed("rigstep mir", "mir"), ==, "mirror");
    g_assert_cmpstr(completed("rigstep help cli", "cli"), ==, "clip");
    g_assert_cmpstr(completed("rigstep clip tr", "tr"), ==, "trim");
    g_assert_cmpstr(completed("rigstep update ", ""), ==, "--check --json");
    g_assert_cmpstr(completed("rigstep mirror a.glb --se", "--se"), ==, "--select");
    g_assert_cmpstr(completed("rigstep mirror a.glb --plane ", ""), ==, "x y z");
    g_assert_cmpstr(completed("rigstep info --o", "--o"), ==, "");
}

static void test_files_are_left_to_the_shell(void)
{
    static const char *const lines[] = {"rigstep mirror ",
                                        "rigstep new -o ",
                                        "rigstep new --output ",
                                        "rigstep wrong ",
                                        "rigstep mirror lost.glb --clip ",
                                        "rigstep # "};
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++)
        g_assert_cmpstr(completed(lines[i], ""), ==, "");
}

static void test_names_come_from_the_model(void)
{
    test_write_json("my hero.gltf",
                    "{'asset':{'version':'2.0'},'nodes':[{'name':'rig:Hips'},{'name':'left $(arm)'},"
                    "{'name':'left\\nleg'}]}");
    g_assert_cmpstr(completed("rigstep get 'my hero.gltf' --node le", "le"), ==, "left\\ \\$\\(arm\\)");
    g_assert_cmpstr(completed("rigstep get my\\ hero.gltf --node 'left ", "left "), ==, "left $(arm)");
    g_assert_cmpstr(completed("rigstep get 'my hero.gltf' --node rig:H", "H"), ==, "Hips");
    test_demo_file("hero.glb");
    g_assert_cmpstr(completed("rigstep mirror hero.glb --clip Wa", "Wa"), ==, "Walk Wave");
}

static void test_the_man_page_has_every_command(void)
{
    g_autoptr(GString) page = g_string_new(test_program("help --man").out);
    g_assert_true(g_str_is_ascii(page->str));
    g_string_replace(page, "\\-", "-", 0);
    for (const RgsCommand *const *command = rgs_commands; *command; command++) {
        g_autofree char *heading = g_strconcat("\n.SS \\&rigstep ", (*command)->name, NULL);
        g_assert_nonnull(strstr(page->str, heading));
    }
    g_assert_nonnull(strstr(page->str, "\n.SS \\&rigstep update [OPTIONS]\n"));
    g_assert_nonnull(strstr(page->str, "\n.B\n\\&--plane x|y|z\n"));
}

int main(int count, char **words)
{
    g_test_init(&count, &words, NULL);
    g_test_add_func("/completion/commands-and-options", test_commands_and_options);
    g_test_add_func("/completion/files-are-left-to-the-shell", test_files_are_left_to_the_shell);
    g_test_add_func("/completion/names-come-from-the-model", test_names_come_from_the_model);
    g_test_add_func("/man-page/has-every-command", test_the_man_page_has_every_command);
    return g_test_run();
}

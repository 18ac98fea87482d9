#include "cli/help.h"
#include "cli/invocation.h"
#include "cli/terminal.h"
#include "cli/update.h"
#include "cli/usage.h"
#include "commands/check/command.h"
#include "formats/programs.h"

#include <stdio.h>
#include <string.h>

static int print_taken(char *text)
{
    rgs_terminal_print(text);
    g_free(text);
    return RGS_EXIT_DONE;
}

static int complain_of(const GError *error)
{
    rgs_terminal_complain("%s", error->message);
    return RGS_EXIT_ERROR;
}

// The editor is a program of its own, beside this one, so that the command line starts without GTK.
static int start_editor(const char *const *words)
{
    g_autofree char *editor = rgs_programs_find("rigstep-editor");
    if (!editor) {
        rgs_terminal_complain(
            "the editor, rigstep-editor, is not installed; 'rigstep render' makes a picture without it");
        return RGS_EXIT_ERROR;
    }
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, editor);
    g_strv_builder_addv(builder, (const char **)words);
    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    g_autoptr(GError) error = NULL;
    int status = 0;
    if (!g_spawn_sync(NULL, arguments, NULL, G_SPAWN_CHILD_INHERITS_STDIN, NULL, NULL, NULL, NULL, &status,
                      &error)) {
        g_prefix_error(&error, "the editor cannot be started: ");
        return complain_of(error);
    }
    if (g_spawn_check_wait_status(status, &error))
        return RGS_EXIT_DONE;
    if (g_error_matches(error, G_SPAWN_EXIT_ERROR, 127))
        rgs_terminal_complain("the editor needs GTK 4 and libadwaita; install them, and try again");
    return RGS_EXIT_ERROR;
}

static bool asks_for_help(const char *const *words)
{
    for (; *words && !g_str_equal(*words, "--"); words++) {
        if (g_str_equal(*words, "--help") || g_str_equal(*words, "-h"))
            return true;
    }
    return false;
}

static int run_command(const char *const *words, bool wants_help)
{
    if (rgs_command_is_group(words[0]) && (!words[1] || (wants_help && words[1][0] == '-')))
        return print_taken(rgs_help_group(words[0]));
    g_autoptr(GError) error = NULL;
    const RgsCommand *command = rgs_usage_take_command(&words, &error);
    if (!command)
        return complain_of(error);
    if (wants_help)
        return print_taken(rgs_help_command(command));
    g_auto(RgsInvocation) invocation = {0};
    if (!rgs_invocation_parse(&invocation, command, words, &error))
        return complain_of(error);
    if (command == &rgs_command_update)
        return rgs_invocation_update(&invocation);
    return command == &rgs_command_check ? rgs_invocation_check(&invocation)
                                         : rgs_invocation_run(&invocation);
}

static int help(const char *const *topic)
{
    if (!topic || !topic[0] || g_str_equal(topic[0], "edit"))
        return print_taken(rgs_help_overview());
    if (g_str_equal(topic[0], "--markdown"))
        return print_taken(rgs_help_reference());
    if (g_str_equal(topic[0], "--man"))
        return print_taken(rgs_help_man_page());
    if (g_str_equal(topic[0], "--complete") && topic[1]) {
        g_autofree char *completions = rgs_help_completions(topic[1]);
        (void)fputs(completions, stdout);
        return RGS_EXIT_DONE;
    }
    return run_command(topic, true);
}

static int dispatch(const char *const *words)
{
    const char *first = words[1];
    if (!first || g_str_equal(first, "--help") || g_str_equal(first, "-h"))
        return help(NULL);
    if (g_str_equal(first, "help"))
        return help(words + 2);
    if (g_str_equal(first, "--version"))
        return print_taken(g_strdup("rigstep " RGS_VERSION "\n"));
    const bool is_edit = g_str_equal(first, "edit");
    // No command has a dot or a slash in its name.
    if (is_edit || strpbrk(first, "./\\"))
        return asks_for_help(words) ? help(NULL) : start_editor(words + (is_edit ? 2 : 1));
    return run_command(words + 1, asks_for_help(words));
}

int main(G_GNUC_UNUSED int argc, char **argv)
{
    rgs_programs_locate(argv[0]);
    const int code = dispatch((const char *const *)argv);
    if (fflush(stdout) == 0)
        return code;
    rgs_terminal_complain("the report cannot be written to standard output");
    return RGS_EXIT_ERROR;
}

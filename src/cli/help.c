#include "cli/help.h"

#include "cli/update.h"
#include "cli/usage.h"
#include "commands/topics.h"

#include <string.h>

enum {
    LINE_WIDTH = 100,
    SUMMARY_COLUMN = 22,
    HELP_COLUMN = 26
};

static size_t column_of(const GString *out)
{
    const char *line = strrchr(out->str, '\n');
    return (size_t)g_utf8_strlen(line ? line + 1 : out->str, -1);
}

static void append_wrapped(GString *out, const char *text, int indent)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) words = g_strsplit(*line, " ", -1);
        for (char **word = words; *word; word++) {
            if (word != words && column_of(out) + (size_t)g_utf8_strlen(*word, -1) >= LINE_WIDTH)
                g_string_append_printf(out, "\n%*s", indent, "");
            else if (word != words)
                g_string_append_c(out, ' ');
            g_string_append(out, *word);
        }
        g_string_append_c(out, '\n');
    }
}

static void append_row(GString *out, const char *left, const char *right, int column)
{
    g_string_append_printf(out, "  %s", left);
    if (column_of(out) + 2 > (size_t)column)
        g_string_append_c(out, '\n');
    g_string_append_printf(out, "%*s", column - (int)column_of(out), "");
    append_wrapped(out, right, column);
}

char *rgs_help_overview(void)
{
    GString *out = g_string_new("Rigstep edits glTF characters and their animation, and loses nothing.\n\n"
                                "Usage: rigstep COMMAND FILE [OPTIONS] [-o OUT] [--json]\n"
                                "       rigstep FILE\n\nCommands:\n");
    append_row(out, "edit", rgs_usage_edit_summary, SUMMARY_COLUMN);
    g_autoptr(GPtrArray) commands = rgs_usage_commands();
    for (uint32_t i = 0; i < commands->len; i++) {
        const RgsCommand *command = commands->pdata[i];
        const char *topic = command == &rgs_command_update ? "Rigstep itself" : rgs_command_topic(command);
        if (topic)
            g_string_append_printf(out, "\n%s:\n", topic);
        append_row(out, command->name, command->summary, SUMMARY_COLUMN);
    }
    g_string_append_c(out, '\n');
    append_wrapped(out, rgs_usage_conventions, 0);
    g_string_append(out, "\nSee 'rigstep COMMAND --help' for options and examples.\n");
    return g_string_free(out, FALSE);
}

char *rgs_help_group(const char *group)
{
    GString *out = g_string_new(NULL);
    g_string_printf(out, "Usage: rigstep %s COMMAND FILE [OPTIONS] [-o OUT] [--json]\n\nCommands:\n", group);
    for (const RgsCommand *const *command = rgs_commands; *command; command++) {
        if (rgs_command_in_group(*command, group))
            append_row(out, (*command)->name, (*command)->summary, SUMMARY_COLUMN);
    }
    g_string_append_printf(out, "\nSee 'rigstep %s COMMAND --help' for options and examples.\n", group);
    return g_string_free(out, FALSE);
}

char *rgs_help_command(const RgsCommand *command)
{
    g_autofree char *usage = rgs_usage_line(command);
    GString *out = g_string_new(NULL);
    g_string_append_printf(out, "%s.\n\nUsage: %s\n\n", command->summary, usage);
    append_wrapped(out, command->details, 0);
    g_string_append(out, "\nOptions:\n");
    g_autoptr(GPtrArray) options = rgs_usage_options(command, true);
    for (uint32_t i = 0; i < options->len; i++) {
        const RgsArgument *argument = options->pdata[i];
        g_autofree char *spelling = rgs_usage_spelling(argument);
        g_autofree char *description = rgs_usage_description(argument);
        append_row(out, spelling, description, HELP_COLUMN);
    }
    g_string_append(out, "\nExamples:\n");
    for (const char *const *example = command->examples; *example; example++)
        g_string_append_printf(out, "  %s\n", *example);
    return g_string_free(out, FALSE);
}

static void append_table_row(GString *out, const RgsArgument *option)
{
    g_autofree char *spelling = rgs_usage_spelling(option);
    g_autofree char *description = rgs_usage_description(option);
    g_autoptr(GString) row = g_string_new(NULL);
    g_string_printf(row, "`%s`\t%s", spelling, description);
    g_string_replace(row, "|", "\\|", 0);
    g_string_replace(row, "\t", " | ", 1);
    g_string_append_printf(out, "| %s |\n", row->str);
}

static void append_section(GString *out, const RgsCommand *command)
{
    g_autofree char *usage = rgs_usage_line(command);
    g_string_append_printf(out, "\n## %s\n\n%s: `%s`\n\n", command->name, command->summary, usage);
    append_wrapped(out, command->details, 0);
    g_autoptr(GPtrArray) options = rgs_usage_options(command, false);
    g_string_append(out, options->len > 0 ? "\n| Option | Meaning |\n|---|---|\n" : "");
    for (uint32_t i = 0; i < options->len; i++)
        append_table_row(out, options->pdata[i]);
    g_string_append_c(out, '\n');
    for (const char *const *example = command->examples; *example; example++)
        g_string_append_printf(out, "    %s\n", *example);
}

char *rgs_help_reference(void)
{
    GString *out =
        g_string_new("<!-- Made by 'rigstep help --markdown' from the command table. -->\n# Commands\n\n"
                     "    rigstep COMMAND FILE [OPTIONS] [-o OUT] [--json]\n"
                     "    rigstep [edit] FILE\n\n");
    append_wrapped(out, rgs_usage_conventions, 0);
    g_string_append(out, "\n| Option of every command | Meaning |\n|---|---|\n");
    for (const RgsArgument *option = rgs_usage_common_options; option->name; option++)
        append_table_row(out, option);
    g_string_append_c(out, '\n');
    append_wrapped(
        out,
        "Beside a command's own keys, the JSON has `path`, `output` and `warnings`. With several "
        "files, or -o DIR/, it is `{\"files\": [...]}` with one such object for each file that was done.",
        0);
    g_autoptr(GPtrArray) commands = rgs_usage_commands();
    for (uint32_t i = 0; i < commands->len; i++)
        append_section(out, commands->pdata[i]);
    return g_string_free(out, FALSE);
}

#include "cli/help.h"

#include "commands/call_select.h"

#include <string.h>

enum {
    LINE_WIDTH = 100,
    SUMMARY_COLUMN = 22,
    HELP_COLUMN = 26
};

static const char conventions[] =
    "An input changes only if -o names it. With -o DIR/, a command takes many files. A clip or node is given by "
    "name or as @INDEX, a node also as Parent/Child. Units are metres, degrees and seconds; +Y is up. The exit "
    "code is 0 when done, and 2 on an error, which names the file, the place and the cause and writes nothing for "
    "that file.";

static const struct {
    const char *spelling;
    const char *help;
} common_options[] = {
    {"-o, --output OUT", "Where to write. The extension picks the format; DIR/ keeps each file's name."},
    {"--json", "Print one JSON object instead of the report."},
    {"--allow-outside", "Read buffers that lie outside the model's folder."},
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

static char *spelling_of(const RgsArgument *argument)
{
    if (argument->type == RGS_ARGUMENT_FLAG)
        return g_strconcat("--", argument->name, NULL);
    g_autofree char *choices = argument->choices ? g_strjoinv("|", (char **)argument->choices) : NULL;
    return g_strconcat("--", argument->name, " ", choices ? choices : argument->placeholder, NULL);
}

static char *description_of(const RgsArgument *argument)
{
    GString *text = g_string_new(argument->help);
    if (argument->required)
        g_string_append(text, " Required.");
    if (argument->repeats)
        g_string_append(text, " May be repeated.");
    if (argument->fallback)
        g_string_append_printf(text, " Default: %s.", argument->fallback);
    return g_string_free(text, FALSE);
}

static GPtrArray *options_of(const RgsCommand *command)
{
    GPtrArray *options = g_ptr_array_new();
    for (const RgsArgument *argument = command->arguments; argument && argument->name; argument++) {
        g_ptr_array_add(options, (void *)argument);
        if (rgs_select_beside(argument))
            g_ptr_array_add(options, (void *)rgs_select_beside(argument));
    }
    return options;
}

static char *usage_of(const RgsCommand *command)
{
    const bool has_options = command->arguments && command->arguments->name;
    const char *const outputs[] = {[RGS_COMMAND_READS] = "",
                                   [RGS_COMMAND_STORES] = "",
                                   [RGS_COMMAND_MANAGES] = "",
                                   [RGS_COMMAND_EDITS] = " [-o OUT]",
                                   [RGS_COMMAND_CREATES] = " -o OUT",
                                   [RGS_COMMAND_EXPORTS] = " -o OUT",
                                   [RGS_COMMAND_REPLAYS] = " RECIPE [-o OUT]"};
    if (has_options && command->arguments->is_positional)
        return g_strconcat("rigstep ", command->name, " FILE ", command->arguments->placeholder,
                           outputs[command->kind], NULL);
    return g_strconcat("rigstep ", command->name, rgs_command_takes_file(command) ? " FILE" : "",
                       has_options ? " [OPTIONS]" : "", outputs[command->kind], command->output_extension,
                       NULL);
}

char *rgs_help_overview(void)
{
    GString *out = g_string_new("Rigstep edits glTF characters and their animation, and loses nothing.\n\n"
                                "Usage: rigstep COMMAND FILE [OPTIONS] [-o OUT] [--json]\n"
                                "       rigstep FILE\n\nCommands:\n");
    append_row(out, "edit", "Open the editor, as 'rigstep FILE' does", SUMMARY_COLUMN);
    for (const RgsCommand *const *command = rgs_commands; *command; command++)
        append_row(out, (*command)->name, (*command)->summary, SUMMARY_COLUMN);
    g_string_append_c(out, '\n');
    append_wrapped(out, conventions, 0);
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
    g_autofree char *usage = usage_of(command);
    GString *out = g_string_new(NULL);
    g_string_append_printf(out, "%s.\n\nUsage: %s\n\n", command->summary, usage);
    append_wrapped(out, command->details, 0);
    g_string_append(out, "\nOptions:\n");
    g_autoptr(GPtrArray) options = options_of(command);
    for (uint32_t i = 0; i < options->len; i++) {
        const RgsArgument *argument = options->pdata[i];
        g_autofree char *spelling = spelling_of(argument);
        g_autofree char *description = description_of(argument);
        append_row(out, spelling, description, HELP_COLUMN);
    }
    const size_t common_count = G_N_ELEMENTS(common_options) - !rgs_command_takes_file(command);
    for (size_t i = !rgs_command_takes_output(command); i < common_count; i++)
        append_row(out, common_options[i].spelling, common_options[i].help, HELP_COLUMN);
    g_string_append(out, "\nExamples:\n");
    for (const char *const *example = command->examples; *example; example++)
        g_string_append_printf(out, "  %s\n", *example);
    return g_string_free(out, FALSE);
}

static void append_table_row(GString *out, const char *spelling, const char *description)
{
    g_autoptr(GString) row = g_string_new(NULL);
    g_string_printf(row, "`%s`\t%s", spelling, description);
    g_string_replace(row, "|", "\\|", 0);
    g_string_replace(row, "\t", " | ", 1);
    g_string_append_printf(out, "| %s |\n", row->str);
}

static void append_section(GString *out, const RgsCommand *command)
{
    g_autofree char *usage = usage_of(command);
    g_string_append_printf(out, "\n## %s\n\n%s: `%s`\n\n", command->name, command->summary, usage);
    append_wrapped(out, command->details, 0);
    g_autoptr(GPtrArray) options = options_of(command);
    for (uint32_t i = 0; i < options->len; i++) {
        const RgsArgument *argument = options->pdata[i];
        g_autofree char *spelling = spelling_of(argument);
        g_autofree char *description = description_of(argument);
        g_string_append(out, argument == command->arguments ? "\n| Option | Meaning |\n|---|---|\n" : "");
        append_table_row(out, spelling, description);
    }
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
    append_wrapped(out, conventions, 0);
    g_string_append(out, "\n| Option of every command | Meaning |\n|---|---|\n");
    for (size_t i = 0; i < G_N_ELEMENTS(common_options); i++)
        append_table_row(out, common_options[i].spelling, common_options[i].help);
    g_string_append_c(out, '\n');
    append_wrapped(
        out,
        "Beside a command's own keys, the JSON has `path`, `output` and `warnings`. With several "
        "files, or -o DIR/, it is `{\"files\": [...]}` with one such object for each file that was done.",
        0);
    for (const RgsCommand *const *command = rgs_commands; *command; command++)
        append_section(out, *command);
    return g_string_free(out, FALSE);
}

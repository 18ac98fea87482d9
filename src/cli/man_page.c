#include "cli/help.h"

#include "cli/usage.h"

static const char opening[] =
    ".TH RIGSTEP 1 \"\" \"Rigstep " RGS_VERSION "\"\n"
    ".nh\n.ad l\n"
    ".SH NAME\n"
    "rigstep, rigstep-editor, rigstep-import \\- edit glTF characters, their animation and levels\n"
    ".SH SYNOPSIS\n"
    ".B rigstep\nCOMMAND FILE [OPTIONS] [\\-o OUT] [\\-\\-json]\n.br\n"
    ".B rigstep\n[edit] FILE\n"
    ".SH DESCRIPTION\n"
    "With a command, rigstep does one job on a file and needs no display.\n"
    "With only a file, or with edit, it starts\n.BR rigstep\\-editor .\n"
    "Both start\n.B rigstep\\-import\nto read FBX, DAE, OBJ and Draco; it is not run by hand.\n"
    ".PP\n";

// One line that roff takes as text, whatever it starts with. Quotes and hyphens stay as a shell needs them.
static void append_text(GString *out, const char *text)
{
    g_string_append(out, "\\&");
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        const gunichar letter = g_utf8_get_char(at);
        if (letter == '\\')
            g_string_append(out, "\\e");
        else if (letter == '-')
            g_string_append(out, "\\-");
        else if (letter == '\'')
            g_string_append(out, "\\(aq");
        else if (letter == '~')
            g_string_append(out, "\\(ti");
        else if (letter == '`')
            g_string_append(out, "\\(ga");
        else if (letter > 127)
            g_string_append_printf(out, "\\[u%04X]", letter);
        else
            g_string_append_c(out, *at);
    }
    g_string_append_c(out, '\n');
}

static void append_paragraphs(GString *out, const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        if (!**line)
            continue;
        g_string_append(out, ".PP\n");
        append_text(out, *line);
    }
}

static void append_option(GString *out, const RgsArgument *option)
{
    g_autofree char *spelling = rgs_usage_spelling(option);
    g_autofree char *description = rgs_usage_description(option);
    g_string_append(out, ".TP\n.B\n");
    append_text(out, spelling);
    append_text(out, description);
}

static void append_command(GString *out, const RgsCommand *command)
{
    g_autofree char *usage = rgs_usage_line(command);
    g_autofree char *summary = g_strconcat(command->summary, ".", NULL);
    g_string_append(out, ".SS ");
    append_text(out, usage);
    append_text(out, summary);
    append_paragraphs(out, command->details);
    g_autoptr(GPtrArray) options = rgs_usage_options(command, false);
    for (uint32_t i = 0; i < options->len; i++)
        append_option(out, options->pdata[i]);
    g_string_append(out, ".PP\n.EX\n");
    for (const char *const *example = command->examples; *example; example++)
        append_text(out, *example);
    g_string_append(out, ".EE\n");
}

char *rgs_help_man_page(void)
{
    GString *out = g_string_new(opening);
    append_text(out, rgs_usage_conventions);
    g_string_append(out, ".SH OPTIONS\n");
    for (const RgsArgument *option = rgs_usage_common_options; option->name; option++)
        append_option(out, option);
    g_string_append(out, ".SH COMMANDS\n");
    g_autoptr(GPtrArray) commands = rgs_usage_commands();
    for (uint32_t i = 0; i < commands->len; i++)
        append_command(out, commands->pdata[i]);
    g_string_append(
        out,
        ".SH SEE ALSO\nThe manual, in share/doc/rigstep below the folder that Rigstep is installed in.\n");
    return g_string_free(out, FALSE);
}

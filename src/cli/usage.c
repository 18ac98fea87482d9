#include "cli/usage.h"

#include "cli/update.h"
#include "commands/call_select.h"

enum {
    OUTPUT,
    JSON,
    ALLOW_OUTSIDE
};

const char rgs_usage_conventions[] =
    "An input changes only if -o names it. With -o DIR/, a command takes many files. A clip or node is given by "
    "name or as @INDEX, a node also as Parent/Child. Units are metres, degrees and seconds; +Y is up. The exit "
    "code is 0 when done, and 2 on an error, which names the file, the place and the cause and writes nothing for "
    "that file.";

const char rgs_usage_edit_summary[] = "Open the editor, as 'rigstep FILE' does";

const RgsArgument *const rgs_usage_common_options = (const RgsArgument[]){
    [OUTPUT] = {"output", .type = RGS_ARGUMENT_TEXT, "OUT",
                "Where to write. The extension picks the format; DIR/ keeps each file's name."},
    [JSON] = {"json", .help = "Print one JSON object instead of the report."},
    [ALLOW_OUTSIDE] = {"allow-outside", .help = "Read buffers that lie outside the model's folder."},
    {0},
};

GPtrArray *rgs_usage_commands(void)
{
    GPtrArray *commands = g_ptr_array_new();
    for (const RgsCommand *const *command = rgs_commands; *command; command++)
        g_ptr_array_add(commands, (void *)*command);
    g_ptr_array_add(commands, (void *)&rgs_command_update);
    return commands;
}

const RgsCommand *rgs_usage_take_command(const char *const **words, GError **error)
{
    if (!g_str_equal(**words, rgs_command_update.name))
        return rgs_command_take(words, error);
    ++*words;
    return &rgs_command_update;
}

char *rgs_usage_spelling(const RgsArgument *option)
{
    if (option->type == RGS_ARGUMENT_FLAG)
        return g_strconcat("--", option->name, NULL);
    g_autofree char *choices = option->choices ? g_strjoinv("|", (char **)option->choices) : NULL;
    return g_strconcat(option == &rgs_usage_common_options[OUTPUT] ? "-o, --" : "--", option->name, " ",
                       choices ? choices : option->placeholder, NULL);
}

char *rgs_usage_description(const RgsArgument *option)
{
    GString *text = g_string_new(option->help);
    if (option->required)
        g_string_append(text, " Required.");
    if (option->repeats)
        g_string_append(text, " May be repeated.");
    if (option->fallback)
        g_string_append_printf(text, " Default: %s.", option->fallback);
    return g_string_free(text, FALSE);
}

GPtrArray *rgs_usage_options(const RgsCommand *command, bool has_common)
{
    GPtrArray *options = g_ptr_array_new();
    for (const RgsArgument *argument = command->arguments; argument && argument->name; argument++) {
        g_ptr_array_add(options, (void *)argument);
        if (rgs_select_beside(argument))
            g_ptr_array_add(options, (void *)rgs_select_beside(argument));
    }
    const bool takes[] = {[OUTPUT] = rgs_command_takes_output(command),
                          [JSON] = true,
                          [ALLOW_OUTSIDE] = rgs_command_takes_file(command)};
    for (size_t i = 0; has_common && i < G_N_ELEMENTS(takes); i++) {
        if (takes[i])
            g_ptr_array_add(options, (void *)&rgs_usage_common_options[i]);
    }
    return options;
}

char *rgs_usage_line(const RgsCommand *command)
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

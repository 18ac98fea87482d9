#include "cli/invocation.h"

#include "cli/update.h"
#include "cli/usage.h"
#include "commands/files.h"
#include "document/error.h"
#include "document/names.h"
#include "formats/disk.h"

#include <string.h>

static int take_output(RgsInvocation *invocation, const char *text, int used, GError **error)
{
    if (!text || !text[0] || (text[0] == '-' && used == 2))
        return rgs_fail(error, RGS_ERROR_USAGE,
                        "-o needs the name of a file, or of a folder with / at its end");
    if (invocation->output)
        return rgs_fail(error, RGS_ERROR_USAGE, "-o is given twice");
    invocation->output = text;
    return used;
}

static int fail_on_option(const RgsInvocation *invocation, const char *word, GError **error)
{
    RgsSuggestion suggestion = {.typed = word + strspn(word, "-")};
    for (const RgsArgument *option = rgs_usage_common_options; option->name; option++)
        rgs_suggestion_offer(&suggestion, option->name);
    rgs_suggestion_offer(&suggestion, "help");
    const RgsCommand *command = invocation->call->command;
    for (const RgsArgument *argument = command->arguments; argument && argument->name; argument++)
        rgs_suggestion_offer(&suggestion, argument->name);
    g_autofree char *hint = suggestion.best ? g_strdup_printf("did you mean --%s?", suggestion.best)
                                            : g_strdup_printf("see 'rigstep %s --help'", command->name);
    return rgs_fail(error, RGS_ERROR_USAGE, "%s has no option %s; %s", command->name, word, hint);
}

// Gives how many words it used, or 0 on an error.
static int take_option(RgsInvocation *invocation, const char *const *words, GError **error)
{
    if (g_str_equal(words[0], "-o") || g_str_equal(words[0], "--output"))
        return take_output(invocation, words[1], 2, error);
    if (g_str_has_prefix(words[0], "--output="))
        return take_output(invocation, strchr(words[0], '=') + 1, 1, error);
    if (g_str_equal(words[0], "--json"))
        return invocation->as_json = true;
    if (g_str_equal(words[0], "--allow-outside"))
        return invocation->reading.allow_outside = true;
    g_autofree char *option = g_strndup(words[0], strcspn(words[0], "="));
    if (option[1] != '-' || !rgs_call_argument(invocation->call, option + 2, NULL))
        return fail_on_option(invocation, option, error);
    return rgs_call_take_option(invocation->call, words, error);
}

bool rgs_invocation_has_folder(const RgsInvocation *invocation)
{
    const char *output = invocation->output;
    return output && G_IS_DIR_SEPARATOR(output[strlen(output) - 1]);
}

char *rgs_invocation_output_for(const RgsInvocation *invocation, const char *input)
{
    if (!rgs_invocation_has_folder(invocation))
        return g_strdup(invocation->output);
    const char *extension = invocation->call->command->output_extension;
    if (!extension)
        extension = rgs_disk_has_extension(input, ".gltf") ? ".gltf" : ".glb";
    g_autofree char *stem = rgs_disk_stem(input);
    return g_strconcat(invocation->output, stem, extension, NULL);
}

static bool check_outputs_differ(const RgsInvocation *invocation, GError **error)
{
    g_autoptr(GHashTable) sources = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (uint32_t i = 0; i < invocation->inputs->len; i++) {
        const char *input = invocation->inputs->pdata[i];
        g_autofree char *output = rgs_invocation_output_for(invocation, input);
        const char *other = g_hash_table_lookup(sources, output);
        if (other)
            return rgs_fail(error, RGS_ERROR_USAGE, "%s and %s would both be written to %s", other, input,
                            output);
        g_hash_table_insert(sources, g_steal_pointer(&output), (char *)input);
    }
    return true;
}

static bool check_output(const RgsInvocation *invocation, GError **error)
{
    const RgsCommand *command = invocation->call->command;
    const char *output = invocation->output;
    if (!rgs_command_takes_output(command))
        return !output || rgs_fail(error, RGS_ERROR_USAGE, "%s %s, so it takes no -o", command->name,
                                   command->kind == RGS_COMMAND_READS || command == &rgs_command_update
                                       ? "writes no file"
                                       : "works in the folder of --library");
    if (!output)
        return command->kind == RGS_COMMAND_EDITS || command->kind == RGS_COMMAND_REPLAYS ||
               rgs_fail(error, RGS_ERROR_USAGE, "%s needs -o OUT", command->name);
    if (rgs_invocation_has_folder(invocation) && command->kind != RGS_COMMAND_CREATES)
        return check_outputs_differ(invocation, error);
    if (command->kind != RGS_COMMAND_CREATES && g_file_test(output, G_FILE_TEST_IS_DIR))
        return rgs_fail(error, RGS_ERROR_USAGE, "%s is a folder; to write into it, use -o %s/", output,
                        output);
    if (invocation->inputs->len > 1)
        return rgs_fail(error, RGS_ERROR_USAGE,
                        "with several files, -o must name a folder, with / at its end");
    if (!command->output_extension)
        return rgs_file_check_format(output, error);
    return rgs_disk_has_extension(output, command->output_extension) ||
           rgs_fail(error, RGS_ERROR_USAGE, "%s: the name must end in %s", output, command->output_extension);
}

static bool check_inputs(const RgsInvocation *invocation, GError **error)
{
    const RgsCommand *command = invocation->call->command;
    if (command->kind == RGS_COMMAND_MANAGES)
        return invocation->inputs->len == 0 ||
               rgs_fail(error, RGS_ERROR_USAGE,
                        "%s reads no model, and takes only options; see 'rigstep %s --help'", command->name,
                        command->name);
    if (command->kind == RGS_COMMAND_STORES && invocation->inputs->len > 1)
        return rgs_fail(error, RGS_ERROR_USAGE, "%s takes one file", command->name);
    if (command->kind == RGS_COMMAND_CREATES)
        return invocation->inputs->len == 0 ||
               rgs_fail(error, RGS_ERROR_USAGE, "%s reads no file; name its result with -o", command->name);
    return invocation->inputs->len > 0 ||
           rgs_fail(error, RGS_ERROR_USAGE, "%s needs a file; see 'rigstep %s --help'", command->name,
                    command->name);
}

static bool take_recipe(RgsInvocation *invocation, GError **error)
{
    GPtrArray *inputs = invocation->inputs;
    if (invocation->call->command->kind != RGS_COMMAND_REPLAYS)
        return true;
    if (inputs->len < 2 || rgs_file_check_format(inputs->pdata[inputs->len - 1], NULL))
        return rgs_fail(error, RGS_ERROR_USAGE,
                        "run needs a file and then a recipe: rigstep run FILE RECIPE -o OUT");
    invocation->call->recipe = g_strdup(g_ptr_array_steal_index(inputs, inputs->len - 1));
    return true;
}

// The words need no quotes: `select hero.glb isArm isLeft`.
static bool take_positional(RgsInvocation *invocation, GError **error)
{
    RgsCall *call = invocation->call;
    const RgsArgument *argument = call->command->arguments;
    if (!argument || !argument->is_positional || rgs_call_has(call, argument->name))
        return true;
    GPtrArray *inputs = invocation->inputs;
    if (inputs->len < 2)
        return rgs_fail(error, RGS_ERROR_USAGE, "%s needs a file and then %s %s: rigstep %s FILE %s",
                        call->command->name, argument->repeats ? "at least one more" : "a", argument->name,
                        call->command->name, argument->placeholder);
    for (uint32_t i = 1; argument->repeats && i < inputs->len; i++) {
        if (!rgs_call_add(call, argument->name, inputs->pdata[i], error))
            return false;
    }
    g_ptr_array_add(inputs, NULL);
    g_autofree char *text = g_strjoinv(" ", (char **)inputs->pdata + 1);
    g_ptr_array_set_size(inputs, 1);
    return argument->repeats || rgs_call_add(call, argument->name, text, error);
}

bool rgs_invocation_parse(RgsInvocation *invocation, const RgsCommand *command, const char *const *words,
                          GError **error)
{
    *invocation = (RgsInvocation){rgs_call_new(command), .inputs = g_ptr_array_new()};
    for (bool takes_options = true; *words;) {
        int used = 1;
        if (takes_options && g_str_equal(*words, "--"))
            takes_options = false;
        else if (takes_options && (*words)[0] == '-' && (*words)[1])
            used = take_option(invocation, words, error);
        else
            g_ptr_array_add(invocation->inputs, (char *)*words);
        if (used == 0)
            return false;
        words += used;
    }
    return take_recipe(invocation, error) && take_positional(invocation, error) &&
           check_inputs(invocation, error) && check_output(invocation, error);
}

void rgs_invocation_clear(RgsInvocation *invocation)
{
    g_clear_pointer(&invocation->call, rgs_call_free);
    g_clear_pointer(&invocation->inputs, g_ptr_array_unref);
}

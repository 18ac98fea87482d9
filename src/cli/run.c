// Open, run, save and report, for each input.
#include "cli/invocation.h"

#include "cli/terminal.h"
#include "commands/files.h"
#include "commands/importing.h"
#include "commands/merging.h"
#include "formats/json.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdio.h>

// The last one is left to the end of the process, since freeing it would take a sixth of the whole run.
static RgsDocument *document;

static void show_progress(const RgsProgress *progress)
{
    g_autofree char *text = g_strdup_printf("Read %d of %d files", progress->done, progress->total);
    rgs_terminal_progress(text);
}

static bool process(const RgsInvocation *invocation, const char *input, const char *output, RgsReport *report,
                    GError **error)
{
    RgsCall *call = invocation->call;
    static RgsProgress progress = {.changed = show_progress};
    call->progress = &progress;
    rgs_document_free(document);
    document =
        input ? rgs_import_open_for(call, input, invocation->reading, report, error) : rgs_document_new();
    if (!document) {
        rgs_merging_name_bad_files(call, error);
        return false;
    }
    g_free(call->output);
    call->output = g_strdup(output);
    if (!rgs_call_run(call, document, report, error)) {
        // A recipe's error starts with its own file and line.
        if (input && (!call->recipe || invocation->inputs->len > 1))
            g_prefix_error(error, "%s: ", input);
        return false;
    }
    if (!rgs_command_takes_output(call->command) || call->command->kind == RGS_COMMAND_EXPORTS)
        return true;
    if (!output) {
        rgs_report_say(report, rgs_call_argument(call, "save-map", NULL) && rgs_call_has(call, "save-map")
                                   ? "The model was not written: add -o OUT to save it."
                                   : "Nothing was written: add -o OUT to save the result.");
        return rgs_merging_write_files(report, error);
    }
    if (!rgs_file_save(document, output, report->warnings, error))
        return false;
    rgs_report_say(report, "Wrote %s", output);
    return rgs_merging_write_files(report, error);
}

static void put_path(json_t *json, const char *key, const char *path)
{
    if (!path)
        return;
    g_autofree char *shown = g_filename_display_name(path);
    json_object_set_new(json, key, json_string(shown));
}

// Gives the report as JSON, or NULL on a failure.
static json_t *run_one(const RgsInvocation *invocation, const char *input)
{
    g_autofree char *output = rgs_invocation_output_for(invocation, input);
    g_autoptr(RgsReport) report = rgs_report_new();
    put_path(report->json, "path", input);
    g_autoptr(GError) error = NULL;
    process(invocation, input, output, report, &error);
    rgs_terminal_progress(NULL);
    if (error) {
        rgs_terminal_complain("%s", error->message);
        return NULL;
    }
    put_path(report->json, "output", output);
    json_t *warnings = rgs_json_own_array(report->json, "warnings");
    for (uint32_t i = 0; i < report->warnings->len; i++) {
        rgs_terminal_complain("%s: warning: %s", input ? input : output,
                              (const char *)report->warnings->pdata[i]);
        json_array_append_new(warnings, json_string(report->warnings->pdata[i]));
    }
    if (!invocation->as_json) {
        g_autofree char *heading =
            invocation->inputs->len > 1 ? g_strconcat(input, ":\n", NULL) : g_strdup("");
        rgs_terminal_print(heading);
        rgs_terminal_print(report->text->str);
    }
    return json_incref(report->json);
}

// Lists in `made` the folders that were not there, the innermost first.
static bool make_folder(const char *folder, GPtrArray *made)
{
    char *missing = g_canonicalize_filename(folder, NULL);
    for (; g_path_skip_root(missing)[0] && !g_file_test(missing, G_FILE_TEST_EXISTS);
         missing = g_path_get_dirname(missing))
        g_ptr_array_add(made, missing);
    g_free(missing);
    if (g_mkdir_with_parents(folder, 0777) == 0)
        return true;
    rgs_terminal_complain("%s: the folder cannot be made: %s", folder, g_strerror(errno));
    return false;
}

int rgs_invocation_run(const RgsInvocation *invocation)
{
    const GPtrArray *inputs = invocation->inputs;
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
    if (rgs_invocation_has_folder(invocation) && !make_folder(invocation->output, folders))
        return RGS_EXIT_ERROR;
    g_autoptr(json_t) batch = json_object();
    json_t *files = rgs_json_own_array(batch, "files");
    const uint32_t count = MAX(inputs->len, 1);
    for (uint32_t i = 0; i < count; i++) {
        g_autofree char *progress = count > 1 ? g_strdup_printf("%u of %u", i + 1, count) : NULL;
        rgs_terminal_progress(progress);
        json_array_append_new(files, run_one(invocation, inputs->len > 0 ? inputs->pdata[i] : NULL));
    }
    for (uint32_t i = 0; i < folders->len && json_array_size(files) == 0; i++)
        g_rmdir(folders->pdata[i]);
    // A script's `*.glb -o out/` gets the same shape whether one file matches or many.
    const bool is_batch = count > 1 || rgs_invocation_has_folder(invocation);
    const bool is_done = json_array_size(files) == count;
    if (invocation->as_json && (is_batch || is_done))
        rgs_terminal_print_json(is_batch ? batch : json_array_get(files, 0));
    return is_done ? RGS_EXIT_DONE : RGS_EXIT_ERROR;
}

// `rigstep check`: many files on all cores. Results are written as they come, so memory does not grow with
// them.
#include "cli/invocation.h"

#include "cli/terminal.h"
#include "commands/check/baseline.h"
#include "commands/check/command.h"
#include "commands/check/html.h"
#include "commands/check/junit.h"
#include "commands/columns.h"
#include "document/error.h"
#include "formats/json.h"

#include <inttypes.h>
#include <stdio.h>

// Files that are checked before any is reported, for each thread. For pictures they stay open that long.
enum {
    BATCH = 16,
    BATCH_WITH_PICTURES = 1
};

typedef struct Run {
    const RgsInvocation *invocation;
    RgsProfile profile;
    RgsCheckInputs inputs;
    RgsCrew *crew;
    RgsBaseline *baseline;
    RgsMarkup *junit;
    RgsHtmlReport *html;
    GHashTable *used_images;
    RgsCheckTotals totals;
    const RgsCheckInput *batch;
    RgsChecked *checked;
} Run;

static void clear_run(Run *run)
{
    rgs_check_inputs_clear(&run->inputs);
    rgs_crew_free(run->crew);
    rgs_baseline_free(run->baseline);
    rgs_markup_free(run->junit);
    g_clear_pointer(&run->html, rgs_html_report_free);
    g_hash_table_unref(run->used_images);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Run, clear_run)

// All that can be refused is refused before any work is done.
static bool prepare(Run *run, GError **error)
{
    const RgsCall *call = run->invocation->call;
    const char *baseline = rgs_call_text(call, "baseline"), *junit = rgs_call_text(call, "junit"),
               *html = rgs_call_text(call, "html");
    const bool updates = rgs_call_has(call, "update-baseline");
    if (updates && !baseline)
        return rgs_fail(error, RGS_ERROR_USAGE, "--update-baseline needs --baseline FILE");
    g_autoptr(GPtrArray) excluded = rgs_call_texts(call, "exclude");
    return rgs_check_choose_profile(call, &run->profile, error) &&
           rgs_check_inputs_find(&run->inputs, run->invocation->inputs, excluded, error) &&
           (!baseline || (run->baseline = rgs_baseline_open(baseline, updates, error))) &&
           (!junit || (run->junit = rgs_markup_new(junit, ".xml", error))) &&
           (!html || (run->html = rgs_html_report_new(html, &run->profile, error)));
}

static void check_one(uint32_t index, void *data)
{
    const Run *run = data;
    run->checked[index] =
        rgs_checked_make(&run->batch[index], run->invocation->reading,
                         (RgsCheckOptions){&run->profile, run->crew, .wants_masks = run->html != NULL});
}

// Takes `json` over, and prints it as a member that many levels deep.
static void print_json(const char *before, json_t *json, const char *line_start)
{
    g_autoptr(GString) text = g_string_new(NULL);
    rgs_json_write(text, json, 2);
    json_decref(json);
    g_auto(GStrv) lines = g_strsplit(text->str, "\n", -1);
    g_autofree char *indented = g_strjoinv(line_start, lines);
    printf("%s%s", before, indented);
}

static void print_result(const Run *run, json_t *result, const RgsCheckTotals *own)
{
    g_autofree char *path = rgs_text_printable(rgs_result_text(result, "path"));
    const json_t *warnings = json_object_get(result, "warnings");
    for (size_t i = 0; i < json_array_size(warnings); i++)
        rgs_terminal_complain("%s: warning: %s", path, json_string_value(json_array_get(warnings, i)));
    if (own->unopened > 0)
        rgs_terminal_complain(
            "%s: %s", path,
            rgs_result_text(json_array_get(json_object_get(result, "findings"), 0), "message"));
    if (run->invocation->as_json) {
        print_json(run->totals.files > 1 ? ",\n    " : "\n    ", json_incref(result), "\n    ");
        return;
    }
    g_autoptr(GString) text = g_string_new(NULL);
    rgs_result_write_text(result, text);
    g_autofree char *all = g_strconcat(path, "\n", text->str, "\n", NULL);
    if (text->len > 0 && own->unopened == 0)
        rgs_terminal_print(all);
}

static void report(Run *run, const RgsChecked *checked)
{
    if (run->baseline)
        rgs_baseline_apply(run->baseline, checked->input->path, checked->result);
    const RgsCheckTotals own = rgs_result_judge(checked->result, run->profile.assets.warnings_fail);
    rgs_totals_add(&run->totals, &own);
    print_result(run, checked->result, &own);
    if (run->junit)
        rgs_junit_add(run->junit, checked->result);
    if (run->html)
        rgs_html_report_add(run->html, checked, &own);
    for (uint32_t i = 0; i < checked->worn->len; i++)
        g_hash_table_add(run->used_images, g_strdup(checked->worn->pdata[i]));
}

static void check_all(Run *run, const GArray *inputs, const char *noun)
{
    const uint32_t size = rgs_crew_size(run->crew) * (run->html ? BATCH_WITH_PICTURES : BATCH);
    g_autofree RgsChecked *checked = g_new(RgsChecked, size);
    run->checked = checked;
    for (uint32_t start = 0; start < inputs->len; start += size) {
        g_autofree char *progress = g_strdup_printf("%u of %u %s", start, inputs->len, noun);
        rgs_terminal_progress(inputs->len > 1 ? progress : NULL);
        const uint32_t count = MIN(size, inputs->len - start);
        run->batch = &g_array_index(inputs, RgsCheckInput, start);
        rgs_crew_run(run->crew, count, check_one, run);
        rgs_terminal_progress(NULL);
        for (uint32_t i = 0; i < count; i++) {
            report(run, &checked[i]);
            rgs_checked_clear(&checked[i]);
        }
        (void)fflush(stdout);
    }
    run->checked = NULL;
}

static void print_summary(const Run *run)
{
    const uint64_t outdated = run->baseline ? rgs_baseline_outdated(run->baseline) : 0;
    if (run->invocation->as_json) {
        json_t *summary = rgs_totals_to_json(&run->totals);
        rgs_json_set_count(summary, "outdated", outdated);
        print_json("\n  ],\n  \"summary\": ", summary, "\n  ");
        puts("\n}");
        return;
    }
    g_autofree char *counts = rgs_totals_to_text(&run->totals);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%" PRIu64 " of %" PRIu64 " passed with the profile %s: %s.\n", run->totals.passed,
                    run->totals.files, run->profile.name, counts);
    if (outdated > 0)
        g_string_append_printf(
            text, "The baseline lists %" PRIu64 " that %s no longer found; --update-baseline drops %s.\n",
            outdated, outdated == 1 ? "is" : "are", outdated == 1 ? "it" : "them");
    rgs_terminal_print(text->str);
}

static bool finish(Run *run, GError **error)
{
    if (run->junit)
        rgs_junit_end(run->junit);
    return (!run->junit || rgs_markup_finish(run->junit, error)) &&
           (!run->html || rgs_html_report_finish(run->html, &run->totals, error)) &&
           (!rgs_call_has(run->invocation->call, "update-baseline") ||
            rgs_baseline_save(run->baseline, error));
}

static bool check(Run *run, GError **error)
{
    if (!prepare(run, error))
        return false;
    run->crew = rgs_crew_new((uint32_t)rgs_call_number(run->invocation->call, "threads"));
    if (run->junit)
        rgs_junit_begin(run->junit);
    if (run->invocation->as_json) {
        printf("{\n  \"version\": %d,", RGS_CHECK_JSON_VERSION);
        print_json("\n  \"profile\": ", json_string(run->profile.name), "");
        printf(",\n  \"files\": [");
    }
    check_all(run, run->inputs.models, "models");
    rgs_check_inputs_drop_worn(&run->inputs, run->used_images);
    check_all(run, run->inputs.sets, "texture sets");
    print_summary(run);
    return finish(run, error);
}

int rgs_invocation_check(const RgsInvocation *invocation)
{
    g_auto(Run) run = {invocation,
                       .used_images = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    g_autoptr(GError) error = NULL;
    if (!check(&run, &error)) {
        rgs_terminal_complain("%s", error->message);
        return RGS_EXIT_ERROR;
    }
    return run.totals.unopened > 0 ? RGS_EXIT_ERROR : run.totals.failing > 0 ? RGS_EXIT_FOUND : RGS_EXIT_DONE;
}

#include "commands/recipe.h"

#include "commands/recipe_reader.h"
#include "document/error.h"

enum {
    MOST_LINES_TOLD = 40
};

// A line that edits. `undo` takes back the line before it even if that changed nothing and so made no step:
// else a recipe would mean something else on a file that happens to have the value already.
typedef struct Edit {
    RgsRecipeLine line;
    bool made_step;
} Edit;

typedef struct Run {
    RgsDocument *document;
    const char *name;
    RgsReport *report;
    GArray *edits;
    uint32_t edits_done;
    uint32_t calls_run;
    GHashTable *undone; // Only for `run`: the numbers of the lines that an `undo` takes back.
} Run;

static void clear_edit(void *edit)
{
    rgs_call_free(((Edit *)edit)->line.call);
}

static Run start_run(RgsDocument *document, const char *name, RgsReport *report)
{
    const Run run = {document, name, report, .edits = g_array_new(FALSE, FALSE, sizeof(Edit))};
    g_array_set_clear_func(run.edits, clear_edit);
    json_object_set_new(report->json, "commands", json_array());
    return run;
}

static void clear_run(Run *run)
{
    g_array_unref(run->edits);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Run, clear_run)

static void push_edit(Run *run, Edit edit)
{
    g_array_set_size(run->edits, run->edits_done++);
    g_array_append_val(run->edits, edit);
}

// The edit that an `undo` or `redo` means; NULL on an error.
static const Edit *travel(Run *run, RgsLineKind kind, GError **error)
{
    const bool is_undo = kind == RGS_LINE_UNDO;
    if (run->edits_done != (is_undo ? 0 : run->edits->len))
        return &g_array_index(run->edits, Edit, is_undo ? --run->edits_done : run->edits_done++);
    g_set_error(error, RGS_ERROR, RGS_ERROR_USAGE, "there is nothing to %s", is_undo ? "undo" : "redo");
    return NULL;
}

static bool run_call(Run *run, const RgsRecipeLine *line, GError **error)
{
    g_autoptr(RgsReport) own = rgs_report_new();
    if (!rgs_call_run(line->call, run->document, own, error))
        return false;
    RgsReport *report = run->report;
    if (++run->calls_run <= MOST_LINES_TOLD || line->call->command->kind == RGS_COMMAND_READS)
        g_string_append(report->text, own->text->str);
    for (uint32_t i = 0; i < own->warnings->len; i++)
        rgs_report_warn(report, "%s:%u: %s", run->name, line->number, (const char *)own->warnings->pdata[i]);
    json_array_append_new(json_object_get(report->json, "commands"),
                          json_pack("{s:i,s:s,s:O}", "line", (int)line->number, "command",
                                    line->call->command->name, "result", own->json));
    return true;
}

// Takes the line's call over.
static bool run_line(Run *run, RgsRecipeLine line, GError **error)
{
    if (line.kind != RGS_LINE_CALL) {
        const Edit *edit = travel(run, line.kind, error);
        if (edit && edit->made_step)
            (line.kind == RGS_LINE_UNDO ? rgs_document_undo : rgs_document_redo)(run->document);
        if (edit && run->calls_run <= MOST_LINES_TOLD)
            rgs_report_say(run->report, "%s line %u.", line.kind == RGS_LINE_UNDO ? "Undid" : "Redid",
                           edit->line.number);
        return edit != NULL;
    }
    g_autoptr(RgsCall) call = line.call;
    const uint64_t revision = rgs_document_revision(run->document);
    if (!run_call(run, &line, error))
        return false;
    if (call->command->kind == RGS_COMMAND_EDITS)
        push_edit(run, (Edit){{.number = line.number}, revision != rgs_document_revision(run->document)});
    return true;
}

// Takes the line's call over. Afterwards the edits that are done are the ones that count.
static bool note_line(Run *run, RgsRecipeLine line, GError **error)
{
    if (line.kind != RGS_LINE_CALL)
        return travel(run, line.kind, error) != NULL;
    if (line.call->command->kind == RGS_COMMAND_EDITS)
        push_edit(run, (Edit){.line = line});
    else
        rgs_call_free(line.call);
    return true;
}

static bool for_each_line(Run *run, const char *text, bool (*take)(Run *, RgsRecipeLine, GError **),
                          GError **error)
{
    RgsRecipeReader reader = {.rest = text};
    GError *failure = NULL;
    for (RgsRecipeLine line; !failure && rgs_recipe_next(&reader, &line, &failure);)
        take(run, line, &failure);
    if (!failure)
        return true;
    g_propagate_prefixed_error(error, failure, "%s:%u: ", run->name, reader.number);
    return false;
}

static void sum_up(const Run *run)
{
    rgs_report_say(run->report, "Ran %u command%s from %s.", run->calls_run, run->calls_run == 1 ? "" : "s",
                   run->name);
}

bool rgs_recipe_run(RgsDocument *document, const char *name, const char *text, RgsReport *report,
                    GError **error)
{
    g_auto(Run) run = start_run(document, name, report);
    if (!for_each_line(&run, text, run_line, error))
        return false;
    sum_up(&run);
    return true;
}

bool rgs_recipe_replay(RgsDocument *document, const char *name, const char *text, RgsReport *report,
                       GError **error)
{
    g_auto(Run) run = start_run(document, name, report);
    if (!for_each_line(&run, text, note_line, error))
        return false;
    g_autoptr(GString) lines = g_string_new(NULL);
    rgs_document_begin(document);
    for (uint32_t i = 0; i < run.edits_done; i++) {
        const RgsRecipeLine *line = &g_array_index(run.edits, Edit, i).line;
        if (!run_call(&run, line, error)) {
            g_prefix_error(error, "%s:%u: ", name, line->number);
            rgs_document_rollback(document);
            return false;
        }
        g_autofree char *spelt = rgs_call_to_line(line->call);
        g_string_append_printf(lines, "%s%s", i ? "\n" : "", spelt);
    }
    rgs_document_commit(document, "Replay Recipe", lines->str);
    sum_up(&run);
    return true;
}

char *rgs_recipe_from_history(const RgsDocument *document, uint32_t first_step)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, RGS_RECIPE_HEADING "%d\n", RGS_RECIPE_VERSION);
    for (uint32_t i = first_step; i < rgs_document_steps_done(document); i++) {
        const RgsStep *step = rgs_document_step(document, i);
        if (step->recipe)
            g_string_append_printf(text, "%s\n", step->recipe);
        else
            g_string_append_printf(text, "# No command repeats this step: %s\n", step->label);
    }
    return g_string_free(text, FALSE);
}

static bool note_undone(Run *run, RgsRecipeLine line, GError **error)
{
    if (!note_line(run, line, error))
        return false;
    if (line.kind == RGS_LINE_UNDO)
        g_hash_table_add(run->undone,
                         GUINT_TO_POINTER(g_array_index(run->edits, Edit, run->edits_done).line.number));
    return true;
}

// A step keeps a whole track for every key, and the scene's whole list for every new node. So only the lines
// that are undone get one of their own, and those between them share one.
static bool run_line_in_batch(Run *run, RgsRecipeLine line, GError **error)
{
    const bool is_apart =
        line.kind != RGS_LINE_CALL || g_hash_table_contains(run->undone, GUINT_TO_POINTER(line.number));
    if (is_apart && rgs_document_in_transaction(run->document))
        rgs_document_commit(run->document, "Run Recipe", NULL);
    else if (!is_apart && !rgs_document_in_transaction(run->document))
        rgs_document_begin(run->document);
    return run_line(run, line, error);
}

static bool run_text(RgsDocument *document, const char *name, const char *text, RgsReport *report,
                     GError **error)
{
    g_autoptr(GHashTable) undone = g_hash_table_new(NULL, NULL);
    g_auto(Run) run = start_run(document, name, report);
    run.undone = undone;
    // A faulty line is reported in its turn, after any fault of the lines before it.
    for_each_line(&run, text, note_undone, NULL);
    g_array_set_size(run.edits, run.edits_done = 0);
    const bool is_done = for_each_line(&run, text, run_line_in_batch, error);
    if (is_done && rgs_document_in_transaction(document))
        rgs_document_commit(document, "Run Recipe", NULL);
    else if (rgs_document_in_transaction(document))
        rgs_document_rollback(document);
    if (is_done)
        sum_up(&run);
    return is_done;
}

static bool run_recipe(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    g_autofree char *text = rgs_recipe_read(call->recipe, error);
    g_autofree char *name = g_filename_display_name(call->recipe);
    return text && run_text(document, name, text, report, error);
}

const RgsCommand rgs_command_run = {
    .name = "run",
    .title = "Run Recipe",
    .summary = "Replay a recipe",
    .details =
        "A recipe is UTF-8 text with one command a line, without 'rigstep', the file and -o. Quoting is as in a shell, nothing is expanded, and # starts a comment. 'undo' and 'redo' are commands there. The first error stops the run, names its line and writes nothing. The JSON has `commands`, each with its `line`, `command` and `result`.",
    .examples = (const char *const[]){"rigstep run hero.glb fixes.rigstep -o fixed.glb",
                                      "rigstep run exports/*.glb fixes.rigstep -o game/", NULL},
    .kind = RGS_COMMAND_REPLAYS,
    .run = run_recipe,
};

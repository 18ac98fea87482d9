#include "tools/jobs.h"

#include "commands/files.h"
#include "commands/merging.h"
#include "commands/recipe.h"
#include "document/error.h"
#include "document/keying.h"
#include "formats/disk.h"
#include "tools/gesture.h"
#include "tools/history.h"
#include "tools/opening.h"
#include "tools/search.h"
#include "tools/stamp.h"
#include "tools/work.h"

#include <string.h>

// All that a job's thread may touch.
typedef struct Job {
    RgsDocument *document;
    RgsReport *report;
    GError *error;
    const char *path;
    char *stamp;
    RgsReadOptions read_options;
    RgsBvhOptions bvh;
    const json_t *steps;
    RgsCall *const *calls;
    uint32_t call_count;
    RgsProgress *progress; // NULL unless it can be cancelled.
    uint64_t revision;     // Of the session's document when it was forked.
} Job;

static void clear_job(Job *job)
{
    rgs_document_free(job->document);
    rgs_report_free(job->report);
    g_clear_error(&job->error);
    g_free(job->stamp);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Job, clear_job)

static void tell_report(RgsSession *session, RgsNoticeLevel level, const RgsReport *report)
{
    rgs_session_tell(session, level, report->text->str);
    rgs_session_add_warnings(session, report->warnings);
}

static bool tell_failure(RgsSession *session, const char *verb, const GError *error)
{
    g_autofree char *text = g_strdup_printf("Could not %s %s", verb, error->message);
    rgs_session_tell(session, RGS_NOTICE_ERROR, text);
    return false;
}

static void take_stamp(RgsSession *session, Job *job)
{
    g_free(session->stamp);
    session->stamp = g_steal_pointer(&job->stamp);
}

static void read_file(void *data)
{
    Job *job = data;
    // First, so that a change during the read is noticed.
    job->stamp = rgs_stamp_of(job->path);
    const RgsOpenOptions options = {.reading = job->read_options, .cancel = &job->progress->is_cancelled};
    job->document = rgs_opening_read(job->path, options, job->bvh, job->report, &job->error);
    if (job->document && job->steps)
        rgs_history_replay(job->document, job->steps, job->report, &job->error);
    if (!job->error)
        rgs_keying_prepare(job->document, rgs_id_make(RGS_KIND_CLIP, 0));
}

static bool open_with_steps(RgsSession *session, const char *path, RgsBvhOptions bvh, const json_t *steps)
{
    g_auto(Job) job = {.report = rgs_report_new(),
                       .path = path,
                       .read_options = session->read_options,
                       .bvh = bvh,
                       .steps = steps};
    job.progress = &(RgsProgress){0};
    rgs_work_run_cancellable(session, "Opening…", read_file, &job, job.progress);
    if (session->was_cancelled) {
        rgs_session_tell(session, RGS_NOTICE_PASSING, "Opening was cancelled.");
        return false;
    }
    if (job.error)
        return tell_failure(session, job.document ? "replay your edits, so nothing was reloaded." : "open",
                            job.error);
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    take_stamp(session, &job);
    rgs_session_replace(session, g_steal_pointer(&job.document), absolute);
    if (rgs_document_steps_done(session->document) > 0)
        rgs_session_mark_unsaved(session, 0);
    if (!steps && job.report->text->len > 0)
        rgs_session_tell(session, RGS_NOTICE_REPORT, job.report->text->str);
    rgs_session_add_warnings(session, job.report->warnings);
    return true;
}

bool rgs_job_open(RgsSession *session, const char *path)
{
    return open_with_steps(session, path, (RgsBvhOptions){0}, NULL);
}

static bool reload(RgsSession *session, RgsBvhOptions bvh, uint32_t first_step)
{
    g_autoptr(json_t) steps = rgs_history_steps(session->document, first_step);
    g_autofree char *path = g_strdup(session->path);
    return path && open_with_steps(session, path, bvh, steps);
}

bool rgs_job_reload(RgsSession *session, uint32_t first_step)
{
    return reload(session, rgs_bvh_noted_options(session->document), first_step);
}

bool rgs_job_reread_bvh(RgsSession *session, RgsBvhOptions choices)
{
    return reload(session, choices, 0);
}

RgsDocument *rgs_job_make_demo(GError **error)
{
    g_autoptr(RgsReport) report = rgs_report_new();
    g_autoptr(RgsDocument) document = rgs_document_new();
    g_autoptr(RgsCall) call = rgs_call_new(rgs_command_find("new", NULL));
    if (!rgs_call_add(call, "demo", NULL, error) || !rgs_call_run(call, document, report, error))
        return NULL;
    rgs_document_forget_history(document);
    return g_steal_pointer(&document);
}

static void make_demo(void *data)
{
    Job *job = data;
    job->document = rgs_job_make_demo(&job->error);
}

bool rgs_job_open_demo(RgsSession *session)
{
    g_auto(Job) job = {.report = rgs_report_new()};
    rgs_work_run(session, "Making the demo…", make_demo, &job);
    if (job.error)
        return tell_failure(session, "make the demo:", job.error);
    rgs_session_replace(session, g_steal_pointer(&job.document), NULL);
    return true;
}

static Job job_on_fork(RgsSession *session)
{
    rgs_gesture_cancel(session);
    return (Job){.document = rgs_document_fork(session->document),
                 .report = rgs_report_new(),
                 .revision = rgs_document_revision(session->document)};
}

static void write_file(void *data)
{
    Job *job = data;
    if (rgs_file_save(job->document, job->path, job->report->warnings, &job->error))
        job->stamp = rgs_stamp_of(job->path);
}

bool rgs_job_can_save_in_place(const RgsSession *session)
{
    return session->path && rgs_model_format(session->path) == RGS_MODEL_GLTF;
}

bool rgs_job_save(RgsSession *session, const char *path)
{
    g_auto(Job) job = job_on_fork(session);
    job.path = path;
    if (rgs_model_format(path) == RGS_MODEL_GLTF)
        rgs_work_run(session, "Saving…", write_file, &job);
    else
        g_set_error(&job.error, RGS_ERROR, RGS_ERROR_USAGE, "%s: only .glb and .gltf hold the whole model",
                    path);
    if (job.error)
        return tell_failure(session, "save", job.error);
    take_stamp(session, &job);
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    rgs_session_mark_saved(session, absolute);
    if (job.revision != rgs_document_revision(session->document))
        rgs_session_mark_unsaved(session, job.revision);
    g_autofree char *name = rgs_job_file_name(session);
    rgs_report_say(job.report, "Saved %s.", name);
    if (session->unkeyed->len > 0)
        rgs_report_warn(job.report, "the changes that are not keyed were not saved; press S to key them");
    tell_report(session, RGS_NOTICE_PASSING, job.report);
    return true;
}

// The window takes no input meanwhile, but a field that loses the keyboard may still set its value.
static bool work_on_fork(RgsSession *session, const char *label, RgsWork work, Job *job)
{
    rgs_work_run_cancellable(session, label, work, job, job->progress);
    if (!job->error && session->was_cancelled)
        return rgs_fail(&job->error, RGS_ERROR_USAGE, "it was cancelled");
    if (!job->error && job->revision != rgs_document_revision(session->document))
        return rgs_fail(&job->error, RGS_ERROR_USAGE, "the model was edited meanwhile; try again");
    return !job->error;
}

// Makes all that was done to the job's fork one step of the session's document.
static void adopt(RgsSession *session, const Job *job, const char *label)
{
    g_autofree char *recipe = rgs_history_lines(job->document);
    rgs_gesture_cancel(session);
    rgs_document_begin(session->document);
    rgs_document_adopt(session->document, job->document);
    rgs_document_commit(session->document, label, recipe);
    rgs_session_show_results(session, job->report->results);
    tell_report(session, RGS_NOTICE_REPORT, job->report);
}

static void run_call(void *data)
{
    Job *job = data;
    for (uint32_t i = 0; i < job->call_count && !job->error; i++) {
        job->calls[i]->progress = job->progress;
        rgs_call_run(job->calls[i], job->document, job->report, &job->error);
        job->calls[i]->progress = NULL;
    }
    if (!job->error)
        rgs_merging_write_files(job->report, &job->error);
}

bool rgs_job_run_all(RgsSession *session, RgsCall *const *calls, uint32_t count, const char *summary,
                     GError **error)
{
    const RgsCall *call = calls[0];
    RgsProgress progress = {0};
    g_auto(Job) job = job_on_fork(session);
    job.calls = calls;
    job.call_count = count;
    job.progress = rgs_import_reads_files(call) ? &progress : NULL;
    if (!work_on_fork(session, call->command->title, run_call, &job)) {
        g_propagate_error(error, g_steal_pointer(&job.error));
        return false;
    }
    if (summary)
        g_string_printf(job.report->text, "%s\n", summary);
    adopt(session, &job, call->command->title);
    return true;
}

bool rgs_job_run(RgsSession *session, RgsCall *call, GError **error)
{
    return rgs_job_run_all(session, &call, 1, NULL, error);
}

bool rgs_job_run_or_tell(RgsSession *session, RgsCall *call)
{
    g_autoptr(GError) error = NULL;
    if (rgs_job_run(session, call, &error))
        return true;
    rgs_session_tell(session, RGS_NOTICE_ERROR, error->message);
    return false;
}

bool rgs_job_run_line(RgsSession *session, const char *line, GError **error)
{
    if (!session->is_open)
        return rgs_fail(error, RGS_ERROR_USAGE, "open a model first");
    g_autoptr(RgsCall) call = rgs_recipe_parse_line(line, error);
    if (call && !rgs_search_offers(call->command))
        return rgs_fail(error, RGS_ERROR_USAGE, "%s runs only on the command line", call->command->name);
    return call && rgs_job_run(session, call, error);
}

static void run_recipe(void *data)
{
    Job *job = data;
    g_autofree char *text = rgs_recipe_read(job->path, &job->error);
    g_autofree char *name = g_filename_display_basename(job->path);
    if (text && rgs_recipe_replay(job->document, name, text, job->report, &job->error))
        rgs_merging_write_files(job->report, &job->error);
}

bool rgs_job_run_recipe(RgsSession *session, const char *path)
{
    g_auto(Job) job = job_on_fork(session);
    job.path = path;
    if (!work_on_fork(session, "Running the recipe…", run_recipe, &job))
        return tell_failure(session, "run the recipe, so nothing was changed.", job.error);
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *label = g_strconcat("Run ", name, NULL);
    adopt(session, &job, label);
    return true;
}

bool rgs_job_save_recipe(RgsSession *session, const char *path)
{
    g_autoptr(GError) error = NULL;
    char *recipe = rgs_recipe_from_history(session->document, 0);
    g_autoptr(GBytes) bytes = g_bytes_new_take(recipe, strlen(recipe));
    if (!rgs_disk_write(path, bytes, &error))
        return tell_failure(session, "save", error);
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *text = g_strdup_printf("Saved the recipe %s.", name);
    rgs_session_tell(session, RGS_NOTICE_PASSING, text);
    return true;
}

char *rgs_job_file_name(const RgsSession *session)
{
    if (session->built_in)
        return g_strdup(session->built_in);
    return session->path ? g_filename_display_basename(session->path) : g_strdup("Untitled");
}

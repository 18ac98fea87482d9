#include "tools/storing.h"

#include "document/error.h"
#include "document/keying.h"
#include "tools/applying.h"
#include "tools/tagging.h"
#include "tools/work.h"

typedef struct Job {
    RgsDocument *document;
    RgsCall *call;
    RgsReport *report;
    GError **error;
    bool is_done;
} Job;

static void run_job(void *data)
{
    Job *job = data;
    job->is_done = rgs_call_run(job->call, job->document, job->report, job->error);
}

static RgsDocument *fork_with_unkeyed(const RgsSession *session, RgsItemKind kind)
{
    RgsDocument *fork = rgs_document_fork(session->document);
    rgs_document_begin(fork);
    for (uint32_t i = 0; i < session->unkeyed->len && kind == RGS_ITEM_POSE; i++) {
        const RgsChannelValue entry = g_array_index(session->unkeyed, RgsChannelValue, i);
        rgs_channel_set_key(fork, session->clip, entry.channel, (float)session->time, entry.value, NULL);
    }
    rgs_document_commit(fork, "", NULL);
    return fork;
}

static void put_time(const RgsSession *session, RgsCall *call, RgsItemKind kind)
{
    const RgsTimeRange range = rgs_clip_timeline(rgs_clip_get(session->document, session->clip));
    g_autofree char *start = rgs_number_text(kind == RGS_ITEM_POSE ? (float)session->time : range.start);
    g_autofree char *end = rgs_number_text(range.end);
    g_autofree char *text = g_strconcat(start, kind == RGS_ITEM_POSE ? NULL : "..", end, NULL);
    rgs_call_put_object(call, "clip", session->document, session->clip);
    rgs_call_put(call, "time", text);
}

bool rgs_storing_run(RgsSession *session, const char *root, const char *name, RgsStoreOptions options,
                     GError **error)
{
    rgs_gesture_come_to_rest(session);
    if (options.kind == RGS_ITEM_CLIP && !session->clip)
        return rgs_fail(error, RGS_ERROR_USAGE, "open the clip to store first");
    const char *command = options.updates                 ? "library update"
                          : options.kind == RGS_ITEM_POSE ? "pose save"
                                                          : "clip save";
    g_autoptr(RgsCall) call = rgs_call_new(rgs_command_find(command, NULL));
    if (!rgs_call_add(call, "item", name, error) || !rgs_call_add(call, "library", root, error))
        return false;
    if (session->clip)
        put_time(session, call, options.kind);
    if (options.replaces && !options.updates)
        rgs_call_put(call, "force", NULL);
    rgs_applying_put_subject(session, call, rgs_tagging_character(session),
                             options.only_selection ? session->selection : NULL);
    g_autoptr(RgsDocument) fork = fork_with_unkeyed(session, options.kind);
    g_autoptr(RgsReport) report = rgs_report_new();
    Job job = {fork, call, report, error, false};
    rgs_work_run(session, "Storing…", run_job, &job);
    if (!job.is_done)
        return false;
    g_autofree char *text = g_strdup_printf(
        options.updates ? "Updated it. The version before is in the trash." : "Stored %s.", name);
    rgs_session_tell(session, RGS_NOTICE_PASSING, text);
    rgs_session_add_warnings(session, report->warnings);
    return true;
}

// Keeping the draft in step with the session. One write is under way at a time, and changes that come
// meanwhile go into the next.
#include "tools/drafts.h"

#include "formats/json.h"
#include "tools/draft_files.h"
#include "tools/history.h"
#include "tools/work.h"

struct RgsDrafts {
    RgsSession *session;
    char *folder;
    const char *start; // Lasts for ever. See rgs_draft_start_of.
    bool is_stale;     // The session has changed since the last write began.
    bool is_foreign;   // The draft's source is that of an earlier document.
    bool has_warned;
    GThread *writer;

    // These are the writer's while it runs.
    RgsDraft *draft;
    RgsDocument *source;
    json_t *record;
    GError *error;
};

static void update(RgsDrafts *drafts);

static void wait_for_writer(RgsDrafts *drafts)
{
    g_clear_pointer(&drafts->writer, g_thread_join);
    g_idle_remove_by_data(drafts);
    g_clear_pointer(&drafts->source, rgs_document_free);
    g_clear_pointer(&drafts->record, json_decref);
}

static gboolean end_writing(void *data)
{
    RgsDrafts *drafts = data;
    wait_for_writer(drafts);
    g_autoptr(GError) error = g_steal_pointer(&drafts->error);
    if (error && !drafts->has_warned) {
        g_autofree char *text = g_strdup_printf(
            "Could not keep a draft, so a crash would lose your unsaved changes. %s", error->message);
        rgs_session_tell(drafts->session, RGS_NOTICE_ERROR, text);
    }
    drafts->has_warned = error != NULL;
    update(drafts);
    return G_SOURCE_REMOVE;
}

static void *write_draft(void *data)
{
    RgsDrafts *drafts = data;
    if (!drafts->draft)
        drafts->draft = rgs_draft_new(drafts->folder, &drafts->error);
    if (drafts->draft)
        rgs_draft_write(drafts->draft, drafts->source, drafts->record, &drafts->error);
    // Above drawing, which playback would otherwise keep ahead of it for ever.
    g_idle_add_full(G_PRIORITY_DEFAULT, end_writing, drafts, NULL);
    return NULL;
}

static json_t *new_record(const RgsSession *session, const char *start)
{
    g_autofree char *uri = session->path ? g_filename_to_uri(session->path, NULL, NULL) : NULL;
    return json_pack("{s:i,s:s*,s:s*,s:I,s:s*,s:I,s:o}", "version", RGS_DRAFT_VERSION, "file", uri, "stamp",
                     session->stamp, "time", (json_int_t)(g_get_real_time() / G_USEC_PER_SEC), "start", start,
                     "saved_steps", (json_int_t)rgs_history_saved_steps(session), "steps",
                     rgs_history_steps(session->document, 0));
}

static void update(RgsDrafts *drafts)
{
    const RgsSession *session = drafts->session;
    // A gesture's end brings it back here.
    if (drafts->writer || !drafts->is_stale || rgs_document_in_transaction(session->document))
        return;
    if (drafts->is_foreign || !rgs_session_is_modified(session))
        g_clear_pointer(&drafts->draft, rgs_draft_discard);
    drafts->is_stale = drafts->is_foreign = false;
    if (!rgs_session_is_modified(session))
        return;
    if (!drafts->draft || !drafts->draft->has_source)
        drafts->source = rgs_document_fork(session->document);
    drafts->record = new_record(session, drafts->start);
    drafts->writer = g_thread_new("draft", write_draft, drafts);
}

static void follow_session(void *data, RgsChange changes)
{
    RgsDrafts *drafts = data;
    drafts->is_stale |= (changes & (RGS_CHANGED_CONTENT | RGS_CHANGED_FILE)) != 0;
    if (changes & RGS_CHANGED_DOCUMENT) {
        drafts->is_foreign = true;
        drafts->start = rgs_draft_start_of(drafts->session);
    }
    update(drafts);
}

RgsDrafts *rgs_drafts_new(RgsSession *session, const char *folder)
{
    RgsDrafts *drafts = g_new0(RgsDrafts, 1);
    drafts->session = rgs_session_ref(session);
    drafts->folder = g_strdup(folder);
    drafts->start = rgs_draft_start_of(session);
    rgs_session_listen(session, RGS_CHANGED_CONTENT | RGS_CHANGED_FILE | RGS_CHANGED_POSE, follow_session,
                       drafts);
    return drafts;
}

void rgs_drafts_free(RgsDrafts *drafts)
{
    rgs_session_unlisten(drafts->session, follow_session, drafts);
    wait_for_writer(drafts);
    g_clear_pointer(&drafts->draft, rgs_draft_discard);
    g_clear_error(&drafts->error);
    rgs_session_unref(drafts->session);
    g_free(drafts->folder);
    g_free(drafts);
}

bool rgs_drafts_are_written(const RgsDrafts *drafts)
{
    return !drafts->writer && !drafts->is_stale;
}

typedef struct Restoring {
    const RgsDraft *draft;
    RgsDocument *document;
    GError *error;
} Restoring;

static void read_draft(void *data)
{
    Restoring *restoring = data;
    restoring->document = rgs_draft_read(restoring->draft, &restoring->error);
}

static bool tell_failure(RgsSession *session, RgsDraft *draft, GError *error)
{
    g_autofree char *text = g_strdup_printf("Could not restore the draft, which stays at %s.json. %s",
                                            draft->stem, error->message);
    rgs_session_tell(session, RGS_NOTICE_ERROR, text);
    g_error_free(error);
    rgs_draft_free(draft);
    return false;
}

bool rgs_drafts_restore(RgsDrafts *drafts, RgsDraft *draft)
{
    RgsSession *session = drafts->session;
    Restoring restoring = {.draft = draft};
    rgs_work_run(session, "Restoring…", read_draft, &restoring);
    if (!restoring.document)
        return tell_failure(session, draft, restoring.error);
    g_autofree char *path = rgs_draft_model_path(draft);
    g_free(session->stamp);
    session->stamp = g_strdup(json_string_value(json_object_get(draft->record, "stamp")));
    rgs_session_replace(session, restoring.document, path);

    // Its files become the session's draft, so that there is no moment without one.
    wait_for_writer(drafts);
    g_clear_error(&drafts->error);
    g_clear_pointer(&drafts->draft, rgs_draft_discard);
    drafts->draft = draft;
    drafts->start = g_intern_string(json_string_value(json_object_get(draft->record, "start")));
    drafts->is_foreign = false;
    const size_t saved =
        MIN(rgs_json_count(draft->record, "saved_steps"), rgs_document_steps_done(session->document));
    rgs_session_mark_unsaved(
        session, saved > 0 ? rgs_document_step(session->document, (uint32_t)saved - 1)->revision : 0);
    return true;
}

#include "tools/jobs.h"

#include "commands/files.h"
#include "tools/gesture.h"
#include "tools/unkeyed.h"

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

bool rgs_job_open(RgsSession *session, const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(RgsReport) report = rgs_report_new();
    RgsDocument *document = rgs_file_open(path, session->read_options, report->warnings, &error);
    if (!document)
        return tell_failure(session, "open", error);
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    rgs_session_replace(session, document, absolute);
    rgs_session_add_warnings(session, report->warnings);
    return true;
}

bool rgs_job_open_demo(RgsSession *session)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(RgsReport) report = rgs_report_new();
    g_autoptr(RgsDocument) document = rgs_document_new();
    g_autoptr(RgsCall) call = rgs_call_new(rgs_command_find("new", NULL));
    if (!rgs_call_add(call, "demo", NULL, &error) || !rgs_call_run(call, document, report, &error))
        return tell_failure(session, "make the demo:", error);
    rgs_document_forget_history(document);
    rgs_session_replace(session, g_steal_pointer(&document), NULL);
    return true;
}

bool rgs_job_save(RgsSession *session, const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(RgsReport) report = rgs_report_new();
    rgs_gesture_cancel(session);
    if (!rgs_file_save(session->document, path, report->warnings, &error))
        return tell_failure(session, "save", error);
    rgs_session_mark_saved(session, path);
    g_autofree char *name = rgs_job_file_name(session);
    rgs_report_say(report, "Saved %s.", name);
    if (session->unkeyed->len > 0)
        rgs_report_warn(report, "the changes that are not keyed were not saved; press S to key them");
    tell_report(session, RGS_NOTICE_PASSING, report);
    return true;
}

bool rgs_job_run(RgsSession *session, RgsCall *call, GError **error)
{
    g_autoptr(RgsReport) report = rgs_report_new();
    rgs_gesture_cancel(session);
    if (!rgs_call_run(call, session->document, report, error))
        return false;
    rgs_session_show_results(session, report->results);
    tell_report(session, RGS_NOTICE_REPORT, report);
    return true;
}

static const char unkeyed_label[] = "Unkeyed Change";

static const char *step_label(const RgsSession *session, uint32_t index)
{
    const RgsStep *step = rgs_document_step(session->document, index);
    return step ? step->label : NULL;
}

const char *rgs_job_undo_label(const RgsSession *session)
{
    if (rgs_unkeyed_can_step(session, -1))
        return unkeyed_label;
    const uint32_t done = rgs_document_steps_done(session->document);
    return done > 0 ? step_label(session, done - 1) : NULL;
}

const char *rgs_job_redo_label(const RgsSession *session)
{
    if (rgs_unkeyed_can_step(session, 1))
        return unkeyed_label;
    return step_label(session, rgs_document_steps_done(session->document));
}

static void tell_step(RgsSession *session, const char *verb, const char *label)
{
    g_autofree char *text = g_strdup_printf("%s %s.", verb, label);
    rgs_session_tell(session, RGS_NOTICE_PASSING, text);
}

// During a gesture, an undo only cancels that.
void rgs_job_undo(RgsSession *session)
{
    g_autofree char *label = g_strdup(rgs_job_undo_label(session));
    if (!rgs_gesture_cancel(session) &&
        (rgs_unkeyed_step(session, -1) || rgs_document_undo(session->document)))
        tell_step(session, "Undid", label);
}

void rgs_job_redo(RgsSession *session)
{
    g_autofree char *label = g_strdup(rgs_job_redo_label(session));
    if (!rgs_gesture_cancel(session) &&
        (rgs_unkeyed_step(session, 1) || rgs_document_redo(session->document)))
        tell_step(session, "Redid", label);
}

char *rgs_job_file_name(const RgsSession *session)
{
    return session->path ? g_filename_display_basename(session->path) : g_strdup("Untitled");
}

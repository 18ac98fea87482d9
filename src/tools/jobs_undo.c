// Undo and redo, of the unkeyed pose first and then of the document.
#include "tools/jobs.h"

#include "tools/gesture.h"
#include "tools/unkeyed.h"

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

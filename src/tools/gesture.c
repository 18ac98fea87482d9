#include "tools/gesture.h"

#include "level/look.h"
#include "tools/unkeyed.h"

RgsGesture rgs_gesture_begin(RgsSession *session)
{
    rgs_gesture_cancel(session);
    if (session->is_playing)
        rgs_session_set_playing(session, false);
    rgs_document_begin(session->document);
    session->unkeyed_at_start = g_array_ref(session->unkeyed);
    return ++session->gesture;
}

bool rgs_gesture_is_active(const RgsSession *session, RgsGesture gesture)
{
    return session->unkeyed_at_start && gesture == session->gesture;
}

bool rgs_gesture_restart(RgsSession *session, RgsGesture gesture)
{
    if (!rgs_gesture_is_active(session, gesture))
        return false;
    rgs_document_restart(session->document);
    rgs_unkeyed_replace(session, g_array_ref(session->unkeyed_at_start));
    return true;
}

void rgs_gesture_show(RgsSession *session)
{
    rgs_looks_follow(session->document);
    if (!rgs_document_preview(session->document))
        rgs_session_announce(session, RGS_CHANGED_POSE);
}

bool rgs_gesture_cancel(RgsSession *session)
{
    if (!session->unkeyed_at_start)
        return false;
    rgs_unkeyed_replace(session, g_steal_pointer(&session->unkeyed_at_start));
    rgs_document_rollback(session->document);
    rgs_session_announce(session, RGS_CHANGED_POSE);
    return true;
}

void rgs_gesture_finish(RgsSession *session, RgsGesture gesture, const char *label, GPtrArray *calls)
{
    if (rgs_gesture_is_active(session, gesture))
        rgs_steps_run(session, label, calls);
}

GPtrArray *rgs_calls_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)rgs_call_free);
}

RgsCall *rgs_calls_add(GPtrArray *calls, const char *command)
{
    RgsCall *call = rgs_call_new(rgs_command_find(command, NULL));
    g_assert(call->command);
    g_ptr_array_add(calls, call);
    return call;
}

bool rgs_steps_run(RgsSession *session, const char *label, GPtrArray *calls)
{
    return rgs_steps_run_then(session, label, calls, NULL, NULL);
}

bool rgs_steps_run_then(RgsSession *session, const char *label, GPtrArray *calls, RgsMoreCalls more,
                        const void *data)
{
    const uint32_t first_count = calls->len;
    rgs_gesture_cancel(session);
    g_autoptr(RgsReport) report = rgs_report_new();
    g_autoptr(GString) recipe = g_string_new(NULL);
    g_autoptr(GError) error = NULL;
    rgs_document_begin(session->document);
    for (uint32_t i = 0; i < calls->len && rgs_call_run(calls->pdata[i], session->document, report, &error);
         i++) {
        g_autofree char *line = rgs_call_to_line(calls->pdata[i]);
        g_string_append_printf(recipe, "%s%s", i ? "\n" : "", line);
        if (more && i + 1 == first_count)
            more(session->document, report->results, calls, data);
    }
    if (error) {
        rgs_document_rollback(session->document);
        rgs_session_tell(session, RGS_NOTICE_ERROR, error->message);
        return false;
    }
    rgs_document_commit(session->document, label, recipe->str);
    rgs_session_show_results(session, report->results);
    rgs_session_add_warnings(session, report->warnings);
    return true;
}

#include "tools/steps.h"

#include "tools/gesture.h"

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

RgsCall *rgs_calls_add_on_clip(GPtrArray *calls, const RgsSession *session, const char *command)
{
    RgsCall *call = rgs_calls_add(calls, command);
    rgs_call_put_object(call, "clip", session->document, session->clip);
    return call;
}

void rgs_call_put_nodes(RgsCall *call, const RgsDocument *document, const GArray *nodes)
{
    for (uint32_t i = 0; nodes && i < nodes->len; i++)
        rgs_call_put_object(call, "node", document, rgs_ids_at(nodes, i));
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

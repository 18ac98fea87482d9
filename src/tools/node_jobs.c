#include "tools/node_jobs.h"

#include "tools/gesture.h"
#include "tools/selection.h"

void rgs_job_add_node(RgsSession *session)
{
    g_autoptr(GPtrArray) calls = rgs_calls_new();
    RgsCall *call = rgs_calls_add(calls, "add");
    if (rgs_selection_lead(session))
        rgs_call_put_object(call, "parent", session->document, rgs_selection_lead(session));
    rgs_steps_run(session, call->command->title, calls);
}

static void run_on_selection(RgsSession *session, const char *command)
{
    g_autoptr(GPtrArray) calls = rgs_calls_new();
    RgsCall *call = rgs_calls_add(calls, command);
    for (uint32_t i = 0; i < session->selection->len; i++)
        rgs_call_put_object(call, "node", session->document, rgs_ids_at(session->selection, i));
    if (session->selection->len > 0)
        rgs_steps_run(session, call->command->title, calls);
}

void rgs_job_duplicate_nodes(RgsSession *session)
{
    run_on_selection(session, "duplicate");
}

void rgs_job_delete_nodes(RgsSession *session)
{
    run_on_selection(session, "delete");
}

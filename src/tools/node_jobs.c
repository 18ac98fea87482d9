#include "tools/node_jobs.h"

#include "commands/naming.h"
#include "tools/selection.h"

void rgs_job_add_node(RgsSession *session)
{
    g_autoptr(GPtrArray) calls = rgs_calls_new();
    RgsCall *call = rgs_calls_add(calls, "add");
    if (rgs_selection_lead(session))
        rgs_call_put_object(call, "parent", session->document, rgs_selection_lead(session));
    rgs_steps_run(session, call->command->title, calls);
}

GPtrArray *rgs_calls_on_selection(const RgsSession *session, const char *command)
{
    GPtrArray *calls = rgs_calls_new();
    RgsCall *call = session->selection->len > 0 ? rgs_calls_add(calls, command) : NULL;
    rgs_call_put_nodes(call, session->document, session->selection);
    return calls;
}

static void run_on_selection(RgsSession *session, const char *command)
{
    g_autoptr(GPtrArray) calls = rgs_calls_on_selection(session, command);
    if (calls->len > 0)
        rgs_steps_run(session, rgs_command_find(command, NULL)->title, calls);
}

void rgs_job_duplicate_nodes(RgsSession *session)
{
    run_on_selection(session, "duplicate");
}

void rgs_job_delete_nodes(RgsSession *session)
{
    run_on_selection(session, "delete");
}

void rgs_job_select_hierarchy(RgsSession *session)
{
    const RgsId lead = rgs_selection_lead(session);
    g_autofree bool *is_taken = g_new0(bool, rgs_document_slots(session->document, RGS_KIND_NODE) + 1);
    for (uint32_t i = 0; i < session->selection->len; i++)
        is_taken[rgs_id_slot(rgs_ids_at(session->selection, i))] = true;
    g_autoptr(GArray) order = rgs_nodes_in_order(session->document);
    g_autoptr(GArray) nodes = rgs_ids_new();
    for (uint32_t i = 0; i < order->len; i++) {
        const RgsNode *node = rgs_node_get(session->document, rgs_ids_at(order, i));
        is_taken[rgs_id_slot(node->object.id)] |= node->parent && is_taken[rgs_id_slot(node->parent)];
        if (is_taken[rgs_id_slot(node->object.id)] && node->object.id != lead)
            g_array_append_val(nodes, node->object.id);
    }
    g_array_append_val(nodes, lead);
    rgs_selection_change(session, (const RgsId *)nodes->data, nodes->len, RGS_SELECT_REPLACE);
}

// By slot, where the walk leads from each node; RGS_NONE for nowhere.
static RgsId *destinations(const RgsDocument *document, RgsWalk walk)
{
    // The last slot stands for the parent of the roots.
    const uint32_t slots = rgs_document_slots(document, RGS_KIND_NODE);
    g_autofree RgsId *first = g_new0(RgsId, slots + 1);
    g_autofree RgsId *last = g_new0(RgsId, slots + 1);
    RgsId *leads = g_new0(RgsId, slots + 1);
    g_autoptr(GArray) order = rgs_nodes_in_order(document);
    for (uint32_t i = 0; i < order->len; i++) {
        const RgsId id = rgs_ids_at(order, walk == RGS_WALK_PREVIOUS ? order->len - 1 - i : i);
        const RgsId parent = rgs_node_get(document, id)->parent;
        const uint32_t family = parent ? rgs_id_slot(parent) : slots;
        if (last[family] && walk != RGS_WALK_PARENT)
            leads[rgs_id_slot(last[family])] = id;
        first[family] = first[family] ? first[family] : id;
        last[family] = id;
        leads[rgs_id_slot(id)] = walk == RGS_WALK_PARENT ? parent : first[family];
    }
    if (walk != RGS_WALK_CHILD)
        return leads;
    g_free(leads);
    return g_steal_pointer(&first);
}

void rgs_job_walk(RgsSession *session, RgsWalk walk)
{
    g_autofree RgsId *leads = destinations(session->document, walk);
    g_autoptr(GArray) nodes = g_array_copy(session->selection);
    for (uint32_t i = 0; i < nodes->len; i++) {
        RgsId *node = &g_array_index(nodes, RgsId, i);
        *node = leads[rgs_id_slot(*node)] ? leads[rgs_id_slot(*node)] : *node;
    }
    rgs_selection_change(session, (const RgsId *)nodes->data, nodes->len, RGS_SELECT_REPLACE);
}

bool rgs_job_rename_node(RgsSession *session, RgsGesture gesture, const char *text, GError **error)
{
    const RgsId lead = rgs_selection_lead(session);
    if (!lead || !rgs_gesture_is_active(session, gesture))
        return true;
    g_autofree char *name = g_strstrip(g_strdup(text));
    g_autoptr(GPtrArray) calls = rgs_calls_new();
    RgsCall *call = rgs_calls_add(calls, "rename");
    rgs_call_put_object(call, "node", session->document, lead);
    if (!rgs_call_add(call, "name", name, error) ||
        !rgs_naming_check(session->document, RGS_KIND_NODE, name, lead, error))
        return false;
    rgs_gesture_finish(session, gesture, "Rename Node", calls);
    return true;
}

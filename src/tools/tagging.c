#include "tools/tagging.h"

#include "document/error.h"
#include "document/labels.h"
#include "rig/clip_owner.h"
#include "rig/query.h"
#include "tools/gesture.h"

#include <string.h>

const RgsTags *rgs_tagging_tags(RgsSession *session)
{
    if (!session->tags)
        session->tags = rgs_tags_new(session->document);
    return session->tags;
}

uint32_t rgs_tagging_character(RgsSession *session)
{
    const RgsId lead = rgs_selection_lead(session);
    const RgsTags *tags = rgs_tagging_tags(session);
    const uint32_t character = lead ? rgs_tags_of(tags, lead)->character : RGS_NO_CHARACTER;
    return character != RGS_NO_CHARACTER ? character : rgs_clip_owner(session->document, tags, session->clip);
}

GArray *rgs_tagging_find(RgsSession *session, const char *query, GError **error)
{
    const uint32_t character = strpbrk(query, ":=") ? RGS_NO_CHARACTER : rgs_tagging_character(session);
    return rgs_query_run(session->document, rgs_tagging_tags(session), query, character, error);
}

// The topmost becomes the lead, so that the gizmo is on the shoulder and not on a fingertip.
static void select_nodes(RgsSession *session, GArray *nodes, RgsSelectMode mode)
{
    if (nodes->len > 1) {
        const RgsId top = rgs_ids_at(nodes, 0);
        g_array_append_val(g_array_remove_index(nodes, 0), top);
    }
    rgs_selection_change(session, (const RgsId *)nodes->data, nodes->len, mode);
}

bool rgs_tagging_select(RgsSession *session, const char *query, RgsSelectMode mode, GError **error)
{
    g_autoptr(GArray) nodes = rgs_tagging_find(session, query, error);
    if (nodes && nodes->len == 0)
        return rgs_fail(error, RGS_ERROR_USAGE, "no node matches");
    if (nodes)
        select_nodes(session, nodes, mode);
    return nodes != NULL;
}

void rgs_tagging_select_set(RgsSession *session, const char *name, RgsSelectMode mode)
{
    g_autoptr(GArray) nodes = rgs_set_nodes(session->document, name);
    select_nodes(session, nodes, mode);
}

void rgs_tagging_select_partners(RgsSession *session)
{
    const RgsTags *tags = rgs_tagging_tags(session);
    g_autoptr(GArray) nodes = g_array_copy(session->selection);
    for (uint32_t i = 0; i < nodes->len; i++) {
        const RgsId partner = rgs_tags_of(tags, rgs_ids_at(nodes, i))->partner;
        g_array_index(nodes, RgsId, i) = partner ? partner : rgs_ids_at(nodes, i);
    }
    rgs_selection_change(session, (const RgsId *)nodes->data, nodes->len, RGS_SELECT_REPLACE);
}

GArray *rgs_tagging_shown(RgsSession *session)
{
    GArray *shown = g_array_new(FALSE, FALSE, sizeof(RgsShownTag));
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) stored = g_hash_table_new(NULL, NULL);
    for (uint32_t i = session->selection->len; i-- > 0;) {
        const RgsNode *node = rgs_node_get(session->document, rgs_ids_at(session->selection, i));
        g_autoptr(GPtrArray) names = rgs_tags_names(rgs_tagging_tags(session), node->object.id);
        for (uint32_t k = 0; k < names->len; k++) {
            const guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, names->pdata[k]));
            if (g_hash_table_insert(counts, names->pdata[k], GUINT_TO_POINTER(count + 1)))
                g_array_append_vals(shown, &(RgsShownTag){.name = names->pdata[k]}, 1);
            if (rgs_list_has(node->tags, names->pdata[k]))
                g_hash_table_add(stored, names->pdata[k]);
        }
    }
    for (uint32_t i = 0; i < shown->len; i++) {
        RgsShownTag *tag = &g_array_index(shown, RgsShownTag, i);
        tag->is_mixed = GPOINTER_TO_UINT(g_hash_table_lookup(counts, tag->name)) < session->selection->len;
        tag->is_stored = g_hash_table_contains(stored, tag->name);
    }
    return shown;
}

// With `option` NULL, the command takes nothing but `nodes`, which may be NULL too.
static bool run(RgsSession *session, const char *command, const GArray *nodes, const char *option,
                const char *text)
{
    if (nodes && nodes->len == 0) {
        rgs_session_tell(session, RGS_NOTICE_ERROR, "Select some nodes first.");
        return false;
    }
    g_autoptr(GPtrArray) calls = rgs_calls_new();
    RgsCall *call = rgs_calls_add(calls, command);
    g_autofree char *bare = option ? g_strstrip(g_strdup(text)) : NULL;
    if (option)
        rgs_call_put(call, option, bare);
    rgs_call_put_nodes(call, session->document, nodes);
    return rgs_steps_run(session, call->command->title, calls);
}

bool rgs_tagging_add(RgsSession *session, const char *tag)
{
    return run(session, "tag add", session->selection, "tag", tag);
}

// Those that lack it need no correction.
bool rgs_tagging_remove(RgsSession *session, const char *tag)
{
    g_autoptr(GArray) nodes = rgs_ids_new();
    for (uint32_t i = 0; i < session->selection->len; i++) {
        const RgsNodeTags *own = rgs_tags_of(rgs_tagging_tags(session), rgs_ids_at(session->selection, i));
        if (own->set & rgs_tag_find(tag) || rgs_list_has(own->invented, tag))
            g_array_append_val(nodes, g_array_index(session->selection, RgsId, i));
    }
    return run(session, "tag remove", nodes, "tag", tag);
}

bool rgs_tagging_save_set(RgsSession *session, const char *name)
{
    return run(session, "selection save", session->selection, "name", name);
}

bool rgs_tagging_delete_set(RgsSession *session, const char *name)
{
    return run(session, "selection delete", NULL, "name", name);
}

bool rgs_tagging_can_pair(const RgsSession *session)
{
    return session->selection->len == 2;
}

void rgs_tagging_pair(RgsSession *session)
{
    if (!rgs_tagging_can_pair(session))
        return;
    g_autoptr(GPtrArray) calls = rgs_calls_new();
    RgsCall *call = rgs_calls_add(calls, "tag pair");
    rgs_call_put_object(call, "node", session->document, rgs_ids_at(session->selection, 0));
    rgs_call_put_object(call, "partner", session->document, rgs_ids_at(session->selection, 1));
    rgs_steps_run(session, call->command->title, calls);
}

bool rgs_tagging_can_reset(const RgsSession *session)
{
    for (uint32_t i = 0; i < session->selection->len; i++) {
        const RgsNode *node = rgs_node_get(session->document, rgs_ids_at(session->selection, i));
        if (node->tags || node->pair)
            return true;
    }
    return false;
}

void rgs_tagging_reset(RgsSession *session)
{
    if (rgs_tagging_can_reset(session))
        run(session, "tag reset", session->selection, NULL, NULL);
}

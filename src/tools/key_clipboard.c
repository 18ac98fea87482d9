#include "tools/key_clipboard.h"

#include "commands/key_targets.h"
#include "document/curve_edit.h"
#include "document/keying.h"
#include "document/names.h"

typedef struct CopiedCurve {
    const char *channel; // Interned.
    GArray *keys;        // Times count from the first of all copied keys.
} CopiedCurve;

// The session's `copied_keys` holds these, in the order in which the nodes were selected.
typedef struct CopiedNode {
    char *address;
    int rank;
    GArray *curves;
} CopiedNode;

static void clear_curve(void *curve)
{
    g_array_unref(((CopiedCurve *)curve)->keys);
}

static void clear_node(void *data)
{
    CopiedNode *node = data;
    g_free(node->address);
    g_array_unref(node->curves);
}

static int by_rank(const void *a, const void *b)
{
    return ((const CopiedNode *)a)->rank - ((const CopiedNode *)b)->rank;
}

static GArray *add_node(const RgsSession *session, GArray *nodes, RgsId id)
{
    const CopiedNode node = {rgs_names_address(session->document, id), rgs_ids_find(session->selection, id),
                             g_array_new(FALSE, FALSE, sizeof(CopiedCurve))};
    g_array_set_clear_func(node.curves, clear_curve);
    g_array_append_val(nodes, node);
    return node.curves;
}

static GArray *marked_keys(const GArray *curve, const bool *marks, float start)
{
    GArray *keys = rgs_curve_copy(NULL);
    for (uint32_t i = 0; i < curve->len; i++) {
        RgsKey key = *rgs_curve_key(curve, i);
        key.time -= start;
        if (marks[i])
            g_array_append_val(keys, key);
    }
    return keys;
}

bool rgs_keys_copy(RgsSession *session, const GArray *set)
{
    g_autoptr(GArray) nodes = g_array_new(FALSE, FALSE, sizeof(CopiedNode));
    g_array_set_clear_func(nodes, clear_node);
    const float start = rgs_places_range(set).start;
    GArray *curves = NULL;
    RgsId node = RGS_NONE;
    for (uint32_t next = 0; next < set->len;) {
        RgsShownCurve curve;
        g_autofree bool *marks = rgs_places_mark_next(session, set, &next, &curve);
        if (!marks)
            continue;
        if (curve.channel.object != node)
            curves = add_node(session, nodes, node = curve.channel.object);
        const CopiedCurve copied = {rgs_channel_describe(session->document, curve.channel).name,
                                    marked_keys(curve.keys, marks, start)};
        g_array_append_val(curves, copied);
    }
    if (nodes->len == 0)
        return false;
    g_array_sort(nodes, by_rank);
    g_clear_pointer(&session->copied_keys, g_array_unref);
    session->copied_keys = g_steal_pointer(&nodes);
    g_autofree char *text = g_strdup_printf("Copied %u key%s.", set->len, set->len == 1 ? "" : "s");
    rgs_session_tell(session, RGS_NOTICE_PASSING, text);
    return true;
}

typedef struct Paste {
    const RgsSession *session;
    float time;
    GPtrArray *calls;
    GArray *places;
} Paste;

static void paste_node(Paste *paste, const CopiedNode *copied, RgsId node)
{
    const RgsDocument *document = paste->session->document;
    RgsCall *call = NULL;
    for (uint32_t i = 0; node && i < copied->curves->len; i++) {
        const CopiedCurve *curve = &g_array_index(copied->curves, CopiedCurve, i);
        RgsShownCurve landed = {0};
        if (!rgs_channel_find(document, node, curve->channel, &landed.channel, NULL) ||
            rgs_channel_describe(document, landed.channel).is_locked)
            continue;
        if (!call) {
            call = rgs_calls_add_on_clip(paste->calls, paste->session, "keys paste");
            rgs_call_put_number(call, "time", paste->time);
            rgs_call_put_object(call, "node", document, node);
        }
        g_autofree char *text = rgs_keys_text(curve->keys);
        rgs_call_put(call, "channel", curve->channel);
        rgs_call_put(call, "keys", text);
        g_autoptr(GArray) keys = rgs_curve_paste(NULL, curve->keys, paste->time);
        landed.keys = keys;
        rgs_places_add_span(paste->places, &landed, -INFINITY, INFINITY);
    }
}

static GArray *source_nodes(const RgsSession *session)
{
    GArray *nodes = rgs_ids_new();
    for (uint32_t i = 0; i < session->copied_keys->len; i++) {
        const char *address = g_array_index(session->copied_keys, CopiedNode, i).address;
        const RgsId node = rgs_names_find(session->document, RGS_KIND_NODE, address, NULL);
        g_array_append_val(nodes, node);
    }
    return nodes;
}

static bool goes_to_selection(const RgsSession *session, const GArray *sources)
{
    if (sources->len == 1)
        return session->selection->len > 0;
    bool are_others = sources->len == session->selection->len;
    for (uint32_t i = 0; are_others && i < sources->len; i++)
        are_others = rgs_ids_find(session->selection, rgs_ids_at(sources, i)) < 0;
    return are_others;
}

bool rgs_keys_paste(RgsSession *session)
{
    rgs_gesture_cancel(session);
    rgs_session_set_playing(session, false);
    if (!session->copied_keys || !session->clip) {
        rgs_session_tell(session, RGS_NOTICE_PASSING,
                         session->clip ? "No keys were copied." : "Open a clip to paste keys into.");
        return false;
    }
    g_autoptr(GArray) sources = source_nodes(session);
    const GArray *targets = goes_to_selection(session, sources) ? session->selection : sources;
    g_autoptr(GPtrArray) calls = rgs_calls_new();
    g_autoptr(GArray) places = rgs_places_new();
    Paste paste = {session, (float)session->time, calls, places};
    for (uint32_t i = 0; i < targets->len; i++)
        paste_node(&paste, &g_array_index(session->copied_keys, CopiedNode, sources->len == 1 ? 0 : i),
                   rgs_ids_at(targets, i));
    if (calls->len == 0) {
        rgs_session_tell(session, RGS_NOTICE_WARNING,
                         "Nothing was pasted: the copied channels are missing or locked here.");
        return false;
    }
    rgs_places_sort(places);
    return rgs_keys_run_step(session, "Paste Keys", calls, places);
}

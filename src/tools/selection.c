#include "tools/selection.h"

#include "tools/gesture.h"

RgsSelectMode rgs_select_mode_for(bool shift, bool control)
{
    if (control)
        return shift ? RGS_SELECT_ADD : RGS_SELECT_REMOVE;
    return shift ? RGS_SELECT_TOGGLE : RGS_SELECT_REPLACE;
}

void rgs_selection_change(RgsSession *session, const RgsId *nodes, uint32_t count, RgsSelectMode mode)
{
    enum {
        WAS_SELECTED = 1,
        IS_NAMED = 2,
        IS_TAKEN = 4
    };
    rgs_gesture_cancel(session);
    g_autofree uint8_t *marks = g_new0(uint8_t, rgs_document_slots(session->document, RGS_KIND_NODE) + 1);
    for (uint32_t i = 0; i < count; i++) {
        if (rgs_node_get(session->document, nodes[i]))
            marks[rgs_id_slot(nodes[i])] = IS_NAMED;
    }
    g_autoptr(GArray) old = session->selection;
    GArray *selection = rgs_ids_new();
    for (uint32_t i = 0; i < old->len && mode != RGS_SELECT_REPLACE; i++) {
        uint8_t *mark = &marks[rgs_id_slot(rgs_ids_at(old, i))];
        if (*mark != IS_NAMED)
            g_array_append_val(selection, g_array_index(old, RgsId, i));
        *mark |= mode == RGS_SELECT_TOGGLE ? WAS_SELECTED : 0;
    }
    for (uint32_t i = 0; i < count && mode != RGS_SELECT_REMOVE; i++) {
        if (!rgs_node_get(session->document, nodes[i]) || marks[rgs_id_slot(nodes[i])] != IS_NAMED)
            continue;
        marks[rgs_id_slot(nodes[i])] |= IS_TAKEN;
        g_array_append_val(selection, nodes[i]);
    }
    session->selection = selection;
    rgs_session_announce(session, RGS_CHANGED_SELECTION);
}

RgsId rgs_selection_lead(const RgsSession *session)
{
    return session->selection->len > 0 ? rgs_ids_at(session->selection, session->selection->len - 1)
                                       : RGS_NONE;
}

void rgs_highlights_set(RgsSession *session, const char *const *names, uint32_t count)
{
    rgs_gesture_cancel(session);
    g_autoptr(GPtrArray) old = session->highlights;
    session->highlights = g_ptr_array_new();
    for (uint32_t i = 0; i < count; i++)
        g_ptr_array_add(session->highlights, (char *)g_intern_string(names[i]));
    rgs_session_announce(session, RGS_CHANGED_HIGHLIGHTS);
}

bool rgs_highlights_have(const RgsSession *session, const char *name)
{
    return g_ptr_array_find_with_equal_func(session->highlights, name, g_str_equal, NULL);
}

static void append_shown(const RgsSession *session, RgsId node, bool only_highlighted, GArray *shown)
{
    g_autoptr(GArray) channels = rgs_channels_of(session->document, node);
    for (uint32_t i = 0; i < channels->len; i++) {
        const RgsChannelInfo info = rgs_channel_describe(session->document, rgs_channels_at(channels, i));
        if (!info.is_hidden && (!only_highlighted || rgs_highlights_have(session, info.name)))
            g_array_append_val(shown, g_array_index(channels, RgsChannel, i));
    }
}

GArray *rgs_selection_channels(const RgsSession *session, bool only_highlighted)
{
    GArray *channels = rgs_channels_new();
    append_shown(session, rgs_selection_lead(session), true, channels);
    only_highlighted = only_highlighted && channels->len > 0;
    g_array_set_size(channels, 0);
    for (uint32_t i = 0; i < session->selection->len; i++)
        append_shown(session, rgs_ids_at(session->selection, i), only_highlighted, channels);
    return channels;
}

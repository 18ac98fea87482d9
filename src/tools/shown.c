#include "tools/shown.h"

#include "document/keying.h"
#include "tools/selection.h"

static bool is_filtered(const RgsSession *session, RgsKeyView view)
{
    const RgsId lead = rgs_selection_lead(session);
    if (!lead || !session->toggles[view == RGS_VIEW_GRAPH ? RGS_TOGGLE_SYNC_GRAPH : RGS_TOGGLE_SYNC_TIMELINE])
        return false;
    g_autoptr(GArray) channels = rgs_channels_of(session->document, lead);
    for (uint32_t i = 0; i < channels->len; i++) {
        const RgsChannelInfo info = rgs_channel_describe(session->document, rgs_channels_at(channels, i));
        if (!info.is_hidden && rgs_highlights_have(session, info.name))
            return true;
    }
    return false;
}

static void append_node(const RgsSession *session, RgsId node, const GSList *tracks, bool filters,
                        GArray *curves)
{
    g_autoptr(GArray) channels = rgs_channels_of(session->document, node);
    for (uint32_t i = 0; i < channels->len; i++) {
        const RgsChannel channel = rgs_channels_at(channels, i);
        const GSList *link = tracks;
        while (link && ((const RgsTrack *)link->data)->property != channel.property)
            link = link->next;
        if (!link)
            continue;
        const RgsChannelInfo info = rgs_channel_describe(session->document, channel);
        if (info.is_hidden || (filters && !rgs_highlights_have(session, info.name)))
            continue;
        const RgsCurveSet *set = rgs_track_curves(session->document, link->data);
        const RgsShownCurve curve = {
            channel, channel.component < set->count ? set->curves[channel.component].keys : NULL,
            info.is_locked};
        if (curve.keys)
            g_array_append_val(curves, curve);
    }
}

GArray *rgs_shown_curves(const RgsSession *session, RgsKeyView view)
{
    GArray *curves = g_array_new(FALSE, FALSE, sizeof(RgsShownCurve));
    const RgsClip *clip = rgs_clip_get(session->document, session->clip);
    const bool shows_all = view == RGS_VIEW_TIMELINE && session->selection->len == 0;
    if (!clip || (!shows_all && session->selection->len == 0))
        return curves;
    const uint32_t slots = rgs_document_slots(session->document, RGS_KIND_NODE) + 1;
    g_autofree bool *is_selected = g_new0(bool, slots);
    for (uint32_t i = 0; i < session->selection->len; i++)
        is_selected[rgs_id_slot(rgs_ids_at(session->selection, i))] = true;
    // Sorted by node once: finding each channel's track would walk all of them.
    g_autofree GSList **tracks = g_new0(GSList *, slots);
    for (uint32_t i = clip->tracks->len; i-- > 0;) {
        const RgsTrack *track = rgs_clip_track(clip, i);
        const uint32_t slot = rgs_id_slot(track->object);
        if (rgs_node_get(session->document, track->object) && (shows_all || is_selected[slot]))
            tracks[slot] = g_slist_prepend(tracks[slot], (RgsTrack *)track);
    }
    const bool filters = is_filtered(session, view);
    g_autoptr(GArray) nodes = rgs_nodes_in_order(session->document);
    for (uint32_t i = 0; i < nodes->len; i++) {
        g_autoptr(GSList) own = tracks[rgs_id_slot(rgs_ids_at(nodes, i))];
        if (own)
            append_node(session, rgs_ids_at(nodes, i), own, filters, curves);
    }
    return curves;
}

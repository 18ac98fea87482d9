#include "tools/row_jobs.h"

#include "tools/rows.h"
#include "tools/selection.h"

bool rgs_rows_exist(const RgsSession *session)
{
    g_autoptr(GArray) rows = rgs_rows_chosen(session);
    return rows->len > 0;
}

bool rgs_rows_are_highlighted(const RgsSession *session)
{
    g_autoptr(GArray) rows = rgs_rows_chosen(session);
    return rows->len > 0 && rgs_rows_at(rows, 0)->is_highlighted;
}

// Tells the user if none is left.
static bool drop_locked(RgsSession *session, GArray *channels)
{
    const uint32_t count = channels->len;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (!rgs_channel_describe(session->document, rgs_channels_at(channels, i)).is_locked)
            g_array_index(channels, RgsChannel, kept++) = rgs_channels_at(channels, i);
    }
    g_array_set_size(channels, kept);
    if (kept == 0 && count > 0)
        rgs_session_tell(session, RGS_NOTICE_PASSING, RGS_LOCKED_NOTICE);
    return kept > 0;
}

void rgs_rows_key(RgsSession *session, bool only_highlighted)
{
    g_autoptr(GArray) channels = rgs_selection_channels(session, only_highlighted);
    if (drop_locked(session, channels))
        rgs_values_key(session, only_highlighted ? "Key Selected" : "Key All", channels);
}

void rgs_rows_key_at(RgsSession *session, const char *row)
{
    g_autoptr(GArray) rows = rgs_rows_to_edit(session, row);
    g_autoptr(GArray) cells = rgs_rows_cells(session, rows);
    g_autoptr(GArray) channels = rgs_channels_new();
    for (uint32_t i = 0; i < cells->len; i++)
        g_array_append_val(channels, g_array_index(cells, RgsCell, i).channel);
    g_autofree char *label = rgs_rows_label(rows, "Key");
    if (drop_locked(session, channels))
        rgs_values_key(session, label, channels);
}

void rgs_rows_reset(RgsSession *session)
{
    rgs_gesture_cancel(session);
    g_autoptr(GArray) channels = rgs_selection_channels(session, true);
    if (!drop_locked(session, channels))
        return;
    g_autoptr(GArray) values = rgs_channel_values_new();
    for (uint32_t i = 0; i < channels->len; i++) {
        const RgsChannel channel = rgs_channels_at(channels, i);
        const float value = session->clip ? rgs_channel_rest(session->document, channel)
                                          : rgs_channel_describe(session->document, channel).range.fallback;
        rgs_channel_values_put(values, (RgsChannelValue){channel, value});
    }
    rgs_values_set(session, "Reset", values);
}

#include "tools/row_jobs.h"

#include "document/keying.h"
#include "tools/rows.h"
#include "tools/selection.h"

typedef bool (*Test)(const RgsSession *session, RgsChannel channel);

static bool is_locked(const RgsSession *session, RgsChannel channel)
{
    return rgs_channel_describe(session->document, channel).is_locked;
}

static bool is_free(const RgsSession *session, RgsChannel channel)
{
    return !is_locked(session, channel);
}

static bool has_keys(const RgsSession *session, RgsChannel channel)
{
    return is_free(session, channel) && rgs_channel_curve(session->document, session->clip, channel);
}

static bool is_keyed_here(const RgsSession *session, RgsChannel channel)
{
    return rgs_values_state(session, channel) == RGS_CHANNEL_KEYED_HERE;
}

static bool is_removable(const RgsSession *session, RgsChannel channel)
{
    const RgsChannelInfo info = rgs_channel_describe(session->document, channel);
    return channel.property >= RGS_PROPERTY_CUSTOM && !info.is_locked &&
           rgs_highlights_have(session, info.name);
}

// Gives `channels` back.
static GArray *keep(const RgsSession *session, GArray *channels, Test test)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < channels->len; i++) {
        if (test(session, rgs_channels_at(channels, i)))
            g_array_index(channels, RgsChannel, kept++) = rgs_channels_at(channels, i);
    }
    return g_array_set_size(channels, kept);
}

static GArray *chosen(const RgsSession *session, Test test)
{
    return keep(session, rgs_selection_channels(session, true), test);
}

static bool any(const RgsSession *session, Test test)
{
    g_autoptr(GArray) channels = chosen(session, test);
    return channels->len > 0;
}

// One call for each node.
static GPtrArray *calls_for(const RgsSession *session, const char *command, const GArray *channels)
{
    GPtrArray *calls = rgs_calls_new();
    RgsCall *call = NULL;
    for (uint32_t i = 0; i < channels->len; i++) {
        const RgsChannel channel = rgs_channels_at(channels, i);
        if (i == 0 || channel.object != rgs_channels_at(channels, i - 1).object) {
            call = rgs_calls_add(calls, command);
            rgs_call_put_object(call, "node", session->document, channel.object);
        }
        rgs_call_put(call, "channel", rgs_channel_describe(session->document, channel).name);
    }
    return calls;
}

// Takes `channels` over.
static void run(RgsSession *session, const char *command, GArray *channels)
{
    g_autoptr(GPtrArray) calls = calls_for(session, command, channels);
    g_array_unref(channels);
    rgs_steps_run(session, rgs_command_find(command, NULL)->title, calls);
}

static void delete_keys(RgsSession *session, const GArray *channels, bool only_here)
{
    g_autoptr(GPtrArray) calls = calls_for(session, "keys delete", channels);
    for (uint32_t i = 0; i < calls->len; i++) {
        rgs_call_put_object(calls->pdata[i], "clip", session->document, session->clip);
        g_autofree char *time = rgs_number_text((float)session->time);
        if (only_here)
            rgs_call_put(calls->pdata[i], "time", time);
    }
    rgs_steps_run(session, "Delete Keys", calls);
}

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

// Tells the user if that leaves none.
static bool drop_locked(RgsSession *session, GArray *channels)
{
    if (channels->len > 0 && keep(session, channels, is_free)->len == 0)
        rgs_session_tell(session, RGS_NOTICE_PASSING, RGS_LOCKED_NOTICE);
    return channels->len > 0;
}

void rgs_rows_key(RgsSession *session, bool only_highlighted)
{
    g_autoptr(GArray) channels = rgs_selection_channels(session, only_highlighted);
    if (drop_locked(session, channels))
        rgs_values_key(session, only_highlighted ? "Key Selected" : "Key All", channels);
}

void rgs_rows_toggle_key(RgsSession *session, const char *row)
{
    rgs_gesture_cancel(session);
    g_autoptr(GArray) rows = rgs_rows_to_edit(session, row);
    const int clicked = rgs_rows_find(rows, row);
    if (clicked < 0) {
        rgs_session_tell(session, RGS_NOTICE_PASSING, RGS_LOCKED_NOTICE);
        return;
    }
    g_autoptr(GArray) cells = rgs_rows_cells(session, rows);
    g_autoptr(GArray) channels = rgs_channels_new();
    for (uint32_t i = 0; i < cells->len; i++)
        g_array_append_val(channels, g_array_index(cells, RgsCell, i).channel);
    g_autofree char *label = rgs_rows_label(rows, "Key");
    if (rgs_rows_at(rows, (uint32_t)clicked)->state == RGS_CHANNEL_KEYED_HERE && !session->is_playing)
        delete_keys(session, keep(session, channels, is_keyed_here), true);
    else
        rgs_values_key(session, label, channels);
}

bool rgs_rows_have_keys(const RgsSession *session)
{
    return session->clip && any(session, has_keys);
}

void rgs_rows_delete_keys(RgsSession *session)
{
    rgs_gesture_cancel(session);
    g_autoptr(GArray) channels = chosen(session, has_keys);
    delete_keys(session, channels, false);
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

bool rgs_rows_can_lock(const RgsSession *session)
{
    return any(session, is_free);
}

bool rgs_rows_can_unlock(const RgsSession *session)
{
    return any(session, is_locked);
}

void rgs_rows_lock(RgsSession *session, bool locks)
{
    run(session, locks ? "channel lock" : "channel unlock", chosen(session, locks ? is_free : is_locked));
}

void rgs_rows_hide(RgsSession *session)
{
    run(session, "channel hide", rgs_selection_channels(session, true));
}

static GArray *hidden_channels(const RgsSession *session, const char *name)
{
    GArray *hidden = rgs_channels_new();
    for (uint32_t i = 0; i < session->selection->len; i++) {
        g_autoptr(GArray) channels = rgs_channels_of(session->document, rgs_ids_at(session->selection, i));
        for (uint32_t k = 0; k < channels->len; k++) {
            const RgsChannelInfo info = rgs_channel_describe(session->document, rgs_channels_at(channels, k));
            if (info.is_hidden && (!name || g_str_equal(info.name, name)))
                g_array_append_val(hidden, g_array_index(channels, RgsChannel, k));
        }
    }
    return hidden;
}

GArray *rgs_rows_hidden(const RgsSession *session)
{
    g_autoptr(GArray) channels = hidden_channels(session, NULL);
    g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
    GArray *hidden = g_array_new(FALSE, FALSE, sizeof(RgsChannelInfo));
    for (uint32_t i = 0; i < channels->len; i++) {
        const RgsChannelInfo info = rgs_channel_describe(session->document, rgs_channels_at(channels, i));
        if (g_hash_table_add(listed, (char *)info.name))
            g_array_append_val(hidden, info);
    }
    return hidden;
}

bool rgs_rows_can_show(const RgsSession *session)
{
    g_autoptr(GArray) channels = hidden_channels(session, NULL);
    return channels->len > 0;
}

void rgs_rows_show(RgsSession *session, const char *name)
{
    run(session, "channel show", hidden_channels(session, name));
}

bool rgs_rows_can_remove(const RgsSession *session)
{
    return any(session, is_removable);
}

void rgs_rows_remove(RgsSession *session)
{
    run(session, "channel remove", chosen(session, is_removable));
}

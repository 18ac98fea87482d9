#include "tools/values.h"

#include "document/keying.h"
#include "document/names.h"
#include "rig/overrides.h"
#include "tools/unkeyed.h"

float rgs_values_get(const RgsSession *session, RgsChannel channel)
{
    return rgs_channel_overridden(session->document, session->clip, (float)session->time, session->unkeyed,
                                  channel);
}

RgsChannelState rgs_values_state(const RgsSession *session, RgsChannel channel)
{
    if (rgs_channel_describe(session->document, channel).is_locked)
        return RGS_CHANNEL_LOCKED;
    if (rgs_channel_values_find(session->unkeyed, channel))
        return RGS_CHANNEL_UNKEYED;
    const GArray *curve = rgs_channel_curve(session->document, session->clip, channel);
    if (!curve)
        return RGS_CHANNEL_PLAIN;
    return rgs_curve_find(curve, (float)session->time) >= 0 ? RGS_CHANNEL_KEYED_HERE : RGS_CHANNEL_ANIMATED;
}

// Those that may change and do, within their ranges.
static GArray *real_changes(const RgsSession *session, const GArray *values)
{
    GArray *changes = rgs_channel_values_new();
    for (uint32_t i = 0; i < values->len; i++) {
        RgsChannelValue entry = g_array_index(values, RgsChannelValue, i);
        if (!rgs_channel_exists(session->document, entry.channel) || !isfinite(entry.value))
            continue;
        const RgsChannelInfo info = rgs_channel_describe(session->document, entry.channel);
        entry.value = rgs_value_fit(&info.range, entry.value);
        if (!info.is_locked && entry.value != rgs_values_get(session, entry.channel))
            rgs_channel_values_put(changes, entry);
    }
    return changes;
}

static bool goes_unkeyed(const RgsSession *session)
{
    return session->clip && !session->toggles[RGS_TOGGLE_AUTO_KEY];
}

// The unkeyed pose with the changes in it; or, if they go to the document, with their channels out of it.
static GArray *unkeyed_after(const RgsSession *session, const GArray *changes, bool takes_them)
{
    GArray *pose =
        g_array_append_vals(rgs_channel_values_new(), changes->data, takes_them ? changes->len : 0);
    for (uint32_t i = 0; i < session->unkeyed->len; i++) {
        const RgsChannelValue entry = g_array_index(session->unkeyed, RgsChannelValue, i);
        if (!rgs_channel_values_find(changes, entry.channel))
            rgs_channel_values_put(pose, entry);
    }
    return pose;
}

void rgs_values_preview(RgsSession *session, RgsGesture gesture, const GArray *values)
{
    if (!rgs_gesture_restart(session, gesture))
        return;
    g_autoptr(GArray) changes = real_changes(session, values);
    for (uint32_t i = 0; i < changes->len && !goes_unkeyed(session); i++) {
        const RgsChannelValue entry = g_array_index(changes, RgsChannelValue, i);
        if (session->clip)
            rgs_channel_set_key(session->document, session->clip, entry.channel, (float)session->time,
                                entry.value, NULL);
        else
            rgs_channel_set_rest(session->document, entry.channel, entry.value);
    }
    rgs_unkeyed_replace(session, unkeyed_after(session, changes, goes_unkeyed(session)));
    rgs_gesture_show(session);
}

static RgsCall *start_call(const RgsSession *session, GPtrArray *calls, const char *clip, RgsId node)
{
    RgsCall *call = rgs_calls_add(calls, clip ? "key" : "set");
    if (clip) {
        rgs_call_put(call, "clip", clip);
        rgs_call_put_number(call, "time", (float)session->time);
    }
    rgs_call_put_object(call, "node", session->document, node);
    return call;
}

// One line for each node. `clip` is the name of the one to key, or NULL for the rest values.
static void write_changes(RgsSession *session, const char *label, const char *clip, const GArray *changes)
{
    g_autoptr(GPtrArray) calls = rgs_calls_new();
    RgsCall *call = NULL;
    RgsId node = RGS_NONE;
    for (uint32_t i = 0; i < changes->len; i++) {
        const RgsChannelValue entry = g_array_index(changes, RgsChannelValue, i);
        if (entry.channel.object != node)
            call = start_call(session, calls, clip, node = entry.channel.object);
        const RgsChannelInfo info = rgs_channel_describe(session->document, entry.channel);
        g_autofree char *text = rgs_value_text(&info.range, entry.value);
        rgs_call_put(call, "channel", info.name);
        rgs_call_put(call, "value", text);
    }
    rgs_unkeyed_replace(session, unkeyed_after(session, changes, false));
    rgs_steps_run(session, label, calls);
    rgs_session_announce(session, RGS_CHANGED_POSE | RGS_CHANGED_UNKEYED);
}

void rgs_values_set(RgsSession *session, const char *label, const GArray *values)
{
    rgs_gesture_come_to_rest(session);
    g_autoptr(GArray) changes = real_changes(session, values);
    g_autofree char *clip = session->clip ? rgs_names_address(session->document, session->clip) : NULL;
    if (goes_unkeyed(session))
        rgs_unkeyed_commit(session, unkeyed_after(session, changes, true));
    else
        write_changes(session, label, clip, changes);
}

void rgs_values_pose(RgsSession *session, const char *label, const GArray *values)
{
    if (!session->clip || goes_unkeyed(session)) {
        rgs_values_set(session, label, values);
        return;
    }
    rgs_gesture_come_to_rest(session);
    g_autofree char *clip = rgs_names_address(session->document, session->clip);
    write_changes(session, label, clip, values);
}

void rgs_values_finish(RgsSession *session, RgsGesture gesture, const char *label, const GArray *values)
{
    if (rgs_gesture_is_active(session, gesture))
        rgs_values_set(session, label, values);
}

void rgs_values_key(RgsSession *session, const char *label, const GArray *channels)
{
    rgs_gesture_come_to_rest(session);
    g_autoptr(GArray) shown = rgs_channel_values_new();
    for (uint32_t i = 0; i < channels->len; i++) {
        const RgsChannel channel = rgs_channels_at(channels, i);
        if (rgs_channel_exists(session->document, channel) &&
            !rgs_channel_describe(session->document, channel).is_locked)
            rgs_channel_values_put(shown, (RgsChannelValue){channel, rgs_values_get(session, channel)});
    }
    g_autofree char *clip = session->clip ? rgs_names_address(session->document, session->clip)
                                          : rgs_names_unused(session->document, RGS_KIND_CLIP, "Clip");
    write_changes(session, label, clip, shown);
}

void rgs_values_key_unkeyed(RgsSession *session)
{
    rgs_gesture_come_to_rest(session);
    g_autoptr(GArray) channels = rgs_channels_new();
    for (uint32_t i = 0; i < session->unkeyed->len; i++)
        g_array_append_val(channels, g_array_index(session->unkeyed, RgsChannelValue, i).channel);
    rgs_values_key(session, "Key Changes", channels);
}

#include "tools/key_calls.h"

#include "document/keying.h"

// Nodes that have the same keys chosen in the same channels. Lists are text with a line feed after each item.
typedef struct Group {
    char *times;
    GString *channels;
    GArray *nodes;
} Group;

static void clear_group(void *data)
{
    Group *group = data;
    g_free(group->times);
    g_string_free(group->channels, TRUE);
    g_array_unref(group->nodes);
}

static GArray *groups_new(void)
{
    GArray *groups = g_array_new(FALSE, FALSE, sizeof(Group));
    g_array_set_clear_func(groups, clear_group);
    return groups;
}

// Made if need be. NULL `channels` matches any.
static Group *group_for(GArray *groups, const char *times, const char *channels)
{
    for (uint32_t i = 0; i < groups->len; i++) {
        Group *group = &g_array_index(groups, Group, i);
        if (g_str_equal(group->times, times) && (!channels || g_str_equal(group->channels->str, channels)))
            return group;
    }
    const Group group = {g_strdup(times), g_string_new(channels), rgs_ids_new()};
    g_array_append_val(groups, group);
    return &g_array_index(groups, Group, groups->len - 1);
}

static void append_span(GString *times, float from, float to)
{
    g_autofree char *start = rgs_number_text(from);
    g_autofree char *end = rgs_number_text(to);
    g_string_append_printf(times, "%s%s%s\n", start, to > from ? ".." : "", to > from ? end : "");
}

// The whole set's range wherever that names the same keys, so that channels can share a line.
static char *times_text(const GArray *curve, const bool *marks, RgsTimeRange whole)
{
    GString *times = g_string_new(NULL);
    uint32_t whole_end = 0;
    const uint32_t whole_first = rgs_curve_span(curve, whole.start, whole.end, &whole_end);
    for (uint32_t first = 0, end = 0; first < curve->len; first = end + 1) {
        for (end = first; end < curve->len && marks[end];)
            end++;
        if (end > first && first == whole_first && end == whole_end)
            append_span(times, whole.start, whole.end);
        else if (end > first)
            append_span(times, rgs_curve_key(curve, first)->time, rgs_curve_key(curve, end - 1)->time);
    }
    return g_string_free(times, FALSE);
}

// Sorts the node's channels into `groups`, and gives the index in `set` of the next node's first key.
static uint32_t group_node(const RgsSession *session, const GArray *set, uint32_t first, RgsTimeRange whole,
                           GArray *groups)
{
    const RgsId node = rgs_places_at(set, first)->channel.object;
    g_autoptr(GArray) own = groups_new();
    while (first < set->len && rgs_places_at(set, first)->channel.object == node) {
        RgsShownCurve curve;
        g_autofree bool *marks = rgs_places_mark_next(session, set, &first, &curve);
        if (!marks)
            continue;
        g_autofree char *times = times_text(curve.keys, marks, whole);
        g_autofree char *name =
            g_uri_escape_string(rgs_channel_describe(session->document, curve.channel).name, NULL, TRUE);
        g_string_append_printf(group_for(own, times, NULL)->channels, "%s\n", name);
    }
    for (uint32_t i = 0; i < own->len; i++) {
        const Group *part = &g_array_index(own, Group, i);
        g_array_append_val(group_for(groups, part->times, part->channels->str)->nodes, node);
    }
    return first;
}

// Items are escaped, since a morph target's name may hold a line feed.
static void put_list(RgsCall *call, const char *name, const char *list)
{
    g_auto(GStrv) items = g_strsplit(list, "\n", -1);
    for (char **item = items; item[0] && item[1]; item++) {
        g_autofree char *text = g_uri_unescape_string(*item, NULL);
        rgs_call_put(call, name, text);
    }
}

static void put_unless(RgsCall *call, const char *name, float number, bool is_left_out)
{
    if (!is_left_out)
        rgs_call_put_number(call, name, number);
}

static void put_edit(RgsCall *call, const RgsKeyEdit *edit)
{
    const bool is_broken = edit->tangent.type == RGS_TANGENT_BROKEN;
    if (edit->kind == RGS_KEYS_MOVE) {
        put_unless(call, "seconds", edit->move.seconds, edit->move.seconds == 0 && edit->move.by != 0);
        put_unless(call, "by", edit->move.by, edit->move.by == 0);
    } else if (edit->kind == RGS_KEYS_SCALE) {
        rgs_call_put_number(call, "factor", edit->scale.factor);
        rgs_call_put_number(call, "pivot", edit->scale.pivot);
        put_unless(call, "value-factor", edit->scale.value_factor, edit->scale.value_factor == 1);
        put_unless(call, "value-pivot", edit->scale.value_pivot, edit->scale.value_factor == 1);
        put_unless(call, "snap", edit->scale.snap, edit->scale.snap == 0);
    } else if (edit->kind == RGS_KEYS_TANGENT) {
        const bool has_in = edit->tangent.has_in_slope && is_broken;
        const bool has_out = edit->tangent.has_out_slope && edit->tangent.type >= RGS_TANGENT_FIXED;
        put_unless(call, "in-slope", edit->tangent.in_slope, !has_in);
        put_unless(call, is_broken ? "out-slope" : "slope", edit->tangent.out_slope, !has_out);
        if (!has_in && !has_out)
            rgs_call_put(call, "tangent", rgs_tangent_names[edit->tangent.type]);
    }
}

GPtrArray *rgs_key_calls_new(const RgsSession *session, const GArray *set, const RgsKeyEdit *edit)
{
    static const char *const commands[] = {"keys move", "keys scale", "keys delete", "keys tangent"};
    g_autoptr(GArray) groups = groups_new();
    const RgsTimeRange whole = rgs_places_range(set);
    for (uint32_t next = 0; next < set->len;)
        next = group_node(session, set, next, whole, groups);
    GPtrArray *calls = rgs_calls_new();
    for (uint32_t i = 0; i < groups->len; i++) {
        const Group *group = &g_array_index(groups, Group, i);
        RgsCall *call = rgs_calls_add_on_clip(calls, session, commands[edit->kind]);
        rgs_call_put_nodes(call, session->document, group->nodes);
        put_list(call, "channel", group->channels->str);
        put_list(call, "time", group->times);
        put_edit(call, edit);
    }
    return calls;
}

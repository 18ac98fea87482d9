#include "commands/key_targets.h"

#include "document/clip.h"
#include "document/curve.h"
#include "document/error.h"

static bool append_where_found(const RgsDocument *document, const GArray *nodes, const char *name,
                               GArray *channels, GError **error)
{
    bool is_known = false;
    RgsChannel channel;
    for (uint32_t i = 0; i < nodes->len; i++) {
        if (!rgs_channel_find(document, rgs_ids_at(nodes, i), name, &channel, NULL))
            continue;
        is_known = true;
        if (!rgs_channel_describe(document, channel).is_locked)
            g_array_append_val(channels, channel);
    }
    return is_known || rgs_fail(error, RGS_ERROR_USAGE, "no node has a channel '%s'", name);
}

static GArray *channels_of_all_nodes(const RgsCall *call, const RgsDocument *document, GError **error)
{
    g_autoptr(GArray) nodes = rgs_nodes_in_order(document);
    g_autoptr(GPtrArray) names = rgs_call_texts(call, "channel");
    g_autoptr(GArray) channels = rgs_channels_new();
    for (uint32_t i = 0; i < nodes->len && names->len == 0; i++)
        rgs_channels_append_keyable(channels, document, rgs_ids_at(nodes, i));
    for (uint32_t i = 0; i < names->len; i++) {
        if (!append_where_found(document, nodes, names->pdata[i], channels, error))
            return NULL;
    }
    return g_steal_pointer(&channels);
}

GArray *rgs_call_chosen_channels(const RgsCall *call, const RgsDocument *document, GError **error)
{
    g_autoptr(GArray) channels = rgs_call_has(call, "node") ? rgs_call_channels(call, document, true, error)
                                                            : channels_of_all_nodes(call, document, error);
    GArray *chosen = channels ? rgs_channel_values_new() : NULL;
    for (uint32_t i = 0; channels && i < channels->len; i++)
        rgs_channel_values_put(chosen, (RgsChannelValue){rgs_channels_at(channels, i), 0});
    return chosen;
}

static bool parse_number(const char *text, float *number)
{
    return rgs_value_parse(&RGS_ANY_NUMBER, text, number, NULL);
}

static bool parse_span(const char *text, RgsTimeRange *span)
{
    g_auto(GStrv) ends = g_strsplit(text, "..", 2);
    *span = (RgsTimeRange){-FLT_MAX, FLT_MAX};
    if (!ends[1])
        return parse_number(text, &span->start) && parse_number(text, &span->end);
    // "1...5" could be either of two stretches.
    return ends[1][0] != '.' && (!ends[0][0] || parse_number(ends[0], &span->start)) &&
           (!ends[1][0] || parse_number(ends[1], &span->end)) && span->start <= span->end;
}

GArray *rgs_call_spans(const RgsCall *call, GError **error)
{
    g_autoptr(GPtrArray) texts = rgs_call_texts(call, "time");
    g_autoptr(GArray) spans = g_array_new(FALSE, FALSE, sizeof(RgsTimeRange));
    if (texts->len == 0)
        g_ptr_array_add(texts, (char *)"..");
    for (uint32_t i = 0; i < texts->len; i++) {
        RgsTimeRange span;
        if (!parse_span(texts->pdata[i], &span)) {
            g_set_error(error, RGS_ERROR, RGS_ERROR_USAGE,
                        "--time takes seconds such as 0.5, or a rising stretch such as 0.5..2; not '%s'",
                        (const char *)texts->pdata[i]);
            return NULL;
        }
        g_array_append_val(spans, span);
    }
    return g_steal_pointer(&spans);
}

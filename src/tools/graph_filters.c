#include "tools/graph_filters.h"

#include "document/error.h"
#include "document/keying.h"
#include "document/names.h"
#include "tools/expression.h"
#include "tools/graph_keys.h"
#include "tools/jobs.h"

char *rgs_graph_targets_text(RgsGraph *graph)
{
    const RgsSession *session = graph->session;
    g_autoptr(GArray) targets = rgs_graph_targets(graph);
    if (session->selection->len == 0)
        return g_strdup("the whole clip");
    if (targets->len != 1)
        return g_strdup_printf("%u curves", targets->len);
    const RgsChannel channel = rgs_shown_at(targets, 0)->channel;
    g_autofree char *node = rgs_names_label(session->document, channel.object);
    return g_strdup_printf("%s of %s", rgs_channel_describe(session->document, channel).title, node);
}

// Ends any gesture first, since curves hold only until the document changes.
static GArray *target_channels(RgsGraph *graph)
{
    rgs_gesture_cancel(graph->session);
    g_autoptr(GArray) targets = rgs_graph_targets(graph);
    GArray *channels = rgs_channels_new();
    for (uint32_t i = 0; i < targets->len; i++)
        g_array_append_vals(channels, &rgs_shown_at(targets, i)->channel, 1);
    return channels;
}

// One for each node; or, with none selected, one for the clip.
static GPtrArray *calls_for(const RgsSession *session, const char *command, const GArray *channels)
{
    GPtrArray *calls = rgs_calls_new();
    RgsCall *call =
        session->clip && session->selection->len == 0 ? rgs_calls_add_on_clip(calls, session, command) : NULL;
    for (uint32_t i = 0; i < channels->len; i++) {
        const RgsChannel channel = rgs_channels_at(channels, i);
        if (i == 0 || channel.object != rgs_channels_at(channels, i - 1).object) {
            call = rgs_calls_add_on_clip(calls, session, command);
            rgs_call_put_object(call, "node", session->document, channel.object);
        }
        rgs_call_put(call, "channel", rgs_channel_describe(session->document, channel).name);
    }
    return calls;
}

static bool put_typed(GPtrArray *calls, const char *name, const char *text, GError **error)
{
    RgsExpression expression;
    if (!rgs_expression_parse(text, &expression, error))
        return false;
    const double number = rgs_expression_apply(expression, 0);
    if (expression.assignment == '*' || expression.assignment == '/' || !(fabs(number) <= FLT_MAX))
        return rgs_fail(error, RGS_ERROR_USAGE, "'%s' is no amount that can be used here", text);
    g_autofree char *plain = rgs_number_text((float)number);
    for (uint32_t i = 0; i < calls->len; i++) {
        if (!rgs_call_add(calls->pdata[i], name, plain, error))
            return false;
    }
    return calls->len > 0 || rgs_fail(error, RGS_ERROR_UNSUITABLE, "there are no curves to change");
}

void rgs_graph_filter_euler(RgsGraph *graph)
{
    RgsSession *session = graph->session;
    g_autoptr(GArray) targets = target_channels(graph);
    g_autoptr(GArray) angles = rgs_channels_new();
    RgsId taken = RGS_NONE;
    for (uint32_t i = 0; i < targets->len; i++) {
        RgsChannel channel = rgs_channels_at(targets, i);
        if (channel.property != RGS_PROPERTY_ROTATION || channel.object == taken)
            continue;
        taken = channel.object;
        for (channel.component = 0; channel.component < 3; channel.component++) {
            if (!rgs_channel_describe(session->document, channel).is_locked)
                g_array_append_val(angles, channel);
        }
    }
    g_autoptr(GPtrArray) calls = calls_for(session, "keys euler-filter", angles);
    const uint64_t revision = rgs_document_revision(session->document);
    if (!rgs_steps_run(session, "Euler Filter", calls))
        return;
    const char *unchanged = calls->len ? "The angles have no flips." : "None of these curves is a rotation.";
    rgs_session_tell(session, RGS_NOTICE_PASSING,
                     rgs_document_revision(session->document) == revision ? unchanged
                                                                          : "Took the flips out.");
}

static uint32_t count_keys(const RgsSession *session, const GArray *channels)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < channels->len; i++)
        count += rgs_channel_curve(session->document, session->clip, rgs_channels_at(channels, i))->len;
    return count;
}

bool rgs_graph_reduce(RgsGraph *graph, const char *degrees, GError **error)
{
    RgsSession *session = graph->session;
    g_autoptr(GArray) channels = target_channels(graph);
    g_autoptr(GPtrArray) calls = calls_for(session, "keys reduce", channels);
    if (!put_typed(calls, "tolerance", degrees, error))
        return false;
    // A single call has its own report, with the largest errors.
    if (calls->len == 1)
        return rgs_job_run(session, calls->pdata[0], error);
    const uint32_t before = count_keys(session, channels);
    if (rgs_steps_run(session, "Reduce Keys", calls)) {
        g_autofree char *text = g_strdup_printf("Kept %u of %u keys.", count_keys(session, channels), before);
        rgs_session_tell(session, RGS_NOTICE_REPORT, text);
    }
    return true;
}

bool rgs_graph_offset(RgsGraph *graph, const char *offset, GError **error)
{
    RgsSession *session = graph->session;
    g_autoptr(GArray) channels = target_channels(graph);
    bool is_suitable = channels->len > 0;
    for (uint32_t i = 1; i < channels->len; i++)
        is_suitable &= rgs_channel_describe(session->document, rgs_channels_at(channels, i)).unit ==
                       rgs_channel_describe(session->document, rgs_channels_at(channels, 0)).unit;
    if (!is_suitable)
        return rgs_fail(error, RGS_ERROR_UNSUITABLE,
                        "Choose curves of one unit first: click a curve, or a channel in the list.");
    g_autoptr(GPtrArray) calls = calls_for(session, "keys offset", channels);
    if (!put_typed(calls, "by", offset, error))
        return false;
    rgs_steps_run(session, "Offset Curves", calls);
    return true;
}

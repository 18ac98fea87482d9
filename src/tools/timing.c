#include "tools/timing.h"

#include "commands/channel_targets.h"
#include "document/error.h"
#include "tools/expression.h"
#include "tools/gesture.h"

static double value_of(const RgsSession *session, RgsTimeField field)
{
    const RgsFrames *frames = &session->frames;
    return (const double[]){rgs_session_frame(session), frames->first, frames->last, frames->rate}[field];
}

char *rgs_timing_text(const RgsSession *session, RgsTimeField field)
{
    if (!session->clip)
        return g_strdup("");
    return field == RGS_TIME_RATE ? rgs_number_text((float)session->frames.rate)
                                  : g_strdup_printf("%.0f", value_of(session, field));
}

static bool check(const RgsFrames *frames, RgsTimeField field, double value, GError **error)
{
    const double latest = floor(RGS_LATEST_TIME * frames->rate);
    const double least = (const double[]){0, 0, MAX(frames->first, 0) + 1, 1}[field];
    const double most = (const double[]){0, frames->last - 1, latest, RGS_HIGHEST_FRAME_RATE}[field];
    return (value >= least && value <= most) ||
           rgs_fail(error, RGS_ERROR_USAGE, "The %s must be from %.0f to %.0f.",
                    (const char *[]){"", "first frame", "last frame", "frame rate"}[field], least, most);
}

static void put_frame(RgsCall *call, const char *name, const RgsFrames *frames, double frame)
{
    rgs_call_put_number(call, name, (float)(frame / frames->rate));
}

// Both ends are always given: the one that stays may be no more than the editor's guess.
static void set_timing(RgsSession *session, RgsTimeField field, double value)
{
    const RgsFrames *frames = &session->frames;
    g_autoptr(GPtrArray) calls = rgs_calls_new();
    RgsCall *call = rgs_calls_add_on_clip(calls, session, "clip set");
    if (field == RGS_TIME_RATE) {
        rgs_call_put_number(call, "rate", (float)value);
    } else {
        put_frame(call, "start", frames, field == RGS_TIME_START ? value : MAX(frames->first, 0));
        put_frame(call, "end", frames, field == RGS_TIME_END ? value : frames->last);
    }
    rgs_steps_run(session, field == RGS_TIME_RATE ? "Set Frame Rate" : "Set Range", calls);
}

bool rgs_timing_enter(RgsSession *session, RgsTimeField field, const char *text, GError **error)
{
    RgsExpression expression;
    if (!session->clip)
        return rgs_fail(error, RGS_ERROR_USAGE, "No clip is open.");
    if (!rgs_expression_parse(text, &expression, error))
        return false;
    const double typed = rgs_expression_apply(expression, value_of(session, field));
    const double value = field == RGS_TIME_RATE ? typed : round(typed);
    if (field == RGS_TIME_FRAME)
        rgs_session_go_to_frame(session, (int)fmax(fmin(value, session->frames.last), session->frames.first));
    else if (!check(&session->frames, field, value, error))
        return false;
    else if (value != value_of(session, field))
        set_timing(session, field, value);
    return true;
}

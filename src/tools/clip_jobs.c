#include "tools/clip_jobs.h"

#include "document/curve.h"
#include "document/error.h"
#include "document/names.h"
#include "tools/gesture.h"
#include "tools/jobs.h"
#include "tools/search.h"

static bool run(RgsSession *session, GPtrArray *calls)
{
    return rgs_steps_run(session, ((const RgsCall *)calls->pdata[0])->command->title, calls);
}

void rgs_clips_new(RgsSession *session)
{
    g_autoptr(GPtrArray) calls = rgs_calls_new();
    rgs_call_put_number(rgs_calls_add(calls, "clip new"), "rate", (float)session->frames.rate);
    run(session, calls);
}

void rgs_clips_duplicate(RgsSession *session)
{
    if (!session->clip)
        return;
    g_autoptr(GPtrArray) calls = rgs_calls_new();
    rgs_calls_add_on_clip(calls, session, "clip duplicate");
    run(session, calls);
}

bool rgs_clips_rename(RgsSession *session, const char *name, GError **error)
{
    if (!session->clip)
        return true;
    g_autofree char *stripped = g_strstrip(g_strdup(name));
    // Asked first, because running the command ends the typing.
    const RgsId holder = rgs_names_first(session->document, RGS_KIND_CLIP, stripped);
    if (holder && holder != session->clip)
        return rgs_fail(error, RGS_ERROR_USAGE, "Another clip is called '%s'.", stripped);
    g_autoptr(GPtrArray) calls = rgs_calls_new();
    RgsCall *call = rgs_calls_add_on_clip(calls, session, "clip rename");
    rgs_call_put(call, "name", stripped);
    return rgs_job_run(session, call, error);
}

void rgs_clips_trim(RgsSession *session)
{
    rgs_gesture_cancel(session);
    if (!session->clip)
        return;
    const RgsClip *clip = rgs_clip_get(session->document, session->clip);
    const RgsTimeRange keys = rgs_clip_range(clip);
    const RgsTimeRange range = session->frames.range;
    if (clip->tracks->len == 0 ||
        (range.start < keys.start + RGS_SAME_TIME && range.end > keys.end - RGS_SAME_TIME)) {
        rgs_session_tell(
            session, RGS_NOTICE_REPORT,
            "No key lies outside the range. Set the first and last frames beside the ruler, then trim.");
        return;
    }
    g_autoptr(GPtrArray) calls = rgs_calls_new();
    RgsCall *call = rgs_calls_add_on_clip(calls, session, "clip trim");
    rgs_call_put_number(call, "start", range.start);
    rgs_call_put_number(call, "end", range.end);
    rgs_call_put(call, "shift", NULL);
    run(session, calls);
}

void rgs_clips_delete(RgsSession *session)
{
    const RgsId clip = session->clip;
    if (!clip)
        return;
    g_autoptr(GPtrArray) calls = rgs_calls_new();
    rgs_calls_add_on_clip(calls, session, "clip delete");
    // The session falls back on the clip that was open before, and undo returns from it.
    rgs_session_open_neighbour(session, 1);
    if (session->clip == clip)
        rgs_session_open_neighbour(session, -1);
    rgs_session_open_clip(session, clip);
    run(session, calls);
}

GArray *rgs_clips_search(const RgsDocument *document, const char *text)
{
    g_autofree char *folded = g_utf8_casefold(text, -1);
    g_auto(GStrv) words = g_strsplit(folded, " ", -1);
    GArray *clips = rgs_ids_new();
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_CLIP); slot++) {
        const RgsClip *clip = rgs_clip_at(document, slot);
        if (clip && rgs_search_label_has(document, clip->object.id, words))
            g_array_append_val(clips, clip->object.id);
    }
    return clips;
}

#include "tools/session_time.h"

#include "tools/gesture.h"
#include "tools/unkeyed.h"
#include "tools/work.h"

#include <math.h>

// The nearest clip from `slot` on in that direction, or RGS_NONE.
static RgsId clip_from(const RgsDocument *document, int64_t slot, int direction)
{
    for (; slot >= 0 && slot < rgs_document_slots(document, RGS_KIND_CLIP); slot += direction) {
        if (rgs_clip_at(document, (uint32_t)slot))
            return rgs_id_make(RGS_KIND_CLIP, (uint32_t)slot);
    }
    return RGS_NONE;
}

RgsId rgs_session_first_clip(const RgsSession *session)
{
    return clip_from(session->document, 0, 1);
}

static RgsId surviving_clip(const RgsSession *session)
{
    for (size_t i = 0; i < G_N_ELEMENTS(session->chosen_clips); i++) {
        if (!session->chosen_clips[i] || rgs_clip_get(session->document, session->chosen_clips[i]))
            return session->chosen_clips[i];
    }
    return rgs_session_first_clip(session);
}

// Sets the clip and the time. The unkeyed pose belongs to both, and goes if either changes.
static RgsChange move_to(RgsSession *session, RgsId clip, double time)
{
    const bool drops = (clip != session->clip || time != session->time) && session->unkeyed_steps->len > 0;
    if (drops)
        rgs_unkeyed_drop(session);
    session->clip = clip;
    session->time = time;
    return RGS_CHANGED_POSE | (drops ? RGS_CHANGED_UNKEYED : 0);
}

void rgs_session_settle_clip(RgsSession *session, double time, RgsChange changes)
{
    const RgsId clip = surviving_clip(session);
    const bool is_same_clip = clip == session->clip && !(changes & RGS_CHANGED_DOCUMENT);
    session->frames =
        rgs_frames_of_clip(rgs_clip_get(session->document, clip), is_same_clip ? &session->frames : NULL);
    changes |= move_to(session, clip, CLAMP(time, session->frames.range.start, session->frames.range.end));
    rgs_unkeyed_tidy(session);
    session->is_playing = session->is_playing && rgs_session_can_play(session);
    rgs_session_announce(session, changes | RGS_CHANGED_CLIP | RGS_CHANGED_PLAYING);
}

void rgs_session_open_clip(RgsSession *session, RgsId clip)
{
    rgs_gesture_cancel(session);
    rgs_work_prepare_clip(session, clip);
    if (clip != session->clip)
        session->chosen_clips[1] = session->clip;
    session->chosen_clips[0] = clip;
    rgs_session_settle_clip(session, clip == session->clip ? session->time : -INFINITY, 0);
}

void rgs_session_open_neighbour(RgsSession *session, int direction)
{
    const int64_t slot = session->clip ? (int64_t)rgs_id_slot(session->clip) : -1;
    const RgsId neighbour = clip_from(session->document, slot + direction, direction);
    if (neighbour || direction < 0)
        rgs_session_open_clip(session, neighbour);
}

int rgs_session_frame(const RgsSession *session)
{
    return rgs_frames_at_time(&session->frames, session->time);
}

void rgs_session_go_to_frame(RgsSession *session, int frame)
{
    const double time = rgs_frames_time(&session->frames, frame);
    if (time == session->time && !session->is_playing)
        return;
    const RgsChange stopped = session->is_playing ? RGS_CHANGED_PLAYING : 0;
    rgs_gesture_cancel(session);
    session->is_playing = false;
    rgs_session_announce(session, move_to(session, session->clip, time) | stopped);
}

void rgs_session_step_frames(RgsSession *session, int count)
{
    const int length = session->frames.last - session->frames.first + 1;
    const int offset = (rgs_session_frame(session) - session->frames.first + count) % length;
    rgs_session_go_to_frame(session, session->frames.first + (offset + length) % length);
}

bool rgs_session_can_play(const RgsSession *session)
{
    return session->frames.range.end > session->frames.range.start;
}

void rgs_session_set_playing(RgsSession *session, bool is_playing)
{
    if (is_playing && rgs_session_can_play(session)) {
        rgs_gesture_cancel(session);
        session->is_playing = true;
        rgs_session_announce(session, RGS_CHANGED_PLAYING);
    } else {
        rgs_session_go_to_frame(session, rgs_session_frame(session));
    }
}

void rgs_session_advance(RgsSession *session, double seconds)
{
    if (!session->is_playing)
        return;
    const double start = session->frames.range.start;
    const double time = start + fmod(session->time + seconds - start, session->frames.range.end - start);
    rgs_session_announce(session, move_to(session, session->clip, time));
}

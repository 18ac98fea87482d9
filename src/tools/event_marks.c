#include "tools/event_marks.h"

#include "document/curve.h"
#include "tools/jobs.h"

// Pixels.
enum {
    REACH = 4
};

static RgsEventTag *tag_at(const GArray *tags, uint32_t index)
{
    return &g_array_index(tags, RgsEventTag, index);
}

// Lays out the tags from `first` that share its position, and gives the index after them. `free_from` is
// where the tag before them ends.
static uint32_t lay_out_group(const GArray *tags, uint32_t first, double free_from, double edge)
{
    const double position = tag_at(tags, first)->position;
    uint32_t end = first;
    double wanted = 0;
    for (; end < tags->len && tag_at(tags, end)->position == position; end++)
        wanted += tag_at(tags, end)->width;
    // At the edge, a tag hangs to the left of its time.
    const bool is_last = end == tags->len;
    double left = is_last && position + wanted > edge ? fmax(position + 1 - wanted, free_from) : position;
    const double squeeze = fmin(((is_last ? edge : tag_at(tags, end)->position) - left) / wanted, 1);
    for (uint32_t i = first; i < end; i++) {
        tag_at(tags, i)->left = left;
        tag_at(tags, i)->width *= squeeze;
        left += tag_at(tags, i)->width;
    }
    return end;
}

GArray *rgs_event_tags_new(const RgsSession *session, const RgsTimeAxis *axis, double margin,
                           RgsTagMeasure measure, void *data)
{
    GArray *tags = g_array_new(FALSE, FALSE, sizeof(RgsEventTag));
    const RgsClip *clip = rgs_clip_get(session->document, session->clip);
    for (uint32_t i = 0; clip && i < clip->events->len; i++) {
        RgsEventTag tag = {.event = rgs_clip_event(clip, i)};
        if (tag.event.time < axis->start - RGS_SAME_TIME || tag.event.time > axis->end + RGS_SAME_TIME)
            continue;
        tag.position = round(rgs_axis_position(axis, tag.event.time));
        tag.width = measure(data, tag.event.name);
        g_array_append_val(tags, tag);
    }
    for (uint32_t i = 0; i < tags->len;) {
        const double free_from = i > 0 ? tag_at(tags, i - 1)->left + tag_at(tags, i - 1)->width : 0;
        i = lay_out_group(tags, i, free_from, axis->width + margin);
    }
    return tags;
}

const RgsEventTag *rgs_event_tags_find(const GArray *tags, double position)
{
    for (uint32_t i = 0; i < tags->len; i++) {
        const RgsEventTag *tag = tag_at(tags, i);
        if (position >= tag->left - REACH && position < tag->left + tag->width)
            return tag;
    }
    return NULL;
}

static RgsCall *start_call(const RgsSession *session, GPtrArray *calls, const char *command,
                           RgsClipEvent event)
{
    RgsCall *call = rgs_calls_add_on_clip(calls, session, command);
    rgs_call_put(call, "name", event.name);
    rgs_call_put_number(call, "time", event.time);
    return call;
}

static bool is_taken(const RgsClip *clip, const char *name)
{
    for (uint32_t i = 0; i < clip->events->len; i++) {
        if (rgs_clip_event(clip, i).name == name)
            return true;
    }
    return false;
}

RgsClipEvent rgs_events_add(RgsSession *session, int frame)
{
    rgs_gesture_cancel(session);
    if (!session->clip)
        return (RgsClipEvent){0};
    RgsClipEvent event = {(float)rgs_frames_time(&session->frames, frame), g_intern_static_string("event")};
    for (int number = 2; is_taken(rgs_clip_get(session->document, session->clip), event.name); number++) {
        g_autofree char *name = g_strdup_printf("event_%d", number);
        event.name = g_intern_string(name);
    }
    g_autoptr(GPtrArray) calls = rgs_calls_new();
    start_call(session, calls, "event add", event);
    return rgs_steps_run(session, "Add Event", calls) ? event : (RgsClipEvent){0};
}

void rgs_events_move(RgsSession *session, RgsGesture gesture, RgsClipEvent event, int frame)
{
    if (!rgs_gesture_is_active(session, gesture))
        return;
    const float time = (float)rgs_frames_time(&session->frames, frame);
    g_autoptr(GPtrArray) calls = rgs_calls_new();
    if (session->clip && fabsf(time - event.time) > RGS_SAME_TIME)
        rgs_call_put_number(start_call(session, calls, "event move", event), "to", time);
    rgs_gesture_finish(session, gesture, "Move Event", calls);
}

bool rgs_events_rename(RgsSession *session, RgsClipEvent event, const char *name, GError **error)
{
    g_autofree char *stripped = g_strstrip(g_strdup(name));
    if (!session->clip || g_str_equal(stripped, event.name))
        return true;
    g_autoptr(GPtrArray) calls = rgs_calls_new();
    RgsCall *call = start_call(session, calls, "event rename", event);
    return rgs_call_add(call, "to", stripped, error) && rgs_job_run(session, call, error);
}

void rgs_events_delete(RgsSession *session, RgsClipEvent event)
{
    if (!session->clip)
        return;
    g_autoptr(GPtrArray) calls = rgs_calls_new();
    start_call(session, calls, "event delete", event);
    rgs_steps_run(session, "Delete Event", calls);
}

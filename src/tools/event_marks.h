// The open clip's events as tags along a time axis, and their edits. Each edit is one undo step.
#pragma once

#include "tools/gesture.h"
#include "tools/time_axis.h"

// In the axis's pixels.
typedef struct RgsEventTag {
    RgsClipEvent event;
    double position; // Of its time.
    double left;
    double width;
} RgsEventTag;

// How wide a tag must be to show all of that name.
typedef double (*RgsTagMeasure)(void *data, const char *name);

// Tags (RgsEventTag) for the events within the axis. They never overlap: each is cut short at the next, and
// those at one time share their room. They may reach `margin` past the axis's end.
GArray *rgs_event_tags_new(const RgsSession *session, const RgsTimeAxis *axis, double margin,
                           RgsTagMeasure measure, void *data);

// The one at or just beside `position`, or NULL.
const RgsEventTag *rgs_event_tags_find(const GArray *tags, double position);

// Adds an event with a stand-in name, and gives it. Its name is NULL if there is no open clip.
RgsClipEvent rgs_events_add(RgsSession *session, int frame);

// Ends a drag, of which `gesture` is the gesture. A drop on its own frame changes nothing.
void rgs_events_move(RgsSession *session, RgsGesture gesture, RgsClipEvent event, int frame);

bool rgs_events_rename(RgsSession *session, RgsClipEvent event, const char *name, GError **error);
void rgs_events_delete(RgsSession *session, RgsClipEvent event);

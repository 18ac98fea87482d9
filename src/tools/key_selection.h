// Which keys of the open clip are selected: one selection for the timeline and the graph editor. It follows
// drags, undo and redo, and is emptied when the clip or the selected nodes change. Selecting never changes
// the document.
#pragma once

#include "tools/gesture.h"
#include "tools/selection.h"
#include "tools/shown.h"

// A key, by its exact time. A "set" is an array of these, sorted by channel and then time, with each once.
typedef struct RgsKeyPlace {
    RgsChannel channel;
    float time;
} RgsKeyPlace;

static inline const RgsKeyPlace *rgs_places_at(const GArray *places, uint32_t index)
{
    return &g_array_index(places, RgsKeyPlace, index);
}

GArray *rgs_places_new(void);

// Adds the keys from `from` to `to` seconds, unless the curve is locked.
void rgs_places_add_span(GArray *places, const RgsShownCurve *curve, float from, float to);

// Makes a set of an array.
void rgs_places_sort(GArray *places);

// In a set, the channel's keys are those from the result up to, but without, `*end`.
uint32_t rgs_places_of(const GArray *set, RgsChannel channel, uint32_t *end);
bool rgs_places_have(const GArray *set, RgsKeyPlace place);

// A mark for each key of the channel's curve, to be freed; NULL if the set has none of them.
bool *rgs_places_mark(const GArray *set, RgsChannel channel, const GArray *curve);

// The same for the open clip's curve of the set's key `*next`, which then moves on to the next channel.
bool *rgs_places_mark_next(const RgsSession *session, const GArray *set, uint32_t *next,
                           RgsShownCurve *curve);

// From the earliest to the latest; zeros if there are none.
RgsTimeRange rgs_places_range(const GArray *places);

// A new set: the selected keys that the view shows, which are those that it may edit.
GArray *rgs_keys_selected(const RgsSession *session, RgsKeyView view);

// The whole set, at no cost, for drawing. It may hold keys that are gone, and lasts until the session
// changes.
const GArray *rgs_keys_marked(const RgsSession *session);

// `places` is in any order; NULL stands for none. Ends any gesture.
void rgs_keys_select(RgsSession *session, const GArray *places, RgsSelectMode mode);
void rgs_keys_select_all(RgsSession *session, RgsKeyView view);

// For the tools that edit keys. The first shows `set` as selected for as long as the gesture lasts. The
// second runs the calls as rgs_steps_run does, and on success selects `set`, so that undo and redo bring both
// back.
void rgs_keys_show_dragged(RgsSession *session, RgsGesture gesture, GArray *set);
bool rgs_keys_run_step(RgsSession *session, const char *label, GPtrArray *calls, GArray *set);

// For the session.
typedef struct RgsKeySelection RgsKeySelection;
RgsKeySelection *rgs_key_selection_new(RgsSession *session);
void rgs_key_selection_free(RgsKeySelection *selection);

#include "tools/key_selection.h"

#include "document/curve_edit.h"
#include "document/keying.h"

enum {
    MOST_MEMORIES = 32
};

// What was selected at a revision of the document.
typedef struct Memory {
    uint64_t revision;
    GArray *set;
} Memory;

// Sets are replaced, never changed.
struct RgsKeySelection {
    RgsSession *session;
    RgsId clip;
    GArray *set;
    uint64_t revision;
    RgsGesture gesture;
    GArray *dragged;
    GArray *memories; // Memory, the latest last.
};

GArray *rgs_places_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(RgsKeyPlace));
}

void rgs_places_add_span(GArray *places, const RgsShownCurve *curve, float from, float to)
{
    uint32_t end = 0;
    for (uint32_t i = rgs_curve_span(curve->keys, from, to, &end); i < end && !curve->is_locked; i++) {
        const RgsKeyPlace place = {curve->channel, rgs_curve_key(curve->keys, i)->time};
        g_array_append_val(places, place);
    }
}

static int compare_places(const void *a, const void *b)
{
    const RgsKeyPlace *one = a;
    const RgsKeyPlace *other = b;
    if (!rgs_channel_equal(one->channel, other->channel))
        return rgs_channel_compare(one->channel, other->channel);
    return (one->time > other->time) - (one->time < other->time);
}

void rgs_places_sort(GArray *places)
{
    g_array_sort(places, compare_places);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < places->len; i++) {
        if (kept == 0 || compare_places(rgs_places_at(places, kept - 1), rgs_places_at(places, i)) != 0)
            g_array_index(places, RgsKeyPlace, kept++) = *rgs_places_at(places, i);
    }
    g_array_set_size(places, kept);
}

static uint32_t places_before(const GArray *set, RgsKeyPlace place)
{
    uint32_t low = 0;
    for (uint32_t high = set->len; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (compare_places(rgs_places_at(set, middle), &place) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

uint32_t rgs_places_of(const GArray *set, RgsChannel channel, uint32_t *end)
{
    *end = places_before(set, (RgsKeyPlace){channel, INFINITY});
    return places_before(set, (RgsKeyPlace){channel, -INFINITY});
}

bool rgs_places_have(const GArray *set, RgsKeyPlace place)
{
    const uint32_t index = places_before(set, place);
    return index < set->len && compare_places(rgs_places_at(set, index), &place) == 0;
}

bool *rgs_places_mark(const GArray *set, RgsChannel channel, const GArray *curve)
{
    bool *marks = NULL;
    uint32_t end = 0;
    uint32_t next = rgs_places_of(set, channel, &end);
    for (uint32_t key = 0; curve && key < curve->len && next < end;) {
        const float ahead = rgs_places_at(set, next)->time - rgs_curve_key(curve, key)->time;
        if (ahead == 0) {
            marks = marks ? marks : g_new0(bool, curve->len);
            marks[key] = true;
        }
        key += ahead >= 0;
        next += !(ahead > 0);
    }
    return marks;
}

bool *rgs_places_mark_next(const RgsSession *session, const GArray *set, uint32_t *next, RgsShownCurve *curve)
{
    const RgsChannel channel = rgs_places_at(set, *next)->channel;
    rgs_places_of(set, channel, next);
    *curve = (RgsShownCurve){channel, .keys = rgs_channel_curve(session->document, session->clip, channel)};
    return rgs_places_mark(set, channel, curve->keys);
}

RgsTimeRange rgs_places_range(const GArray *places)
{
    RgsTimeRange range = {0};
    for (uint32_t i = 0; i < places->len; i++) {
        const float time = rgs_places_at(places, i)->time;
        range = (RgsTimeRange){i ? fminf(range.start, time) : time, i ? fmaxf(range.end, time) : time};
    }
    return range;
}

const GArray *rgs_keys_marked(const RgsSession *session)
{
    const RgsKeySelection *selection = session->key_selection;
    return rgs_gesture_is_active(session, selection->gesture) ? selection->dragged : selection->set;
}

static int by_channel(const void *a, const void *b)
{
    return rgs_channel_compare(((const RgsShownCurve *)a)->channel, ((const RgsShownCurve *)b)->channel);
}

GArray *rgs_keys_selected(const RgsSession *session, RgsKeyView view)
{
    GArray *set = rgs_places_new();
    if (rgs_keys_marked(session)->len == 0)
        return set;
    g_autoptr(GArray) curves = rgs_shown_curves(session, view);
    g_array_sort(curves, by_channel);
    for (uint32_t i = 0; i < curves->len; i++) {
        const RgsShownCurve *curve = rgs_shown_at(curves, i);
        g_autofree bool *marks = rgs_places_mark(rgs_keys_marked(session), curve->channel, curve->keys);
        for (uint32_t key = 0; marks && !curve->is_locked && key < curve->keys->len; key++) {
            const RgsKeyPlace place = {curve->channel, rgs_curve_key(curve->keys, key)->time};
            if (marks[key])
                g_array_append_val(set, place);
        }
    }
    return set;
}

static void replace(GArray **set, GArray *taken)
{
    g_array_unref(*set);
    *set = taken;
}

void rgs_keys_select(RgsSession *session, const GArray *places, RgsSelectMode mode)
{
    rgs_gesture_cancel(session);
    g_autoptr(GArray) named = places ? g_array_copy((GArray *)places) : rgs_places_new();
    rgs_places_sort(named);
    const GArray *old = session->key_selection->set;
    GArray *set = rgs_places_new();
    for (uint32_t i = 0; i < old->len && mode != RGS_SELECT_REPLACE; i++) {
        if (!rgs_places_have(named, *rgs_places_at(old, i)))
            g_array_append_vals(set, rgs_places_at(old, i), 1);
    }
    for (uint32_t i = 0; i < named->len && mode != RGS_SELECT_REMOVE; i++) {
        if (mode != RGS_SELECT_TOGGLE || !rgs_places_have(old, *rgs_places_at(named, i)))
            g_array_append_vals(set, rgs_places_at(named, i), 1);
    }
    if (mode != RGS_SELECT_REPLACE)
        rgs_places_sort(set);
    replace(&session->key_selection->set, set);
    rgs_session_announce(session, RGS_CHANGED_KEYS);
}

void rgs_keys_select_all(RgsSession *session, RgsKeyView view)
{
    rgs_gesture_cancel(session);
    g_autoptr(GArray) curves = rgs_shown_curves(session, view);
    g_autoptr(GArray) places = rgs_places_new();
    for (uint32_t i = 0; i < curves->len; i++)
        rgs_places_add_span(places, rgs_shown_at(curves, i), -INFINITY, INFINITY);
    rgs_keys_select(session, places, RGS_SELECT_REPLACE);
}

void rgs_keys_show_dragged(RgsSession *session, RgsGesture gesture, GArray *set)
{
    session->key_selection->gesture = gesture;
    replace(&session->key_selection->dragged, g_array_ref(set));
}

static void remember(RgsKeySelection *selection, uint64_t revision, GArray *set)
{
    if (selection->memories->len == MOST_MEMORIES)
        g_array_remove_index(selection->memories, 0);
    const Memory memory = {revision, g_array_ref(set)};
    g_array_append_val(selection->memories, memory);
}

bool rgs_keys_run_step(RgsSession *session, const char *label, GPtrArray *calls, GArray *set)
{
    rgs_gesture_cancel(session);
    RgsKeySelection *selection = session->key_selection;
    remember(selection, selection->revision, selection->set);
    if (!rgs_steps_run(session, label, calls))
        return false;
    remember(selection, selection->revision, set);
    replace(&selection->set, g_array_ref(set));
    rgs_session_announce(session, RGS_CHANGED_KEYS);
    return true;
}

static void follow_session(void *data, RgsChange changes)
{
    RgsKeySelection *selection = data;
    const RgsSession *session = selection->session;
    if (changes & RGS_CHANGED_SELECTION || session->clip != selection->clip) {
        selection->clip = session->clip;
        replace(&selection->set, rgs_places_new());
        g_array_set_size(selection->memories, 0);
    }
    const uint64_t revision = rgs_document_revision(session->document);
    for (uint32_t i = 0; i < selection->memories->len && revision != selection->revision; i++) {
        const Memory *memory = &g_array_index(selection->memories, Memory, i);
        if (memory->revision == revision)
            replace(&selection->set, g_array_ref(memory->set));
    }
    selection->revision = revision;
}

static void clear_memory(void *memory)
{
    g_array_unref(((Memory *)memory)->set);
}

RgsKeySelection *rgs_key_selection_new(RgsSession *session)
{
    RgsKeySelection *selection = g_new(RgsKeySelection, 1);
    *selection = (RgsKeySelection){session, .set = rgs_places_new(), .dragged = rgs_places_new(),
                                   .memories = g_array_new(FALSE, FALSE, sizeof(Memory))};
    g_array_set_clear_func(selection->memories, clear_memory);
    rgs_session_listen(session, RGS_CHANGED_SELECTION | RGS_CHANGED_CLIP | RGS_CHANGED_CONTENT,
                       follow_session, selection);
    return selection;
}

void rgs_key_selection_free(RgsKeySelection *selection)
{
    g_array_unref(selection->set);
    g_array_unref(selection->dragged);
    g_array_unref(selection->memories);
    g_free(selection);
}

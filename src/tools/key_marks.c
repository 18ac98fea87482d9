#include "tools/key_marks.h"

#include "document/curve_edit.h"

// Angles worked out from quaternions may have keys just half way between frames, so the border lies beside
// that.
#define FRAME_LEAD 0.45

typedef struct Column {
    int frame;
    uint32_t keys;
    uint32_t free_keys;
    uint32_t selected;
} Column;

enum {
    SLOT_COUNT = 512
};

typedef struct Slot {
    double position;
    float end;
    int frame;
    bool is_known;
} Slot;

typedef struct Tally {
    const RgsFrames *frames;
    const RgsTimeAxis *axis;
    Column *columns;
    int width;
    Slot *slots;
} Tally;

int rgs_key_frame(const RgsFrames *frames, double time)
{
    return rgs_frames_nearest(frames, time - (0.5 - FRAME_LEAD) / frames->rate);
}

RgsTimeRange rgs_key_stretch(const RgsFrames *frames, int first, int last)
{
    return (RgsTimeRange){(float)((first - FRAME_LEAD) / frames->rate),
                          (float)((last + 1 - FRAME_LEAD) / frames->rate)};
}

// The first key from `index` on that is later than `time`. It strides, since many keys may share a pixel.
static uint32_t skip_past(const GArray *keys, uint32_t index, double time)
{
    for (uint32_t stride = 1; stride > 0;) {
        const bool passes =
            index + stride <= keys->len && rgs_curve_key(keys, index + stride - 1)->time <= time;
        index += passes ? stride : 0;
        stride = passes ? stride * 2 : stride / 2;
    }
    return index;
}

// Where a frame's keys go, and the time up to which keys share that pixel. Many curves ask for the same
// frames.
static Slot slot_of(const Tally *tally, int frame)
{
    Slot *slot = &tally->slots[(unsigned)frame % SLOT_COUNT];
    if (slot->is_known && slot->frame == frame)
        return *slot;
    const double rate = tally->frames->rate;
    const double position = round(rgs_axis_position(tally->axis, frame / rate));
    const double last = floor(fmin(rgs_axis_time(tally->axis, position + 0.5) * rate, INT_MAX / 2));
    const RgsTimeRange stretch = rgs_key_stretch(tally->frames, frame, (int)fmax(last, frame));
    return *slot = (Slot){position, stretch.end, frame, true};
}

static void tally_curve(const Tally *tally, const RgsShownCurve *curve, const GArray *selected)
{
    g_autofree bool *marks = curve->is_locked ? NULL : rgs_places_mark(selected, curve->channel, curve->keys);
    const double rate = tally->frames->rate;
    for (uint32_t key = skip_past(curve->keys, 0, tally->axis->start - 1 / rate); key < curve->keys->len;) {
        const int frame = rgs_key_frame(tally->frames, rgs_curve_key(curve->keys, key)->time);
        const Slot slot = slot_of(tally, frame);
        const double position = slot.position;
        if (position > tally->width)
            break;
        const uint32_t end = skip_past(curve->keys, key + 1, slot.end);
        if (position >= 0) {
            Column *column = &tally->columns[(int)position];
            column->frame = frame;
            column->keys += end - key;
            column->free_keys += curve->is_locked ? 0 : end - key;
            for (uint32_t i = key; marks && i < end; i++)
                column->selected += marks[i];
        }
        key = end;
    }
}

static RgsMarkState state_of(const Column *column)
{
    if (column->selected > 0)
        return column->selected == column->free_keys ? RGS_MARK_SELECTED : RGS_MARK_PARTLY_SELECTED;
    return column->free_keys > 0 ? RGS_MARK_PLAIN : RGS_MARK_LOCKED;
}

static bool looks_alike(const RgsShownCurve *a, const RgsShownCurve *b)
{
    if (!b || a->keys->len != b->keys->len || a->is_locked != b->is_locked)
        return false;
    uint32_t key = 0;
    while (key < a->keys->len && rgs_curve_key(a->keys, key)->time == rgs_curve_key(b->keys, key)->time)
        key++;
    return key == a->keys->len;
}

// Most curves have their keys when the one before does. With none selected, such a twin changes no mark.
static void tally_curves(const Tally *tally, const RgsShownCurve *curves, uint32_t count,
                         const GArray *selected)
{
    const RgsShownCurve *unselected = NULL;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t end = 0;
        const bool has_selected = rgs_places_of(selected, curves[i].channel, &end) < end;
        if (has_selected || !looks_alike(&curves[i], unselected))
            tally_curve(tally, &curves[i], selected);
        unselected = has_selected ? unselected : &curves[i];
    }
}

GArray *rgs_key_marks_new(const RgsSession *session, const RgsShownCurve *curves, uint32_t count,
                          const RgsTimeAxis *axis)
{
    const int width = (int)fmax(axis->width, 1);
    g_autofree Column *columns = g_new0(Column, (size_t)width + 1);
    Slot slots[SLOT_COUNT] = {0};
    const Tally tally = {&session->frames, axis, columns, width, slots};
    tally_curves(&tally, curves, count, rgs_keys_marked(session));
    GArray *marks = g_array_new(FALSE, FALSE, sizeof(RgsKeyMark));
    for (int position = 0; position <= width; position++) {
        const RgsKeyMark mark = {position, columns[position].frame, state_of(&columns[position])};
        if (columns[position].keys > 0)
            g_array_append_val(marks, mark);
    }
    return marks;
}

// The earliest (1) or latest (-1) keyed frame from `first` to `last`.
static bool find_keyed(const RgsFrames *frames, const GArray *curves, int first, int last, int direction,
                       int *found)
{
    const RgsTimeRange stretch = rgs_key_stretch(frames, first, last);
    bool has_one = false;
    for (uint32_t i = 0; i < curves->len; i++) {
        const GArray *keys = rgs_shown_at(curves, i)->keys;
        const uint32_t start = rgs_curve_keys_up_to(keys, stretch.start);
        const uint32_t end = rgs_curve_keys_up_to(keys, stretch.end);
        if (start >= end)
            continue;
        const int frame = rgs_key_frame(frames, rgs_curve_key(keys, direction > 0 ? start : end - 1)->time);
        if (!has_one || (frame - *found) * direction < 0)
            *found = CLAMP(frame, first, last);
        has_one = true;
    }
    return has_one;
}

void rgs_keys_step(RgsSession *session, int direction)
{
    rgs_gesture_cancel(session);
    g_autoptr(GArray) curves = rgs_shown_curves(session, RGS_VIEW_TIMELINE);
    const RgsFrames *frames = &session->frames;
    const int now = rgs_session_frame(session);
    int frame = now;
    if (!find_keyed(frames, curves, direction > 0 ? now + 1 : frames->first,
                    direction > 0 ? frames->last : now - 1, direction, &frame))
        find_keyed(frames, curves, frames->first, frames->last, direction, &frame);
    rgs_session_go_to_frame(session, frame);
}

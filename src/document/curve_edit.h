// Changes to some of a curve's keys. Commands and the drags that preview them both come here.
#pragma once

#include "document/curve.h"

// Neighbours no further apart than this many seconds are baked motion, not poses. Such keys are never
// snapped, and where they land they replace all keys between them: either would otherwise make the motion
// shake.
#define RGS_BAKED_GAP 0.05F

typedef enum RgsKeyEditKind {
    RGS_KEYS_MOVE,
    RGS_KEYS_SCALE,
    RGS_KEYS_DELETE,
    RGS_KEYS_TANGENT,
} RgsKeyEditKind;

// Only the members of its kind count.
typedef struct RgsKeyEdit {
    RgsKeyEditKind kind;
    struct {
        float seconds;
        float by; // Added to values.
    } move;
    struct {
        float factor; // Of times; not 0. A negative one reverses the keys.
        float pivot;
        float value_factor; // 1 leaves values alone.
        float value_pivot;
        float snap; // A frame rate, or 0.
    } scale;
    struct {
        RgsTangent type;
        // A fixed tangent takes `out_slope`, and a broken one either or both. Without, the key keeps its own.
        bool has_in_slope;
        bool has_out_slope;
        float in_slope;
        float out_slope;
    } tangent;
} RgsKeyEdit;

// A new, mended curve in which the keys marked in `chosen` are changed. A key replaces one that it lands on.
// `landed`, unless NULL, is given the new times (float) of the chosen keys, rising.
GArray *rgs_curve_edit(const GArray *curve, const bool *chosen, const RgsKeyEdit *edit, GArray *landed);

// A new, mended curve with `keys` laid over `curve`, which may be NULL. They are sorted and start `time`
// later.
GArray *rgs_curve_paste(const GArray *curve, const GArray *keys, float time);

// The keys from `from` to `to` seconds are those from the result up to, but without, `*end`. A key that is
// within RGS_SAME_TIME of either counts.
uint32_t rgs_curve_span(const GArray *curve, float from, float to, uint32_t *end);

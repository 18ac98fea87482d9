#include "rig/fit.h"

#include "document/curve_edit.h"
#include "document/keying.h"
#include "document/time_shift.h"
#include "document/trim.h"
#include "rig/sides.h"
#include "rig/times.h"

// Smaller differences are rounding: in degrees, and in any other unit.
#define SAME_DEGREES 2e-3F
#define SAME_VALUE 2e-5F

const char *const rgs_paste_mode_names[] = {"replace", "insert", "merge", NULL};

typedef struct Paste {
    RgsDocument *document;
    RgsId clip;
    RgsPasteMode mode;
    float share;
    RgsTimeRange range; // Where the item lands.
    float frame;        // Seconds.
    bool has_before;    // The clip has keys before the range.
    bool has_after;
} Paste;

static float inserted_time(const Paste *paste)
{
    return paste->range.end - paste->range.start + paste->frame;
}

// The channel's keys with room made. One that had none keeps its rest value around the range.
static GArray *own_curve(const Paste *paste, RgsChannel channel)
{
    GArray *own = rgs_curve_copy(rgs_channel_curve(paste->document, paste->clip, channel));
    for (uint32_t i = 0; i < own->len && paste->mode == RGS_PASTE_INSERT; i++) {
        RgsKey *key = rgs_curve_key(own, i);
        if (key->time >= paste->range.start - RGS_SAME_TIME)
            key->time = rgs_time_shift(key->time, inserted_time(paste));
    }
    // So does a lone key, as exporters write for what does not move.
    const float held = own->len ? rgs_curve_key(own, 0)->value : rgs_channel_rest(paste->document, channel);
    const bool is_still = own->len <= 1;
    if (is_still && paste->has_before)
        rgs_curve_put(
            own, (RgsKey){fmaxf(paste->range.start - paste->frame, 0), held, .tangent = RGS_TANGENT_LINEAR});
    if (is_still && paste->has_after)
        rgs_curve_put(own, (RgsKey){paste->range.end + paste->frame, held, .tangent = RGS_TANGENT_LINEAR});
    rgs_curve_mend(own);
    return own;
}

// At the clip's times. With `fills`, there are keys at both ends, so that the clip's own do not pull at it.
static GArray *arriving_curve(const Paste *paste, const RgsFitted *fitted, bool fills)
{
    g_autoptr(GArray) none = rgs_curve_copy(NULL);
    GArray *keys = rgs_curve_paste(NULL, fitted->keys ? fitted->keys : none, paste->range.start);
    const float ends[] = {paste->range.start, paste->range.end};
    for (size_t i = 0; i < G_N_ELEMENTS(ends) && (fills || !fitted->keys); i++) {
        if (rgs_curve_find(keys, ends[i]) < 0)
            rgs_curve_put(keys,
                          (RgsKey){ends[i], keys->len ? rgs_curve_evaluate(keys, ends[i]) : fitted->value,
                                   .tangent = RGS_TANGENT_LINEAR});
    }
    rgs_curve_mend(keys);
    return keys;
}

// Angles go on from the clip's the short way round.
static void unwind(GArray *keys, float start_value)
{
    const float turns = 360 * roundf((start_value - rgs_curve_key(keys, 0)->value) / 360);
    for (uint32_t i = 0; i < keys->len && turns != 0; i++)
        rgs_curve_key(keys, i)->value += turns;
}

static RgsKey blend_key(RgsKey own, RgsKey key, float share)
{
    key.value = glm_lerp(own.value, key.value, share);
    key.in_slope = glm_lerp(own.in_slope, key.in_slope, share);
    key.out_slope = glm_lerp(own.out_slope, key.out_slope, share);
    if (key.tangent != own.tangent || (key.tangent != RGS_TANGENT_LINEAR && key.tangent != RGS_TANGENT_STEP))
        key.tangent = key.in_slope == key.out_slope ? RGS_TANGENT_FIXED : RGS_TANGENT_BROKEN;
    return key;
}

// The result has a key wherever either has one within the range.
static GArray *blended(const Paste *paste, const GArray *own, const GArray *keys, float rest)
{
    GArray *result = rgs_curve_copy(keys);
    uint32_t end = 0;
    for (uint32_t i = rgs_curve_span(own, paste->range.start, paste->range.end, &end);
         i < end && paste->mode != RGS_PASTE_MERGE; i++) {
        if (rgs_curve_find(keys, rgs_curve_key(own, i)->time) < 0)
            g_array_append_vals(result, (RgsKey[]){rgs_curve_key_at(keys, rgs_curve_key(own, i)->time)}, 1);
    }
    for (uint32_t i = 0; i < result->len; i++) {
        RgsKey *key = rgs_curve_key(result, i);
        const RgsKey from =
            own->len ? rgs_curve_key_at(own, key->time) : (RgsKey){.value = rest, .tangent = key->tangent};
        *key = blend_key(from, *key, paste->share);
    }
    rgs_curve_mend(result);
    return result;
}

// Whether the channel stays at one value, which is the item's too.
static bool changes_nothing(const Paste *paste, const RgsFitted *fitted)
{
    const GArray *curve = rgs_channel_curve(paste->document, paste->clip, fitted->channel);
    const float value = rgs_channel_value(paste->document, paste->clip, 0, fitted->channel);
    const float noise = fitted->channel.property == RGS_PROPERTY_ROTATION ? SAME_DEGREES : SAME_VALUE;
    return !fitted->keys && (!curve || curve->len == 1) && fabsf(value - fitted->value) <= noise;
}

static void paste_channel(const Paste *paste, const RgsFitted *fitted)
{
    const RgsChannel channel = fitted->channel;
    const bool is_number = rgs_channel_describe(paste->document, channel).range.type == RGS_VALUE_NUMBER;
    if (changes_nothing(paste, fitted) || (paste->mode == RGS_PASTE_MERGE && !fitted->keys &&
                                           rgs_channel_curve(paste->document, paste->clip, channel)))
        return;
    g_autoptr(GArray) own = own_curve(paste, channel);
    g_autoptr(GArray) keys = arriving_curve(paste, fitted, own->len > 0 && paste->mode != RGS_PASTE_MERGE);
    const float rest = rgs_channel_rest(paste->document, channel);
    if (channel.property == RGS_PROPERTY_ROTATION && (own->len > 0 || paste->share < 1))
        unwind(keys, own->len ? rgs_curve_evaluate(own, paste->range.start) : rest);
    Paste switched = *paste;
    switched.share = is_number ? paste->share : roundf(paste->share);
    g_autoptr(GArray) arriving = switched.share < 1 ? blended(&switched, own, keys, rest) : g_array_ref(keys);
    uint32_t end = 0;
    const uint32_t first = rgs_curve_span(own, paste->range.start, paste->range.end, &end);
    if (paste->mode == RGS_PASTE_REPLACE && end > first)
        g_array_remove_range(own, first, end - first);
    rgs_channel_put_curve(paste->document, paste->clip, channel, rgs_curve_paste(own, arriving, 0));
}

static bool has_event(const RgsClip *clip, RgsClipEvent event)
{
    for (uint32_t i = 0; i < clip->events->len; i++) {
        const RgsClipEvent other = rgs_clip_event(clip, i);
        if (other.name == event.name && fabsf(other.time - event.time) <= RGS_SAME_TIME)
            return true;
    }
    return false;
}

// Events belong to the whole body, and change over half way as switches do.
static void paste_events(const Paste *paste, const RgsFit *fit)
{
    RgsClip *clip = rgs_clip_edit(paste->document, paste->clip);
    const bool arrive = paste->share >= 0.5F;
    for (uint32_t i = clip->events->len; i-- > 0;) {
        float *time = &g_array_index(clip->events, RgsClipEvent, i).time;
        if (*time < paste->range.start - RGS_SAME_TIME)
            break;
        if (paste->mode == RGS_PASTE_INSERT)
            *time += inserted_time(paste);
        else if (paste->mode == RGS_PASTE_REPLACE && arrive && *time <= paste->range.end + RGS_SAME_TIME)
            g_array_remove_index(clip->events, i);
    }
    for (uint32_t i = 0; i < fit->item->events->len && arrive; i++) {
        RgsClipEvent event = g_array_index(fit->item->events, RgsClipEvent, i);
        event = (RgsClipEvent){event.time + paste->range.start,
                               fit->is_mirrored ? rgs_side_mirror_name(event.name) : event.name};
        if (paste->mode != RGS_PASTE_MERGE || !has_event(clip, event))
            rgs_clip_add_event(clip, event.time, event.name);
    }
}

void rgs_fit_paste_clip(const RgsFit *fit, RgsDocument *document, RgsId clip, float time, RgsPasteMode mode,
                        float share)
{
    const RgsClip *before = rgs_clip_get(document, clip);
    const RgsTimeRange keyed = rgs_clip_range(before);
    const bool has_keys = before->tracks->len > 0;
    const float rate = before->frame_rate > 0      ? before->frame_rate
                       : fit->item->frame_rate > 0 ? fit->item->frame_rate
                                                   : RGS_USUAL_FRAME_RATE;
    const float end = time + fit->item->length;
    const bool pushes = mode == RGS_PASTE_INSERT && has_keys && keyed.end >= time - RGS_SAME_TIME;
    const Paste paste = {document,
                         clip,
                         mode,
                         share,
                         {time, end},
                         1 / rate,
                         has_keys && keyed.start < time - RGS_SAME_TIME,
                         pushes || (has_keys && keyed.end > end + RGS_SAME_TIME)};
    rgs_clip_make_room(document, clip, pushes ? keyed.end + inserted_time(&paste) : end);
    for (uint32_t i = 0; i < fit->channels->len; i++)
        paste_channel(&paste, rgs_fit_at(fit, i));
    if (!fit->is_partial)
        paste_events(&paste, fit);
}

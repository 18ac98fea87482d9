// Sorts a clip's tracks into those that hold still, those that fit 16 bits and those that need floats.
#include "rig/bake/baker.h"

#include "document/curve.h"
#include "document/names.h"

#include <string.h>

// How far one track may move a point, as shares of the body's size.
#define STILL_SHARE 4e-6F    // When it is taken as constant.
#define ROUNDING_SHARE 2e-5F // When it is rounded to 16 bits.
#define FLAT_SHARE 3e-5F     // When a curve becomes straight lines.
#define SPARSE_SHARE 8e-5F   // When keys are left out,
#define PRECISE_SHARE 5e-6F  // and the same with `is_precise`.
// The last three for a value, as a share of its span.
#define VALUE_SHARE 1e-4F

typedef struct Limits {
    float still;
    float sparse;
} Limits;

typedef struct Sorting {
    RgsBaker *baker;
    float start;
    float *still;   // A pose's floats.
    float *scales;  // By slot: the most that the clip scales the node's space, in all.
    GArray *moving; // RgsMovingTrack
} Sorting;

static void clear_moving(RgsMovingTrack *track)
{
    rgs_track_clear(&track->keys);
}

static float *measure_scales(const RgsBaker *baker, const RgsClip *clip)
{
    float *scales = g_new0(float, baker->rest->slots);
    for (uint32_t i = 0; i < clip->tracks->len; i++) {
        const RgsTrack *track = rgs_clip_track(clip, i);
        for (uint32_t key = 0; track->property == RGS_PROPERTY_SCALE && key < track->key_count; key++) {
            const float *value = rgs_track_key_value(track, key);
            float *scale = &scales[rgs_id_slot(track->object)];
            *scale = fmaxf(*scale, fmaxf(fabsf(value[0]), fmaxf(fabsf(value[1]), fabsf(value[2]))));
        }
    }
    for (uint32_t joint = 0; joint < baker->rest->order->len; joint++) {
        const uint32_t slot = rgs_id_slot(rgs_ids_at(baker->rest->order, joint));
        const RgsId parent = baker->rest->parents[slot];
        scales[slot] = fmaxf(scales[slot], glms_vec3_max(glms_vec3_abs(baker->rest->local[slot].scale))) *
                       (parent ? scales[rgs_id_slot(parent)] : 1);
    }
    return scales;
}

// The change in a track that moves a point by about the body's size.
static float unit_of(const Sorting *sorting, const RgsTrack *track)
{
    const RgsId parent = sorting->baker->rest->parents[rgs_id_slot(track->object)];
    const float outer = fmaxf(parent ? sorting->scales[rgs_id_slot(parent)] : 1, 1e-12F);
    if (track->property == RGS_PROPERTY_TRANSLATION)
        return sorting->baker->body.size / outer;
    return track->property == RGS_PROPERTY_ROTATION ? glm_deg(1)
                                                    : sorting->scales[rgs_id_slot(track->object)] / outer;
}

// The most that any key differs from `value`.
static float spread_about(const RgsTrack *track, const float *value)
{
    float most = 0;
    for (uint32_t key = 0; key < track->key_count; key++)
        most = fmaxf(most, rgs_track_difference(track, rgs_track_key_value(track, key), value));
    return most;
}

static float span_of(const RgsTrack *track)
{
    float most = 0;
    for (uint32_t i = 0; i < track->width; i++) {
        float low = INFINITY, high = -INFINITY;
        for (uint32_t key = 0; key < track->key_count; key++) {
            low = fminf(low, rgs_track_key_value(track, key)[i]);
            high = fmaxf(high, rgs_track_key_value(track, key)[i]);
        }
        most = fmaxf(most, high - low);
    }
    return most;
}

// What is at rest but for noise is left at rest, so that its rows are shared.
static void sort_track(const Sorting *sorting, const RgsTrack *track, uint32_t place, Limits limits)
{
    float rest[4];
    for (size_t i = 0; i < track->width; i++)
        rest[i] = sorting->still[place + i * RGS_ROW_LENGTH];
    const float *first = rgs_track_key_value(track, 0);
    if (spread_about(track, rest) <= limits.still)
        return;
    if (track->key_count == 1 || spread_about(track, first) <= limits.still) {
        for (size_t i = 0; i < track->width; i++)
            sorting->still[place + i * RGS_ROW_LENGTH] = first[i];
        return;
    }
    const RgsMovingTrack moving = {rgs_track_copy(track), place, limits.sparse};
    g_array_append_val(sorting->moving, moving);
}

static void sort_component(const Sorting *sorting, const RgsTrack *track, uint32_t component, uint32_t place,
                           Limits limits)
{
    g_autofree float *values = g_new(float, track->key_count);
    for (uint32_t key = 0; key < track->key_count; key++) {
        const float value = rgs_track_key_value(track, key)[component];
        values[key] = track->property == RGS_PROPERTY_VISIBILITY ? (float)(value != 0) : value;
    }
    g_auto(RgsTrack) line = rgs_track_make(track->object, track->property, RGS_INTERPOLATION_LINEAR,
                                           track->key_count, 1, rgs_track_times(track), values);
    sort_track(sorting, &line, place, limits);
}

static void sort_transform(const Sorting *sorting, const RgsTrack *source)
{
    const RgsBaker *baker = sorting->baker;
    const float unit = unit_of(sorting, source);
    const float leverage = source->property == RGS_PROPERTY_TRANSLATION
                               ? 1
                               : baker->reaches[rgs_id_slot(source->object)] / baker->body.size;
    g_auto(RgsTrack) track = rgs_track_flatten(source, sorting->start, FLAT_SHARE * unit / leverage);
    const Limits limits = {STILL_SHARE * unit / leverage,
                           (baker->options.is_precise ? PRECISE_SHARE : SPARSE_SHARE) * unit / leverage};
    const uint32_t place = rgs_baker_place(baker, track.object, track.property);
    if (track.property == RGS_PROPERTY_ROTATION ||
        span_of(&track) / (2 * UINT16_MAX) <= ROUNDING_SHARE * unit) {
        sort_track(sorting, &track, place, limits);
        return;
    }
    for (uint32_t i = 0; i < 3; i++)
        sort_component(sorting, &track, i, place + i * RGS_ROW_LENGTH, limits);
}

static void sort_values(const Sorting *sorting, const RgsTrack *source)
{
    const float span = span_of(source);
    const float tolerance = source->interpolation == RGS_INTERPOLATION_STEP && !source->curves
                                ? 0
                                : VALUE_SHARE * (span > 0 ? span : 1);
    g_auto(RgsTrack) track = rgs_track_flatten(source, sorting->start, tolerance);
    for (uint32_t i = 0; i < track.width; i++) {
        const uint32_t place =
            rgs_baker_value_place(sorting->baker, (RgsChannel){track.object, track.property, i});
        if (place != RGS_NO_INDEX)
            sort_component(sorting, &track, i, place, (Limits){0, tolerance});
    }
}

// From the end: where a sloppy file keys one property twice, the last track is the one that shows.
static void sort_tracks(const Sorting *sorting, const RgsClip *clip)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (uint32_t i = clip->tracks->len; i-- > 0;) {
        const RgsTrack *track = rgs_clip_track(clip, i);
        if (track->property == RGS_PROPERTY_FOREIGN || track->width == 0 ||
            !rgs_node_get(sorting->baker->document, track->object) ||
            !g_hash_table_add(seen, g_strdup_printf("%u %u", track->object, (unsigned)track->property)))
            continue;
        (track->property <= RGS_PROPERTY_SCALE ? sort_transform : sort_values)(sorting, track);
    }
}

static void bake_events(RgsBaker *baker, const RgsClip *clip, const RgsFileAnimation *file, GByteArray *out)
{
    for (uint32_t i = 0; i < clip->events->len; i++) {
        const RgsClipEvent event = rgs_clip_event(clip, i);
        RgsFileEvent baked = {.time = glm_clamp(event.time - file->start, 0, file->duration)};
        baked.name = rgs_baker_name(baker, event.name);
        baked.mirrored_name = rgs_baker_name(baker, rgs_side_mirror_name(event.name));
        rgs_bytes_put(out, &baked, sizeof baked);
        if (!baker->warnings || fabsf(event.time - file->start - baked.time) <= RGS_SAME_TIME)
            continue;
        g_autofree char *label = rgs_names_label(baker->document, clip->object.id);
        g_ptr_array_add(
            baker->warnings,
            g_strdup_printf("the event '%s' at %g s is outside the keys of '%s', so it fires at %g s",
                            event.name, (double)event.time, label, (double)(file->start + baked.time)));
    }
}

void rgs_bake_animation(RgsBaker *baker, const RgsClip *clip, GByteArray *out)
{
    const RgsTimeRange range = rgs_clip_range(clip);
    g_autofree float *still = g_memdup2(baker->rows->data, baker->pose_rows * sizeof(RgsFloatRow));
    g_autofree float *scales = measure_scales(baker, clip);
    g_autoptr(GArray) moving = g_array_new(FALSE, FALSE, sizeof(RgsMovingTrack));
    g_array_set_clear_func(moving, (GDestroyNotify)clear_moving);
    sort_tracks(&(Sorting){baker, range.start, still, scales, moving}, clip);

    RgsFileAnimation file = {rgs_baker_name(baker, clip->object.name), range.start, range.end - range.start,
                             .event_count = clip->events->len};
    const size_t header = out->len;
    rgs_bytes_put(out, &file, sizeof file);
    for (size_t row = 0; row < baker->pose_rows; row++) {
        const uint32_t index = rgs_baker_row(baker, still + row * RGS_ROW_LENGTH);
        rgs_bytes_put(out, &index, sizeof index);
    }
    bake_events(baker, clip, &file, out);
    rgs_bake_path(baker, clip, &file, out);
    rgs_bake_strips(moving, &file, out);
    memcpy(out->data + header, &file, sizeof file);
    baker->header.animation_count++;
}

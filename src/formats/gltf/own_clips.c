// Curves, frame rates, working ranges and events.
#include "formats/gltf/own_data.h"

#include "document/channel.h"
#include "document/curve_set.h"

enum {
    HASH_LENGTH = 16
};

static bool has_own_slopes(RgsTangent tangent)
{
    return tangent == RGS_TANGENT_FIXED || tangent == RGS_TANGENT_BROKEN;
}

char *rgs_gltf_hash_keys(const RgsTrack *track)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(sum, (const guchar[]){(guchar)track->interpolation}, 1);
    g_checksum_update(sum, g_bytes_get_data(track->times, NULL), (gssize)g_bytes_get_size(track->times));
    g_checksum_update(sum, g_bytes_get_data(track->values, NULL), (gssize)g_bytes_get_size(track->values));
    return g_strndup(g_checksum_get_string(sum), HASH_LENGTH);
}

static bool read_number(const json_t *key, size_t index, float *number)
{
    const json_t *json = json_array_get(key, index);
    const bool is_sound = json_is_number(json) && fabs(json_number_value(json)) <= FLT_MAX;
    *number = is_sound ? (float)json_number_value(json) : 0;
    return is_sound;
}

// [time, value, tangent], and both slopes if they were set by hand.
static bool read_key(const json_t *json, RgsKey *key)
{
    *key = (RgsKey){0};
    while (key->tangent < RGS_TANGENT_COUNT &&
           !rgs_json_is(json_array_get(json, 2), rgs_tangent_names[key->tangent]))
        key->tangent++;
    return key->tangent < RGS_TANGENT_COUNT && read_number(json, 0, &key->time) &&
           read_number(json, 1, &key->value) &&
           (!has_own_slopes(key->tangent) ||
            (read_number(json, 3, &key->in_slope) && read_number(json, 4, &key->out_slope)));
}

static bool read_curve(const json_t *curves, uint32_t component, RgsComponentCurve *curve)
{
    const json_t *keys = json_array_get(curves, component);
    if (json_array_size(keys) == 0)
        return read_number(curves, component, &curve->constant);
    curve->keys = g_array_set_size(rgs_curve_copy(NULL), (guint)json_array_size(keys));
    for (uint32_t i = 0; i < curve->keys->len; i++) {
        if (!read_key(json_array_get(keys, i), rgs_curve_key(curve->keys, i)))
            return false;
    }
    rgs_curve_mend(curve->keys);
    return true;
}

// The constants are stored so that a rest value which another tool changed shows too.
static bool read_set(const RgsGltfReader *reader, const json_t *curves, const RgsTrack *track,
                     RgsCurveSet *set)
{
    bool has_keys = false;
    for (uint32_t i = 0; i < set->count; i++) {
        if (!read_curve(curves, i, &set->curves[i]))
            return false;
        const float rest =
            rgs_channel_rest(reader->document, (RgsChannel){track->object, track->property, i});
        if (!set->curves[i].keys && fabsf(set->curves[i].constant - rest) > 1e-4F * (1 + fabsf(rest)))
            return false;
        set->curves[i].constant = set->curves[i].keys ? 0 : rest;
        has_keys |= set->curves[i].keys != NULL;
    }
    return has_keys && json_array_size(curves) == set->count;
}

bool rgs_gltf_read_curves(RgsGltfReader *reader, RgsTrack *track)
{
    const json_t *ours = rgs_json_at(track->source_channel, "extras/rigstep");
    const json_t *curves = json_object_get(ours, "curves");
    if (!curves || track->property == RGS_PROPERTY_FOREIGN ||
        !rgs_gltf_charge(reader, g_bytes_get_size(track->values)))
        return true;
    g_autofree char *hash = rgs_gltf_hash_keys(track);
    const uint32_t count = track->property == RGS_PROPERTY_ROTATION ? 3 : track->width;
    RgsCurveSet *set =
        rgs_curve_set_new(track->property, count, rgs_node_get(reader->document, track->object)->order);
    if (rgs_json_is(json_object_get(ours, "hash"), hash) && read_set(reader, curves, track, set))
        track->curves = set;
    else
        rgs_curve_set_unref(set);
    return track->curves != NULL;
}

static json_t *write_curve(const RgsComponentCurve *curve)
{
    json_t *keys = curve->keys ? json_array() : rgs_json_float(curve->constant);
    for (uint32_t i = 0; curve->keys && i < curve->keys->len; i++) {
        const RgsKey *key = rgs_curve_key(curve->keys, i);
        json_t *json = json_pack("[oos]", rgs_json_float(key->time), rgs_json_float(key->value),
                                 rgs_tangent_names[key->tangent]);
        if (has_own_slopes(key->tangent)) {
            json_array_append_new(json, rgs_json_float(key->in_slope));
            json_array_append_new(json, rgs_json_float(key->out_slope));
        }
        json_array_append_new(keys, json);
    }
    return keys;
}

void rgs_gltf_write_curves(RgsGltfWriter *writer, json_t *channel, const RgsTrack *track)
{
    g_assert(!track->awaits_bake);
    if (track->property == RGS_PROPERTY_FOREIGN || (!track->curves && !json_object_get(channel, "extras")))
        return;
    json_t *curves = track->curves ? json_array() : NULL;
    for (uint32_t i = 0; track->curves && i < track->curves->count; i++)
        json_array_append_new(curves, write_curve(&track->curves->curves[i]));
    g_autofree char *hash = track->curves ? rgs_gltf_hash_keys(track) : NULL;
    rgs_gltf_put_own(writer, channel, "hash", json_string(hash));
    rgs_gltf_put_own(writer, channel, "curves", curves);
}

static int compare_events(const void *a, const void *b)
{
    const RgsClipEvent *first = a, *second = b;
    return (first->time > second->time) - (first->time < second->time);
}

static void read_events(RgsGltfReader *reader, const json_t *events, RgsClip *clip)
{
    if (events && !json_is_array(events))
        rgs_gltf_fault(reader, "extras.rigstep.events must be an array");
    for (size_t i = 0; i < json_array_size(events); i++) {
        const json_t *time = json_object_get(json_array_get(events, i), "time");
        const char *name = json_string_value(json_object_get(json_array_get(events, i), "name"));
        if (!json_is_number(time) || fabs(json_number_value(time)) > FLT_MAX || !name || !name[0]) {
            rgs_gltf_fault(reader, "extras.rigstep.events[%zu] must have a time and a name", i);
            return;
        }
        const RgsClipEvent event = {(float)json_number_value(time), g_intern_string(name)};
        g_array_append_val(clip->events, event);
    }
    g_array_sort(clip->events, compare_events);
}

static json_t *write_events(const RgsClip *clip)
{
    json_t *events = clip->events->len > 0 ? json_array() : NULL;
    for (uint32_t i = 0; i < clip->events->len; i++) {
        const RgsClipEvent event = rgs_clip_event(clip, i);
        json_array_append_new(
            events, json_pack("{s:o, s:s}", "time", rgs_json_float(event.time), "name", event.name));
    }
    return events;
}

void rgs_gltf_read_clip_data(RgsGltfReader *reader, const json_t *json, RgsClip *clip)
{
    float range[2] = {0};
    rgs_gltf_get_floats(reader, json, "extras/rigstep/rate", &clip->frame_rate, 1);
    rgs_gltf_get_floats(reader, json, "extras/rigstep/range", range, 2);
    if (clip->frame_rate < 0 || clip->frame_rate > RGS_HIGHEST_FRAME_RATE || range[0] < 0 ||
        range[1] < range[0])
        rgs_gltf_fault(reader, "its frame rate or range in extras.rigstep is out of bounds");
    clip->working_range = (RgsTimeRange){range[0], range[1]};
    read_events(reader, rgs_json_at(json, "extras/rigstep/events"), clip);
}

void rgs_gltf_write_clip_data(RgsGltfWriter *writer, json_t *json, const RgsClip *clip)
{
    const float range[] = {clip->working_range.start, clip->working_range.end};
    rgs_gltf_put_own(writer, json, "rate", clip->frame_rate > 0 ? rgs_json_float(clip->frame_rate) : NULL);
    rgs_gltf_put_own(writer, json, "range", range[1] > range[0] ? rgs_json_floats(range, 2) : NULL);
    rgs_gltf_put_own(writer, json, "events", write_events(clip));
}

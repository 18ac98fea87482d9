// Clips as channels and samplers. A sampler keeps its place, and what the file said of it, wherever it can.
#include "formats/gltf/writer.h"

#include "formats/gltf/extensions.h"
#include "formats/gltf/own_controls.h"
#include "formats/gltf/references.h"
#include "formats/gltf/vocabulary.h"

// `places` maps each sampler of the clip's source to its index + 1; `claimed` tells those that a track now
// uses.
typedef struct Samplers {
    json_t *array;
    GHashTable *places;
    GArray *claimed;
} Samplers;

// A track that we do not play may be cut or copied all the same, and what it points at decides its type.
static bool points_at(const RgsTrack *track, const char *member)
{
    const char *pointer = json_string_value(rgs_json_at(track->source_channel, RGS_GLTF_POINTER_PATH));
    return track->property == RGS_PROPERTY_FOREIGN && pointer && g_str_has_suffix(pointer, member);
}

static size_t write_values(RgsGltfWriter *writer, const RgsTrack *track, GBytes *values)
{
    const bool is_listed =
        track->property == RGS_PROPERTY_WEIGHTS || points_at(track, "/weights") || track->width > 4;
    const bool is_switch = track->property == RGS_PROPERTY_VISIBILITY || points_at(track, "/selectable") ||
                           points_at(track, "/hoverable");
    return rgs_gltf_accessor_for(writer, values, is_listed ? 1 : track->width,
                                 is_switch ? RGS_GLTF_USE_SWITCHES : RGS_GLTF_USE_FLOATS);
}

static json_t *write_sampler(RgsGltfWriter *writer, const RgsTrack *track)
{
    json_t *source = track->source_sampler;
    const bool are_values_read = g_hash_table_contains(writer->origin->accessor_of, track->values);
    if (track->property == RGS_PROPERTY_FOREIGN && are_values_read &&
        g_hash_table_contains(writer->origin->accessor_of, track->times))
        return json_incref(source);
    // A spline needs two keys, so one that an edit has left alone loses its tangents.
    const bool is_lone =
        track->interpolation == RGS_INTERPOLATION_CUBIC && track->key_count == 1 && !are_values_read;
    const RgsInterpolation interpolation = is_lone ? RGS_INTERPOLATION_LINEAR : track->interpolation;
    g_autoptr(GBytes) values = is_lone
                                   ? g_bytes_new(rgs_track_key_value(track, 0), track->width * sizeof(float))
                                   : g_bytes_ref(track->values);
    g_autoptr(json_t) json = source ? json_copy(source) : json_object();
    rgs_json_set_count(json, "input", rgs_gltf_accessor_for(writer, track->times, 1, RGS_GLTF_USE_TIMES));
    rgs_json_set_count(json, "output", write_values(writer, track, values));
    if (interpolation != RGS_INTERPOLATION_LINEAR || json_object_get(json, "interpolation"))
        json_object_set_new(json, "interpolation", json_string(rgs_gltf_interpolations[interpolation]));
    return json_incref(json_equal(json, source) ? source : json);
}

// The index of the place that `sampler` takes, or -1 if it must wait: unchanged samplers go first, since
// several channels may share one.
static gssize claim(Samplers *samplers, const json_t *source, json_t *sampler, bool is_last_round)
{
    const size_t place = GPOINTER_TO_SIZE(g_hash_table_lookup(samplers->places, source));
    bool *claimed = place ? &g_array_index(samplers->claimed, bool, place - 1) : NULL;
    if (claimed && (sampler == source || (is_last_round && !*claimed))) {
        *claimed = true;
        json_array_set(samplers->array, place - 1, sampler);
        return (gssize)place - 1;
    }
    if (!is_last_round)
        return -1;
    json_array_append(samplers->array, sampler);
    return (gssize)json_array_size(samplers->array) - 1;
}

static void write_target(RgsGltfWriter *writer, json_t *channel, const RgsTrack *track)
{
    RgsId node = RGS_NONE;
    if (rgs_json_at(channel, RGS_GLTF_POINTER_PATH))
        rgs_gltf_declare_extension(writer->root, "KHR_animation_pointer");
    if (track->property == RGS_PROPERTY_FOREIGN)
        return;
    rgs_gltf_make_keyable(writer, track->object, track->property);
    if (rgs_gltf_channel_target(channel, &node) == track->property && node == track->object)
        return;
    const bool is_pointer =
        track->property == RGS_PROPERTY_VISIBILITY || track->property >= RGS_PROPERTY_CUSTOM;
    g_autofree char *path = rgs_gltf_property_path(track->property);
    rgs_gltf_put_id(channel, "target/node", is_pointer ? RGS_NONE : track->object);
    rgs_json_put(channel, "target/path", json_string(is_pointer ? "pointer" : path));
    rgs_json_put(channel, RGS_GLTF_POINTER_PATH,
                 is_pointer ? json_sprintf("/nodes/%u/%s", rgs_id_slot(track->object), path) : NULL);
    if (is_pointer)
        rgs_gltf_declare_extension(writer->root, "KHR_animation_pointer");
}

// Samplers that lost their channels go, unless an unknown extension may count on their places.
static void drop_unclaimed(const RgsGltfWriter *writer, const RgsClip *clip, Samplers *samplers,
                           gssize *indices)
{
    const size_t count = json_array_size(samplers->array);
    g_autofree bool *dropped = g_new0(bool, count + 1);
    const json_t *channels = json_object_get(clip->object.source, "channels");
    for (size_t i = 0; i < json_array_size(channels) && !writer->origin->has_unknown_extension; i++) {
        const size_t place = rgs_json_count(json_array_get(channels, i), "sampler");
        dropped[place] = !g_array_index(samplers->claimed, bool, place);
    }
    g_autofree gssize *map = g_new(gssize, count + 1);
    json_t *kept = json_array();
    for (size_t i = 0; i < count; i++) {
        map[i] = (gssize)json_array_size(kept);
        if (!dropped[i])
            json_array_append(kept, json_array_get(samplers->array, i));
    }
    for (uint32_t i = 0; i < clip->tracks->len; i++)
        indices[i] = map[indices[i]];
    json_decref(samplers->array);
    samplers->array = kept;
}

// Gives the samplers, and in `indices` the one of each track.
static json_t *write_samplers(RgsGltfWriter *writer, const RgsClip *clip, bool is_new, gssize *indices)
{
    json_t *source = is_new ? NULL : json_object_get(clip->object.source, "samplers");
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) claimed =
        g_array_set_size(g_array_new(FALSE, TRUE, sizeof(bool)), (guint)json_array_size(source));
    Samplers samplers = {json_is_array(source) ? json_copy(source) : json_array(), places, claimed};
    for (size_t i = 0; i < json_array_size(source); i++)
        g_hash_table_insert(places, json_array_get(source, i), GSIZE_TO_POINTER(i + 1));
    g_autoptr(json_t) written = json_array();
    for (uint32_t i = 0; i < clip->tracks->len; i++) {
        json_array_append_new(written, write_sampler(writer, rgs_clip_track(clip, i)));
        indices[i] = claim(&samplers, rgs_gltf_sampler_of(clip, rgs_clip_track(clip, i)),
                           json_array_get(written, i), false);
    }
    for (uint32_t i = 0; i < clip->tracks->len; i++) {
        if (indices[i] < 0)
            indices[i] = claim(&samplers, rgs_gltf_sampler_of(clip, rgs_clip_track(clip, i)),
                               json_array_get(written, i), true);
    }
    if (!is_new)
        drop_unclaimed(writer, clip, &samplers, indices);
    return samplers.array;
}

void rgs_gltf_write_clip(RgsGltfWriter *writer, json_t *json, const void *object, const void *before)
{
    const RgsClip *clip = object;
    rgs_gltf_write_clip_data(writer, json, clip);
    rgs_gltf_write_shot(writer, json, clip);
    rgs_gltf_write_driven_clip(writer, json, clip);
    if (clip->tracks->len == 0) {
        json_object_del(json, "channels");
        json_object_del(json, "samplers");
        return;
    }
    g_autofree gssize *indices = g_new(gssize, clip->tracks->len + 1);
    // A copy starts afresh, unless it took along an extension that may count on the samplers' places.
    const bool is_new = !before && !json_object_get(json, "extensions");
    json_t *samplers = write_samplers(writer, clip, is_new, indices);
    json_t *channels = json_array();
    for (uint32_t i = 0; i < clip->tracks->len; i++) {
        const RgsTrack *track = rgs_clip_track(clip, i);
        g_autoptr(json_t) channel = track->source_channel ? json_copy(track->source_channel) : json_object();
        rgs_json_set_count(channel, "sampler", (size_t)indices[i]);
        write_target(writer, channel, track);
        rgs_gltf_write_curves(writer, channel, track);
        rgs_gltf_write_driven_channel(writer, channel, clip, track);
        json_array_append(channels,
                          json_equal(channel, track->source_channel) ? track->source_channel : channel);
    }
    json_object_set_new(json, "channels", channels);
    json_object_set_new(json, "samplers", samplers);
}

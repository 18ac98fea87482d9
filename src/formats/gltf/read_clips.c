#include "formats/gltf/reader.h"

#include "document/channel.h"
#include "formats/gltf/own_controls.h"
#include "formats/gltf/references.h"
#include "formats/gltf/vocabulary.h"

// What is amiss in one clip, so that each kind is said once.
typedef struct Remarks {
    bool unordered;
    bool lost_curves;
    uint32_t unplayed;
    const json_t *first_unplayed;
} Remarks;

// A key that lies before the one ahead of it is played at that one's time.
static GBytes *read_times(RgsGltfReader *reader, const RgsAccessor *accessor, Remarks *remarks)
{
    GBytes **times = &reader->decoded[rgs_id_slot(accessor->object.id)].times;
    GBytes *floats = rgs_gltf_get_finite(reader, accessor->object.id, "the time of key");
    if (*times || !floats)
        return floats ? *times : NULL;
    const float *given = g_bytes_get_data(floats, NULL);
    uint32_t key = 1;
    while (key < accessor->count && given[key] > given[key - 1])
        key++;
    *times = floats;
    if (key < accessor->count) {
        remarks->unordered = true;
        float *mended = g_memdup2(given, g_bytes_get_size(floats));
        for (; key < accessor->count; key++)
            mended[key] = MAX(mended[key], mended[key - 1]);
        *times = g_bytes_new_take(mended, g_bytes_get_size(floats));
        g_hash_table_insert(reader->origin->accessor_of, *times, GUINT_TO_POINTER(accessor->object.id));
    }
    return *times;
}

// 0 if the node has no such property.
static uint32_t width_of(const RgsDocument *document, const RgsTrack *track)
{
    const uint32_t channels = rgs_channel_siblings(document, (RgsChannel){track->object, track->property, 0});
    return channels > 0 && track->property == RGS_PROPERTY_ROTATION ? 4 : channels;
}

static void read_target(RgsGltfReader *reader, const RgsClip *clip, const RgsAccessor *output,
                        RgsTrack *track)
{
    track->property = rgs_gltf_channel_target(
        rgs_gltf_aiming_channel(clip->object.source, track->source_channel), &track->object);
    const RgsNode *node = rgs_node_get(reader->document, track->object);
    const uint64_t floats = (uint64_t)output->count * output->width;
    const uint64_t values = (uint64_t)track->key_count * rgs_track_values_per_key(track);
    track->object = node ? track->object : RGS_NONE;
    track->width = output->undecoded ? 0 : width_of(reader->document, track);
    if (track->width == 0) {
        track->property = RGS_PROPERTY_FOREIGN;
        track->width = (uint32_t)(floats / values);
    } else if (floats != values * track->width) {
        rgs_gltf_fault(
            reader, "its %u keys need %" G_GUINT64_FORMAT " numbers, but accessor %u has %" G_GUINT64_FORMAT,
            track->key_count, values * track->width, rgs_id_slot(output->object.id), floats);
    }
}

static const RgsAccessor *sampler_accessor(RgsGltfReader *reader, const json_t *sampler, const char *key)
{
    const size_t index = rgs_gltf_get_count(reader, sampler, key, RGS_GLTF_REQUIRED);
    return reader->error ? NULL : rgs_accessor_at(reader->document, (uint32_t)index);
}

static void read_channel(RgsGltfReader *reader, json_t *channel, RgsClip *clip, Remarks *remarks)
{
    reader->origin->has_pointers |= rgs_json_at(channel, RGS_GLTF_POINTER_PATH) != NULL;
    const json_t *samplers = json_object_get(clip->object.source, "samplers");
    const size_t index = rgs_gltf_get_count(reader, channel, "sampler", RGS_GLTF_REQUIRED);
    if (index >= json_array_size(samplers))
        rgs_gltf_fault(reader, "sampler index %zu is out of range; the clip has %zu", index,
                       json_array_size(samplers));
    RgsTrack track = {.source_channel = channel, .source_sampler = json_array_get(samplers, index)};
    const RgsAccessor *input = sampler_accessor(reader, track.source_sampler, "input");
    const RgsAccessor *output = sampler_accessor(reader, track.source_sampler, "output");
    if (!input || !output || input->count == 0 || !rgs_gltf_claim(reader, input) ||
        !rgs_gltf_claim(reader, output))
        return;
    if (input->width != 1)
        rgs_gltf_fault(reader, "its key times must be single numbers");
    track.interpolation = (RgsInterpolation)rgs_gltf_get_choice(
        reader, track.source_sampler, "interpolation", rgs_gltf_interpolations, RGS_INTERPOLATION_LINEAR);
    track.key_count = input->count;
    read_target(reader, clip, output, &track);
    track.property = input->undecoded ? RGS_PROPERTY_FOREIGN : track.property;
    track.times = read_times(reader, input, remarks);
    track.values = rgs_gltf_get_finite(reader, output->object.id, "key value");
    if (reader->error)
        return;
    if (track.property == RGS_PROPERTY_FOREIGN && remarks->unplayed++ == 0)
        remarks->first_unplayed = channel;
    track = rgs_track_copy(&track);
    remarks->lost_curves |= !rgs_gltf_read_curves(reader, &track);
    g_array_append_val(clip->tracks, track);
}

static void say_remarks(RgsGltfReader *reader, const Remarks *remarks)
{
    if (remarks->unordered)
        rgs_gltf_remark(reader,
                        "some key times do not increase; such keys play at the time of the one before");
    if (remarks->lost_curves)
        rgs_gltf_remark(
            reader,
            "another tool changed some of its keys; they are used in place of the curves that Rigstep stored");
    if (remarks->unplayed == 0)
        return;
    const char *target = json_string_value(rgs_json_at(remarks->first_unplayed, RGS_GLTF_POINTER_PATH));
    target = target ? target : json_string_value(rgs_json_at(remarks->first_unplayed, "target/path"));
    rgs_gltf_remark(reader, "%u of its channels, such as '%s', will be kept but not played",
                    remarks->unplayed, target ? target : "");
}

static void read_clip(RgsGltfReader *reader, const json_t *json, G_GNUC_UNUSED size_t index)
{
    RgsClip *clip = rgs_gltf_add_object(reader, RGS_KIND_CLIP, json);
    if (rgs_gltf_is_placeholder(json)) {
        rgs_document_delete(reader->document, clip->object.id);
        return;
    }
    rgs_gltf_read_clip_data(reader, json, clip);
    const json_t *channels = json_object_get(json, "channels");
    Remarks remarks = {0};
    for (size_t i = 0; i < json_array_size(channels) && !reader->error; i++) {
        reader->part = (RgsGltfPlace){"channels", i};
        read_channel(reader, json_array_get(channels, i), clip, &remarks);
    }
    reader->part = (RgsGltfPlace){0};
    if (!rgs_gltf_read_driven(reader, clip))
        rgs_gltf_remark(
            reader,
            "another tool changed the keys that its controls gave; they are used in place of the controls' keys");
    say_remarks(reader, &remarks);
}

void rgs_gltf_read_clips(RgsGltfReader *reader)
{
    rgs_gltf_read_each(reader, "animations", read_clip);
    const json_t *keyless = rgs_json_at(reader->origin->root, "extras/rigstep/clips");
    for (size_t i = 0; i < json_array_size(keyless); i++) {
        const json_t *json = json_array_get(keyless, i);
        if (!json_is_object(json) || json_object_get(json, "channels"))
            rgs_gltf_fault(reader, "extras.rigstep.clips[%zu] must be an object without channels", i);
        rgs_gltf_read_clip_data(reader, json, rgs_gltf_add_object(reader, RGS_KIND_CLIP, json));
    }
}

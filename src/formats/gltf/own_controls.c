// Controls, and what they hide: the joints' own keys and rest values, which lie under the driven ones.
#include "formats/gltf/own_controls.h"

#include "document/control.h"
#include "formats/gltf.h"
#include "formats/gltf/extensions.h"
#include "formats/gltf/vocabulary.h"

#include <string.h>

enum {
    TRANSFORM_NUMBERS = 10
};

static void read_matrix(RgsGltfReader *reader, const json_t *json, const char *key, mat4s *matrix)
{
    vec3s columns[4];
    *matrix = glms_mat4_identity();
    if (!rgs_gltf_get_floats(reader, json, key, (float *)columns, 12))
        return;
    for (int i = 0; i < 4; i++)
        matrix->col[i] = glms_vec4(columns[i], i == 3 ? 1 : 0);
}

static json_t *write_matrix(mat4s matrix)
{
    vec3s columns[4];
    for (int i = 0; i < 4; i++)
        columns[i] = glms_vec3_adds(glms_vec3(matrix.col[i]), 0);
    return rgs_json_floats((const float *)columns, 12);
}

static uint32_t read_count(RgsGltfReader *reader, const json_t *json, const char *key)
{
    const size_t count = rgs_gltf_get_count(reader, json, key, 0);
    return (uint32_t)MIN(count, UINT32_MAX);
}

static void list_transform(const RgsTransform *transform, float numbers[TRANSFORM_NUMBERS])
{
    memcpy(numbers, transform->translation.raw, sizeof(vec3s));
    memcpy(numbers + 3, transform->rotation.raw, sizeof(versors));
    memcpy(numbers + 7, transform->scale.raw, sizeof(vec3s));
}

// If another tool has moved the joint since, that wins.
static void read_own_rest(RgsGltfReader *reader, const json_t *ours, RgsNode *node)
{
    float own[TRANSFORM_NUMBERS], driven[TRANSFORM_NUMBERS], found[TRANSFORM_NUMBERS];
    if (!rgs_gltf_get_floats(reader, ours, "driven/from", own, TRANSFORM_NUMBERS) ||
        !rgs_gltf_get_floats(reader, ours, "driven/to", driven, TRANSFORM_NUMBERS))
        return;
    list_transform(&node->rest, found);
    for (int i = 0; i < TRANSFORM_NUMBERS; i++) {
        if (fabsf(found[i] - driven[i]) > 1e-5F * (1 + fabsf(driven[i])))
            return;
    }
    node->rest =
        (RgsTransform){{{own[0], own[1], own[2]}}, rgs_rotation_at(own + 3), {{own[7], own[8], own[9]}}};
}

void rgs_gltf_read_control(RgsGltfReader *reader, const json_t *ours, RgsNode *node)
{
    read_own_rest(reader, ours, node);
    const json_t *json = json_object_get(ours, "control");
    if (!json)
        return;
    RgsControl control = {
        (RgsControlRole)rgs_gltf_get_choice(reader, json, "role", rgs_control_role_names, RGS_GLTF_REQUIRED),
        .middle = read_count(reader, json, "middle"),
        .upper = read_count(reader, json, "upper"),
        .hips = read_count(reader, json, "hips"),
        .link = read_count(reader, json, "link"),
    };
    read_matrix(reader, json, "shape", &control.shape);
    read_matrix(reader, json, "space", &control.space);
    rgs_gltf_get_floats(reader, json, "bend", control.bend.raw, 3);
    if (!isnormal(glms_mat4_det(control.space)))
        rgs_gltf_fault(reader, "the \"space\" of its control must have three independent axes");
    if (!reader->error)
        rgs_node_set_control(node, &control);
}

static json_t *describe_control(const RgsControl *control)
{
    json_t *json = json_pack("{s:s,s:o}", "role", rgs_control_role_names[control->role], "shape",
                             write_matrix(control->shape));
    if (control->role != RGS_CONTROL_FK)
        json_object_set_new(json, "space", write_matrix(control->space));
    const uint32_t counts[] = {control->middle, control->upper, control->hips, control->link};
    static const char *const keys[] = {"middle", "upper", "hips", "link"};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        if (counts[i] > 0)
            rgs_json_set_count(json, keys[i], counts[i]);
    }
    if (control->role == RGS_CONTROL_HANDLE)
        json_object_set_new(json, "bend", rgs_json_floats(control->bend.raw, 3));
    return json;
}

void rgs_gltf_write_control(RgsGltfWriter *writer, json_t *json, const RgsNode *node)
{
    float own[TRANSFORM_NUMBERS], driven[TRANSFORM_NUMBERS];
    list_transform(&node->rest, own);
    list_transform(&node->driven, driven);
    rgs_gltf_put_own(writer, json, "control", node->control ? describe_control(node->control) : NULL);
    rgs_gltf_put_own(writer, json, "driven",
                     node->is_driven ? json_pack("{s:o,s:o}", "from", rgs_json_floats(own, TRANSFORM_NUMBERS),
                                                 "to", rgs_json_floats(driven, TRANSFORM_NUMBERS))
                                     : NULL);
}

bool rgs_gltf_is_driven(const json_t *json)
{
    return rgs_json_at(json, "extras/rigstep/driven") != NULL;
}

bool rgs_gltf_renew_driven(RgsDocument *document)
{
    static const RgsKind kinds[] = {RGS_KIND_NODE, RGS_KIND_CLIP};
    const RgsGltfOrigin *origin = rgs_document_origin(document)->data;
    bool is_edited = !origin;
    for (size_t i = 0; i < G_N_ELEMENTS(kinds) && !is_edited; i++) {
        for (uint32_t slot = 0; slot < rgs_document_slots(document, kinds[i]); slot++) {
            const RgsId id = rgs_id_make(kinds[i], slot);
            is_edited |= rgs_document_get(document, id) != rgs_gltf_origin_object(origin, id);
        }
    }
    for (size_t i = 0; i < G_N_ELEMENTS(kinds) && is_edited; i++) {
        for (uint32_t slot = 0; slot < rgs_document_slots(document, kinds[i]); slot++) {
            const RgsObject *object = rgs_document_get(document, rgs_id_make(kinds[i], slot));
            if (object && rgs_gltf_is_driven(object->source))
                rgs_document_edit(document, object->id);
        }
    }
    return is_edited;
}

static bool keys_control(const RgsDocument *document, const RgsTrack *track)
{
    const RgsNode *node = rgs_node_get(document, track->object);
    return node && node->control;
}

static const json_t *under_of(const json_t *channel)
{
    return rgs_json_at(channel, "extras/rigstep/under");
}

const json_t *rgs_gltf_aiming_channel(const json_t *clip, const json_t *channel)
{
    const json_t *under = under_of(channel);
    const json_t *over = json_is_integer(under) ? json_array_get(json_object_get(clip, "channels"),
                                                                 (size_t)json_integer_value(under))
                                                : NULL;
    return over ? over : channel;
}

static void add_to_hash(GChecksum *sum, const RgsTrack *track)
{
    g_autofree char *hash = rgs_gltf_hash_keys(track);
    g_checksum_update(sum, (const guchar *)hash, -1);
}

static json_t *finish_hash(GChecksum *sum)
{
    return json_sprintf("%.16s", g_checksum_get_string(sum));
}

bool rgs_gltf_read_driven(RgsGltfReader *reader, RgsClip *clip)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    for (uint32_t i = 0; i < clip->tracks->len; i++) {
        const RgsTrack *track = rgs_clip_track(clip, i);
        if ((rgs_gltf_is_driven(track->source_channel) || under_of(track->source_channel)) &&
            rgs_gltf_charge(reader, g_bytes_get_size(track->values)))
            add_to_hash(sum, track);
    }
    g_autoptr(json_t) hash = finish_hash(sum);
    const bool holds = json_equal(hash, rgs_json_at(clip->object.source, "extras/rigstep/driven"));
    const uint32_t count = clip->tracks->len;
    for (uint32_t i = count; i-- > 0;) {
        const RgsTrack *track = rgs_clip_track(clip, i);
        if (holds ? rgs_gltf_is_driven(track->source_channel)
                  : under_of(track->source_channel) || keys_control(reader->document, track))
            g_array_remove_index(clip->tracks, i);
    }
    return holds || clip->tracks->len == count;
}

// The driven tracks come last.
static int find_driven(const RgsClip *clip, const RgsTrack *own)
{
    for (uint32_t i = clip->tracks->len; !own->is_driven && i-- > 0 && rgs_clip_track(clip, i)->is_driven;) {
        if (rgs_clip_track(clip, i)->object == own->object &&
            rgs_clip_track(clip, i)->property == own->property)
            return (int)i;
    }
    return -1;
}

json_t *rgs_gltf_sampler_of(const RgsClip *clip, const RgsTrack *track)
{
    const json_t *channels = track->is_driven ? json_object_get(clip->object.source, "channels") : NULL;
    for (size_t i = json_array_size(channels); i-- > 0 && rgs_gltf_is_driven(json_array_get(channels, i));) {
        RgsId node = RGS_NONE;
        if (rgs_gltf_channel_target(json_array_get(channels, i), &node) == track->property &&
            node == track->object)
            return json_array_get(json_object_get(clip->object.source, "samplers"),
                                  rgs_json_count(json_array_get(channels, i), "sampler"));
    }
    return track->source_sampler;
}

void rgs_gltf_write_driven_channel(RgsGltfWriter *writer, json_t *channel, const RgsClip *clip,
                                   const RgsTrack *track)
{
    const int over = find_driven(clip, track);
    // A channel without a node is valid, and ignored.
    if (over >= 0)
        rgs_json_put(channel, "target/node", NULL);
    if (over >= 0 || under_of(channel))
        rgs_gltf_put_own(writer, channel, "under", over >= 0 ? json_integer(over) : NULL);
    if (track->is_driven || rgs_gltf_is_driven(channel))
        rgs_gltf_put_own(writer, channel, "driven", track->is_driven ? json_true() : NULL);
}

void rgs_gltf_write_driven_clip(RgsGltfWriter *writer, json_t *json, const RgsClip *clip)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    bool is_driven = false;
    for (uint32_t i = 0; i < clip->tracks->len; i++) {
        const RgsTrack *track = rgs_clip_track(clip, i);
        is_driven |= track->is_driven || keys_control(writer->document, track);
        if (track->is_driven || find_driven(clip, track) >= 0)
            add_to_hash(sum, track);
    }
    rgs_gltf_put_own(writer, json, "driven", is_driven ? finish_hash(sum) : NULL);
}

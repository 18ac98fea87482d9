#include "rig/mirror_private.h"

#include "rig/pose.h"

// Smaller differences are rounding in the file's matrices: a translation as a share of the rig's size, and
// any other value as it is.
#define TRANSLATION_NOISE 2e-5F
#define VALUE_NOISE 2e-5F
#define STRETCH_TOLERANCE 1e-3F

typedef struct NodeState {
    RgsJointMirror joint;
    float translation_noise;                      // In its parent's units.
    const RgsTrack *tracks[RGS_PROPERTY_FOREIGN]; // Of the clip that is being mirrored.
    bool notes[RGS_MIRROR_NOTE_COUNT];
} NodeState;

struct RgsMirror {
    const RgsDocument *document;
    const RgsSymmetry *symmetry;
    NodeState *nodes;
    RgsLookMirror *looks;
    // A posed rest changes when it is mirrored, so even what a clip does not key may need a track. These are
    // arrays of such tracks, of one key: see `group_of`.
    GPtrArray *rest_tracks;
};

static bool is_transform(RgsProperty property)
{
    return property <= RGS_PROPERTY_SCALE;
}

static NodeState *state_of(const RgsMirror *mirror, RgsId node)
{
    return &mirror->nodes[rgs_id_slot(node)];
}

// The node that exchanges this property with `node`, or RGS_NONE if the property is left as it is.
static RgsId counterpart(const RgsMirror *mirror, RgsId node, RgsProperty property)
{
    if (property == RGS_PROPERTY_FOREIGN)
        return RGS_NONE;
    if (is_transform(property))
        return rgs_symmetry_of(mirror->symmetry, node)->source;
    const RgsLookMirror *look = &mirror->looks[rgs_id_slot(node)];
    return property == RGS_PROPERTY_WEIGHTS ? look->morphed : look->partner;
}

static bool is_coupled(const RgsMirror *mirror, RgsId node, RgsProperty property)
{
    return (property == RGS_PROPERTY_ROTATION || property == RGS_PROPERTY_SCALE) &&
           state_of(mirror, node)->joint.is_coupled;
}

// Each rig, and no rig, has a group for looks and then one for transforms: a clip of one character must not
// key another, nor a facial clip the body.
static uint32_t group_of(const RgsMirror *mirror, RgsId node, RgsProperty property)
{
    const uint32_t rig = is_transform(property) ? rgs_symmetry_of(mirror->symmetry, node)->rig
                                                : mirror->looks[rgs_id_slot(node)].rig;
    return 2 * MIN(rig, mirror->symmetry->rigs->len) + is_transform(property);
}

// `track` has its new node already.
static void mirror_value(const RgsMirror *mirror, const RgsTrack *track, bool is_tangent, const float *from,
                         float *to)
{
    const RgsMirrorRule *rule = &state_of(mirror, track->object)->joint.rule;
    switch (track->property) {
    case RGS_PROPERTY_TRANSLATION:
        (is_tangent ? rgs_mirror_velocity : rgs_mirror_translation)(rule, from, to);
        break;
    case RGS_PROPERTY_ROTATION:
        rgs_mirror_rotation(rule, from, to);
        break;
    case RGS_PROPERTY_SCALE:
        rgs_mirror_scale(rule, from, to);
        break;
    case RGS_PROPERTY_WEIGHTS:
        for (uint32_t i = 0; i < track->width; i++)
            to[i] = from[mirror->looks[rgs_id_slot(track->object)].targets[i]];
        break;
    default:
        to[0] = from[0];
    }
}

static bool has_values(const RgsMirror *mirror, const RgsTrack *track, GBytes *other)
{
    size_t size = 0;
    const float *values = g_bytes_get_data(track->values, &size);
    if (size != g_bytes_get_size(other))
        return false;
    const float *others = g_bytes_get_data(other, NULL);
    const float noise = track->property == RGS_PROPERTY_TRANSLATION
                            ? state_of(mirror, track->object)->translation_noise
                            : VALUE_NOISE;
    for (size_t i = 0; i < size / sizeof(float); i++) {
        if (fabsf(values[i] - others[i]) > noise)
            return false;
    }
    return true;
}

// Bytes that a track shares with another are saved once.
static bool share_values(const RgsMirror *mirror, RgsTrack *track, const RgsTrack *other)
{
    if (!other || other->width != track->width || !has_values(mirror, track, other->values))
        return false;
    g_bytes_unref(track->values);
    track->values = g_bytes_ref(other->values);
    return true;
}

static RgsTrack mirror_track(const RgsMirror *mirror, const RgsTrack *source, RgsId node)
{
    RgsTrack track = rgs_track_copy(source);
    track.object = node;
    const size_t count = (size_t)track.key_count * rgs_track_values_per_key(&track);
    const float *from = g_bytes_get_data(source->values, NULL);
    float *to = g_new(float, count *track.width);
    for (size_t i = 0; i < count; i++) {
        const bool is_tangent = track.interpolation == RGS_INTERPOLATION_CUBIC && i % 3 != 1;
        mirror_value(mirror, &track, is_tangent, from + i * track.width, to + i * track.width);
    }
    rgs_track_replace_values(&track, g_bytes_new_take(to, count * track.width * sizeof(float)));
    if (source->curves) {
        track.curves = rgs_mirror_curves(mirror->document, source, node, &state_of(mirror, node)->joint.rule,
                                         mirror->looks[rgs_id_slot(node)].targets);
        state_of(mirror, node)->notes[RGS_MIRROR_BAKED] |= !track.curves;
    }
    if (!share_values(mirror, &track, source))
        share_values(mirror, &track, state_of(mirror, node)->tracks[track.property]);
    return track;
}

static RgsTrack rest_track(const RgsMirror *mirror, RgsId id, RgsProperty property, float time)
{
    const RgsNode *node = rgs_node_get(mirror->document, id);
    const float visible = node->visible;
    const float *const values[] = {node->rest.translation.raw, node->rest.rotation.raw, node->rest.scale.raw,
                                   &visible, (const float *)node->weights->data};
    const uint32_t widths[] = {3, 4, 3, 1, node->weights->len};
    const RgsInterpolation interpolation =
        property == RGS_PROPERTY_VISIBILITY ? RGS_INTERPOLATION_STEP : RGS_INTERPOLATION_LINEAR;
    return rgs_track_make(id, property, interpolation, 1, widths[property], &time, values[property]);
}

static RgsTrack mirror_rest(const RgsMirror *mirror, RgsId id, RgsId source, RgsProperty property)
{
    g_auto(RgsTrack) from = rest_track(mirror, source, property, 0);
    if (!is_coupled(mirror, id, property))
        return mirror_track(mirror, &from, id);
    const RgsNode *node = rgs_node_get(mirror->document, id);
    const RgsTransform to = rgs_joint_mirror_whole(rgs_symmetry_of(mirror->symmetry, id), node,
                                                   &rgs_node_get(mirror->document, source)->rest);
    const versors rotation = rgs_rotation_align(to.rotation, node->rest.rotation);
    return rgs_track_make(id, property, from.interpolation, 1, from.width, rgs_track_times(&from),
                          property == RGS_PROPERTY_ROTATION ? rotation.raw : to.scale.raw);
}

static void prepare_rest_tracks(const RgsMirror *mirror, const RgsNode *node)
{
    const RgsId id = node->object.id;
    for (RgsProperty property = 0; property < RGS_PROPERTY_FOREIGN; property++) {
        const RgsId source = counterpart(mirror, id, property);
        if (!source || (property == RGS_PROPERTY_WEIGHTS && node->weights->len == 0))
            continue;
        g_auto(RgsTrack) own = rest_track(mirror, id, property, 0);
        RgsTrack mirrored = mirror_rest(mirror, id, source, property);
        if (has_values(mirror, &mirrored, own.values))
            rgs_track_clear(&mirrored);
        else
            g_array_append_val(mirror->rest_tracks->pdata[group_of(mirror, id, property)], mirrored);
    }
}

static void prepare_joints(const RgsMirror *mirror)
{
    g_autoptr(RgsPose) rest = rgs_pose_new(mirror->document);
    for (uint32_t slot = 0; slot < mirror->symmetry->slots; slot++) {
        const RgsNodeSymmetry *symmetry = &mirror->symmetry->nodes[slot];
        if (!symmetry->source)
            continue;
        const RgsNode *node = rgs_node_at(mirror->document, slot);
        const float unit = glms_vec3_max(glms_decompose_scalev(rgs_pose_world(rest, node->parent)));
        mirror->nodes[slot].joint =
            rgs_joint_mirror_make(symmetry, node, rgs_node_get(mirror->document, symmetry->source));
        mirror->nodes[slot].translation_noise =
            unit > 0 ? TRANSLATION_NOISE * rgs_symmetry_rig(mirror->symmetry, symmetry->rig)->size / unit : 0;
    }
}

static GArray *tracks_new(void)
{
    GArray *tracks = g_array_new(FALSE, FALSE, sizeof(RgsTrack));
    g_array_set_clear_func(tracks, (GDestroyNotify)rgs_track_clear);
    return tracks;
}

RgsMirror *rgs_mirror_new(const RgsDocument *document, const RgsSymmetry *symmetry)
{
    RgsMirror *mirror = g_new(RgsMirror, 1);
    *mirror = (RgsMirror){document, symmetry, g_new0(NodeState, symmetry->slots),
                          rgs_look_mirrors_new(document, symmetry),
                          g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref)};
    for (uint32_t group = 0; group < 2 * (symmetry->rigs->len + 1); group++)
        g_ptr_array_add(mirror->rest_tracks, tracks_new());
    prepare_joints(mirror);
    for (uint32_t slot = 0; slot < symmetry->slots; slot++) {
        if (rgs_node_at(document, slot))
            prepare_rest_tracks(mirror, rgs_node_at(document, slot));
    }
    return mirror;
}

void rgs_mirror_free(RgsMirror *mirror)
{
    if (!mirror)
        return;
    for (uint32_t slot = 0; slot < mirror->symmetry->slots; slot++)
        g_free(mirror->looks[slot].targets);
    g_free(mirror->looks);
    g_free(mirror->nodes);
    g_ptr_array_unref(mirror->rest_tracks);
    g_free(mirror);
}

bool rgs_mirror_applies(const RgsMirror *mirror, const RgsClip *clip)
{
    bool moves = false;
    bool has_sides = mirror->symmetry->rigs->len > 0;
    for (uint32_t i = 0; i < clip->tracks->len; i++) {
        const RgsTrack *track = rgs_clip_track(clip, i);
        if (track->property >= RGS_PROPERTY_FOREIGN)
            continue;
        if (is_transform(track->property) &&
            rgs_symmetry_of(mirror->symmetry, track->object)->rig != RGS_NO_RIG)
            return true;
        moves = moves || is_transform(track->property);
        has_sides = has_sides ||
                    (!is_transform(track->property) && mirror->looks[rgs_id_slot(track->object)].is_sided);
    }
    return has_sides && !moves;
}

static void note_stretch(const RgsMirror *mirror, const RgsTrack *scale, RgsId node)
{
    NodeState *state = state_of(mirror, node);
    for (uint32_t key = 0; key < scale->key_count; key++) {
        const float *value = rgs_track_key_value(scale, key);
        const vec3s sizes = {{fabsf(value[0]), fabsf(value[1]), fabsf(value[2])}};
        if ((glms_vec3_max(sizes) - glms_vec3_min(sizes)) * state->joint.misalignment >
            STRETCH_TOLERANCE * glms_vec3_max(sizes))
            state->notes[RGS_MIRROR_APPROXIMATED] = true;
    }
}

// Done once for the two tracks: at the rotation, if there is one.
static void resample(const RgsMirror *mirror, const RgsTrack *source, RgsId node, GArray *tracks)
{
    const RgsTrack *rotation = state_of(mirror, source->object)->tracks[RGS_PROPERTY_ROTATION];
    const RgsTrack *scale = state_of(mirror, source->object)->tracks[RGS_PROPERTY_SCALE];
    if (source != (rotation ? rotation : scale))
        return;
    g_auto(RgsTrack) held =
        rest_track(mirror, source->object, rotation ? RGS_PROPERTY_SCALE : RGS_PROPERTY_ROTATION,
                   rgs_track_times(source)[0]);
    rgs_joint_mirror_resample(rgs_symmetry_of(mirror->symmetry, node), rgs_node_get(mirror->document, node),
                              rotation ? rotation : &held, scale ? scale : &held, tracks);
    state_of(mirror, node)->notes[RGS_MIRROR_RESAMPLED] = true;
}

static void add_mirrored(const RgsMirror *mirror, const RgsTrack *source, GArray *tracks)
{
    if (source->property >= RGS_PROPERTY_CUSTOM) {
        const RgsTrack track =
            rgs_look_mirror_custom(mirror->document, &mirror->looks[rgs_id_slot(source->object)], source);
        g_array_append_val(tracks, track);
        return;
    }
    const RgsId node = counterpart(mirror, source->object, source->property);
    if (node && is_coupled(mirror, node, source->property)) {
        resample(mirror, source, node, tracks);
        return;
    }
    const RgsTrack track = node ? mirror_track(mirror, source, node) : rgs_track_copy(source);
    g_array_append_val(tracks, track);
    if (node && source->property == RGS_PROPERTY_SCALE)
        note_stretch(mirror, source, node);
    if (!node && is_transform(source->property))
        state_of(mirror, source->object)->notes[RGS_MIRROR_KEPT] = true;
}

static bool is_keyed_by_source(const RgsMirror *mirror, const RgsTrack *track)
{
    const NodeState *source = state_of(mirror, counterpart(mirror, track->object, track->property));
    if (is_coupled(mirror, track->object, track->property))
        return source->tracks[RGS_PROPERTY_ROTATION] || source->tracks[RGS_PROPERTY_SCALE];
    return source->tracks[track->property] != NULL;
}

static void add_rest_group(const RgsMirror *mirror, const GArray *group, GBytes *time, GArray *tracks)
{
    for (uint32_t i = 0; i < group->len; i++) {
        if (is_keyed_by_source(mirror, &g_array_index(group, RgsTrack, i)))
            continue;
        RgsTrack track = rgs_track_copy(&g_array_index(group, RgsTrack, i));
        g_bytes_unref(track.times);
        track.times = g_bytes_ref(time);
        g_array_append_val(tracks, track);
    }
}

static void add_rest_tracks(const RgsMirror *mirror, const RgsClip *clip, GArray *tracks)
{
    const float start = rgs_clip_range(clip).start;
    g_autoptr(GBytes) time = g_bytes_new(&start, sizeof start);
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    for (uint32_t i = 0; i < clip->tracks->len; i++) {
        const RgsTrack *track = rgs_clip_track(clip, i);
        if (track->property >= RGS_PROPERTY_FOREIGN)
            continue;
        // Moving a rig brings in its looks too.
        const uint32_t last = group_of(mirror, track->object, track->property);
        for (uint32_t group = last & ~1U; group <= last; group++) {
            if (g_hash_table_add(done, mirror->rest_tracks->pdata[group]))
                add_rest_group(mirror, mirror->rest_tracks->pdata[group], time, tracks);
        }
    }
}

static void index_tracks(const RgsMirror *mirror, const RgsClip *clip, bool present)
{
    for (uint32_t i = 0; i < clip->tracks->len; i++) {
        const RgsTrack *track = rgs_clip_track(clip, i);
        if (track->property < RGS_PROPERTY_FOREIGN)
            state_of(mirror, track->object)->tracks[track->property] = present ? track : NULL;
    }
}

static GArray *mirror_tracks(const RgsMirror *mirror, const RgsClip *clip)
{
    GArray *tracks = tracks_new();
    index_tracks(mirror, clip, true);
    for (uint32_t i = 0; i < clip->tracks->len; i++)
        add_mirrored(mirror, rgs_clip_track(clip, i), tracks);
    add_rest_tracks(mirror, clip, tracks);
    index_tracks(mirror, clip, false);
    return tracks;
}

void rgs_mirror_clip(RgsMirror *mirror, RgsClip *clip)
{
    GArray *tracks = mirror_tracks(mirror, clip);
    g_array_unref(clip->tracks);
    clip->tracks = tracks;
    for (uint32_t i = 0; i < clip->events->len; i++) {
        RgsClipEvent *event = &g_array_index(clip->events, RgsClipEvent, i);
        event->name = rgs_side_mirror_name(event->name);
    }
}

bool rgs_mirror_gives(RgsMirror *mirror, const RgsClip *clip, const RgsClip *other)
{
    g_autoptr(GArray) tracks = mirror_tracks(mirror, clip);
    bool is_same = tracks->len == other->tracks->len;
    for (uint32_t i = 0; i < tracks->len && is_same; i++) {
        const RgsTrack *made = &g_array_index(tracks, RgsTrack, i);
        const RgsTrack *found = rgs_clip_track(other, i);
        is_same = made->object == found->object && made->property == found->property &&
                  g_bytes_equal(made->times, found->times) && g_bytes_equal(made->values, found->values);
    }
    return is_same;
}

GArray *rgs_mirror_noted(const RgsMirror *mirror, RgsMirrorNote note)
{
    GArray *nodes = rgs_ids_new();
    for (uint32_t slot = 0; slot < mirror->symmetry->slots; slot++) {
        const RgsId id = rgs_id_make(RGS_KIND_NODE, slot);
        if (mirror->nodes[slot].notes[note])
            g_array_append_val(nodes, id);
    }
    return nodes;
}

// Tracks on the same skeleton. Keys stay as they are, unless the files differ in units, in what stands above
// a joint, or in the length of a bone.
#include "rig/retarget/solver.h"

#include <string.h>

#define SAME_DEGREES 0.01F
#define SAME_SHARE 1e-4F
// A rest scale may be a frame of the clip; only a larger ratio than this is one of units.
#define LEAST_UNIT_RATIO 2.0F

typedef struct Binding {
    const RgsMapping *mapping;
    const RgsStance *source;
    const RgsStance *target;
    const RgsSourceMotion *motion;
    GArray *tracks;
    float scale;
    RgsTransform placement; // From the source's world to the target's.
    RgsTransform *source_rest;
    RgsTransform *target_rest;
} Binding;

// How a node's values change: its translation and rotation by `frame`, and its scale by `units`.
typedef struct Change {
    RgsTransform frame;
    float units;
} Change;

RgsTrack rgs_track_for(const RgsTrack *track, RgsId node)
{
    return (RgsTrack){node,
                      track->property,
                      track->interpolation,
                      track->key_count,
                      track->width,
                      g_bytes_ref(track->times),
                      .values = g_bytes_ref(track->values)};
}

static float size_of(vec3s scale)
{
    return glms_vec3_max(glms_vec3_abs(scale));
}

static float *values_of(RgsTransform *transform, RgsProperty property)
{
    return property == RGS_PROPERTY_ROTATION ? transform->rotation.raw
           : property == RGS_PROPERTY_SCALE  ? transform->scale.raw
                                             : transform->translation.raw;
}

static vec3s vector_at(const float *values)
{
    return (vec3s){{values[0], values[1], values[2]}};
}

static uint32_t width_of(RgsProperty property)
{
    return property == RGS_PROPERTY_ROTATION ? 4 : 3;
}

static float unit_ratio(float from, float to)
{
    return to > LEAST_UNIT_RATIO * from || from > LEAST_UNIT_RATIO * to ? to / from : 1;
}

static RgsTransform *rest_places(const RgsSkeleton *skeleton)
{
    RgsTransform *world = g_new(RgsTransform, skeleton->count);
    world[0] = RGS_TRANSFORM_IDENTITY;
    for (uint32_t i = 1; i < skeleton->count; i++) {
        const RgsSkeletonNode *node = &skeleton->nodes[i];
        const RgsTransform rest = {node->rest.translation, node->rest.rotation, node->bound.scale};
        world[i] = rgs_place_under(&world[node->parent], &rest);
    }
    return world;
}

// A posed skeleton does not show which way it faces. If the nodes above the two differ only in heading, that
// is the difference in facing.
static RgsTransform find_placement(const Binding *binding)
{
    RgsTransform from = binding->source->world[0];
    const RgsTransform to = binding->target->world[0];
    const RgsTransform *source_holder = &binding->source_rest[rgs_stance_holder(binding->source)];
    const RgsTransform *target_holder = &binding->target_rest[rgs_stance_holder(binding->target)];
    const versors turn = glms_quat_mul(target_holder->rotation, glms_quat_conjugate(source_holder->rotation));
    const vec3s scale = glms_vec3_broadcast(binding->scale);
    if ((binding->source->is_posed || binding->target->is_posed) &&
        rgs_degrees_between(rgs_turn_vector(turn, GLMS_YUP), GLMS_YUP) < 1) {
        const vec3s moved = rgs_turn_vector(turn, glms_vec3_mul(scale, source_holder->translation));
        return (RgsTransform){glms_vec3_sub(target_holder->translation, moved), turn, scale};
    }
    from.translation = glms_vec3_mul(from.translation, scale);
    from.scale = scale;
    return rgs_place_within(&to, &from);
}

static uint32_t paired_above(const Binding *binding, uint32_t source)
{
    do
        source = binding->source->skeleton->nodes[source].parent;
    while (source && !binding->mapping->targets[source]);
    return source;
}

// From the space of the source's parent, as `world` has it, to that of the target's.
static RgsTransform frame_of(const Binding *binding, uint32_t source, const RgsTransform *world)
{
    const uint32_t above = paired_above(binding, source);
    const RgsTransform *parent = &world[binding->source->skeleton->nodes[source].parent];
    const RgsTransform *target_parent =
        &binding->target_rest[binding->target->skeleton->nodes[binding->mapping->targets[source]].parent];
    if (!above) {
        const RgsTransform placed = rgs_place_under(&binding->placement, parent);
        return rgs_place_within(target_parent, &placed);
    }
    const RgsTransform *anchor = &binding->target_rest[binding->mapping->targets[above]];
    RgsTransform scaled = *anchor;
    scaled.scale = glms_vec3_scale(
        anchor->scale, binding->scale * size_of(binding->source_rest[above].scale) / size_of(anchor->scale));
    const RgsTransform between =
        parent == &world[above] || glms_vec3_min(glms_vec3_abs(world[above].scale)) == 0
            ? RGS_TRANSFORM_IDENTITY
            : rgs_place_within(&world[above], parent);
    const RgsTransform placed = rgs_place_under(&scaled, &between);
    return rgs_place_within(target_parent, &placed);
}

// Within the body, where a joint lies is the target's affair, and only how it slides is the clip's.
static bool is_bone_length(const Binding *binding, uint32_t source)
{
    const uint32_t target = binding->mapping->targets[source];
    const RgsTrack *track = binding->motion->tracks[source][RGS_PROPERTY_TRANSLATION];
    return rgs_skeleton_is_under(binding->target->skeleton, target, binding->target->hips) &&
           (!track || binding->source->skeleton->is_bound || binding->target->roles[target].part ||
            binding->scale != 1 || rgs_track_is_still(track));
}

static Change change_of(const Binding *binding, uint32_t source)
{
    const RgsSkeletonNode *from = &binding->source->skeleton->nodes[source];
    const RgsSkeletonNode *to = &binding->target->skeleton->nodes[binding->mapping->targets[source]];
    Change change = {frame_of(binding, source, binding->source_rest),
                     unit_ratio(size_of(from->bound.scale), size_of(to->bound.scale))};
    if (is_bone_length(binding, source))
        change.frame.translation = glms_vec3_add(
            change.frame.translation,
            glms_vec3_sub(to->rest.translation, rgs_place_under(&change.frame, &from->rest).translation));
    return change;
}

// A tangent is a difference of values, and takes no offset.
static void change_value(const Change *change, RgsProperty property, bool is_tangent, float *value)
{
    RgsTransform frame = change->frame;
    frame.translation = is_tangent ? GLMS_VEC3_ZERO : frame.translation;
    RgsTransform local = {vector_at(value), RGS_NO_TURN, vector_at(value)};
    local.rotation = property == RGS_PROPERTY_ROTATION ? rgs_rotation_at(value) : local.rotation;
    RgsTransform changed = rgs_place_under(&frame, &local);
    changed.scale = glms_vec3_scale(glms_vec3_mul(local.scale, glms_vec3_sign(frame.scale)), change->units);
    memcpy(value, values_of(&changed, property), width_of(property) * sizeof(float));
}

static bool is_idle(const Binding *binding, const Change *change, RgsProperty property, uint32_t target)
{
    const RgsTransform *frame = &change->frame;
    const bool is_unturned = rgs_rotation_angle(frame->rotation, RGS_NO_TURN) < SAME_DEGREES;
    const bool is_unmirrored = glms_vec3_min(frame->scale) > 0;
    if (property != RGS_PROPERTY_TRANSLATION)
        return is_unmirrored && (property == RGS_PROPERTY_ROTATION ? is_unturned : change->units == 1);
    const float unit = size_of(binding->target_rest[binding->target->skeleton->nodes[target].parent].scale);
    return is_unturned && glms_vec3_distance(frame->scale, GLMS_VEC3_ONE) < SAME_SHARE &&
           glms_vec3_norm(frame->translation) * unit < SAME_SHARE * binding->target->leg;
}

static void bind_track(const Binding *binding, const RgsTrack *track, const Change *change, uint32_t target)
{
    RgsTrack bound = rgs_track_for(track, binding->target->skeleton->nodes[target].id);
    if (!is_idle(binding, change, track->property, target)) {
        const size_t size = g_bytes_get_size(track->values);
        float *values = g_memdup2(g_bytes_get_data(track->values, NULL), size);
        const uint32_t parts = rgs_track_values_per_key(track);
        for (size_t i = 0; i < (size_t)track->key_count * parts; i++)
            change_value(change, track->property, parts > 1 && i % parts != 1, values + i * track->width);
        rgs_track_replace_values(&bound, g_bytes_new_take(values, size));
    }
    g_array_append_val(binding->tracks, bound);
}

// What the clip leaves alone stays as its own file rests, which the target's may not.
static void bind_rest(const Binding *binding, uint32_t source, const Change *change, RgsProperty property)
{
    const RgsSkeletonNode *to = &binding->target->skeleton->nodes[binding->mapping->targets[source]];
    RgsTransform own = to->rest;
    RgsTransform given = binding->source->skeleton->nodes[source].rest;
    float *value = values_of(&given, property);
    change_value(change, property, false, value);
    const vec3s there = vector_at(values_of(&own, property));
    const bool differs =
        property == RGS_PROPERTY_ROTATION
            ? rgs_rotation_angle(given.rotation, own.rotation) > SAME_DEGREES
            : glms_vec3_distance(vector_at(value), there) > SAME_SHARE * (glms_vec3_norm(there) + SAME_SHARE);
    if (differs && property != RGS_PROPERTY_SCALE)
        rgs_tracks_add_still(binding->tracks, to->id, property, rgs_clip_range(binding->motion->clip),
                             width_of(property), value);
}

// Whether a node that the target lacks, such as a root, moves this one.
static bool is_carried(const Binding *binding, uint32_t source)
{
    const RgsSkeletonNode *nodes = binding->source->skeleton->nodes;
    for (uint32_t i = nodes[source].parent; i && !binding->mapping->targets[i]; i = nodes[i].parent) {
        for (RgsProperty property = 0; property < RGS_PROPERTY_SCALE; property++) {
            if (binding->motion->tracks[i][property])
                return true;
        }
    }
    return false;
}

static void bind_carried(const Binding *binding, uint32_t source)
{
    const RgsSourceMotion *motion = binding->motion;
    const size_t count = motion->times->len;
    g_autofree RgsTransform *world = g_memdup2(binding->source_rest, motion->skeleton->count * sizeof *world);
    g_autoptr(GBytes) times = g_bytes_new(motion->times->data, count * sizeof(float));
    float *translations = g_new(float, count * 3);
    float *rotations = g_new(float, count * 4);
    for (size_t frame = 0; frame < count; frame++) {
        rgs_source_motion_pose(motion, (uint32_t)frame, world);
        const RgsTransform above = frame_of(binding, source, world);
        const RgsTransform local = rgs_place_under(&above, &motion->local[source]);
        memcpy(translations + frame * 3, local.translation.raw, sizeof local.translation.raw);
        memcpy(rotations + frame * 4, local.rotation.raw, sizeof local.rotation.raw);
    }
    const RgsId node = binding->target->skeleton->nodes[binding->mapping->targets[source]].id;
    rgs_tracks_add_frames(binding->tracks, node, RGS_PROPERTY_TRANSLATION, times, translations);
    rgs_tracks_add_frames(binding->tracks, node, RGS_PROPERTY_ROTATION, times, rotations);
}

void rgs_bind_tracks(const RgsMapping *mapping, const RgsStance *source, const RgsStance *target,
                     const RgsSourceMotion *motion, float scale, GArray *tracks)
{
    g_autofree RgsTransform *source_rest = rest_places(mapping->source);
    g_autofree RgsTransform *target_rest = rest_places(mapping->target);
    Binding binding = {mapping,
                       source,
                       target,
                       motion,
                       tracks,
                       scale,
                       .source_rest = source_rest,
                       .target_rest = target_rest};
    binding.placement = find_placement(&binding);
    for (uint32_t i = 1; i < mapping->source->count; i++) {
        if (!mapping->targets[i])
            continue;
        const Change change = change_of(&binding, i);
        const bool is_resampled = is_carried(&binding, i);
        if (is_resampled)
            bind_carried(&binding, i);
        for (RgsProperty property = is_resampled ? RGS_PROPERTY_SCALE : 0; property <= RGS_PROPERTY_SCALE;
             property++) {
            if (motion->tracks[i][property])
                bind_track(&binding, motion->tracks[i][property], &change, mapping->targets[i]);
            else
                bind_rest(&binding, i, &change, property);
        }
    }
}

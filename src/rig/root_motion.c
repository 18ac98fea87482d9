#include "rig/root_motion.h"

#include "rig/root_keys.h"

// How far a compensated node may stray between keys: a share of the body's size, and degrees.
#define STRAY_SHARE 1e-4F
#define STRAY_ANGLE 0.02F
// A root this close to where it should go is there already.
#define SAME_SHARE 5e-4F
#define SAME_ANGLE 0.05F
// The first and last poses of a cycle are this close.
#define SEAM_SHARE 0.02F
#define SEAM_ANGLE 5.0F

// The root of one clip, before and after. Transforms are in the space of its parent.
typedef struct Move {
    const RgsBody *body;
    GArray *chain; // RgsNodeKeys: the root as it was, and its ancestors.
    GArray *level; // RgsSample: the root as it will be.
    RgsNodeKeys after;
    float parent_scale;
} Move;

typedef struct Compensation {
    const Move *move;
    const RgsNodeKeys *keys;
} Compensation;

static void clear_move(Move *move)
{
    g_array_unref(move->chain);
    g_array_unref(move->level);
    rgs_track_clear(&move->after.tracks[RGS_PROPERTY_TRANSLATION]);
    rgs_track_clear(&move->after.tracks[RGS_PROPERTY_ROTATION]);
}

static bool keys_body(const RgsDocument *document, const RgsBody *body, const RgsClip *clip)
{
    g_autoptr(GArray) chain = rgs_node_keys_chain(document, clip, body->hips);
    for (uint32_t i = 0; i < chain->len; i++) {
        if (rgs_node_keys_at(chain, i)->is_keyed)
            return true;
    }
    return false;
}

RgsRootAction rgs_root_motion_plan(const RgsDocument *document, const RgsBody *body, const RgsClip *clip,
                                   const RgsRootOptions *options)
{
    if (!keys_body(document, body, clip))
        return RGS_ROOT_SKIP;
    if (!options->force && rgs_body_carrier(document, body, clip) == body->root)
        return options->in_place ? RGS_ROOT_REMOVE_OWN : RGS_ROOT_KEEP;
    return options->in_place ? RGS_ROOT_REMOVE : RGS_ROOT_EXTRACT;
}

static bool ends_as_it_starts(const RgsTrack *track)
{
    versors first;
    versors last;
    rgs_track_sample(track, -INFINITY, first.raw);
    rgs_track_sample(track, INFINITY, last.raw);
    return rgs_rotation_angle(first, last) <= SEAM_ANGLE;
}

// The limbs come back to their first pose, and the hips to their first place off the axes of travel.
static bool is_cycle(const RgsDocument *document, const RgsBody *body, const RgsClip *clip,
                     const GArray *path, RgsTravelAxes axes)
{
    g_autofree bool *carries = g_new0(bool, rgs_document_slots(document, RGS_KIND_NODE));
    for (RgsId node = body->hips; node; node = rgs_node_get(document, node)->parent)
        carries[rgs_id_slot(node)] = true;
    for (uint32_t i = 0; i < clip->tracks->len; i++) {
        const RgsTrack *track = rgs_clip_track(clip, i);
        if (track->property != RGS_PROPERTY_ROTATION || carries[rgs_id_slot(track->object)])
            continue;
        // Loose feet and controls turn with the body, so only what hangs from a limb tells.
        const RgsId parent = rgs_node_get(document, track->object)->parent;
        const bool is_loose = !parent || (parent != body->hips && carries[rgs_id_slot(parent)]);
        if (!is_loose && !ends_as_it_starts(track))
            return false;
    }
    const RgsTravelAxes others = {{!axes.along[0], !axes.along[1], !axes.along[2]}, RGS_TURN_NONE};
    return rgs_path_travel(path, others).distance <= SEAM_SHARE * body->size;
}

// Height is taken from the first frame on, which keeps the root on the ground. But a turn about a level axis
// has to go through the hips, or they would swing round the root.
static vec3s position_under(vec3s rest, const GArray *path, uint32_t index, RgsTravelAxes axes)
{
    vec3s followed = rgs_path_at(path, index)->position;
    if (axes.turn == RGS_TURN_Y || axes.turn == RGS_TURN_NONE)
        followed.y = rest.y + (followed.y - rgs_path_at(path, 0)->position.y);
    for (int axis = 0; axis < 3; axis++)
        rest.raw[axis] = axes.along[axis] ? followed.raw[axis] : rest.raw[axis];
    return rest;
}

static GArray *level_samples(mat4s parent, const RgsTransform *rest, const GArray *path, RgsTravelAxes axes)
{
    const mat4s to_parent = glms_mat4_inv(parent);
    const vec3s home = glms_mat4_mulv3(parent, rest->translation, 1);
    // A mirrored parent reverses the sense of a turn.
    const vec3s direction = glms_vec3_scale_as(glms_mat4_mulv3(to_parent, rgs_turn_direction(axes.turn), 0),
                                               copysignf(1, glms_mat4_det(parent)));
    GArray *samples = g_array_sized_new(FALSE, FALSE, sizeof(RgsSample), path->len);
    for (uint32_t i = 0; i < path->len; i++) {
        const vec3s offset = glms_vec3_sub(position_under(home, path, i, axes), home);
        const versors turn = glms_quatv(glm_rad(rgs_path_at(path, i)->turn), direction);
        const RgsSample sample = {rgs_path_at(path, i)->time,
                                  glms_vec3_add(rest->translation, glms_mat4_mulv3(to_parent, offset, 0)),
                                  rgs_rotation_normalize(glms_quat_mul(turn, rest->rotation))};
        g_array_append_val(samples, sample);
    }
    return samples;
}

static Move plan_move(const RgsDocument *document, const RgsBody *body, const RgsClip *clip,
                      const GArray *path, RgsTravelAxes axes)
{
    Move move = {.body = body, .chain = rgs_node_keys_chain(document, clip, body->root)};
    mat4s parent = rgs_node_keys_world(move.chain, 1, rgs_clip_range(clip).end);
    // A parent scaled to nothing shows nothing, and has no inverse.
    if (!isnormal(glms_mat4_det(parent)))
        parent = glms_mat4_identity();
    move.parent_scale = rgs_largest_scale(parent);
    move.level = level_samples(parent, &rgs_node_get(document, body->root)->rest, path, axes);
    for (RgsProperty property = RGS_PROPERTY_TRANSLATION; property <= RGS_PROPERTY_ROTATION; property++)
        move.after.tracks[property] = rgs_samples_to_track(move.level, body->root, property);
    return move;
}

// Whether the root goes where it went before or, with `first_only`, never leaves its first place.
static bool changes_nothing(const Move *move, bool first_only)
{
    for (uint32_t i = 0; i < move->level->len; i++) {
        const RgsSample *sample = rgs_samples_at(move->level, i);
        const RgsTransform other = first_only
                                       ? rgs_node_keys_local(&move->after, -INFINITY)
                                       : rgs_node_keys_local(rgs_node_keys_at(move->chain, 0), sample->time);
        if (glms_vec3_distance(sample->translation, other.translation) * move->parent_scale >
                SAME_SHARE * move->body->size ||
            rgs_rotation_angle(sample->rotation, other.rotation) > SAME_ANGLE)
            return false;
    }
    return true;
}

// The child's local transform that leaves it where it was. The root keeps its scale, which is even up to
// its signs.
static RgsSample sample_child(const void *data, float time)
{
    const Compensation *compensation = data;
    const RgsTransform child = rgs_node_keys_local(compensation->keys, time);
    const RgsTransform before = rgs_node_keys_local(rgs_node_keys_at(compensation->move->chain, 0), time);
    const RgsTransform after = rgs_node_keys_local(&compensation->move->after, time);
    const versors back = glms_quat_conjugate(after.rotation);
    const vec3s reach = glms_quat_rotatev(before.rotation, glms_vec3_mul(before.scale, child.translation));
    vec3s place =
        glms_quat_rotatev(back, glms_vec3_add(glms_vec3_sub(before.translation, after.translation), reach));
    versors change = glms_quat_mul(back, before.rotation);
    for (int axis = 0; axis < 3; axis++) {
        const float *scale = before.scale.raw;
        place.raw[axis] =
            fabsf(scale[axis]) > 1e-12F ? place.raw[axis] / scale[axis] : child.translation.raw[axis];
        change.raw[axis] *= copysignf(1, scale[(axis + 1) % 3] * scale[(axis + 2) % 3]);
    }
    return (RgsSample){time, place, rgs_rotation_normalize(glms_quat_mul(change, child.rotation))};
}

// The root's own transform, carried back from where its travel has taken it to where that began.
static RgsSample sample_held_root(const void *data, float time)
{
    const Compensation *compensation = data;
    const RgsTransform root = rgs_node_keys_local(compensation->keys, time);
    const RgsTransform level = rgs_node_keys_local(&compensation->move->after, time);
    const RgsSample *start = rgs_samples_at(compensation->move->level, 0);
    const versors back = glms_quat_mul(start->rotation, glms_quat_conjugate(level.rotation));
    const vec3s offset = glms_quat_rotatev(back, glms_vec3_sub(root.translation, level.translation));
    return (RgsSample){time, glms_vec3_add(start->translation, offset),
                       rgs_rotation_normalize(glms_quat_mul(back, root.rotation))};
}

static bool rotations_differ(const GArray *samples, const RgsNodeKeys *keys)
{
    for (uint32_t i = 0; i < samples->len; i++) {
        const RgsSample *sample = rgs_samples_at(samples, i);
        if (rgs_rotation_angle(sample->rotation, rgs_node_keys_local(keys, sample->time).rotation) >
            STRAY_ANGLE / 10)
            return true;
    }
    return false;
}

static void put_samples(RgsClip *clip, const GArray *samples, RgsId node, bool with_rotation)
{
    RgsTrack translation = rgs_samples_to_track(samples, node, RGS_PROPERTY_TRANSLATION);
    if (with_rotation) {
        const RgsTrack rotation = rgs_samples_to_track(samples, node, RGS_PROPERTY_ROTATION);
        // Shared bytes are saved once.
        if (g_bytes_equal(translation.times, rotation.times)) {
            g_bytes_unref(translation.times);
            translation.times = g_bytes_ref(rotation.times);
        }
        rgs_clip_put_track(clip, rotation);
    }
    rgs_clip_put_track(clip, translation);
}

static void compensate(RgsClip *clip, const Move *move, const RgsNodeKeys *keys)
{
    const bool is_root = keys->node == move->body->root;
    const RgsNodeKeys *root = rgs_node_keys_at(move->chain, 0);
    const float scale = move->parent_scale * (is_root ? 1 : glms_vec3_max(glms_vec3_abs(root->still.scale)));
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(float));
    for (uint32_t i = 0; i < move->level->len; i++)
        g_array_append_val(times, rgs_samples_at(move->level, i)->time);
    rgs_node_keys_add_times(keys, times);
    const Compensation compensation = {move, keys};
    const RgsSampler sampler = {is_root ? sample_held_root : sample_child, &compensation,
                                STRAY_SHARE * move->body->size / scale, STRAY_ANGLE, .widest_step = 180};
    g_autoptr(GArray) samples = rgs_samples_take(&sampler, times);
    put_samples(clip, samples, keys->node, rotations_differ(samples, keys));
}

// A skinned mesh is placed by its joints alone.
static GArray *placed_children(const RgsDocument *document, RgsId parent)
{
    const GArray *children = rgs_node_get(document, parent)->children;
    GArray *placed = rgs_ids_new();
    for (uint32_t i = 0; i < children->len; i++) {
        const RgsNode *child = rgs_node_get(document, rgs_ids_at(children, i));
        if (!child->control && (!child->skin || child->children->len > 0))
            g_array_append_val(placed, child->object.id);
    }
    return placed;
}

static void move_root(RgsDocument *document, RgsClip *clip, Move *move, bool in_place)
{
    g_autoptr(GArray) nodes = placed_children(document, move->body->root);
    g_autoptr(GArray) children = rgs_node_keys_gather(document, clip, nodes);
    for (uint32_t i = 0; i < children->len; i++)
        compensate(clip, move, rgs_node_keys_at(children, i));
    for (uint32_t i = 1; i < move->level->len && in_place; i++) {
        rgs_samples_at(move->level, i)->translation = rgs_samples_at(move->level, 0)->translation;
        rgs_samples_at(move->level, i)->rotation = rgs_samples_at(move->level, 0)->rotation;
    }
    put_samples(clip, move->level, move->body->root, true);
}

RgsTravel rgs_root_motion_apply(RgsDocument *document, const RgsBody *body, RgsId clip,
                                const RgsRootOptions *options)
{
    const RgsClip *source = rgs_clip_get(document, clip);
    const RgsRootAction action = rgs_root_motion_plan(document, body, source, options);
    const RgsTravelAxes axes = options->axes;
    if (action == RGS_ROOT_SKIP || action == RGS_ROOT_KEEP)
        return rgs_travel_measure(document, body, source, axes);
    const RgsId followed = action == RGS_ROOT_REMOVE_OWN ? body->root : body->hips;
    g_autoptr(GArray) path = rgs_path_trace(document, source, followed, axes.turn, body->size);
    if (options->smooth > 0)
        rgs_path_smooth(path, axes.turn, options->smooth, is_cycle(document, body, source, path, axes));
    Move move = plan_move(document, body, source, path, axes);
    const bool is_needed = !changes_nothing(&move, options->in_place);
    if (is_needed && action == RGS_ROOT_REMOVE_OWN)
        compensate(rgs_clip_edit(document, clip), &move, rgs_node_keys_at(move.chain, 0));
    else if (is_needed)
        move_root(document, rgs_clip_edit(document, clip), &move, options->in_place);
    clear_move(&move);
    return rgs_path_travel(path, axes);
}

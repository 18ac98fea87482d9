#include "rig/retarget/item.h"

#include "document/channel.h"
#include "document/error.h"
#include "rig/retarget/stance.h"
#include "rig/times.h"

#include <string.h>

#define MOST_SAMPLES 1e7F // Frames times joints.
// A few keys that lie hours apart must not ask for a huge job.
#define BASE_FRAMES 3000.0F
#define FRAMES_PER_KEY 100.0F
#define SAME_SHARE 1e-3F
#define SAME_STANCE_DEGREES 10.0F

static const char *const part_names[RGS_PART_COUNT] = {"",    "root", "hips", "spine",  "neck",  "head",
                                                       "jaw", "tail", "eye",  "collar", "upper", "middle",
                                                       "end", "tip",  "toe",  "twist",  "finger"};

void rgs_item_store_skeleton(RgsItem *item, const RgsSkeleton *skeleton)
{
    g_autoptr(RgsStance) stance = rgs_stance_new(skeleton, NULL, NULL);
    // Nonzero for a node that is stored, and then one more than its place.
    g_autofree uint32_t *places = g_new0(uint32_t, skeleton->count);
    uint32_t count = 0;
    for (uint32_t i = skeleton->count; i-- > 1;) {
        const RgsSkeletonNode *node = &skeleton->nodes[i];
        places[i] |= node->is_bone || node->role.part;
        places[node->parent] |= node->parent && places[i];
        count += places[i];
    }
    for (uint32_t i = 1; i < skeleton->count && count <= RGS_MOST_ITEM_NODES; i++) {
        const RgsSkeletonNode *node = &skeleton->nodes[i];
        if (!places[i])
            continue;
        const RgsItemJoint joint = {node->name ? g_strdup(node->name) : g_strdup_printf("#above %u", i),
                                    places[node->parent],
                                    stance->local[i],
                                    node->is_tip     ? "tip"
                                    : node->is_joint ? "joint"
                                                     : "node",
                                    part_names[node->role.part],
                                    node->role.limb,
                                    node->role.finger};
        g_array_append_val(item->joints, joint);
        places[i] = item->joints->len;
    }
    item->is_bound = skeleton->is_bound && item->joints->len > 0;
}

// One that this release does not know is none.
static RgsRole role_of(const RgsItemJoint *joint)
{
    for (RgsPart part = 1; part < RGS_PART_COUNT; part++) {
        if (g_str_equal(joint->part, part_names[part]) && joint->limb < RGS_MOST_LIMBS &&
            joint->finger < RGS_MOST_FINGERS)
            return (RgsRole){part, joint->limb, joint->finger};
    }
    return (RgsRole){0};
}

static RgsRigNames *add_nodes(RgsDocument *document, const RgsItem *item)
{
    RgsRigNames *names = g_new(RgsRigNames, 1);
    *names = (RgsRigNames){rgs_ids_new(), item->joints->len, g_ptr_array_new_with_free_func(g_free),
                           g_strdup(item->prefix)};
    for (uint32_t i = 0; i < item->joints->len; i++) {
        const RgsItemJoint *joint = rgs_item_joint(item, i);
        RgsNode *node = rgs_node_create(
            document, joint->name, joint->parent ? rgs_ids_at(names->nodes, joint->parent - 1) : RGS_NONE);
        node->rest = joint->stance;
        g_array_append_val(names->nodes, node->object.id);
        g_ptr_array_add(names->names, g_strdup(joint->name));
    }
    return names;
}

RgsItemSource rgs_item_source_make(const RgsItem *item)
{
    RgsItemSource source = {.document = rgs_document_new()};
    rgs_document_begin(source.document);
    RgsSkeleton *skeleton = source.skeleton =
        rgs_skeleton_start(source.document, add_nodes(source.document, item));
    source.held = g_new0(const RgsItemNode *, skeleton->count);
    skeleton->is_bound = item->is_bound;
    const RgsItem *values = item->driven ? item->driven : item;
    g_autoptr(GHashTable) held = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint32_t i = 0; i < values->nodes->len; i++)
        g_hash_table_insert(held, rgs_item_node(values, i)->name, (RgsItemNode *)rgs_item_node(values, i));
    for (uint32_t i = 0; i < item->joints->len; i++) {
        const RgsItemJoint *joint = rgs_item_joint(item, i);
        const uint32_t index = rgs_skeleton_index(skeleton, rgs_ids_at(skeleton->names->nodes, i));
        RgsSkeletonNode *node = &skeleton->nodes[index];
        node->role = role_of(joint);
        node->is_tip = g_str_equal(joint->kind, "tip");
        node->is_bone = node->is_tip || g_str_equal(joint->kind, "joint");
        node->is_joint = node->is_bone && (!node->is_tip || item->is_bound);
        source.held[index] = g_hash_table_lookup(held, joint->name);
    }
    rgs_skeleton_list_joints(skeleton);
    return source;
}

void rgs_item_source_clear(RgsItemSource *source)
{
    rgs_skeleton_free(source->skeleton);
    rgs_document_rollback(source->document);
    rgs_document_free(source->document);
    g_free((void *)source->held);
}

// `channels` are the item's three of one property, where it has them; `rest` serves for the others.
static float *sample_property(const RgsItemChannel *const channels[3], vec3s rest,
                              const RgsRotationOrder *order, GBytes *times)
{
    const size_t count = g_bytes_get_size(times) / sizeof(float);
    const size_t width = order ? 4 : 3;
    float *values = g_new(float, count *width);
    for (size_t frame = 0; frame < count; frame++) {
        const float time = ((const float *)g_bytes_get_data(times, NULL))[frame];
        for (int axis = 0; axis < 3; axis++) {
            if (channels[axis])
                rest.raw[axis] = channels[axis]->keys ? rgs_curve_evaluate(channels[axis]->keys, time)
                                                      : channels[axis]->value;
        }
        const versors value =
            order ? rgs_rotation_from_euler(rest, *order) : (versors){{rest.x, rest.y, rest.z, 0}};
        memcpy(values + frame * width, value.raw, width * sizeof(float));
    }
    return values;
}

static void add_tracks(const RgsItemSource *source, uint32_t index, GBytes *times, GArray *tracks)
{
    const RgsSkeletonNode *node = &source->skeleton->nodes[index];
    const RgsItemNode *held = source->held[index];
    const RgsItemChannel *channels[3][3] = {0};
    for (uint32_t i = 0; i < held->channels->len; i++) {
        RgsChannel channel;
        if (rgs_channel_find(source->document, node->id, rgs_item_channel(held, i)->name, &channel, NULL) &&
            channel.property <= RGS_PROPERTY_SCALE)
            channels[channel.property][channel.component] = rgs_item_channel(held, i);
    }
    const vec3s rests[] = {node->rest.translation,
                           rgs_rotation_to_euler(node->rest.rotation, held->order, GLMS_VEC3_ZERO),
                           node->rest.scale};
    for (RgsProperty property = 0; property <= RGS_PROPERTY_SCALE; property++) {
        if (channels[property][0] || channels[property][1] || channels[property][2])
            rgs_tracks_add_frames(tracks, node->id, property, times,
                                  sample_property(channels[property], rests[property],
                                                  property == RGS_PROPERTY_ROTATION ? &held->order : NULL,
                                                  times));
    }
}

static uint32_t most_keys(const RgsItemSource *source)
{
    uint32_t most = 0;
    for (uint32_t i = 1; i < source->skeleton->count; i++) {
        for (uint32_t k = 0; source->held[i] && k < source->held[i]->channels->len; k++) {
            const GArray *keys = rgs_item_channel(source->held[i], k)->keys;
            most = MAX(most, keys ? keys->len : 0);
        }
    }
    return most;
}

static float count_steps(const RgsItem *item)
{
    return ceilf(item->length * (item->frame_rate > 0 ? item->frame_rate : RGS_USUAL_FRAME_RATE) - 0.01F);
}

bool rgs_item_source_check(const RgsItemSource *source, const RgsItem *item, GError **error)
{
    const uint32_t keys = most_keys(source);
    return count_steps(item) <= BASE_FRAMES + FRAMES_PER_KEY * (float)keys ||
           rgs_fail(
               error, RGS_ERROR_LIMIT,
               "retargeting %.0f frames from %u keys is past the limit of %.0f plus %.0f for each key; store a shorter part",
               (double)count_steps(item), keys, (double)BASE_FRAMES, (double)FRAMES_PER_KEY);
}

RgsId rgs_item_source_play(const RgsItemSource *source, const RgsItem *item)
{
    const uint32_t steps = (uint32_t)fminf(count_steps(item), MOST_SAMPLES / (float)source->skeleton->count);
    float *moments = g_new0(float, steps + 1);
    for (uint32_t i = 1; i <= steps; i++)
        moments[i] = item->length * ((float)i / (float)steps);
    g_autoptr(GBytes) times = g_bytes_new_take(moments, (steps + 1) * sizeof(float));
    const RgsClip *clip = rgs_clip_add(source->document, NULL);
    for (uint32_t i = 1; i < source->skeleton->count; i++) {
        if (source->held[i])
            add_tracks(source, i, times, clip->tracks);
    }
    return clip->object.id;
}

// Other hips at rest mean another space above them, unless either rests in a pose.
bool rgs_mapping_is_exact(const RgsMapping *mapping)
{
    const RgsSkeleton *target = mapping->target;
    const uint32_t hips = rgs_skeleton_find(target, (RgsRole){.part = RGS_PART_HIPS});
    float length = 0;
    float difference = 0;
    for (uint32_t i = hips + 1; hips && i < target->nodes[hips].after; i++) {
        const vec3s own = target->nodes[i].rest.translation;
        const RgsPart part = target->nodes[i].role.part;
        if (!mapping->sources[i] || !(rgs_part_is_trunk(part) || part >= RGS_PART_UPPER))
            continue;
        length += glms_vec3_norm(own);
        difference += glms_vec3_distance(own, mapping->source->nodes[mapping->sources[i]].rest.translation);
    }
    const bool stand_alike =
        !target->is_bound || !mapping->source->is_bound || !mapping->sources[hips] ||
        rgs_rotation_angle(target->nodes[hips].bound.rotation,
                           mapping->source->nodes[mapping->sources[hips]].bound.rotation) <
            SAME_STANCE_DEGREES;
    return difference <= SAME_SHARE * length && stand_alike && rgs_mapping_is_binding(mapping);
}

#include "rig/root_keys.h"

#include "document/curve.h"
#include "document/floats.h"

#include <string.h>

// Shorter spans are not halved, or keys that are dense already would multiply by a thousand again.
#define SHORTEST_SPAN (RGS_SAME_TIME / 2)

enum {
    // So one interval between keys becomes at most 1,024.
    MOST_HALVINGS = 10
};

static void clear_keys(void *keys)
{
    for (int property = 0; property < 3; property++)
        rgs_track_clear(&((RgsNodeKeys *)keys)->tracks[property]);
}

static float *member(RgsTransform *transform, RgsProperty property)
{
    float *const members[] = {transform->translation.raw, transform->rotation.raw, transform->scale.raw};
    return members[property];
}

static bool repeats_previous(const RgsTrack *track, uint32_t key)
{
    return memcmp(rgs_track_key_value(track, key), rgs_track_key_value(track, key - 1),
                  track->width * sizeof(float)) == 0;
}

// Exporters key every joint on every frame. Constant tracks would cost time, and add keys to the result.
static void take_track(RgsNodeKeys *keys, const RgsTrack *track)
{
    bool is_constant = track->interpolation != RGS_INTERPOLATION_CUBIC && !track->awaits_bake;
    for (uint32_t key = 1; key < track->key_count && is_constant; key++)
        is_constant = repeats_previous(track, key);
    keys->is_keyed |= track->property != RGS_PROPERTY_SCALE;
    rgs_track_clear(&keys->tracks[track->property]);
    if (is_constant)
        rgs_track_sample(track, 0, member(&keys->still, track->property));
    else
        keys->tracks[track->property] = rgs_track_copy(track);
}

GArray *rgs_node_keys_gather(const RgsDocument *document, const RgsClip *clip, const GArray *nodes)
{
    GArray *all = g_array_new(FALSE, TRUE, sizeof(RgsNodeKeys));
    g_array_set_clear_func(all, clear_keys);
    g_array_set_size(all, nodes->len);
    g_autoptr(GHashTable) by_node = g_hash_table_new(g_int_hash, g_int_equal);
    for (uint32_t i = 0; i < nodes->len; i++) {
        RgsNodeKeys *keys = &g_array_index(all, RgsNodeKeys, i);
        keys->node = rgs_ids_at(nodes, i);
        keys->still = rgs_node_get(document, keys->node)->rest;
        keys->still.rotation = rgs_rotation_normalize(keys->still.rotation);
        g_hash_table_insert(by_node, &keys->node, keys);
    }
    for (uint32_t i = 0; i < clip->tracks->len; i++) {
        const RgsTrack *track = rgs_clip_track(clip, i);
        RgsNodeKeys *keys = g_hash_table_lookup(by_node, &track->object);
        if (keys && track->property <= RGS_PROPERTY_SCALE)
            take_track(keys, track);
    }
    return all;
}

GArray *rgs_node_keys_chain(const RgsDocument *document, const RgsClip *clip, RgsId node)
{
    g_autoptr(GArray) nodes = rgs_ids_new();
    for (; node; node = rgs_node_get(document, node)->parent)
        g_array_append_val(nodes, node);
    return rgs_node_keys_gather(document, clip, nodes);
}

// Bytes and curves never change, and both tracks hold theirs, so pointers tell.
static bool is_same_node(const RgsNodeKeys *first, const RgsNodeKeys *second)
{
    for (int property = 0; property < 3; property++) {
        const RgsTrack *a = &first->tracks[property], *b = &second->tracks[property];
        if (a->times != b->times || a->values != b->values || a->curves != b->curves ||
            a->interpolation != b->interpolation)
            return false;
    }
    return first->node == second->node && first->is_keyed == second->is_keyed &&
           glms_vec3_eqv(first->still.translation, second->still.translation) &&
           glms_vec3_eqv(first->still.rotation.imag, second->still.rotation.imag) &&
           first->still.rotation.w == second->still.rotation.w &&
           glms_vec3_eqv(first->still.scale, second->still.scale);
}

bool rgs_node_keys_are_same(const GArray *first, const GArray *second)
{
    bool is_same = first->len == second->len;
    for (uint32_t i = 0; i < first->len && is_same; i++)
        is_same = is_same_node(rgs_node_keys_at(first, i), rgs_node_keys_at(second, i));
    return is_same;
}

RgsTransform rgs_node_keys_local(const RgsNodeKeys *keys, float time)
{
    RgsTransform local = keys->still;
    for (RgsProperty property = RGS_PROPERTY_TRANSLATION; property <= RGS_PROPERTY_SCALE; property++) {
        if (keys->tracks[property].key_count > 0)
            rgs_track_sample(&keys->tracks[property], time, member(&local, property));
    }
    return local;
}

mat4s rgs_node_keys_world(const GArray *chain, uint32_t first, float time)
{
    mat4s world = glms_mat4_identity();
    for (uint32_t i = chain->len; i-- > first;) {
        const RgsTransform local = rgs_node_keys_local(rgs_node_keys_at(chain, i), time);
        world = glms_mat4_mul(world, rgs_transform_to_matrix(&local));
    }
    return world;
}

static bool jumps_at(const RgsTrack *track, uint32_t key)
{
    const float *times = rgs_track_times(track);
    return key > 0 && times[key] > times[0] &&
           (track->interpolation == RGS_INTERPOLATION_STEP || times[key] == times[key - 1]) &&
           !repeats_previous(track, key);
}

void rgs_node_keys_add_times(const RgsNodeKeys *keys, GArray *times)
{
    for (const RgsTrack *track = keys->tracks; track < keys->tracks + 3; track++) {
        for (uint32_t key = 0; key < track->key_count; key++) {
            const float moments[] = {rgs_track_times(track)[key],
                                     nextafterf(rgs_track_times(track)[key], -INFINITY)};
            g_array_append_vals(times, moments, jumps_at(track, key) ? 2 : 1);
        }
    }
}

// Floats are this coarse at the value's size, and no number of keys would get closer.
static float rounding_of(float size)
{
    return 8 * FLT_EPSILON * size;
}

// Tried at the thirds: a curve that bends both ways crosses the line in the middle.
static bool line_fits(const RgsSampler *sampler, const RgsSample *from, const RgsSample *to)
{
    if (sampler->widest_step < 180 && rgs_rotation_angle(from->rotation, to->rotation) > sampler->widest_step)
        return false;
    const float reach = fmaxf(sampler->distance_tolerance, rounding_of(glms_vec3_norm(to->translation)));
    for (int third = 1; third <= 2; third++) {
        const RgsSample got =
            sampler->sample(sampler->data, glm_lerp(from->time, to->time, (float)third / 3));
        const float share = (got.time - from->time) / (to->time - from->time);
        const vec3s translation = glms_vec3_lerp(from->translation, to->translation, share);
        const versors rotation = rgs_rotation_slerp(from->rotation, to->rotation, share);
        const versors miss = glms_quat_mul(got.rotation, glms_quat_conjugate(rotation));
        if (glms_vec3_distance(got.translation, translation) > reach ||
            glm_deg(2 * glms_vec3_norm(miss.imag)) > sampler->angle_tolerance)
            return false;
    }
    return true;
}

static void sample_up_to(const RgsSampler *sampler, GArray *samples, float time)
{
    RgsSample pending[MOST_HALVINGS + 1] = {sampler->sample(sampler->data, time)};
    int halvings[MOST_HALVINGS + 1] = {0};
    for (int top = 0; top >= 0;) {
        const RgsSample *from = rgs_samples_at(samples, samples->len - 1);
        const float middle = glm_lerp(from->time, pending[top].time, 0.5F);
        const bool can_halve = halvings[top] < MOST_HALVINGS &&
                               pending[top].time - from->time > SHORTEST_SPAN && from->time < middle &&
                               middle < pending[top].time;
        if (can_halve && !line_fits(sampler, from, &pending[top])) {
            halvings[top]++;
            halvings[top + 1] = halvings[top];
            pending[++top] = sampler->sample(sampler->data, middle);
        } else {
            pending[top].rotation = rgs_rotation_align(pending[top].rotation, from->rotation);
            g_array_append_val(samples, pending[top]);
            top--;
        }
    }
}

GArray *rgs_samples_take(const RgsSampler *sampler, GArray *times)
{
    g_array_sort(times, rgs_floats_compare);
    GArray *samples = g_array_new(FALSE, FALSE, sizeof(RgsSample));
    const RgsSample first = sampler->sample(sampler->data, g_array_index(times, float, 0));
    g_array_append_val(samples, first);
    for (uint32_t i = 1; i < times->len; i++) {
        if (g_array_index(times, float, i) > g_array_index(times, float, i - 1))
            sample_up_to(sampler, samples, g_array_index(times, float, i));
    }
    return samples;
}

static vec4s value_of(const GArray *samples, uint32_t index, RgsProperty property)
{
    const RgsSample *sample = rgs_samples_at(samples, index);
    return property == RGS_PROPERTY_ROTATION ? glms_vec4(sample->rotation.imag, sample->rotation.w)
                                             : glms_vec4(sample->translation, 0);
}

// The first and last samples and those that end a jump; NULL if the value ever changes without one.
static GArray *find_steps(const GArray *samples, RgsProperty property)
{
    g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(RgsSample));
    g_array_append_vals(steps, samples->data, 1);
    for (uint32_t i = 1; i < samples->len; i++) {
        const vec4s held = value_of(steps, steps->len - 1, property);
        const bool changes =
            glms_vec4_distance(value_of(samples, i, property), held) > rounding_of(glms_vec4_norm(held));
        if (changes &&
            nextafterf(rgs_samples_at(samples, i - 1)->time, INFINITY) < rgs_samples_at(samples, i)->time)
            return NULL;
        if (changes || i + 1 == samples->len)
            g_array_append_vals(steps, rgs_samples_at(samples, i), 1);
    }
    return g_steal_pointer(&steps);
}

RgsTrack rgs_samples_to_track(const GArray *samples, RgsId node, RgsProperty property)
{
    g_autoptr(GArray) steps = find_steps(samples, property);
    const GArray *keys = steps ? steps : samples;
    const uint32_t width = property == RGS_PROPERTY_ROTATION ? 4 : 3;
    g_autofree float *times = g_new(float, keys->len);
    g_autofree float *values = g_new(float, (size_t)keys->len *width);
    for (uint32_t i = 0; i < keys->len; i++) {
        const vec4s value = value_of(keys, i, property);
        times[i] = rgs_samples_at(keys, i)->time;
        memcpy(values + (size_t)i * width, value.raw, width * sizeof(float));
    }
    return rgs_track_make(node, property, steps ? RGS_INTERPOLATION_STEP : RGS_INTERPOLATION_LINEAR,
                          keys->len, width, times, values);
}

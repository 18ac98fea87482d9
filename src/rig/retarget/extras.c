// What a clip keys besides its joints goes by name, on any skeleton.
#include "rig/retarget/solver.h"

#include <string.h>

static const char *morph_name(const RgsSkeletonNode *node, uint32_t index)
{
    return node->morph_names && index < node->morph_names->len ? node->morph_names->pdata[index] : NULL;
}

// For each morph target of `to`, one more than the place of that of `from`, or 0. Those without names go by
// their places, between namesakes that have as many.
static uint32_t match_morphs(const RgsSkeletonNode *from, const RgsSkeletonNode *to, bool are_namesakes,
                             uint32_t *places)
{
    g_autoptr(GHashTable) offered = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint32_t i = 0; i < from->weights->len; i++) {
        if (morph_name(from, i))
            g_hash_table_insert(offered, (char *)morph_name(from, i), GUINT_TO_POINTER(i + 1));
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < to->weights->len; i++) {
        const char *name = morph_name(to, i);
        const bool is_in_place = are_namesakes && from->weights->len == to->weights->len &&
                                 (!name || !morph_name(from, i) || g_str_equal(name, morph_name(from, i)));
        places[i] = is_in_place ? i + 1 : name ? GPOINTER_TO_UINT(g_hash_table_lookup(offered, name)) : 0;
        count += places[i] > 0;
    }
    return count;
}

static RgsTrack reordered(const RgsTrack *track, const RgsSkeletonNode *to, const uint32_t *places)
{
    RgsTrack result = rgs_track_for(track, to->id);
    result.width = to->weights->len;
    const uint32_t parts = rgs_track_values_per_key(track);
    const size_t rows = (size_t)track->key_count * parts;
    const float *given = g_bytes_get_data(track->values, NULL);
    float *values = g_new(float, rows *result.width);
    for (size_t row = 0; row < rows; row++) {
        for (uint32_t i = 0; i < result.width; i++) {
            const float rest = parts > 1 && row % parts != 1 ? 0 : g_array_index(to->weights, float, i);
            values[row * result.width + i] = places[i] ? given[row * track->width + places[i] - 1] : rest;
        }
    }
    rgs_track_replace_values(&result, g_bytes_new_take(values, rows * result.width * sizeof(float)));
    return result;
}

// Its namesake's weights, or else those with most of its morph targets. `used` has flags for each track, as
// `places` counts.
static void carry_weights(const RgsMapping *mapping, const GPtrArray *tracks, uint32_t target,
                          GPtrArray *used, RgsCarried *carried)
{
    const RgsSkeletonNode *to = &mapping->target->nodes[target];
    g_autofree uint32_t *places = g_new0(uint32_t, to->weights->len);
    g_autofree uint32_t *best_places = g_new0(uint32_t, to->weights->len);
    uint32_t best = 0;
    uint32_t highest = 0;
    for (uint32_t i = 0; i < tracks->len; i++) {
        const uint32_t source =
            rgs_skeleton_index(mapping->source, ((const RgsTrack *)tracks->pdata[i])->object);
        const bool are_namesakes = mapping->namesakes[source] == target;
        const uint32_t count = match_morphs(&mapping->source->nodes[source], to, are_namesakes, places);
        const uint32_t score = count && are_namesakes ? UINT32_MAX : count;
        if (score > highest) {
            best = i;
            highest = score;
            memcpy(best_places, places, to->weights->len * sizeof *places);
        }
    }
    if (highest == 0)
        return;
    const RgsTrack track = reordered(tracks->pdata[best], to, best_places);
    g_array_append_val(carried->tracks, track);
    for (uint32_t i = 0; i < to->weights->len; i++)
        ((bool *)used->pdata[best])[best_places[i]] = true;
}

static bool is_ever_on(const RgsTrack *track, uint32_t morph)
{
    for (uint32_t key = 0; key < track->key_count; key++) {
        if (rgs_track_key_value(track, key)[morph] != 0)
            return true;
    }
    return false;
}

static void tell_lost_morphs(const RgsSkeleton *source, const RgsTrack *track, const bool *is_used,
                             RgsCarried *carried)
{
    const RgsSkeletonNode *node = &source->nodes[rgs_skeleton_index(source, track->object)];
    g_autoptr(GString) names = g_string_new(NULL);
    for (uint32_t i = 0; i < track->width; i++) {
        if (is_used[i + 1] || !is_ever_on(track, i))
            continue;
        g_string_append(names, names->len ? ", " : "");
        if (morph_name(node, i))
            g_string_append(names, morph_name(node, i));
        else
            g_string_append_printf(names, "@%u", i);
    }
    if (names->len)
        g_ptr_array_add(carried->warnings, g_strdup_printf("the target lacks these morph targets of '%s': %s",
                                                           node->name, names->str));
}

static void carry_morphs(const RgsMapping *mapping, const RgsClip *clip, RgsCarried *carried)
{
    g_autoptr(GPtrArray) tracks = g_ptr_array_new();
    g_autoptr(GPtrArray) used = g_ptr_array_new_with_free_func(g_free);
    for (uint32_t i = 0; i < clip->tracks->len; i++) {
        const RgsTrack *track = rgs_clip_track(clip, i);
        if (track->property == RGS_PROPERTY_WEIGHTS && rgs_skeleton_name(mapping->source, track->object)) {
            g_ptr_array_add(tracks, (RgsTrack *)track);
            g_ptr_array_add(used, g_new0(bool, track->width + 1));
        }
    }
    for (uint32_t i = 1; i < mapping->target->count && tracks->len > 0; i++) {
        if (mapping->target->nodes[i].weights->len > 0)
            carry_weights(mapping, tracks, i, used, carried);
    }
    for (uint32_t i = 0; i < tracks->len; i++)
        tell_lost_morphs(mapping->source, tracks->pdata[i], used->pdata[i], carried);
}

static bool has_custom(const RgsSkeletonNode *node, RgsProperty property)
{
    for (uint32_t i = 0; i < node->customs->len; i++) {
        if (g_array_index(node->customs, RgsCustom, i).property == property)
            return true;
    }
    return false;
}

// Whether it is neither a joint nor above one, so that nothing else keys it or counts on where it is.
static bool is_prop(const RgsSkeleton *skeleton, const uint32_t *partners, uint32_t node)
{
    for (uint32_t i = node; i < skeleton->nodes[node].after; i++) {
        if (skeleton->nodes[i].is_joint || skeleton->nodes[i].is_bone || partners[i])
            return false;
    }
    return true;
}

static bool finds_place(const RgsMapping *mapping, const RgsTrack *track, uint32_t source,
                        RgsCarried *carried)
{
    const uint32_t target = mapping->targets[source] ? mapping->targets[source] : mapping->namesakes[source];
    const RgsSkeletonNode *to = &mapping->target->nodes[target];
    const bool fits =
        target && (track->property <= RGS_PROPERTY_SCALE
                       ? is_prop(mapping->target, mapping->sources, target)
                       : track->property == RGS_PROPERTY_VISIBILITY || has_custom(to, track->property));
    if (fits)
        rgs_clip_put_track(&(RgsClip){.tracks = carried->tracks}, rgs_track_for(track, to->id));
    return fits;
}

void rgs_carry_extras(const RgsMapping *mapping, const RgsClip *clip, RgsCarried *carried)
{
    carry_morphs(mapping, clip, carried);
    uint32_t lost = 0;
    const char *example = NULL;
    for (uint32_t i = 0; i < clip->tracks->len; i++) {
        const RgsTrack *track = rgs_clip_track(clip, i);
        const uint32_t source = rgs_skeleton_index(mapping->source, track->object);
        const bool is_done =
            source &&
            (track->property == RGS_PROPERTY_WEIGHTS ||
             (track->property <= RGS_PROPERTY_SCALE && !is_prop(mapping->source, mapping->targets, source)));
        if (is_done || finds_place(mapping, track, source, carried) || rgs_track_is_still(track))
            continue;
        lost++;
        example = example ? example : mapping->source->nodes[source].name;
    }
    if (lost > 0)
        g_ptr_array_add(carried->warnings,
                        g_strdup_printf("the target has no place for %u track%s outside the skeleton%s%s%s",
                                        lost, lost == 1 ? "" : "s", example ? ", such as of '" : "",
                                        example ? example : "", example ? "'" : ""));
}

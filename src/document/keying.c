#include "document/keying.h"

#include "document/keying_private.h"
#include "document/placable.h"
#include "document/shot.h"

#include <string.h>

// Half of what a saved clip may differ from its curves by: 0.1 mm and 0.05°.
#define BAKE_METRES 5e-5F
#define BAKE_DEGREES 0.025F
#define BAKE_OTHER 5e-4F

// The track is held so that its bytes, whose addresses are the key, cannot be used again for others.
typedef struct Derived {
    RgsTrack track;
    RgsRotationOrder order;
    const RgsCurveSet *curves;
} Derived;

static guint hash_derived(const void *derived)
{
    return g_direct_hash(((const Derived *)derived)->track.values);
}

static gboolean same_derived(const void *a, const void *b)
{
    const Derived *one = a;
    const Derived *other = b;
    return one->track.times == other->track.times && one->track.values == other->track.values &&
           one->track.property == other->track.property &&
           one->track.interpolation == other->track.interpolation && one->order == other->order;
}

static void free_derived(void *data)
{
    Derived *derived = data;
    rgs_track_clear(&derived->track);
    rgs_curve_set_unref(derived->curves);
    g_free(derived);
}

GHashTable *rgs_keying_cache_new(void)
{
    return g_hash_table_new_full(hash_derived, same_derived, free_derived, NULL);
}

static Derived key_for(const RgsDocument *document, const RgsTrack *track)
{
    return (Derived){*track, rgs_node_get(document, track->object)->order, NULL};
}

const RgsCurveSet *rgs_track_curves(const RgsDocument *document, const RgsTrack *track)
{
    if (track->curves)
        return track->curves;
    GHashTable *cache = rgs_document_curve_cache(document);
    const Derived wanted = key_for(document, track);
    Derived *derived = g_hash_table_lookup(cache, &wanted);
    if (!derived) {
        derived = g_new(Derived, 1);
        *derived =
            (Derived){rgs_track_copy(track), wanted.order, rgs_curve_set_from_keys(track, wanted.order)};
        g_hash_table_add(cache, derived);
    }
    return derived->curves;
}

static bool awaits_curves(const RgsDocument *document, const RgsTrack *track)
{
    if (track->curves || track->property == RGS_PROPERTY_FOREIGN || !rgs_node_get(document, track->object))
        return false;
    const Derived wanted = key_for(document, track);
    return !g_hash_table_contains(rgs_document_curve_cache(document), &wanted);
}

size_t rgs_keying_backlog(const RgsDocument *document, RgsId clip)
{
    const RgsClip *found = rgs_clip_get(document, clip);
    size_t keys = 0;
    for (uint32_t i = 0; found && i < found->tracks->len; i++)
        keys += awaits_curves(document, rgs_clip_track(found, i)) ? rgs_clip_track(found, i)->key_count : 0;
    return keys;
}

void rgs_keying_prepare(const RgsDocument *document, RgsId clip)
{
    const RgsClip *found = rgs_clip_get(document, clip);
    for (uint32_t i = 0; found && i < found->tracks->len; i++) {
        if (awaits_curves(document, rgs_clip_track(found, i)))
            rgs_track_curves(document, rgs_clip_track(found, i));
    }
}

// Curves that the document has already stay, since they may be in use.
static gboolean hand_over(void *derived, G_GNUC_UNUSED void *value, void *cache)
{
    return !g_hash_table_contains(cache, derived) && g_hash_table_add(cache, derived);
}

void rgs_keying_take_prepared(const RgsDocument *document, const RgsDocument *fork)
{
    g_hash_table_foreach_steal(rgs_document_curve_cache(fork), hand_over, rgs_document_curve_cache(document));
}

static const RgsCurveSet *curves_of(const RgsDocument *document, RgsId clip, RgsChannel channel)
{
    const RgsClip *found = rgs_channel_is_property(channel) ? NULL : rgs_clip_get(document, clip);
    const RgsTrack *track = found ? rgs_clip_find_track(found, channel.object, channel.property) : NULL;
    return track ? rgs_track_curves(document, track) : NULL;
}

const GArray *rgs_channel_curve(const RgsDocument *document, RgsId clip, RgsChannel channel)
{
    const RgsCurveSet *set = curves_of(document, clip, channel);
    return set ? set->curves[channel.component].keys : NULL;
}

float rgs_channel_value(const RgsDocument *document, RgsId clip, float time, RgsChannel channel)
{
    const GArray *curve = rgs_channel_curve(document, clip, channel);
    return curve ? rgs_curve_evaluate(curve, time) : rgs_channel_rest(document, channel);
}

static bool has_stale_constant(const RgsDocument *document, const RgsTrack *track)
{
    for (uint32_t i = 0; i < track->curves->count; i++) {
        const RgsComponentCurve *curve = &track->curves->curves[i];
        if (!curve->keys &&
            curve->constant != rgs_channel_rest(document, (RgsChannel){track->object, track->property, i}))
            return true;
    }
    return false;
}

// False if no channel has keys.
static bool fill_constants(const RgsDocument *document, RgsChannel channel, RgsCurveSet *set)
{
    bool has_keys = false;
    for (channel.component = 0; channel.component < set->count; channel.component++) {
        RgsComponentCurve *curve = &set->curves[channel.component];
        curve->constant = curve->keys ? 0 : rgs_channel_rest(document, channel);
        has_keys |= curve->keys != NULL;
    }
    return has_keys;
}

static void fit_keys(const RgsDocument *document, RgsChannel channel, GArray *curve)
{
    const RgsValueRange range = channel.property > RGS_PROPERTY_SCALE
                                    ? rgs_channel_describe(document, channel).range
                                    : RGS_ANY_NUMBER;
    for (uint32_t i = 0; i < curve->len && channel.property > RGS_PROPERTY_SCALE; i++) {
        RgsKey *key = rgs_curve_key(curve, i);
        key->value = rgs_value_fit(&range, key->value);
        key->tangent = range.type == RGS_VALUE_NUMBER ? key->tangent : RGS_TANGENT_STEP;
    }
    rgs_curve_mend(curve);
}

static bool same_keys(const GArray *a, const GArray *b)
{
    return a && b ? a->len == b->len && memcmp(a->data, b->data, a->len * sizeof(RgsKey)) == 0 : a == b;
}

void rgs_channel_put_curve(RgsDocument *document, RgsId clip, RgsChannel channel, GArray *curve)
{
    g_autoptr(GArray) keys = curve;
    if ((keys && keys->len == 0) || rgs_channel_is_property(channel))
        g_clear_pointer(&keys, g_array_unref);
    if (keys)
        fit_keys(document, channel, keys);
    const RgsCurveSet *old = curves_of(document, clip, channel);
    if (same_keys(keys, old ? old->curves[channel.component].keys : NULL))
        return;
    RgsCurveSet *set = old ? rgs_curve_set_copy(old)
                           : rgs_curve_set_new(channel.property, rgs_channel_siblings(document, channel),
                                               rgs_node_get(document, channel.object)->order);
    g_clear_pointer(&set->curves[channel.component].keys, g_array_unref);
    set->curves[channel.component].keys = g_steal_pointer(&keys);
    if (!fill_constants(document, channel, set)) {
        rgs_curve_set_unref(set);
        rgs_clip_remove_track(rgs_clip_edit(document, clip), channel.object, channel.property);
        return;
    }
    RgsTrack track = {channel.object, channel.property, .width = set->is_rotation ? 4 : set->count,
                      .curves = set};
    rgs_track_bake(&track, INFINITY);
    rgs_clip_put_track(rgs_clip_edit(document, clip), track);
}

void rgs_channel_set_key(RgsDocument *document, RgsId clip, RgsChannel channel, float time, float value,
                         const RgsTangent *tangent)
{
    // A placable's property has one value for all clips.
    if (rgs_channel_is_property(channel)) {
        rgs_channel_set_rest(document, channel, value);
        return;
    }
    GArray *curve = rgs_curve_copy(rgs_channel_curve(document, clip, channel));
    const int index = rgs_curve_find(curve, time);
    RgsKey key = index >= 0 ? *rgs_curve_key(curve, (uint32_t)index)
                            : (RgsKey){.time = time, .tangent = RGS_TANGENT_AUTO};
    key.value = value + 0.0F;
    key.tangent = tangent ? *tangent : key.tangent;
    rgs_curve_put(curve, key);
    rgs_channel_put_curve(document, clip, channel, curve);
}

static float tolerance_for(const RgsDocument *document, const RgsTrack *track)
{
    if (track->property == RGS_PROPERTY_ROTATION)
        return BAKE_DEGREES;
    if (track->property != RGS_PROPERTY_TRANSLATION)
        return track->property == RGS_PROPERTY_SCALE ? BAKE_METRES : BAKE_OTHER;
    float scale = 1;
    const RgsNode *node = rgs_node_get(document, track->object);
    while ((node = rgs_node_get(document, node->parent)))
        scale *= glms_vec3_max(glms_vec3_abs(node->rest.scale));
    return BAKE_METRES / fmaxf(scale, 1e-3F);
}

static void settle_track(const RgsDocument *document, RgsTrack *track)
{
    RgsCurveSet *set = rgs_curve_set_copy(track->curves);
    fill_constants(document, (RgsChannel){track->object, track->property, 0}, set);
    rgs_curve_set_unref(track->curves);
    track->curves = set;
    rgs_track_bake(track, tolerance_for(document, track));
}

void rgs_keying_settle(RgsDocument *document)
{
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_CLIP); slot++) {
        const RgsClip *clip = rgs_clip_at(document, slot);
        for (uint32_t i = 0; clip && i < clip->tracks->len; i++) {
            const RgsTrack *track = rgs_clip_track(clip, i);
            if (!track->curves || !(track->awaits_bake || has_stale_constant(document, track)))
                continue;
            clip = rgs_clip_edit(document, clip->object.id);
            settle_track(document, &g_array_index(clip->tracks, RgsTrack, i));
        }
    }
    rgs_shots_settle(document);
}

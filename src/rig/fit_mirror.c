#include "rig/fit.h"

#include "document/error.h"
#include "document/keying.h"
#include "document/names.h"
#include "document/track_changes.h"
#include "rig/mirror_pose.h"

#define BAKE_DEGREES 0.025F
#define BAKE_OTHER 5e-5F

static bool is_constant(const GArray *curve)
{
    return !curve || curve->len == 1;
}

static void exchange(GArray **a, GArray **b)
{
    GArray *first = *a;
    *a = *b;
    *b = first;
}

// Settling the whole document would hand these keys on to shots.
static void bake(GArray *tracks)
{
    for (uint32_t i = 0; i < tracks->len; i++) {
        RgsTrack *track = &g_array_index(tracks, RgsTrack, i);
        rgs_track_bake(track, track->property == RGS_PROPERTY_ROTATION ? BAKE_DEGREES : BAKE_OTHER);
    }
}

// The item plays alone in `clip` while it is mirrored there. A clip of its own would use up an id.
static void mirror_keys(const RgsFit *fit, GArray *mirrored, const RgsPoseMirror *mirror,
                        RgsDocument *document, RgsId clip)
{
    RgsClip *edited = rgs_clip_edit(document, clip);
    g_autoptr(GArray) tracks = rgs_tracks_copy(NULL);
    g_autoptr(GArray) events = g_array_new(FALSE, FALSE, sizeof(RgsClipEvent));
    exchange(&edited->tracks, &tracks);
    exchange(&edited->events, &events);
    for (uint32_t i = 0; i < fit->channels->len; i++) {
        const RgsFitted *fitted = rgs_fit_at(fit, i);
        GArray *curve = rgs_curve_copy(fitted->keys);
        if (!fitted->keys)
            rgs_curve_put(curve, (RgsKey){0, fitted->value, .tangent = RGS_TANGENT_LINEAR});
        rgs_channel_put_curve(document, clip, fitted->channel, curve);
    }
    bake(edited->tracks);
    rgs_pose_mirror_clip(mirror, document, clip, RGS_ALL_TIME);
    for (uint32_t i = 0; i < mirrored->len; i++) {
        RgsFitted *fitted = &g_array_index(mirrored, RgsFitted, i);
        const GArray *curve = rgs_channel_curve(document, clip, fitted->channel);
        fitted->value = rgs_channel_value(document, clip, 0, fitted->channel);
        fitted->keys = is_constant(curve) ? NULL : rgs_curve_copy(curve);
    }
    edited = rgs_clip_edit(document, clip);
    exchange(&edited->tracks, &tracks);
    exchange(&edited->events, &events);
}

static void list_unpaired(const RgsFit *fit, const RgsDocument *document, const RgsTags *tags)
{
    g_autoptr(GArray) nodes = rgs_fit_nodes(fit);
    for (uint32_t i = 0; i < nodes->len; i++) {
        const RgsId node = rgs_ids_at(nodes, i);
        if (rgs_tags_of(tags, node)->partner || rgs_symmetry_of(tags->symmetry, node)->source ||
            rgs_node_get(document, node)->skin)
            continue;
        g_autofree char *name = rgs_names_label(document, node);
        g_ptr_array_add(fit->unmatched, g_strdup_printf("%s (no mirror partner)", name));
    }
}

bool rgs_fit_mirror(RgsFit *fit, RgsDocument *document, const RgsTags *tags, RgsId clip, float time,
                    GError **error)
{
    const bool is_clip = fit->item->kind == RGS_ITEM_CLIP;
    const RgsPoseMirrorOptions options = {.character = fit->character, .moves_root = is_clip};
    g_autoptr(RgsPoseMirror) mirror = rgs_pose_mirror_new(document, tags, options, error);
    if (!mirror)
        return false;
    g_autoptr(GArray) values = rgs_channel_values_new();
    for (uint32_t i = 0; i < fit->channels->len; i++)
        rgs_channel_values_put(values,
                               (RgsChannelValue){rgs_fit_at(fit, i)->channel, rgs_fit_at(fit, i)->value});
    g_autoptr(GArray) images = rgs_pose_mirror_values(mirror, values, is_clip ? RGS_NONE : clip, time);
    if (images->len == 0)
        return rgs_fail(error, RGS_ERROR_UNSUITABLE,
                        "no node of the %s has a mirror partner; 'tag pair' sets partners by hand",
                        rgs_item_kind_names[fit->item->kind]);
    g_autoptr(GArray) mirrored = rgs_fitted_new();
    for (uint32_t i = 0; i < images->len; i++) {
        const RgsChannelValue image = g_array_index(images, RgsChannelValue, i);
        g_array_append_vals(mirrored, &(RgsFitted){image.channel, image.value, NULL}, 1);
    }
    if (is_clip)
        mirror_keys(fit, mirrored, mirror, document, clip);
    list_unpaired(fit, document, tags);
    exchange(&fit->channels, &mirrored);
    fit->is_mirrored = true;
    return true;
}

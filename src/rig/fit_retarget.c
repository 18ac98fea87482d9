#include "rig/fit_retarget.h"

#include "document/curve_set.h"
#include "document/error.h"
#include "rig/controls.h"
#include "rig/retarget/item.h"
#include "rig/retarget/motion.h"

typedef struct Fitting {
    RgsFit *fit;
    const RgsDocument *document;
    const RgsItemSource *source;
    const RgsMapping *mapping;
    GHashTable *taken; // The target's channels that a name has filled, as "slot property component".
} Fitting;

// Part of a body changes only the partners of its joints, and no pose changes where the character stands.
static bool is_wanted(const Fitting *fitting, const RgsTrack *track)
{
    const RgsSkeleton *target = fitting->mapping->target;
    const uint32_t node = rgs_skeleton_index(target, track->object);
    const uint32_t partner = fitting->mapping->sources[node];
    if (partner || fitting->fit->item->is_partial)
        return fitting->source->held[partner] != NULL;
    const uint32_t hips = rgs_skeleton_find(target, (RgsRole){.part = RGS_PART_HIPS});
    return fitting->fit->item->kind == RGS_ITEM_CLIP || !rgs_skeleton_is_under(target, hips, node);
}

static void add_track(const Fitting *fitting, const RgsTrack *track)
{
    const RgsCurveSet *set =
        rgs_curve_set_from_keys(track, rgs_node_get(fitting->document, track->object)->order);
    const bool is_still = rgs_track_is_still(track);
    for (uint32_t i = 0; i < set->count; i++) {
        const RgsFitted fitted = {{track->object, track->property, i},
                                  rgs_curve_set_component(set, i, 0),
                                  is_still || !set->curves[i].keys ? NULL
                                                                   : rgs_curve_copy(set->curves[i].keys)};
        g_array_append_val(fitting->fit->channels, fitted);
    }
    rgs_curve_set_unref(set);
}

static bool add_channel(const Fitting *fitting, const RgsItemChannel *stored, RgsId node, bool only_morphs)
{
    RgsFitted fitted = {.value = stored->value};
    if (!node || !rgs_channel_find(fitting->document, node, stored->name, &fitted.channel, NULL) ||
        fitted.channel.property <= RGS_PROPERTY_SCALE || rgs_node_get(fitting->document, node)->control ||
        (only_morphs && fitted.channel.property != RGS_PROPERTY_WEIGHTS))
        return false;
    if (g_hash_table_add(fitting->taken, g_strdup_printf("%u %u %u", node, fitted.channel.property,
                                                         fitted.channel.component))) {
        fitted.keys = stored->keys ? g_array_ref(stored->keys) : NULL;
        g_array_append_val(fitting->fit->channels, fitted);
    }
    return true;
}

// A morph target is looked for on every mesh. Gives whether the channel found a place.
static bool add_named(const Fitting *fitting, const RgsItemChannel *stored, RgsId namesake)
{
    if (add_channel(fitting, stored, namesake, false))
        return true;
    const RgsSkeleton *target = fitting->mapping->target;
    bool is_found = false;
    for (uint32_t i = 1; i < target->count; i++)
        is_found |=
            target->nodes[i].weights->len > 0 && add_channel(fitting, stored, target->nodes[i].id, true);
    return is_found;
}

// The channels that every node has go with the joints, or else belong to the item's own props and controls.
static bool is_plain(const Fitting *fitting, const RgsItemChannel *stored)
{
    RgsChannel channel;
    return rgs_channel_find(fitting->source->document, fitting->source->skeleton->nodes[1].id, stored->name,
                            &channel, NULL) ||
           g_str_equal(stored->name, RGS_IK_CHANNEL);
}

static void add_by_name(const Fitting *fitting)
{
    const RgsItem *item = fitting->fit->item;
    g_autoptr(RgsNameLookup) sources = rgs_name_lookup_new(fitting->source->skeleton->names);
    g_autoptr(RgsNameLookup) targets = rgs_name_lookup_new(fitting->mapping->target->names);
    for (uint32_t i = 0; i < item->nodes->len; i++) {
        const RgsItemNode *node = rgs_item_node(item, i);
        const RgsId joint = rgs_name_lookup_find(sources, node->name);
        const RgsId namesake = joint ? rgs_mapping_target_of(fitting->mapping, joint)
                                     : rgs_name_lookup_find(targets, node->name);
        for (uint32_t k = 0; k < node->channels->len; k++) {
            const RgsItemChannel *stored = rgs_item_channel(node, k);
            if (!add_named(fitting, stored, namesake) && !is_plain(fitting, stored))
                g_ptr_array_add(fitting->fit->unmatched, g_strdup_printf("%s.%s", node->name, stored->name));
        }
    }
}

static void retarget(RgsFit *fit, const RgsDocument *document, const RgsItemSource *source,
                     const RgsMapping *mapping)
{
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const Fitting fitting = {fit, document, source, mapping, taken};
    g_autoptr(RgsCarried) carried =
        rgs_retarget(mapping, source->document, rgs_item_source_play(source, fit->item));
    for (uint32_t i = 0; i < carried->tracks->len; i++) {
        if (is_wanted(&fitting, &g_array_index(carried->tracks, RgsTrack, i)))
            add_track(&fitting, &g_array_index(carried->tracks, RgsTrack, i));
    }
    for (uint32_t i = 1; i < source->skeleton->count; i++) {
        if (source->held[i] && source->skeleton->nodes[i].is_joint && !mapping->targets[i])
            g_ptr_array_add(fit->unmatched, g_strdup(source->skeleton->nodes[i].name));
    }
    add_by_name(&fitting);
    fit->mapping = rgs_mapping_text(mapping);
}

static bool lacks_controls(const RgsFit *fit, const RgsDocument *document, const RgsTags *tags)
{
    g_autoptr(GArray) controls = rgs_controls_list(document, tags, fit->character);
    return fit->item->driven && controls->len == 0;
}

static bool holds_joints(const RgsItemSource *source)
{
    for (uint32_t i = 1; i < source->skeleton->count; i++) {
        if (source->held[i] && source->skeleton->nodes[i].is_joint)
            return true;
    }
    return false;
}

bool rgs_fit_retarget(RgsFit *fit, const RgsDocument *document, const RgsTags *tags,
                      const RgsMappingFile *corrections, GError **error)
{
    if (fit->item->joints->len == 0 || fit->character == RGS_NO_CHARACTER)
        return !corrections || rgs_fail(error, RGS_ERROR_UNSUITABLE, "a mapping needs two skeletons, and %s",
                                        fit->item->joints->len ? "there is no character here"
                                                               : "the item has none; store it again");
    g_auto(RgsItemSource) source = rgs_item_source_make(fit->item);
    g_autoptr(RgsSkeleton) target = rgs_skeleton_new(document, tags, fit->character);
    g_autoptr(RgsMapping) mapping = rgs_mapping_new(source.skeleton, target);
    if (corrections && !rgs_mapping_correct(mapping, corrections, error))
        return false;
    if (corrections || (holds_joints(&source) && rgs_mapping_check(mapping, NULL) &&
                        (!rgs_mapping_is_exact(mapping) || lacks_controls(fit, document, tags)))) {
        if (!rgs_item_source_check(&source, fit->item, error))
            return false;
        retarget(fit, document, &source, mapping);
    }
    return true;
}

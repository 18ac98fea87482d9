// Which channel takes which one's value.
#include "rig/mirror_pose_private.h"

#include "document/error.h"
#include "rig/query.h"

static void mark_chosen(const RgsPoseMirror *mirror)
{
    const RgsTags *tags = mirror->tags;
    const GArray *nodes = mirror->options.nodes ? mirror->options.nodes : tags->order;
    for (uint32_t i = 0; i < nodes->len; i++) {
        const uint32_t character = rgs_tags_of(tags, rgs_ids_at(nodes, i))->character;
        mirror->is_chosen[rgs_id_slot(rgs_ids_at(nodes, i))] =
            mirror->options.character == RGS_NO_CHARACTER || character == mirror->options.character;
    }
}

// A ball or a camera that moves beside the characters is no part of a pose either.
static void mark_held(const RgsPoseMirror *mirror)
{
    const RgsTags *tags = mirror->tags;
    for (uint32_t i = 0; i < tags->order->len; i++) {
        const RgsId node = rgs_ids_at(tags->order, i);
        mirror->is_held[rgs_id_slot(node)] =
            rgs_tags_have(tags, node, RGS_TAGS(ROOT)) ||
            (rgs_symmetry_of(tags->symmetry, node)->skeleton == RGS_NO_RIG && !rgs_tags_of(tags, node)->set);
    }
    for (uint32_t i = 0; i < tags->characters->len; i++) {
        const RgsId hips = rgs_tags_character(tags, i)->body.hips;
        for (RgsId node = mirror->rest->parents[rgs_id_slot(hips)]; node;
             node = mirror->rest->parents[rgs_id_slot(node)])
            mirror->is_held[rgs_id_slot(node)] = true;
    }
}

// A correction holds for both channels of a pair, so that mirroring twice gives the pose back.
static bool add_correction(const RgsPoseMirror *mirror, const RgsMirrorCorrection *rule, GError **error)
{
    g_autoptr(GArray) nodes = rgs_query_run_rule(mirror->document, mirror->tags, rule->query, error);
    if (!nodes)
        g_prefix_error(error, "%s: in \"%s\": ", mirror->tags->rules->path, rule->query);
    for (uint32_t i = 0; nodes && i < nodes->len; i++) {
        RgsChannelValue entry = {.value = rule->is_kept ? 0 : -1};
        if (!rgs_channel_find(mirror->document, rgs_ids_at(nodes, i), rule->channel, &entry.channel, NULL) ||
            (!rule->is_kept &&
             rgs_channel_describe(mirror->document, entry.channel).range.type != RGS_VALUE_NUMBER))
            continue;
        rgs_channel_values_put(mirror->factors, entry);
        entry.channel = rgs_pose_mirror_source(mirror, entry.channel);
        if (entry.channel.object)
            rgs_channel_values_put(mirror->factors, entry);
    }
    return nodes != NULL;
}

static bool has_mirror_image(const RgsPoseMirror *mirror)
{
    for (uint32_t slot = 0; slot < mirror->rest->slots; slot++) {
        const bool moves = mirror->tracks->symmetry->nodes[slot].source && !mirror->is_held[slot];
        const RgsNode *node = rgs_node_at(mirror->document, slot);
        if (mirror->is_chosen[slot] &&
            (moves || mirror->tracks->looks[slot].is_sided || node->customs->len > 0))
            return true;
    }
    return false;
}

RgsPoseMirror *rgs_pose_mirror_new(const RgsDocument *document, const RgsTags *tags,
                                   RgsPoseMirrorOptions options, GError **error)
{
    if (!rgs_tag_rules_check(tags->rules, error))
        return NULL;
    g_autoptr(RgsPoseMirror) mirror = g_new(RgsPoseMirror, 1);
    const uint32_t slots = tags->symmetry->slots;
    *mirror = (RgsPoseMirror){document,
                              tags,
                              options,
                              rgs_mirror_new(document, options.symmetry ? options.symmetry : tags->symmetry),
                              rgs_pose_new(document),
                              g_new0(bool, slots + 1),
                              g_new0(bool, slots + 1),
                              rgs_channel_values_new()};
    mark_chosen(mirror);
    if (!options.moves_root)
        mark_held(mirror);
    for (uint32_t i = 0; i < tags->rules->corrections->len; i++) {
        if (!add_correction(mirror, &g_array_index(tags->rules->corrections, RgsMirrorCorrection, i), error))
            return NULL;
    }
    if (has_mirror_image(mirror) || (options.moves_root && !options.nodes))
        return g_steal_pointer(&mirror);
    g_set_error(error, RGS_ERROR, RGS_ERROR_UNSUITABLE, "%s; 'tag pair' sets partners by hand",
                options.nodes
                    ? "none of those nodes has a mirror partner, or is more than a root, which stays"
                    : "there is nothing to mirror: no joints pair left and right");
    return NULL;
}

void rgs_pose_mirror_free(RgsPoseMirror *mirror)
{
    if (!mirror)
        return;
    rgs_mirror_free(mirror->tracks);
    rgs_pose_free(mirror->rest);
    g_free(mirror->is_chosen);
    g_free(mirror->is_held);
    g_array_unref(mirror->factors);
    g_free(mirror);
}

RgsMirror *rgs_pose_mirror_tracks(const RgsPoseMirror *mirror)
{
    return mirror->tracks;
}

bool rgs_pose_mirror_corrects(const RgsPoseMirror *mirror)
{
    return mirror->factors->len > 0;
}

RgsChannel rgs_pose_mirror_source(const RgsPoseMirror *mirror, RgsChannel channel)
{
    const RgsLookMirror *look = &mirror->tracks->looks[rgs_id_slot(channel.object)];
    if (channel.property >= RGS_PROPERTY_CUSTOM)
        return rgs_look_mirror_custom(mirror->document, look, channel);
    return (RgsChannel){
        rgs_mirror_counterpart(mirror->tracks, channel.object, channel.property), channel.property,
        channel.property == RGS_PROPERTY_WEIGHTS ? look->targets[channel.component] : channel.component};
}

// That of its node; on a node that is its own partner, that of its name.
static RgsSide side_of(const RgsPoseMirror *mirror, RgsChannel channel, RgsChannel source)
{
    if (channel.object == source.object)
        return rgs_channel_equal(channel, source)
                   ? RGS_SIDE_CENTRE
                   : rgs_side_of_name(rgs_channel_describe(mirror->document, channel).name);
    const RgsSide tagged = rgs_tags_side(mirror->tags, channel.object);
    const RgsSide paired =
        tagged != RGS_SIDE_CENTRE ? tagged : rgs_tags_paired_side(mirror->tags, channel.object);
    return paired != RGS_SIDE_CENTRE
               ? paired
               : rgs_side_of_name(rgs_document_get(mirror->document, channel.object)->name);
}

bool rgs_pose_mirror_fills(const RgsPoseMirror *mirror, RgsSide side)
{
    const RgsMirrorDirection direction = mirror->options.direction;
    return direction == RGS_MIRROR_FLIP ||
           side == (direction == RGS_MIRROR_LEFT_TO_RIGHT ? RGS_SIDE_RIGHT : RGS_SIDE_LEFT);
}

float rgs_pose_mirror_factor(const RgsPoseMirror *mirror, RgsChannel channel)
{
    const RgsChannel source = rgs_pose_mirror_source(mirror, channel);
    if (!source.object ||
        (channel.property <= RGS_PROPERTY_SCALE && mirror->is_held[rgs_id_slot(channel.object)]))
        return 0;
    const bool is_chosen =
        mirror->is_chosen[rgs_id_slot(source.object)] ||
        (mirror->options.direction != RGS_MIRROR_FLIP && mirror->is_chosen[rgs_id_slot(channel.object)]);
    if (!is_chosen || !rgs_pose_mirror_fills(mirror, side_of(mirror, channel, source)) ||
        (!mirror->options.moves_root && rgs_channel_describe(mirror->document, channel).is_locked))
        return 0;
    const RgsChannelValue *factor = rgs_channel_values_find(mirror->factors, channel);
    return factor ? factor->value : 1;
}

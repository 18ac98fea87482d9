#include "level/links.h"

#include "document/error.h"
#include "document/names.h"

bool rgs_link_check(const RgsDocument *document, RgsId from, RgsId to, GError **error)
{
    const RgsNode *source = rgs_node_get(document, from), *target = rgs_node_get(document, to);
    g_autofree char *source_name = rgs_names_label(document, from);
    g_autofree char *target_name = rgs_names_label(document, to);
    if (!rgs_type_first(source->type, RGS_FIELD_LINKS))
        return rgs_fail(error, RGS_ERROR_UNSUITABLE,
                        "'%s' has no links; a link starts at something like a button", source_name);
    if (from == to)
        return rgs_fail(error, RGS_ERROR_UNSUITABLE, "'%s' cannot link to itself", source_name);
    if (!target->placable)
        return rgs_fail(error, RGS_ERROR_UNSUITABLE, "'%s' is no placable, so nothing can link to it",
                        target_name);
    if (target->type && !target->type->takes_links)
        return rgs_fail(error, RGS_ERROR_UNSUITABLE, "a link does nothing to '%s', whose type is '%s'",
                        target_name, target->type->name);
    return rgs_placable_find(document, rgs_placable_id(target)) == to ||
           rgs_fail(error, RGS_ERROR_UNSUITABLE, "'%s' has no id of its own; 'type update' gives it one",
                    target_name);
}

// The links of `from` but for those to `to`; `had` tells whether there were any.
static json_t *links_without(const RgsDocument *document, RgsId from, const RgsField *field, RgsId to,
                             bool *had)
{
    const json_t *links = json_object_get(rgs_node_get(document, from)->placable, field->name);
    json_t *others = json_array();
    for (size_t i = 0; i < json_array_size(links); i++) {
        if (rgs_placable_follow(document, json_array_get(links, i)) != to)
            json_array_append(others, json_array_get(links, i));
    }
    *had = json_array_size(others) < json_array_size(links);
    return others;
}

bool rgs_link_add(RgsDocument *document, RgsId from, const RgsField *field, RgsId to)
{
    bool had = false;
    g_autoptr(json_t) links = links_without(document, from, field, to, &had);
    json_array_append_new(links, json_integer(rgs_placable_id(rgs_node_get(document, to))));
    if (!had)
        rgs_placable_put(document, from, field->name, g_steal_pointer(&links));
    return !had;
}

bool rgs_link_remove(RgsDocument *document, RgsId from, const RgsField *field, RgsId to)
{
    bool had = false;
    g_autoptr(json_t) links = links_without(document, from, field, to, &had);
    if (had)
        rgs_placable_put(document, from, field->name, g_steal_pointer(&links));
    return had;
}

static float after_link(const RgsNode *node)
{
    const RgsType *type = node->type;
    const float value = rgs_placable_number(node, type->affected);
    if (type->effect != RGS_EFFECT_TOGGLE)
        return rgs_value_fit(&type->affected->range,
                             type->effect == RGS_EFFECT_SET ? type->effect_value : -value);
    return rgs_value_fit(&type->affected->range, value + 1) > value ? value + 1 : 0;
}

GArray *rgs_link_effects(const RgsDocument *document, RgsId button)
{
    GArray *effects = rgs_channel_values_new();
    const RgsNode *node = rgs_node_get(document, button);
    g_autoptr(GArray) targets = node ? rgs_placable_targets(document, node, NULL) : rgs_ids_new();
    for (uint32_t i = 0; i < targets->len; i++) {
        const RgsNode *target = rgs_node_get(document, rgs_ids_at(targets, i));
        if (target->type && target->type->affected)
            rgs_channel_values_put(effects,
                                   (RgsChannelValue){rgs_placable_channel(target, target->type->affected, 0),
                                                     after_link(target)});
    }
    return effects;
}

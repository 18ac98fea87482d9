#include "rig/fit.h"

#include "document/curve_set.h"
#include "document/error.h"
#include "rig/fit_retarget.h"
#include "rig/rig_names.h"

#define REORDER_DEGREES 0.01F

static void clear_fitted(void *fitted)
{
    g_clear_pointer(&((RgsFitted *)fitted)->keys, g_array_unref);
}

GArray *rgs_fitted_new(void)
{
    GArray *channels = g_array_new(FALSE, FALSE, sizeof(RgsFitted));
    g_array_set_clear_func(channels, clear_fitted);
    return channels;
}

void rgs_fit_free(RgsFit *fit)
{
    if (!fit)
        return;
    g_array_unref(fit->channels);
    g_ptr_array_unref(fit->unmatched);
    g_free(fit->mapping);
    g_free(fit);
}

static int *match(const RgsRigNames *names, const RgsItem *item)
{
    g_autoptr(GPtrArray) wanted = g_ptr_array_new();
    for (uint32_t i = 0; i < item->nodes->len; i++)
        g_ptr_array_add(wanted, rgs_item_node(item, i)->name);
    return rgs_rig_names_match(names, wanted, item->prefix);
}

static uint32_t count_matches(const RgsDocument *document, const RgsTags *tags, const RgsItem *item,
                              uint32_t character)
{
    g_autoptr(RgsRigNames) names = rgs_rig_names_new(document, tags, character);
    g_autofree int *places = match(names, item);
    uint32_t count = 0;
    for (uint32_t i = 0; i < item->nodes->len; i++)
        count += places[i] >= 0 && (uint32_t)places[i] < names->own_count;
    return count;
}

// Another that has more than half as many of the nodes fits too.
static bool choose_character(RgsFit *fit, const RgsDocument *document, const RgsTags *tags, GError **error)
{
    g_autofree uint32_t *counts = g_new0(uint32_t, tags->characters->len + 1);
    uint32_t best = 0;
    for (uint32_t i = 0; i < tags->characters->len; i++) {
        counts[i] = count_matches(document, tags, fit->item, i);
        best = counts[i] > counts[best] ? i : best;
    }
    for (uint32_t i = 0; i < tags->characters->len; i++) {
        if (i != best && counts[i] * 2 > counts[best])
            return rgs_fail(error, RGS_ERROR_USAGE,
                            "it fits both '%s' and '%s'; select a node of one, or give --character",
                            rgs_tags_character(tags, best)->name, rgs_tags_character(tags, i)->name);
    }
    const bool can_retarget = fit->item->joints->len > 0 && tags->characters->len > 0;
    if (counts[best] == 0 && can_retarget && tags->characters->len > 1)
        return rgs_fail(
            error, RGS_ERROR_USAGE,
            "by name it matches nothing here; to retarget it, select a node of a character such as '%s', or give --character",
            rgs_tags_character(tags, 0)->name);
    fit->character = counts[best] > 0 || can_retarget ? best : RGS_NO_CHARACTER;
    return true;
}

static int compare_fitted(const void *a, const void *b)
{
    return rgs_channel_compare(((const RgsFitted *)a)->channel, ((const RgsFitted *)b)->channel);
}

// Gives three angles in the order `from` those that turn the same way in the order `to`.
static void reorder(RgsFitted *angles, RgsRotationOrder from, RgsRotationOrder to)
{
    RgsCurveSet *set = rgs_curve_set_new(RGS_PROPERTY_ROTATION, 3, from);
    vec3s values;
    bool has_keys = false;
    for (uint32_t axis = 0; axis < 3; axis++) {
        values.raw[axis] = angles[axis].value;
        has_keys |= angles[axis].keys != NULL;
        set->curves[axis] = (RgsComponentCurve){g_steal_pointer(&angles[axis].keys), angles[axis].value};
    }
    g_auto(RgsTrack) track = {.property = RGS_PROPERTY_ROTATION, .width = 4, .curves = set};
    values = rgs_rotation_to_euler(rgs_rotation_from_euler(values, from), to, values);
    if (has_keys)
        rgs_track_bake(&track, REORDER_DEGREES);
    const RgsCurveSet *turned = has_keys ? rgs_curve_set_from_keys(&track, to) : NULL;
    for (uint32_t axis = 0; axis < 3; axis++) {
        angles[axis].value = values.raw[axis];
        angles[axis].keys = turned ? rgs_curve_copy(turned->curves[axis].keys) : NULL;
    }
    rgs_curve_set_unref(turned);
}

bool rgs_fit_has_rotation(const RgsFit *fit, uint32_t index)
{
    const RgsChannel first = rgs_fit_at(fit, index)->channel;
    return first.property == RGS_PROPERTY_ROTATION && first.component == 0 &&
           index + 2 < fit->channels->len &&
           rgs_channel_equal(rgs_fit_at(fit, index + 2)->channel,
                             (RgsChannel){first.object, first.property, 2});
}

static void add_node(RgsFit *fit, const RgsDocument *document, const RgsItemNode *node, RgsId id)
{
    RgsFit own = {.channels = g_array_new(FALSE, FALSE, sizeof(RgsFitted))};
    g_autoptr(GArray) seen = rgs_channel_values_new();
    for (uint32_t i = 0; i < node->channels->len; i++) {
        const RgsItemChannel *stored = rgs_item_channel(node, i);
        RgsFitted fitted = {.value = stored->value};
        // "rx" and "rotate.x" are one channel.
        if (!rgs_channel_find(document, id, stored->name, &fitted.channel, NULL) ||
            rgs_channel_values_find(seen, fitted.channel)) {
            g_ptr_array_add(fit->unmatched, g_strdup_printf("%s.%s", node->name, stored->name));
            continue;
        }
        rgs_channel_values_put(seen, (RgsChannelValue){fitted.channel, 0});
        fitted.keys = stored->keys ? g_array_ref(stored->keys) : NULL;
        g_array_append_val(own.channels, fitted);
    }
    g_array_sort(own.channels, compare_fitted);
    const RgsRotationOrder order = rgs_node_get(document, id)->order;
    for (uint32_t i = 0; i < own.channels->len && order != node->order; i++) {
        if (rgs_fit_has_rotation(&own, i))
            reorder(rgs_fit_at(&own, i), node->order, order);
    }
    g_array_append_vals(fit->channels, own.channels->data, own.channels->len);
    g_array_unref(own.channels);
}

static void add_by_name(RgsFit *fit, const RgsDocument *document, const RgsTags *tags)
{
    const RgsItem *item = fit->item;
    g_autoptr(RgsRigNames) names = rgs_rig_names_new(document, tags, fit->character);
    g_autofree int *places = match(names, item);
    for (uint32_t i = 0; i < item->nodes->len; i++) {
        if (places[i] >= 0)
            add_node(fit, document, rgs_item_node(item, i), rgs_ids_at(names->nodes, (uint32_t)places[i]));
        else
            g_ptr_array_add(fit->unmatched, g_strdup(rgs_item_node(item, i)->name));
    }
}

RgsFit *rgs_fit_new(const RgsDocument *document, const RgsTags *tags, const RgsItem *item, RgsSubject subject,
                    RgsFitOptions options, GError **error)
{
    if (!rgs_subject_settle(&subject, tags, error))
        return NULL;
    g_autoptr(RgsFit) fit = g_new(RgsFit, 1);
    *fit = (RgsFit){item, subject.character, rgs_fitted_new(), g_ptr_array_new_with_free_func(g_free),
                    .is_partial = item->is_partial};
    if (subject.character == RGS_NO_CHARACTER && !subject.nodes &&
        !choose_character(fit, document, tags, error))
        return NULL;
    if (!options.is_by_name && !rgs_fit_retarget(fit, document, tags, options.corrections, error))
        return NULL;
    if (!fit->mapping)
        add_by_name(fit, document, tags);
    g_array_sort(fit->channels, compare_fitted);
    if (fit->channels->len > 0)
        return g_steal_pointer(&fit);
    g_set_error(error, RGS_ERROR, RGS_ERROR_UNSUITABLE,
                "the %s matches nothing here: it is for another rig, with nodes such as '%s'",
                rgs_item_kind_names[item->kind], rgs_item_node(item, 0)->name);
    return NULL;
}

GArray *rgs_fit_nodes(const RgsFit *fit)
{
    GArray *nodes = rgs_ids_new();
    for (uint32_t i = 0; i < fit->channels->len; i++) {
        const RgsId node = rgs_fit_at(fit, i)->channel.object;
        if (i == 0 || node != rgs_fit_at(fit, i - 1)->channel.object)
            g_array_append_val(nodes, node);
    }
    return nodes;
}

bool rgs_fit_narrow(RgsFit *fit, const RgsDocument *document, const RgsTags *tags, RgsSubject subject,
                    GError **error)
{
    g_autofree bool *is_chosen = rgs_subject_marks(subject, tags);
    g_autoptr(GArray) all = g_steal_pointer(&fit->channels);
    fit->channels = rgs_fitted_new();
    fit->is_partial |= subject.nodes != NULL;
    bool has_locked = false;
    for (uint32_t i = 0; i < all->len; i++) {
        RgsFitted *fitted = &g_array_index(all, RgsFitted, i);
        if (!is_chosen[rgs_id_slot(fitted->channel.object)])
            continue;
        const bool is_locked = rgs_channel_describe(document, fitted->channel).is_locked;
        has_locked |= is_locked;
        if (!is_locked)
            g_array_append_vals(fit->channels,
                                &(RgsFitted){fitted->channel, fitted->value, g_steal_pointer(&fitted->keys)},
                                1);
    }
    return fit->channels->len > 0 ||
           rgs_fail(error, RGS_ERROR_UNSUITABLE,
                    has_locked ? "all channels that the %s%s would change are locked"
                               : "the %s%s moves none of the chosen nodes",
                    fit->is_mirrored ? "mirrored " : "", rgs_item_kind_names[fit->item->kind]);
}

char *rgs_fit_unmatched_text(const RgsFit *fit, uint32_t most)
{
    const GPtrArray *names = fit->unmatched;
    if (names->len == 0)
        return NULL;
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%u did not match: ", names->len);
    for (uint32_t i = 0; i < MIN(names->len, most); i++)
        g_string_append_printf(text, "%s%s", i ? ", " : "", (const char *)names->pdata[i]);
    if (names->len > most)
        g_string_append_printf(text, " and %u more", names->len - most);
    return g_string_free(text, FALSE);
}

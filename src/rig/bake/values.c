// Morph weights, custom channels and visibility. Each node has them in that order.
#include "rig/bake/baker.h"

static uint32_t index_of(const RgsBaker *baker, RgsChannel wanted)
{
    const uint32_t weights = rgs_node_get(baker->document, wanted.object)->weights->len;
    const uint32_t first = baker->first_values[rgs_id_slot(wanted.object)];
    if (wanted.property == RGS_PROPERTY_WEIGHTS)
        return wanted.component < weights ? first + wanted.component : RGS_NO_INDEX;
    for (uint32_t i = first + weights;
         i < baker->values->len && rgs_channels_at(baker->values, i).object == wanted.object; i++) {
        if (rgs_channels_at(baker->values, i).property == wanted.property)
            return i;
    }
    return RGS_NO_INDEX;
}

uint32_t rgs_baker_value_place(const RgsBaker *baker, RgsChannel value)
{
    const uint32_t index = index_of(baker, value);
    const uint32_t first = rgs_rows_for(baker->header.joint_count) * RGS_BLOCK_ROWS * RGS_ROW_LENGTH;
    return index == RGS_NO_INDEX ? index : first + index;
}

// By slot. It looks at every clip, so that the values are the same whichever clips are baked.
static bool *find_switched(const RgsBaker *baker)
{
    bool *is_switched = g_new0(bool, baker->rest->slots);
    for (uint32_t slot = 0; slot < baker->rest->slots; slot++)
        is_switched[slot] = rgs_node_at(baker->document, slot) && !baker->rest->visible[slot];
    for (uint32_t slot = 0; slot < rgs_document_slots(baker->document, RGS_KIND_CLIP); slot++) {
        const RgsClip *clip = rgs_clip_at(baker->document, slot);
        for (uint32_t i = 0; clip && i < clip->tracks->len; i++) {
            if (rgs_clip_track(clip, i)->property == RGS_PROPERTY_VISIBILITY)
                is_switched[rgs_id_slot(rgs_clip_track(clip, i)->object)] = true;
        }
    }
    return is_switched;
}

static void add_value(RgsBaker *baker, RgsChannel value)
{
    const float rest = rgs_channel_rest(baker->document, value);
    g_array_append_val(baker->values, value);
    rgs_bytes_put(baker->rows, &rest, sizeof rest);
}

void rgs_bake_list_values(RgsBaker *baker)
{
    g_autofree bool *is_switched = find_switched(baker);
    baker->values = rgs_channels_new();
    baker->first_values = g_new0(uint32_t, baker->rest->slots);
    for (uint32_t joint = 0; joint < baker->header.joint_count; joint++) {
        const RgsId id = rgs_ids_at(baker->rest->order, joint);
        const RgsNode *node = rgs_node_get(baker->document, id);
        const RgsLookMirror *look = &baker->looks[rgs_id_slot(id)];
        baker->first_values[rgs_id_slot(id)] = baker->values->len;
        for (uint32_t i = 0; i < node->weights->len; i++)
            add_value(baker, (RgsChannel){id, RGS_PROPERTY_WEIGHTS, i});
        for (uint32_t i = 0; i < node->customs->len; i++)
            add_value(baker, (RgsChannel){id, g_array_index(node->customs, RgsCustom, i).property, 0});
        if (is_switched[rgs_id_slot(id)] || is_switched[rgs_id_slot(look->partner)])
            add_value(baker, (RgsChannel){id, RGS_PROPERTY_VISIBILITY, 0});
    }
    baker->header.value_count = baker->values->len;
    const RgsFloatRow zeros = {0};
    rgs_bytes_put(baker->rows, zeros, -baker->values->len % RGS_ROW_LENGTH * sizeof(float));
}

static RgsValueKind kind_of(const RgsBaker *baker, RgsChannel value)
{
    if (value.property < RGS_PROPERTY_CUSTOM)
        return value.property == RGS_PROPERTY_WEIGHTS ? RGS_KIND_MORPH_WEIGHT : RGS_KIND_VISIBILITY;
    const RgsCustom *custom = rgs_node_custom(rgs_node_get(baker->document, value.object), value.property);
    return custom->range.type == RGS_VALUE_NUMBER ? RGS_KIND_NUMBER : RGS_KIND_CHOICE;
}

static uint32_t source_of(const RgsBaker *baker, uint32_t index)
{
    const RgsChannel value = rgs_channels_at(baker->values, index);
    const RgsLookMirror *look = &baker->looks[rgs_id_slot(value.object)];
    RgsChannel source = {look->partner, value.property, 0};
    if (value.property == RGS_PROPERTY_WEIGHTS)
        source = (RgsChannel){look->morphed, value.property, look->targets[value.component]};
    else if (value.property >= RGS_PROPERTY_CUSTOM)
        source.property = rgs_property_custom(rgs_side_mirror_name(rgs_property_name(value.property)));
    const uint32_t found = index_of(baker, source);
    return found != RGS_NO_INDEX && kind_of(baker, source) == kind_of(baker, value) ? found : index;
}

void rgs_bake_values(RgsBaker *baker, GByteArray *out)
{
    for (uint32_t i = 0; i < baker->values->len; i++) {
        const RgsChannel value = rgs_channels_at(baker->values, i);
        const uint32_t source = source_of(baker, i);
        const RgsFileValue file = {rgs_baker_name(baker, rgs_channel_describe(baker->document, value).name),
                                   baker->joints[rgs_id_slot(value.object)], kind_of(baker, value),
                                   source_of(baker, source) == i ? source : i};
        baker->header.can_mirror |= file.partner != i;
        rgs_bytes_put(out, &file, sizeof file);
    }
}

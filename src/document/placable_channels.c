#include "document/placable_channels.h"

#include <math.h>
#include <string.h>

static bool is_float(const json_t *value)
{
    return json_is_number(value) && fabs(json_number_value(value)) <= (double)FLT_MAX;
}

static bool holds_floats(const json_t *value)
{
    for (size_t i = 0; i < json_array_size(value); i++) {
        if (!is_float(json_array_get(value, i)))
            return false;
    }
    return json_is_array(value);
}

// The count of choices if it is none of them.
static uint32_t position_of(const char *choices, const char *text, bool *is_found)
{
    const size_t length = strlen(text);
    for (uint32_t position = 0;; position++) {
        const size_t span = strcspn(choices, "\n");
        *is_found = span == length && memcmp(choices, text, length) == 0;
        if (*is_found || !choices[span])
            return position + !*is_found;
        choices += span + 1;
    }
}

bool rgs_field_accepts(const RgsField *field, const json_t *value)
{
    bool is_found = false;
    switch (field->kind) {
    case RGS_FIELD_NUMBER:
        return is_float(value);
    case RGS_FIELD_BOOL:
        return json_is_boolean(value);
    case RGS_FIELD_CHOICE:
        if (json_is_string(value))
            position_of(field->range.choices, json_string_value(value), &is_found);
        return is_found;
    case RGS_FIELD_TEXT:
        return json_is_string(value);
    case RGS_FIELD_COLOR:
    case RGS_FIELD_POINT:
        return json_array_size(value) == 3 && holds_floats(value);
    case RGS_FIELD_LINKS:
        return holds_floats(value);
    default:
        return true;
    }
}

float rgs_field_number(const RgsField *field, const json_t *value)
{
    const char *text = json_string_value(value);
    bool is_found = false;
    if (field->kind == RGS_FIELD_CHOICE)
        return (float)position_of(field->range.choices, text, &is_found);
    if (field->kind == RGS_FIELD_TEXT)
        return text[0] ? (float)g_quark_from_string(text) : 0;
    return json_is_true(value) ? 1 : (float)json_number_value(value);
}

static const json_t *value_of(const RgsNode *node, const RgsField *field)
{
    const json_t *value = json_object_get(node->placable, field->name);
    return rgs_field_accepts(field, value) ? value : field->fallback;
}

float rgs_placable_number(const RgsNode *node, const RgsField *field)
{
    return rgs_field_number(field, value_of(node, field));
}

vec3s rgs_placable_vector(const RgsNode *node, const RgsField *field)
{
    const json_t *value = value_of(node, field);
    vec3s vector;
    for (size_t i = 0; i < 3; i++)
        vector.raw[i] = (float)json_number_value(json_array_get(value, i));
    return vector;
}

vec4s rgs_placable_color(const RgsNode *node, const RgsPaint *paint)
{
    if (paint->by && paint->by->kind == RGS_FIELD_COLOR)
        return glms_vec4(glms_vec3_clamp(rgs_placable_vector(node, paint->by), 0, 1), 1);
    return g_array_index(paint->colors, vec4s,
                         paint->by ? (uint32_t)rgs_placable_number(node, paint->by) : 0);
}

RgsChannel rgs_placable_channel(const RgsNode *node, const RgsField *field, uint32_t component)
{
    uint32_t first = 0;
    while (node->type->channels[first].field != field)
        first++;
    return (RgsChannel){node->object.id, RGS_PROPERTY_PLACABLE, first + component};
}

static bool is_vector(const RgsField *field)
{
    return field->kind == RGS_FIELD_COLOR || field->kind == RGS_FIELD_POINT;
}

static const json_t *unknown_choice(const RgsNode *node, const RgsField *field)
{
    const json_t *value = json_object_get(node->placable, field->name);
    return field->kind == RGS_FIELD_CHOICE && json_is_string(value) && !rgs_field_accepts(field, value)
               ? value
               : NULL;
}

void rgs_property_describe(const RgsNode *node, uint32_t index, RgsChannelInfo *info)
{
    const RgsFieldChannel *channel = &node->type->channels[index];
    const RgsField *field = channel->field;
    info->name = channel->name;
    info->title = channel->title;
    info->range = field->range;
    info->unit = field->kind == RGS_FIELD_POINT ? RGS_UNIT_LENGTH : RGS_UNIT_NONE;
    if (is_vector(field))
        info->range.fallback = (float)json_number_value(json_array_get(field->fallback, channel->component));
    const json_t *unknown = unknown_choice(node, field);
    if (unknown) {
        g_autofree char *word = g_strdelimit(g_strdup(json_string_value(unknown)), "\n", ' ');
        g_autofree char *choices = g_strdup_printf("%s\n%s (unknown)", field->range.choices, word);
        info->range.choices = g_intern_string(choices);
    }
}

float rgs_property_get(const RgsNode *node, uint32_t index)
{
    const RgsFieldChannel *channel = &node->type->channels[index];
    const json_t *unknown = unknown_choice(node, channel->field);
    if (unknown)
        return rgs_field_number(channel->field, unknown);
    return is_vector(channel->field) ? rgs_placable_vector(node, channel->field).raw[channel->component]
                                     : rgs_placable_number(node, channel->field);
}

static json_t *json_for(const RgsValueRange *range, float value)
{
    if (range->type == RGS_VALUE_BOOL)
        return json_boolean(value != 0);
    g_autofree char *text = rgs_value_text(range, value);
    if (range->type != RGS_VALUE_NUMBER)
        return json_string(text);
    // A whole number is written without a point, and any other with no more digits than the float has.
    return value == truncf(value) && fabsf(value) < 1e9F ? json_integer((json_int_t)value)
                                                         : json_real(g_ascii_strtod(text, NULL));
}

void rgs_property_set(RgsDocument *document, RgsChannel channel, float value)
{
    const RgsNode *node = rgs_node_get(document, channel.object);
    const RgsFieldChannel *own = &node->type->channels[channel.component];
    // A value of the wrong kind reads as the default, and is mended by setting that too.
    const json_t *stored = json_object_get(node->placable, own->field->name);
    const bool is_read_as_stored =
        !stored || rgs_field_accepts(own->field, stored) || unknown_choice(node, own->field);
    if (is_read_as_stored && value == rgs_property_get(node, channel.component))
        return;
    json_t *json = json_for(&own->field->range, value);
    if (is_vector(own->field)) {
        json_t *vector = json_copy((json_t *)value_of(node, own->field));
        json_array_set_new(vector, own->component, json);
        json = vector;
    }
    rgs_placable_put(document, channel.object, own->field->name, json);
}

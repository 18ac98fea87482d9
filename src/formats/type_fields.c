// The properties of a type, and their channels.
#include "formats/type_reader.h"

#include "formats/json.h"

#include <string.h>

enum {
    MOST_FIELDS = 100,
    MOST_CHOICES = 1000
};

const char *const rgs_field_kind_names[] = {"number", "bool",  "choice", "text", "color",
                                            "point",  "links", "data",   NULL};

static void check_name(RgsTypeReader *reader, const char *name)
{
    static const char *const taken[] = {"type",       "id",    "collision", "translate", "rotate", "scale",
                                        "visibility", "morph", "tx",        "ty",        "tz",     "rx",
                                        "ry",         "rz",    "sx",        "sy",        "sz",     NULL};
    if (!name[0] || strpbrk(name, ".= \t\r\n"))
        rgs_type_fault(reader, "a property's name cannot be empty, or hold a dot, a blank or '='");
    if (g_strv_contains(taken, name))
        rgs_type_fault(reader, "every placable has a \"%s\" already; choose another name", name);
}

static const char *read_choices(RgsTypeReader *reader, const json_t *list)
{
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    const bool fits = json_array_size(list) > 0 && json_array_size(list) <= MOST_CHOICES;
    for (size_t i = 0; fits && i < json_array_size(list); i++) {
        const char *word = json_string_value(json_array_get(list, i));
        if (word && word[0] && !strchr(word, '\n') &&
            !g_ptr_array_find_with_equal_func(words, word, g_str_equal, NULL))
            g_ptr_array_add(words, (char *)word);
    }
    if (!fits || words->len < json_array_size(list))
        rgs_type_fault(reader, "\"choices\" must list 1 to %d different words", MOST_CHOICES);
    g_ptr_array_add(words, NULL);
    g_autofree char *choices = g_strjoinv("\n", (char **)words->pdata);
    return g_intern_string(choices);
}

static void read_range(RgsTypeReader *reader, const json_t *json, RgsField *field)
{
    RgsValueRange *range = &field->range;
    *range = RGS_ANY_NUMBER;
    range->type = field->kind <= RGS_FIELD_TEXT ? (RgsValueType)field->kind : RGS_VALUE_NUMBER;
    range->minimum = rgs_type_get_number(reader, json, "min", -FLT_MAX);
    range->maximum = rgs_type_get_number(reader, json, "max", FLT_MAX);
    if (range->minimum > range->maximum)
        rgs_type_fault(reader, "\"min\" is above \"max\"");
    if (field->kind == RGS_FIELD_CHOICE)
        range->choices = read_choices(reader, json_object_get(json, "choices"));
    if (field->kind == RGS_FIELD_COLOR || field->kind == RGS_FIELD_POINT) {
        range->minimum = field->kind == RGS_FIELD_COLOR ? 0 : -RGS_FARTHEST_POINT;
        range->maximum = field->kind == RGS_FIELD_COLOR ? 1 : RGS_FARTHEST_POINT;
    }
}

static json_t *read_default(RgsTypeReader *reader, const json_t *json, RgsField *field)
{
    json_t *given = json_object_get(json, "default");
    if (field->kind <= RGS_FIELD_TEXT)
        field->range.fallback = given ? rgs_type_get_value(reader, json, "default", field)
                                      : CLAMP(0, field->range.minimum, field->range.maximum);
    switch (field->kind) {
    case RGS_FIELD_NUMBER:
        return rgs_json_float(field->range.fallback);
    case RGS_FIELD_BOOL:
        return json_boolean(json_is_true(given));
    case RGS_FIELD_CHOICE:
        return json_deep_copy(given ? given : json_array_get(json_object_get(json, "choices"), 0));
    case RGS_FIELD_TEXT:
        return given ? json_deep_copy(given) : json_string("");
    case RGS_FIELD_COLOR:
        return rgs_json_floats((given ? rgs_type_get_color(reader, json, "default") : glms_vec4_one()).raw,
                               3);
    case RGS_FIELD_POINT:
        return rgs_json_floats(rgs_type_get_vector(reader, json, "default", glms_vec3_zero()).raw, 3);
    default:
        return given ? json_deep_copy(given) : json_array();
    }
}

static void read_field(RgsTypeReader *reader, const char *name, const json_t *json, RgsField *field)
{
    static const char *const own_keys[][3] = {[RGS_FIELD_NUMBER] = {"default", "min", "max"},
                                              [RGS_FIELD_BOOL] = {"default"},
                                              [RGS_FIELD_CHOICE] = {"default", "choices"},
                                              [RGS_FIELD_TEXT] = {"default"},
                                              [RGS_FIELD_COLOR] = {"default"},
                                              [RGS_FIELD_POINT] = {"default"},
                                              [RGS_FIELD_LINKS] = {"required"},
                                              [RGS_FIELD_DATA] = {"default"}};
    rgs_type_go_to(reader, "properties.%s", name);
    check_name(reader, name);
    field->name = g_intern_string(name);
    field->kind = (RgsFieldKind)rgs_type_get_word(reader, json, "type", rgs_field_kind_names, -1);
    const char *const *own = own_keys[field->kind];
    rgs_type_check_keys(reader, json,
                        (const char *const[]){"type", "title", "help", own[0], own[1], own[2], NULL});
    field->title = rgs_type_get_text(reader, json, "title", rgs_type_title_for(name));
    field->help = rgs_type_get_text(reader, json, "help", NULL);
    field->is_required = rgs_type_get_bool(reader, json, "required");
    read_range(reader, json, field);
    field->fallback = read_default(reader, json, field);
}

static void add_channels(RgsType *type, const RgsField *field)
{
    if (field->kind <= RGS_FIELD_TEXT)
        type->channels[type->channel_count++] = (RgsFieldChannel){field, 0, field->name, field->title};
    const char *letters = field->kind == RGS_FIELD_COLOR   ? "rgb"
                          : field->kind == RGS_FIELD_POINT ? "xyz"
                                                           : "";
    for (uint32_t i = 0; letters[i]; i++) {
        g_autofree char *name = g_strdup_printf("%s.%c", field->name, letters[i]);
        g_autofree char *title = g_strdup_printf("%s %c", field->title, g_ascii_toupper(letters[i]));
        type->channels[type->channel_count++] =
            (RgsFieldChannel){field, i, g_intern_string(name), g_intern_string(title)};
    }
}

void rgs_type_read_fields(RgsTypeReader *reader, const json_t *properties)
{
    RgsType *type = reader->type;
    json_t *members = (json_t *)properties;
    if (members && (!json_is_object(members) || json_object_size(members) > MOST_FIELDS))
        rgs_type_fault(reader, "\"properties\" must be an object in { }, with %d members at most",
                       MOST_FIELDS);
    type->fields = g_new0(RgsField, json_object_size(members) + 1);
    type->channels = g_new0(RgsFieldChannel, 3 * json_object_size(members) + 1);
    for (void *at = json_object_iter(members); at && !reader->error;
         at = json_object_iter_next(members, at)) {
        RgsField *field = &type->fields[type->field_count++];
        read_field(reader, json_object_iter_key(at), json_object_iter_value(at), field);
        add_channels(type, field);
    }
}

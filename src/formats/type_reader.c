#include "formats/type_reader.h"

#include "document/error.h"
#include "document/names.h"
#include "document/placable.h"

#include <math.h>
#include <string.h>

// A length or a limit past this is a slip, and would overflow once it is squared.
#define LARGEST_NUMBER 1e15

void rgs_type_go_to(RgsTypeReader *reader, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(reader->place, sizeof reader->place, format, arguments);
    va_end(arguments);
}

void rgs_type_fault(RgsTypeReader *reader, const char *format, ...)
{
    if (reader->error)
        return;
    va_list arguments;
    va_start(arguments, format);
    reader->error = g_error_new_valist(RGS_ERROR, RGS_ERROR_INVALID, format, arguments);
    va_end(arguments);
    g_autofree char *place = g_utf8_make_valid(reader->place, -1);
    if (place[0])
        g_prefix_error(&reader->error, "%s: ", place);
}

static char *hint_among(const char *typed, const char *const *words)
{
    RgsSuggestion suggestion = {.typed = typed};
    for (size_t i = 0; words[i]; i++)
        rgs_suggestion_offer(&suggestion, words[i]);
    g_autofree char *list = g_strjoinv(", ", (char **)words);
    return suggestion.best ? rgs_suggestion_text(&suggestion) : g_strconcat("; there are ", list, NULL);
}

void rgs_type_check_keys(RgsTypeReader *reader, const json_t *json, const char *const *keys)
{
    if (json && !json_is_object(json))
        rgs_type_fault(reader, "it must be an object in { }");
    for (void *at = json_object_iter((json_t *)json); at; at = json_object_iter_next((json_t *)json, at)) {
        if (reader->error || g_strv_contains(keys, json_object_iter_key(at)))
            continue;
        g_autofree char *hint = hint_among(json_object_iter_key(at), keys);
        rgs_type_fault(reader, "\"%s\" means nothing here%s", json_object_iter_key(at), hint);
    }
}

const char *rgs_type_get_text(RgsTypeReader *reader, const json_t *json, const char *key,
                              const char *fallback)
{
    const json_t *value = json_object_get(json, key);
    if (value && !json_is_string(value))
        rgs_type_fault(reader, "\"%s\" must be text in quotes", key);
    return g_intern_string(json_is_string(value) ? json_string_value(value) : fallback);
}

bool rgs_type_get_bool(RgsTypeReader *reader, const json_t *json, const char *key)
{
    const json_t *value = json_object_get(json, key);
    if (value && !json_is_boolean(value))
        rgs_type_fault(reader, "\"%s\" must be true or false, without quotes", key);
    return json_is_true(value);
}

static bool is_number(const json_t *value)
{
    return json_is_number(value) && fabs(json_number_value(value)) <= LARGEST_NUMBER;
}

float rgs_type_get_number(RgsTypeReader *reader, const json_t *json, const char *key, float fallback)
{
    const json_t *value = json_object_get(json, key);
    if (value && !is_number(value))
        rgs_type_fault(reader, "\"%s\" must be a number such as 0.5, without quotes, of 15 digits at most",
                       key);
    return is_number(value) ? (float)json_number_value(value) : fallback;
}

vec3s rgs_type_get_vector(RgsTypeReader *reader, const json_t *json, const char *key, vec3s fallback)
{
    const json_t *value = json_object_get(json, key);
    for (size_t i = 0; value && i < 3; i++) {
        if (json_array_size(value) == 3 && is_number(json_array_get(value, i)))
            fallback.raw[i] = (float)json_number_value(json_array_get(value, i));
        else
            rgs_type_fault(reader, "\"%s\" must be three numbers, such as [0, 1.5, 0]", key);
    }
    return fallback;
}

int rgs_type_get_word(RgsTypeReader *reader, const json_t *json, const char *key, const char *const *words,
                      int fallback)
{
    const char *word = rgs_type_get_text(reader, json, key, NULL);
    for (int i = 0; word && words[i]; i++) {
        if (g_str_equal(word, words[i]))
            return i;
    }
    g_autofree char *hint = hint_among(word ? word : "", words);
    if (word)
        rgs_type_fault(reader, "there is no %s \"%s\"%s", key, word, hint);
    else if (fallback < 0)
        rgs_type_fault(reader, "\"%s\" is missing%s", key, hint);
    return MAX(fallback, 0);
}

const RgsField *rgs_type_get_field(RgsTypeReader *reader, const json_t *json, const char *key, uint32_t kinds)
{
    const char *name = rgs_type_get_text(reader, json, key, NULL);
    const RgsField *field = name ? rgs_type_field(reader->type, name) : NULL;
    if (name && !field)
        rgs_type_fault(reader, "\"%s\" names \"%s\", which is not among the properties", key, name);
    else if (field && !(kinds >> field->kind & 1))
        rgs_type_fault(reader, "\"%s\" cannot use \"%s\", which is a %s", key, name,
                       rgs_field_kind_names[field->kind]);
    return reader->error ? NULL : field;
}

vec4s rgs_type_get_color(RgsTypeReader *reader, const json_t *json, const char *key)
{
    const char *text = json_string_value(json_object_get(json, key));
    const size_t digits = text && text[0] == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    vec4s color = {{1, 1, 1, 1}};
    if ((digits != 6 && digits != 8) || text[digits + 1]) {
        rgs_type_fault(reader, "\"%s\" must be a colour such as \"#e04030\"", key);
        return color;
    }
    for (size_t i = 0; i < digits / 2; i++) {
        const int byte = g_ascii_xdigit_value(text[1 + 2 * i]) * 16 + g_ascii_xdigit_value(text[2 + 2 * i]);
        const double share = byte / 255.0;
        const double linear = share <= 0.04045 ? share / 12.92 : pow((share + 0.055) / 1.055, 2.4);
        // Rounded, so that files do not depend on the last bit of a system's pow.
        color.raw[i] = (float)(round((i < 3 ? linear : share) * 1e4) / 1e4);
    }
    return color;
}

float rgs_type_get_value(RgsTypeReader *reader, const json_t *json, const char *key, const RgsField *field)
{
    const json_t *value = json_object_get(json, key);
    const bool fits = value && rgs_field_accepts(field, value);
    const float number = fits ? rgs_field_number(field, value) : 0;
    if (!fits || number < field->range.minimum || number > field->range.maximum)
        rgs_type_fault(reader, "\"%s\" must be a value that the %s \"%s\" can have", key,
                       rgs_field_kind_names[field->kind], field->name);
    return number;
}

const char *rgs_type_title_for(const char *name)
{
    g_autofree char *title = g_strdelimit(g_strdup(name), "_", ' ');
    title[0] = g_ascii_toupper(title[0]);
    return g_intern_string(title);
}

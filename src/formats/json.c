#include "formats/json.h"

#include "document/value.h"

#include <math.h>
#include <string.h>

#define WIDE_MARK "\0number:"

json_t *rgs_json_wide_number(const char *digits)
{
    g_autoptr(GString) marked = g_string_append(g_string_new_len(WIDE_MARK, sizeof WIDE_MARK - 1), digits);
    return json_stringn_nocheck(marked->str, marked->len);
}

static void write_string(GString *out, const char *text, size_t length)
{
    g_string_append_c(out, '"');
    for (size_t i = 0; i < length; i++) {
        const char letter = text[i];
        if (letter == '"' || letter == '\\')
            g_string_append_c(out, '\\');
        if ((unsigned char)letter >= ' ')
            g_string_append_c(out, letter);
        else if (letter == '\n' || letter == '\t')
            g_string_append(out, letter == '\n' ? "\\n" : "\\t");
        else
            g_string_append_printf(out, "\\u%04x", (unsigned)letter);
    }
    g_string_append_c(out, '"');
}

static void write_integer(GString *out, json_int_t value)
{
    char digits[24];
    size_t first = sizeof digits;
    uint64_t rest = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    do {
        digits[--first] = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest > 0);
    if (value < 0)
        digits[--first] = '-';
    g_string_append_len(out, digits + first, (gssize)(sizeof digits - first));
}

// A real keeps its point, since typed readers of extras tell 1.0 from 1.
static void write_real(GString *out, double value)
{
    static const char *const formats[] = {"%.15g", "%.16g", "%.17g"};
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        if (g_ascii_strtod(g_ascii_formatd(text, sizeof text, formats[i], value), NULL) == value)
            break;
    }
    g_string_append(out, text);
    if (!strpbrk(text, ".e"))
        g_string_append(out, ".0");
}

static void break_line(GString *out, int indent, int depth)
{
    if (indent == 0)
        return;
    g_string_append_c(out, '\n');
    for (int i = 0; i < indent * depth; i++)
        g_string_append_c(out, ' ');
}

static void write_value(GString *out, const json_t *value, int indent, int depth);

static void write_object(GString *out, json_t *object, int indent, int depth)
{
    g_string_append_c(out, '{');
    for (void *at = json_object_iter(object); at;) {
        break_line(out, indent, depth + 1);
        write_string(out, json_object_iter_key(at), json_object_iter_key_len(at));
        g_string_append(out, indent ? ": " : ":");
        write_value(out, json_object_iter_value(at), indent, depth + 1);
        at = json_object_iter_next(object, at);
        if (at)
            g_string_append_c(out, ',');
        else
            break_line(out, indent, depth);
    }
    g_string_append_c(out, '}');
}

// Numbers share a line, so that a vector is one line of a diff.
static void write_array(GString *out, const json_t *array, int indent, int depth)
{
    const size_t size = json_array_size(array);
    const bool is_one_line = size == 0 || json_is_number(json_array_get(array, 0));
    g_string_append_c(out, '[');
    for (size_t i = 0; i < size; i++) {
        if (i > 0)
            g_string_append(out, is_one_line && indent ? ", " : ",");
        break_line(out, is_one_line ? 0 : indent, depth + 1);
        write_value(out, json_array_get(array, i), indent, depth + 1);
    }
    break_line(out, is_one_line ? 0 : indent, depth);
    g_string_append_c(out, ']');
}

static void write_text(GString *out, const char *text, size_t length)
{
    const size_t mark = sizeof WIDE_MARK - 1;
    const bool is_marked = length > mark + 1 && memcmp(text, WIDE_MARK, mark) == 0;
    const size_t digits = mark + (is_marked && text[mark] == '-');
    if (is_marked && text[digits] != '0' && digits + strspn(text + digits, "0123456789") == length)
        g_string_append(out, text + mark);
    else
        write_string(out, text, length);
}

static void write_value(GString *out, const json_t *value, int indent, int depth)
{
    switch (json_typeof(value)) {
    case JSON_OBJECT:
        write_object(out, (json_t *)value, indent, depth);
        break;
    case JSON_ARRAY:
        write_array(out, value, indent, depth);
        break;
    case JSON_STRING:
        write_text(out, json_string_value(value), json_string_length(value));
        break;
    case JSON_INTEGER:
        write_integer(out, json_integer_value(value));
        break;
    case JSON_REAL:
        write_real(out, json_real_value(value));
        break;
    default:
        g_string_append(out, json_is_null(value) ? "null" : json_is_true(value) ? "true" : "false");
    }
}

void rgs_json_write(GString *out, const json_t *value, int indent)
{
    write_value(out, value, indent, 0);
}

json_t *rgs_json_float(float value)
{
    if (!isfinite(value))
        return json_null();
    if (value == truncf(value) && fabsf(value) < 1e9F)
        return json_integer((json_int_t)value);
    g_autofree char *text = rgs_number_text(value);
    return json_real(g_ascii_strtod(text, NULL));
}

json_t *rgs_json_floats(const float *values, size_t count)
{
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(array, rgs_json_float(values[i]));
    return array;
}

static json_t *own_member(json_t *parent, const char *key, size_t length, json_type type)
{
    json_t *member = json_object_getn(parent, key, length);
    const bool fits = member && json_typeof(member) == type;
    if (fits && member->refcount == 1)
        return member;
    member = fits ? json_copy(member) : type == JSON_OBJECT ? json_object() : json_array();
    json_object_setn_new(parent, key, length, member);
    return member;
}

json_t *rgs_json_own_object(json_t *parent, const char *key)
{
    return own_member(parent, key, strlen(key), JSON_OBJECT);
}

json_t *rgs_json_own_array(json_t *parent, const char *key)
{
    return own_member(parent, key, strlen(key), JSON_ARRAY);
}

json_t *rgs_json_own_element(json_t *array, size_t index)
{
    json_t *element = json_array_get(array, index);
    if (element && element->refcount > 1)
        json_array_set_new(array, index, json_copy(element));
    return json_array_get(array, index);
}

json_t *rgs_json_at(const json_t *value, const char *path)
{
    const size_t length = strcspn(path, "/");
    json_t *member = json_object_getn(value, path, length);
    return member && path[length] ? rgs_json_at(member, path + length + 1) : member;
}

void rgs_json_put(json_t *object, const char *path, json_t *member)
{
    const size_t length = strcspn(path, "/");
    if (!member && !rgs_json_at(object, path))
        return;
    if (path[length]) {
        json_t *inner = own_member(object, path, length, JSON_OBJECT);
        rgs_json_put(inner, path + length + 1, member);
        if (json_object_size(inner) == 0)
            json_object_deln(object, path, length);
    } else if (member) {
        json_object_set_new(object, path, member);
    } else {
        json_object_del(object, path);
    }
}

void rgs_json_set_count(json_t *object, const char *key, size_t value)
{
    json_object_set_new(object, key, json_integer((json_int_t)value));
}

size_t rgs_json_count(const json_t *object, const char *key)
{
    const double value = json_number_value(json_object_get(object, key));
    return value > 0 && value < 0x1p53 ? (size_t)value : 0;
}

bool rgs_json_is(const json_t *value, const char *text)
{
    return g_strcmp0(json_string_value(value), text) == 0;
}

// JSON text to Jansson's values. Jansson's own parser alone took as long on an animated character as gltfpack
// does on the whole job; this one takes less than half that, and shares the small values that glTF repeats.
#include "formats/json.h"

#include "document/error.h"

#include <errno.h>
#include <math.h>
#include <string.h>

enum {
    SHARED_INTEGERS = 8192,
    SHARED_STRINGS = 256,
    LONGEST_SHARED = 16
};

typedef struct Parser {
    const char *at;
    const char *end;
    const char *fault; // What is wrong at `at`.
    GString *scratch;
    json_t *integers[SHARED_INTEGERS];
    json_t *strings[SHARED_STRINGS];
} Parser;

typedef struct Text {
    const char *data;
    size_t length;
} Text;

static const char too_deep[] = "it is nested more than " G_STRINGIFY(RGS_JSON_DEEPEST) " deep";

static json_t *fail(Parser *parser, const char *fault)
{
    if (!parser->fault)
        parser->fault = parser->at < parser->end ? fault : "it is cut off";
    return NULL;
}

// Skips blanks, and then `letter` if it comes next.
static bool take(Parser *parser, char letter)
{
    const char *at = parser->at;
    while (at < parser->end && (*at == ' ' || *at == '\n' || *at == '\r' || *at == '\t'))
        at++;
    const bool is_next = at < parser->end && *at == letter;
    parser->at = at + is_next;
    return is_next;
}

// A string with escapes or letters beyond ASCII is rare, and left to Jansson. It lasts until the next string.
static bool decode_string(Parser *parser, const char *start, Text *text)
{
    g_autoptr(json_t) string =
        json_loadb(start, (size_t)(parser->at - start), JSON_DECODE_ANY | JSON_ALLOW_NUL, NULL);
    if (!string) {
        parser->at = start;
        return fail(parser, "this text has a line break, a wrong escape, or bytes that are not UTF-8") !=
               NULL;
    }
    g_string_append_len(g_string_truncate(parser->scratch, 0), json_string_value(string),
                        (gssize)json_string_length(string));
    *text = (Text){parser->scratch->str, parser->scratch->len};
    return true;
}

// After its opening quote.
static bool parse_text(Parser *parser, Text *text)
{
    const char *start = parser->at;
    const char *at = start;
    bool is_plain = true;
    for (; at < parser->end && *at != '"'; at++) {
        is_plain &= (signed char)*at >= ' ' && *at != '\\';
        at += *at == '\\' && at + 1 < parser->end;
    }
    parser->at = at;
    if (!take(parser, '"'))
        return fail(parser, "a closing quote is missing") != NULL;
    *text = (Text){start, (size_t)(at - start)};
    return is_plain || decode_string(parser, start - 1, text);
}

static json_t *parse_string(Parser *parser)
{
    Text text = {0};
    if (!parse_text(parser, &text))
        return NULL;
    if (text.length == 0 || text.length > LONGEST_SHARED)
        return json_stringn_nocheck(text.data, text.length);
    const size_t hash =
        text.length * 31 + (size_t)(uint8_t)text.data[0] * 7 + (uint8_t)text.data[text.length - 1];
    json_t **shared = &parser->strings[hash % SHARED_STRINGS];
    if (json_string_length(*shared) != text.length ||
        memcmp(json_string_value(*shared), text.data, text.length) != 0) {
        json_decref(*shared);
        *shared = json_stringn_nocheck(text.data, text.length);
    }
    return json_incref(*shared);
}

static bool skip_one_of(Parser *parser, char first, char second)
{
    const bool is_next = parser->at < parser->end && (*parser->at == first || *parser->at == second);
    parser->at += is_next;
    return is_next;
}

static bool skip_digits(Parser *parser)
{
    const char *start = parser->at;
    while (parser->at < parser->end && g_ascii_isdigit(*parser->at))
        parser->at++;
    return parser->at > start;
}

static json_t *make_integer(Parser *parser, const char *digits)
{
    errno = 0;
    const gint64 value = g_ascii_strtoll(digits, NULL, 10);
    if (errno == ERANGE)
        return rgs_json_wide_number(digits);
    if (value < 0 || value >= SHARED_INTEGERS)
        return json_integer(value);
    if (!parser->integers[value])
        parser->integers[value] = json_integer(value);
    return json_incref(parser->integers[value]);
}

static json_t *parse_number(Parser *parser)
{
    const char *start = parser->at;
    skip_one_of(parser, '-', '-');
    bool is_sound = skip_one_of(parser, '0', '0') || skip_digits(parser);
    const char *whole_end = parser->at;
    if (skip_one_of(parser, '.', '.'))
        is_sound &= skip_digits(parser);
    if (skip_one_of(parser, 'e', 'E')) {
        skip_one_of(parser, '+', '-');
        is_sound &= skip_digits(parser);
    }
    if (!is_sound)
        return fail(parser,
                    "a value should be here; JSON has no NaN, no comments and no comma at the end of a list");
    const char *digits =
        g_string_append_len(g_string_truncate(parser->scratch, 0), start, parser->at - start)->str;
    if (parser->at == whole_end)
        return make_integer(parser, digits);
    const double value = g_ascii_strtod(digits, NULL);
    return isfinite(value) ? json_real(value) : fail(parser, "this number is too large");
}

static bool take_word(Parser *parser, const char *word)
{
    const size_t length = strlen(word);
    const bool is_next =
        (size_t)(parser->end - parser->at) >= length && memcmp(parser->at, word, length) == 0;
    parser->at += is_next ? length : 0;
    return is_next;
}

static json_t *parse_value(Parser *parser, int depth);

static json_t *parse_array(Parser *parser, int depth)
{
    g_autoptr(json_t) array = json_array();
    if (take(parser, ']'))
        return g_steal_pointer(&array);
    do {
        if (json_array_append_new(array, parse_value(parser, depth)) != 0)
            return NULL;
    } while (take(parser, ','));
    return take(parser, ']') ? g_steal_pointer(&array) : fail(parser, "',' or ']' should be here");
}

static bool parse_member(Parser *parser, json_t *object, int depth)
{
    Text key = {0};
    if (take(parser, '}'))
        return fail(parser, "JSON allows no comma after the last member") != NULL;
    if (!take(parser, '"') || !parse_text(parser, &key))
        return fail(parser, "a name in quotes should be here") != NULL;
    if (!take(parser, ':'))
        return fail(parser, "':' should be here") != NULL;
    g_autofree char *kept = key.data == parser->scratch->str ? g_memdup2(key.data, key.length + 1) : NULL;
    return json_object_setn_new_nocheck(object, kept ? kept : key.data, key.length,
                                        parse_value(parser, depth)) == 0;
}

static json_t *parse_object(Parser *parser, int depth)
{
    g_autoptr(json_t) object = json_object();
    if (take(parser, '}'))
        return g_steal_pointer(&object);
    do {
        if (!parse_member(parser, object, depth))
            return NULL;
    } while (take(parser, ','));
    return take(parser, '}') ? g_steal_pointer(&object) : fail(parser, "',' or '}' should be here");
}

static json_t *parse_value(Parser *parser, int depth)
{
    if (depth == RGS_JSON_DEEPEST)
        return fail(parser, too_deep);
    if (take(parser, '"'))
        return parse_string(parser);
    if (take(parser, '{'))
        return parse_object(parser, depth + 1);
    if (take(parser, '['))
        return parse_array(parser, depth + 1);
    if (take_word(parser, "true"))
        return json_true();
    if (take_word(parser, "false"))
        return json_false();
    return take_word(parser, "null") ? json_null() : parse_number(parser);
}

static void report_fault(const Parser *parser, const char *text, GError **error)
{
    size_t line = 1;
    size_t column = 1;
    for (; text < parser->at; text++) {
        line += *text == '\n';
        column = *text == '\n' ? 1 : column + ((*text & 0xC0) != 0x80);
    }
    g_set_error(error, RGS_ERROR, parser->fault == too_deep ? RGS_ERROR_LIMIT : RGS_ERROR_INVALID,
                "line %zu, column %zu of the JSON: %s", line, column, parser->fault);
}

json_t *rgs_json_parse(const char *text, size_t length, GError **error)
{
    g_autoptr(GString) scratch = g_string_new(NULL);
    g_autofree Parser *parser = g_new0(Parser, 1);
    parser->at = text;
    parser->end = text + length;
    parser->scratch = scratch;
    // glTF tells writers to leave the byte order mark out, but Windows editors add it.
    take_word(parser, "\xEF\xBB\xBF");
    text = parser->at;
    g_autoptr(json_t) value = parse_value(parser, 0);
    if (value && (take(parser, '\0') || parser->at < parser->end))
        parser->fault = "there is more after its end";
    for (size_t i = 0; i < SHARED_INTEGERS; i++)
        json_decref(parser->integers[i]);
    for (size_t i = 0; i < SHARED_STRINGS; i++)
        json_decref(parser->strings[i]);
    if (!parser->fault)
        return g_steal_pointer(&value);
    report_fault(parser, text, error);
    return NULL;
}

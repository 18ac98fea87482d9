#include "document/curve_text.h"

#include "document/error.h"
#include "document/value.h"

static bool read_number(const char *text, float *number)
{
    return rgs_value_parse(&RGS_ANY_NUMBER, text, number, NULL);
}

static void append_number(GString *text, const char *before, float number)
{
    g_autofree char *digits = rgs_number_text(number);
    g_string_append(g_string_append(text, before), digits);
}

char *rgs_keys_text(const GArray *keys)
{
    GString *text = g_string_new(NULL);
    for (uint32_t i = 0; i < keys->len; i++) {
        const RgsKey *key = rgs_curve_key(keys, i);
        append_number(text, i ? " " : "", key->time);
        append_number(text, ",", key->value);
        if (key->tangent != RGS_TANGENT_AUTO)
            g_string_append(g_string_append_c(text, ','), rgs_tangent_names[key->tangent]);
        if (key->tangent == RGS_TANGENT_BROKEN)
            append_number(text, ",", key->in_slope);
        if (key->tangent >= RGS_TANGENT_FIXED)
            append_number(text, ",", key->out_slope);
    }
    return g_string_free(text, FALSE);
}

static bool parse_key(const char *text, RgsKey *key)
{
    g_auto(GStrv) parts = g_strsplit(text, ",", 6);
    const uint32_t count = g_strv_length(parts);
    *key = (RgsKey){0};
    if (count < 2 || !read_number(parts[0], &key->time) || !read_number(parts[1], &key->value))
        return false;
    while (count > 2 && key->tangent < RGS_TANGENT_COUNT &&
           g_ascii_strcasecmp(parts[2], rgs_tangent_names[key->tangent]) != 0)
        key->tangent++;
    if (key->tangent < RGS_TANGENT_FIXED || key->tangent == RGS_TANGENT_COUNT)
        return count <= 3 && key->tangent < RGS_TANGENT_COUNT;
    return count == (key->tangent == RGS_TANGENT_FIXED ? 4 : 5) && read_number(parts[3], &key->in_slope) &&
           read_number(parts[count - 1], &key->out_slope);
}

GArray *rgs_keys_parse(const char *text, GError **error)
{
    g_auto(GStrv) words = g_strsplit_set(text, " \t\r\n", -1);
    g_autoptr(GArray) keys = rgs_curve_copy(NULL);
    for (char **word = words; *word; word++) {
        RgsKey key;
        if (!**word)
            continue;
        if (!parse_key(*word, &key)) {
            g_set_error(
                error, RGS_ERROR, RGS_ERROR_USAGE,
                "'%s' is not a key such as 0.5,25 or 0.5,25,flat or 0.5,25,fixed,10 or 0.5,25,broken,10,-10",
                *word);
            return NULL;
        }
        g_array_append_val(keys, key);
    }
    rgs_curve_mend(keys);
    return g_steal_pointer(&keys);
}

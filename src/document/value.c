#include "document/value.h"

#include "document/error.h"

#include <math.h>

const char *const rgs_value_type_names[] = {"number", "bool", "choice", NULL};

char **rgs_value_choices(const RgsValueRange *range)
{
    const char *const lists[] = {"", "off\non", range->choices, ""};
    return g_strsplit(lists[range->type], "\n", -1);
}

float rgs_value_fit(const RgsValueRange *range, float value)
{
    if (range->type == RGS_VALUE_NUMBER)
        return fminf(fmaxf(value, range->minimum), range->maximum) + 0.0F;
    if (range->type == RGS_VALUE_TEXT)
        return value >= 1 && value < 0x1p24F && g_quark_to_string((GQuark)value) ? floorf(value) : 0;
    g_auto(GStrv) choices = rgs_value_choices(range);
    return fminf(fmaxf(roundf(value), 0), (float)g_strv_length(choices) - 1) + 0.0F;
}

static bool parse_number(const RgsValueRange *range, const char *text, float *value, GError **error)
{
    char *end = NULL;
    const double number = g_ascii_strtod(text, &end);
    if (end == text || *end != '\0' || !isfinite((float)number))
        return rgs_fail(error, RGS_ERROR_USAGE, "'%s' is not a number such as 0.5", text);
    *value = (float)number;
    if (*value < range->minimum)
        return rgs_fail(error, RGS_ERROR_USAGE, "%s is below the minimum of %g", text,
                        (double)range->minimum);
    return *value <= range->maximum ||
           rgs_fail(error, RGS_ERROR_USAGE, "%s is above the maximum of %g", text, (double)range->maximum);
}

static bool parse_text(const char *text, float *value, GError **error)
{
    if (!g_utf8_validate(text, -1, NULL))
        return rgs_fail(error, RGS_ERROR_USAGE, "the text is not UTF-8");
    *value = text[0] ? (float)g_quark_from_string(text) : 0;
    return true;
}

bool rgs_value_parse(const RgsValueRange *range, const char *text, float *value, GError **error)
{
    static const char *const switches[] = {"off", "on", "false", "true", "0", "1", "no", "yes"};
    if (range->type == RGS_VALUE_NUMBER)
        return parse_number(range, text, value, error);
    if (range->type == RGS_VALUE_TEXT)
        return parse_text(text, value, error);
    for (size_t i = 0; range->type == RGS_VALUE_BOOL && i < G_N_ELEMENTS(switches); i++) {
        *value = (float)(i % 2);
        if (g_ascii_strcasecmp(text, switches[i]) == 0)
            return true;
    }
    g_auto(GStrv) choices = rgs_value_choices(range);
    for (size_t i = 0; choices[i]; i++) {
        *value = (float)i;
        if (g_str_equal(text, choices[i]))
            return true;
    }
    g_autofree char *list = g_strjoinv(", ", choices);
    return rgs_fail(error, RGS_ERROR_USAGE, "'%s' is not one of %s", text, list);
}

char *rgs_number_text(float value)
{
    static const char *const formats[] = {"%.6g", "%.7g", "%.8g", "%.9g"};
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        if ((float)g_ascii_strtod(g_ascii_formatd(text, sizeof text, formats[i], value), NULL) == value)
            break;
    }
    return g_strdup(text);
}

char *rgs_value_text(const RgsValueRange *range, float value)
{
    if (range->type == RGS_VALUE_NUMBER)
        return rgs_number_text(value);
    if (range->type == RGS_VALUE_TEXT)
        return g_strdup(rgs_value_fit(range, value) > 0 ? g_quark_to_string((GQuark)value) : "");
    g_auto(GStrv) choices = rgs_value_choices(range);
    return g_strdup(choices[(size_t)rgs_value_fit(range, value)]);
}

#include "commands/argument.h"

#include "document/error.h"

#include <float.h>
#include <math.h>
#include <string.h>

bool rgs_argument_numbers(const char *text, int count, double *numbers)
{
    for (int i = 0; i < count; i++) {
        char *end = NULL;
        numbers[i] = g_ascii_strtod(text, &end);
        if (end == text || !(fabs(numbers[i]) <= FLT_MAX))
            return false;
        end += strspn(end, " ");
        if (*end != (i + 1 < count ? ',' : '\0'))
            return false;
        text = end + 1;
    }
    return true;
}

int rgs_argument_choice(const RgsArgument *argument, const char *text)
{
    for (int i = 0; text && argument->choices[i]; i++) {
        if (g_ascii_strcasecmp(argument->choices[i], text) == 0)
            return i;
    }
    return -1;
}

static bool check_number(const RgsArgument *argument, const char *text, GError **error)
{
    double number = 0;
    const bool is_whole = argument->type == RGS_ARGUMENT_INTEGER;
    const bool is_read = rgs_argument_numbers(text, 1, &number);
    if (fabs(number) > FLT_MAX)
        return rgs_fail(error, RGS_ERROR_USAGE, "%s is too large for --%s", text, argument->name);
    if (!is_read || (is_whole && number != floor(number))) {
        return rgs_fail(error, RGS_ERROR_USAGE, "--%s takes %s, not '%s'", argument->name,
                        is_whole ? "a whole number" : "a number such as 0.5", text);
    }
    if (argument->minimum != argument->maximum &&
        (number < argument->minimum || number > argument->maximum)) {
        return rgs_fail(error, RGS_ERROR_USAGE, "--%s must be from %g to %g, not %s", argument->name,
                        argument->minimum, argument->maximum, text);
    }
    return true;
}

static bool check_choice(const RgsArgument *argument, const char *text, GError **error)
{
    if (rgs_argument_choice(argument, text) >= 0)
        return true;
    g_autofree char *choices = g_strjoinv(", ", (char **)argument->choices);
    return rgs_fail(error, RGS_ERROR_USAGE, "--%s takes one of %s; not '%s'", argument->name, choices, text);
}

bool rgs_argument_check(const RgsArgument *argument, const char *text, GError **error)
{
    if (argument->type == RGS_ARGUMENT_FLAG)
        return !text || rgs_fail(error, RGS_ERROR_USAGE, "--%s takes no value", argument->name);
    if (!text || !text[0])
        return rgs_fail(error, RGS_ERROR_USAGE, "--%s needs a value", argument->name);
    if (!g_utf8_validate(text, -1, NULL))
        return rgs_fail(error, RGS_ERROR_USAGE, "the value of --%s is not UTF-8 text", argument->name);
    double vector[3];
    switch (argument->type) {
    case RGS_ARGUMENT_NUMBER:
    case RGS_ARGUMENT_INTEGER:
        return check_number(argument, text, error);
    case RGS_ARGUMENT_CHOICE:
        return check_choice(argument, text, error);
    case RGS_ARGUMENT_VECTOR:
        return rgs_argument_numbers(text, 3, vector) ||
               rgs_fail(error, RGS_ERROR_USAGE, "--%s takes three numbers such as 1,0.5,-2; not '%s'",
                        argument->name, text);
    default:
        return true;
    }
}

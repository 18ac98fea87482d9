// What a channel's value may be, and how it is written. Every value is held as a float: a switch as 0 or 1, a
// choice as its position.
#pragma once

#include <float.h>
#include <glib.h>
#include <stdbool.h>

typedef enum RgsValueType {
    RGS_VALUE_NUMBER,
    RGS_VALUE_BOOL,
    RGS_VALUE_CHOICE,
    RGS_VALUE_TEXT, // Only of a placable. The float is the text's GQuark, or 0 if it is empty.
} RgsValueType;

// "number", "bool" and "choice", ended by NULL.
extern const char *const rgs_value_type_names[];

typedef struct RgsValueRange {
    RgsValueType type;
    float minimum; // Of a number.
    float maximum;
    float fallback;      // What a reset gives.
    const char *choices; // Interned, with a line feed between them.
} RgsValueRange;

#define RGS_ANY_NUMBER ((RgsValueRange){RGS_VALUE_NUMBER, -FLT_MAX, FLT_MAX, 0, NULL})

// The nearest value that the range allows.
float rgs_value_fit(const RgsValueRange *range, float value);

// Free with g_strfreev. Those of a switch are "off" and "on"; a number has none.
char **rgs_value_choices(const RgsValueRange *range);

// A number with a point, on/off/true/false/1/0, or a choice's name. A number outside the limits is an error.
bool rgs_value_parse(const RgsValueRange *range, const char *text, float *value, GError **error);

// The shortest text that rgs_value_parse reads back as the same value.
char *rgs_value_text(const RgsValueRange *range, float value);

// The same for any finite number, such as a time.
char *rgs_number_text(float value);

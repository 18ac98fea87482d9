// What may be typed into a number's field: arithmetic with + - * / and brackets, after an optional `=`, `+=`,
// `-=`, `*=` or `/=`. A comma is a decimal point.
#pragma once

#include <glib.h>
#include <stdbool.h>

enum {
    RGS_MOST_BRACKETS = 32 // Inside one another.
};

typedef struct RgsExpression {
    char assignment; // The first character of what stood in front, or 0.
    double number;
} RgsExpression;

bool rgs_expression_parse(const char *text, RgsExpression *expression, GError **error);

// `text` with plain minus signs and spaces for those that documents and spreadsheets use.
char *rgs_expression_plain(const char *text);

// What it makes of `value`.
double rgs_expression_apply(RgsExpression expression, double value);

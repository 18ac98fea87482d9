#include "tools/typing.h"

#include "document/error.h"
#include "tools/expression.h"
#include "tools/rows.h"

static bool parse_named(const RgsRow *row, const char *text, RgsExpression *expression, GError **error)
{
    g_autofree char *name = g_strstrip(g_strdup(text));
    float value = 0;
    if (!rgs_value_parse(&row->info.range, name, &value, NULL) &&
        !rgs_value_parse(&row->info.range, g_strchug(g_strdelimit(name, "=", ' ')), &value, error))
        return false;
    *expression = (RgsExpression){'=', value};
    return true;
}

// The lead must be able to take the result. The others stop at their limits.
static bool parse_for(const RgsRow *row, const char *text, RgsExpression *expression, GError **error)
{
    if (row->info.range.type != RGS_VALUE_NUMBER)
        return parse_named(row, text, expression, error);
    if (!rgs_expression_parse(text, expression, error))
        return false;
    float value = (float)rgs_expression_apply(*expression, row->value);
    if (!isfinite(value))
        return rgs_fail(error, RGS_ERROR_LIMIT, "The number is too large");
    g_autofree char *result = rgs_number_text(value);
    return rgs_value_parse(&row->info.range, result, &value, error);
}

// Highlighted rows of another type than the one typed in are passed over if the text means nothing to them.
static bool parse_for_all(GArray *rows, const RgsRow *typed, const char *text, RgsExpression *expressions,
                          GError **error)
{
    const RgsValueRange range = typed->info.range;
    for (uint32_t i = 0; i < rows->len;) {
        const RgsRow *row = rgs_rows_at(rows, i);
        const bool is_alike = row->info.range.type == range.type && row->info.range.choices == range.choices;
        if (parse_for(row, text, &expressions[i], is_alike ? error : NULL)) {
            i++;
        } else if (is_alike) {
            g_prefix_error(error, "%s: ", row->info.title);
            return false;
        } else {
            g_array_remove_index(rows, i);
        }
    }
    return true;
}

static GArray *values_for(const RgsSession *session, const GArray *rows, const RgsExpression *expressions)
{
    g_autoptr(GArray) cells = rgs_rows_cells(session, rows);
    GArray *values = rgs_channel_values_new();
    for (uint32_t i = 0; i < cells->len; i++) {
        const RgsCell *cell = &g_array_index(cells, RgsCell, i);
        const RgsExpression expression = expressions[cell->row];
        RgsChannelValue entry = {cell->channel, (float)rgs_expression_apply(expression, cell->value)};
        if (!expression.assignment)
            entry.value = rgs_cell_follow(session, rgs_rows_at(rows, cell->row), cell, entry.value);
        g_array_append_val(values, entry);
    }
    return values;
}

bool rgs_typing_finish(RgsSession *session, RgsGesture gesture, const char *row, const char *text,
                       GError **error)
{
    if (!rgs_gesture_is_active(session, gesture))
        return true;
    g_autoptr(GArray) rows = rgs_rows_to_edit(session, row);
    const int typed = rgs_rows_find(rows, row);
    if (typed < 0)
        return rgs_fail(error, RGS_ERROR_UNSUITABLE, RGS_LOCKED_NOTICE);
    g_autofree RgsExpression *expressions = g_new0(RgsExpression, rows->len);
    if (!parse_for_all(rows, rgs_rows_at(rows, (uint32_t)typed), text, expressions, error))
        return false;
    g_autoptr(GArray) values = values_for(session, rows, expressions);
    for (uint32_t i = 0; i < values->len; i++) {
        if (!isfinite(g_array_index(values, RgsChannelValue, i).value))
            return rgs_fail(error, RGS_ERROR_LIMIT, "The number is too large");
    }
    g_autofree char *label = rgs_rows_label(rows, "Set");
    rgs_values_finish(session, gesture, label, values);
    return true;
}

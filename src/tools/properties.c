#include "tools/properties.h"

#include "tools/selection.h"
#include "tools/values.h"

static const RgsField *counterpart(const RgsNode *node, const RgsField *field)
{
    const RgsField *own = node->type ? rgs_type_field(node->type, field->name) : NULL;
    return own && own->kind == field->kind && own->range.choices == field->range.choices ? own : NULL;
}

void rgs_properties_set(RgsSession *session, const RgsField *field, const float *values)
{
    rgs_gesture_cancel(session);
    const uint32_t width = field->kind == RGS_FIELD_COLOR || field->kind == RGS_FIELD_POINT ? 3 : 1;
    g_autoptr(GArray) changes = rgs_channel_values_new();
    for (uint32_t i = 0; i < session->selection->len; i++) {
        const RgsNode *node = rgs_node_get(session->document, rgs_ids_at(session->selection, i));
        const RgsField *own = counterpart(node, field);
        for (uint32_t k = 0; own && k < width; k++) {
            const RgsChannelValue change = {rgs_placable_channel(node, own, k), values[k]};
            g_array_append_val(changes, change);
        }
    }
    g_autofree char *label = g_strconcat("Set ", field->title, NULL);
    rgs_values_set(session, label, changes);
}

double rgs_properties_step(const RgsValueRange *range)
{
    const double size = range->fallback != 0 ? fabs((double)range->fallback) : 1;
    const double span = (double)range->maximum - (double)range->minimum;
    return fmin(pow(10, floor(log10(size))) / 2, span > 0 ? pow(10, floor(log10(span) - 1 + 1e-6)) : 1);
}

void rgs_properties_nudge(RgsSession *session, const RgsField *field, int direction)
{
    rgs_gesture_cancel(session);
    const RgsNode *lead = rgs_node_get(session->document, rgs_selection_lead(session));
    const double step = rgs_properties_step(&field->range);
    const float value = (float)((round((double)rgs_placable_number(lead, field) / step) + direction) * step);
    rgs_properties_set(session, field, &value);
}

static void add_note(GPtrArray *notes, const char *what, const char *name, const json_t *value)
{
    enum {
        MOST_CHARACTERS = 60
    };
    g_autofree char *text = json_dumps(value, JSON_ENCODE_ANY | JSON_COMPACT | JSON_REAL_PRECISION(7));
    g_autofree char *start = g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), MOST_CHARACTERS));
    g_ptr_array_add(notes, g_strdup_printf("%s “%s”: %s", what, name, start));
}

GPtrArray *rgs_properties_unknown(const RgsNode *node)
{
    enum {
        MOST_NOTES = 20
    };
    GPtrArray *notes = g_ptr_array_new_with_free_func(g_free);
    if (node->placable && !node->type)
        g_ptr_array_add(notes, g_strdup_printf("Unknown type “%s”", rgs_placable_type_name(node)));
    const char *name = NULL;
    const json_t *value = NULL;
    json_object_foreach(node->placable, name, value)
    {
        const RgsField *field = node->type ? rgs_type_field(node->type, name) : NULL;
        const bool is_known =
            field ? rgs_field_accepts(field, value) : !node->type || rgs_type_knows(node->type, name);
        if (!is_known && notes->len < MOST_NOTES)
            add_note(notes, field ? "Unknown value of" : "Unknown property", name, value);
    }
    return notes;
}

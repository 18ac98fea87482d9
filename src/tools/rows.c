#include "tools/rows.h"

#include "tools/selection.h"

static GArray *lead_rows(const RgsSession *session)
{
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(RgsRow));
    g_autoptr(GArray) channels = rgs_channels_of(session->document, rgs_selection_lead(session));
    for (uint32_t i = 0; i < channels->len; i++) {
        const RgsChannel channel = rgs_channels_at(channels, i);
        const RgsChannelInfo info = rgs_channel_describe(session->document, channel);
        const RgsRow row = {channel, info, rgs_values_get(session, channel),
                            rgs_values_state(session, channel),
                            .is_highlighted = rgs_highlights_have(session, info.name)};
        if (!info.is_hidden)
            g_array_append_val(rows, row);
    }
    return rows;
}

// What rounding leaves in an exported rig, where zero or the same value was meant.
static float noise_of(const RgsRow *row)
{
    return row->info.unit == RGS_UNIT_DEGREES ? 5e-4F : 5e-6F;
}

GArray *rgs_rows_new(const RgsSession *session)
{
    GArray *rows = lead_rows(session);
    g_autoptr(GArray) cells = rgs_rows_cells(session, rows);
    for (uint32_t i = 0; i < cells->len; i++) {
        const RgsCell *cell = &g_array_index(cells, RgsCell, i);
        RgsRow *row = &g_array_index(rows, RgsRow, cell->row);
        row->is_mixed |= fabsf(cell->value - row->value) >= noise_of(row);
    }
    return rows;
}

GArray *rgs_rows_chosen(const RgsSession *session)
{
    g_autoptr(GArray) all = lead_rows(session);
    g_autoptr(GArray) highlighted = g_array_new(FALSE, FALSE, sizeof(RgsRow));
    for (uint32_t i = 0; i < all->len; i++) {
        if (rgs_rows_at(all, i)->is_highlighted)
            g_array_append_vals(highlighted, rgs_rows_at(all, i), 1);
    }
    return g_array_ref(highlighted->len > 0 ? highlighted : all);
}

GArray *rgs_rows_to_edit(const RgsSession *session, const char *name)
{
    g_autoptr(GArray) all = lead_rows(session);
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(RgsRow));
    const bool takes_highlighted = !name || rgs_highlights_have(session, name);
    for (uint32_t i = 0; i < all->len; i++) {
        const RgsRow *row = rgs_rows_at(all, i);
        if (!row->info.is_locked &&
            (takes_highlighted ? row->is_highlighted : g_str_equal(row->info.name, name)))
            g_array_append_vals(rows, row, 1);
    }
    return rows;
}

int rgs_rows_find(const GArray *rows, const char *name)
{
    for (uint32_t i = 0; i < rows->len; i++) {
        if (g_strcmp0(rgs_rows_at(rows, i)->info.name, name) == 0)
            return (int)i;
    }
    return -1;
}

static void append_cells(const RgsSession *session, RgsId node, const GArray *rows, GHashTable *by_name,
                         GArray *cells)
{
    g_autoptr(GArray) channels = rgs_channels_of(session->document, node);
    for (uint32_t i = 0; i < channels->len; i++) {
        const RgsChannel channel = rgs_channels_at(channels, i);
        const RgsChannelInfo info = rgs_channel_describe(session->document, channel);
        const RgsRow *row = g_hash_table_lookup(by_name, info.name);
        if (!row || info.is_hidden || info.range.type != row->info.range.type ||
            info.range.choices != row->info.range.choices)
            continue;
        const RgsCell cell = {(uint32_t)(row - rgs_rows_at(rows, 0)), channel,
                              rgs_values_get(session, channel)};
        g_array_append_val(cells, cell);
    }
}

GArray *rgs_rows_cells(const RgsSession *session, const GArray *rows)
{
    g_autoptr(GHashTable) by_name = g_hash_table_new(NULL, NULL);
    for (uint32_t i = 0; i < rows->len; i++)
        g_hash_table_insert(by_name, (char *)rgs_rows_at(rows, i)->info.name, (RgsRow *)rgs_rows_at(rows, i));
    GArray *cells = g_array_new(FALSE, FALSE, sizeof(RgsCell));
    for (uint32_t i = 0; i < session->selection->len; i++)
        append_cells(session, rgs_ids_at(session->selection, i), rows, by_name, cells);
    return cells;
}

float rgs_cell_follow(const RgsSession *session, const RgsRow *row, const RgsCell *cell, float value)
{
    if (!session->toggles[RGS_TOGGLE_RELATIVE] || row->info.range.type != RGS_VALUE_NUMBER ||
        cell->value == row->value)
        return value;
    return (float)((double)cell->value + ((double)value - (double)row->value));
}

void rgs_rows_highlight(RgsSession *session, const GArray *rows, uint32_t first, uint32_t last,
                        bool keeps_others)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (uint32_t i = 0; i < rows->len; i++) {
        const char *name = rgs_rows_at(rows, i)->info.name;
        if ((i >= MIN(first, last) && i <= MAX(first, last)) ||
            (keeps_others && rgs_highlights_have(session, name)))
            g_ptr_array_add(names, (char *)name);
    }
    rgs_highlights_set(session, (const char *const *)names->pdata, names->len);
}

void rgs_rows_toggle_highlight(RgsSession *session, const char *name)
{
    g_autoptr(GPtrArray) names = g_ptr_array_copy(session->highlights, NULL, NULL);
    if (!g_ptr_array_remove(names, (char *)g_intern_string(name)))
        g_ptr_array_add(names, (char *)name);
    rgs_highlights_set(session, (const char *const *)names->pdata, names->len);
}

char *rgs_row_text(const RgsRow *row)
{
    if (row->info.range.type != RGS_VALUE_NUMBER)
        return rgs_value_text(&row->info.range, row->value);
    const float size = fabsf(row->value);
    if (size < noise_of(row))
        return g_strdup("0");
    const char *format = size < 1 ? "%.3g" : "%.6g";
    if (size >= 0.1F && size < 100)
        format = "%.3f";
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(text, sizeof text, format, row->value);
    return rgs_number_text((float)g_ascii_strtod(text, NULL) + 0.0F);
}

char *rgs_rows_label(const GArray *rows, const char *verb)
{
    return rows->len == 1 ? g_strdup_printf("%s %s", verb, rgs_rows_at(rows, 0)->info.title)
                          : g_strdup_printf("%s %u Channels", verb, rows->len);
}

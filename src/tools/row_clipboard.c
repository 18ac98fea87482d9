#include "tools/row_clipboard.h"

#include "document/error.h"
#include "tools/expression.h"
#include "tools/rows.h"

enum {
    MOST_BYTES = 1 << 18,
    MOST_EQUALS = 16 // In a name.
};

typedef struct Pasted {
    GPtrArray *values;   // char *, in order.
    GHashTable *by_name; // The same texts, for those that have a name.
    GHashTable *row_names;
} Pasted;

char *rgs_rows_copy(const RgsSession *session)
{
    g_autoptr(GArray) rows = rgs_rows_chosen(session);
    GString *text = g_string_new(NULL);
    for (uint32_t i = 0; i < rows->len; i++) {
        const RgsRow *row = rgs_rows_at(rows, i);
        g_autofree char *value = rgs_value_text(&row->info.range, row->value);
        g_string_append_printf(text, "%s = %s\n", row->info.name, value);
    }
    return g_string_free(text, FALSE);
}

// A word's only comma is a decimal one, unless it ends the word or there is a point too.
static void read_numbers(Pasted *pasted, const char *line)
{
    g_auto(GStrv) words = g_strsplit_set(line, " \t;()[]", -1);
    for (char **word = words; *word; word++) {
        if (g_str_has_suffix(*word, ","))
            (*word)[strlen(*word) - 1] = '\0';
        const bool is_list = strchr(*word, '.') || strchr(*word, ',') != strrchr(*word, ',');
        g_auto(GStrv) parts = g_strsplit(*word, ",", is_list ? -1 : 1);
        for (char **part = parts; *part; part++)
            g_ptr_array_add(pasted->values, g_strdup(*part));
    }
}

// A name may hold an equals sign too, so the first one after a row's name is preferred.
static const char *find_equals(const Pasted *pasted, const char *line)
{
    int tries = MOST_EQUALS;
    for (const char *equals = strchr(line, '='); equals && tries-- > 0; equals = strchr(equals + 1, '=')) {
        g_autofree char *name = g_strstrip(g_strndup(line, (size_t)(equals - line)));
        if (g_hash_table_contains(pasted->row_names, name))
            return equals;
    }
    return strchr(line, '=');
}

static void read_line(Pasted *pasted, const char *line)
{
    const char *equals = find_equals(pasted, line);
    if (!equals) {
        read_numbers(pasted, line);
        return;
    }
    char *value = g_strstrip(g_strdup(equals + 1));
    g_ptr_array_add(pasted->values, value);
    g_hash_table_insert(pasted->by_name, g_strstrip(g_strndup(line, (size_t)(equals - line))), value);
}

static const char *value_named_for(const Pasted *pasted, const RgsRow *row)
{
    g_autofree char *name = g_strstrip(g_strdup(row->info.name));
    return g_hash_table_lookup(pasted->by_name, name);
}

// Gives each row its text, or NULL.
static bool match(const Pasted *pasted, const GArray *rows, const char **texts, GError **error)
{
    uint32_t named = 0;
    for (uint32_t i = 0; i < rows->len; i++) {
        texts[i] = value_named_for(pasted, rgs_rows_at(rows, i));
        named += texts[i] != NULL;
    }
    const uint32_t count = pasted->values->len;
    const bool are_highlighted = rgs_rows_at(rows, 0)->is_highlighted;
    if (are_highlighted && rows->len == 2 && count == 1 && g_hash_table_size(pasted->by_name) == 0 &&
        strchr(pasted->values->pdata[0], ','))
        return rgs_fail(
            error, RGS_ERROR_USAGE,
            "The clipboard may hold one value or two; use a decimal point, or a space between values");
    const bool goes_in_order = are_highlighted && named < rows->len && (count == 1 || count == rows->len);
    for (uint32_t i = 0; i < rows->len && goes_in_order; i++)
        texts[i] = pasted->values->pdata[i % count];
    if (goes_in_order || named > 0)
        return true;
    if (count == 0)
        return rgs_fail(error, RGS_ERROR_USAGE, "The clipboard holds no values");
    if (!are_highlighted)
        return rgs_fail(error, RGS_ERROR_USAGE,
                        "The clipboard names none of these channels; highlight the rows to paste into");
    return rgs_fail(error, RGS_ERROR_USAGE, "The clipboard holds %u values, but %u %s highlighted", count,
                    rows->len, rows->len == 1 ? "row is" : "rows are");
}

static bool parse_value(const RgsRow *row, const char *text, float *value, GError **error)
{
    g_autofree char *number = g_strstrip(g_strdelimit(rgs_expression_plain(text), ",", '.'));
    if (rgs_value_parse(&row->info.range, row->info.range.type == RGS_VALUE_NUMBER ? number : text, value,
                        error))
        return true;
    g_prefix_error(error, "Cannot paste into %s: ", row->info.title);
    return false;
}

static bool set_rows(RgsSession *session, const GArray *rows, const char *const *texts, GError **error)
{
    g_autoptr(GArray) cells = rgs_rows_cells(session, rows);
    g_autoptr(GArray) values = rgs_channel_values_new();
    bool can_change = false;
    for (uint32_t i = 0; i < cells->len; i++) {
        const RgsCell *cell = &g_array_index(cells, RgsCell, i);
        RgsChannelValue entry = {.channel = cell->channel};
        if (!texts[cell->row])
            continue;
        if (!parse_value(rgs_rows_at(rows, cell->row), texts[cell->row], &entry.value, error))
            return false;
        g_array_append_val(values, entry);
        can_change |= !rgs_channel_describe(session->document, cell->channel).is_locked;
    }
    if (!can_change)
        return rgs_fail(error, RGS_ERROR_UNSUITABLE, RGS_LOCKED_NOTICE);
    rgs_values_set(session, "Paste Values", values);
    return true;
}

bool rgs_rows_paste(RgsSession *session, const char *text, GError **error)
{
    g_autoptr(GArray) rows = rgs_rows_chosen(session);
    if (rows->len == 0)
        return rgs_fail(error, RGS_ERROR_USAGE, "Select an object to paste values into");
    if (strlen(text) > MOST_BYTES)
        return rgs_fail(error, RGS_ERROR_LIMIT, "The clipboard holds more than %d KiB", MOST_BYTES >> 10);
    g_autoptr(GPtrArray) values = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) row_names = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint32_t i = 0; i < rows->len; i++)
        g_hash_table_add(row_names, (char *)rgs_rows_at(rows, i)->info.name);
    Pasted pasted = {values, by_name, row_names};
    const size_t mark = g_str_has_prefix(text, "\uFEFF") ? strlen("\uFEFF") : 0;
    g_auto(GStrv) lines = g_strsplit_set(text + mark, "\r\n", -1);
    for (char **line = lines; *line; line++)
        read_line(&pasted, *line);
    g_autofree const char **texts = g_new0(const char *, rows->len);
    return match(&pasted, rows, texts, error) && set_rows(session, rows, texts, error);
}

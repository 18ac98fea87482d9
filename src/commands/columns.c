#include "commands/columns.h"

#include <stdbool.h>
#include <string.h>

enum {
    // A longer cell pushes its own row out, and not all the others.
    WIDEST_COLUMN = 48
};

struct RgsColumns {
    const char *alignments;
    GPtrArray *cells; // char *
};

RgsColumns *rgs_columns_new(const char *alignments)
{
    RgsColumns *columns = g_new(RgsColumns, 1);
    *columns = (RgsColumns){alignments, g_ptr_array_new_with_free_func(g_free)};
    return columns;
}

void rgs_columns_free(RgsColumns *columns)
{
    if (!columns)
        return;
    g_ptr_array_unref(columns->cells);
    g_free(columns);
}

static bool steers(gunichar character)
{
    const bool breaks_or_reorders =
        (character >= 0x2028 && character <= 0x202E) || (character >= 0x2066 && character <= 0x2069);
    return breaks_or_reorders || g_unichar_iscntrl(character);
}

char *rgs_text_printable(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *printable = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        const gunichar character = g_utf8_get_char(at);
        if (steers(character))
            g_string_append_printf(printable, "\\u%04X", character);
        else
            g_string_append_unichar(printable, character);
    }
    return g_string_free(printable, FALSE);
}

void rgs_columns_add(RgsColumns *columns, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_ptr_array_add(columns->cells, rgs_text_printable(text));
}

static int width_of(const char *text)
{
    int width = 0;
    for (; *text; text = g_utf8_next_char(text)) {
        const gunichar character = g_utf8_get_char(text);
        width += g_unichar_iszerowidth(character) ? 0 : g_unichar_iswide(character) ? 2 : 1;
    }
    return width;
}

void rgs_columns_write(const RgsColumns *columns, GString *text)
{
    const size_t count = strlen(columns->alignments);
    g_autofree int *widths = g_new0(int, count);
    for (guint i = 0; i < columns->cells->len; i++) {
        const int width = width_of(columns->cells->pdata[i]);
        widths[i % count] = MAX(widths[i % count], MIN(width, WIDEST_COLUMN));
    }
    for (guint i = 0; i < columns->cells->len; i++) {
        const char *cell = columns->cells->pdata[i];
        const int padding = MAX(widths[i % count] - width_of(cell), 0);
        const int before = columns->alignments[i % count] == 'r' ? padding : 0;
        g_string_append_printf(text, "  %*s%s%*s", before, "", cell, padding - before, "");
        if ((i + 1) % count > 0)
            continue;
        while (text->len > 0 && text->str[text->len - 1] == ' ')
            g_string_truncate(text, text->len - 1);
        g_string_append_c(text, '\n');
    }
}

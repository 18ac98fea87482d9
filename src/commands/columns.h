// Text in aligned columns, for a terminal.
#pragma once

#include <glib.h>

typedef struct RgsColumns RgsColumns;

// `alignments` has an 'l' or an 'r' for each column, and outlives the columns.
RgsColumns *rgs_columns_new(const char *alignments);
void rgs_columns_free(RgsColumns *columns);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RgsColumns, rgs_columns_free)

// Fills the next cell, row by row. The text goes through rgs_text_printable.
void rgs_columns_add(RgsColumns *columns, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Appends the rows, each indented by two spaces.
void rgs_columns_write(const RgsColumns *columns, GString *text);

// A copy of UTF-8 text in which whatever would steer a terminal is spelt out, as in `\u001B`.
char *rgs_text_printable(const char *text);

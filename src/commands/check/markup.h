// An XML or HTML file that is written piece by piece, and takes its name only when it is whole.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct RgsMarkup RgsMarkup;

// Makes the file's folder if need be. The name must end in `extension`, so that no input is overwritten.
RgsMarkup *rgs_markup_new(const char *path, const char *extension, GError **error);
// Without rgs_markup_finish, whatever was at the path stays.
void rgs_markup_free(RgsMarkup *markup);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RgsMarkup, rgs_markup_free)

// The format is markup, and every argument is escaped as text.
void rgs_markup_write(RgsMarkup *markup, const char *format, ...) G_GNUC_PRINTF(2, 3);
void rgs_markup_write_raw(RgsMarkup *markup, const char *text);

bool rgs_markup_finish(RgsMarkup *markup, GError **error);

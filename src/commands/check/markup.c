#include "commands/check/markup.h"

#include "document/error.h"
#include "formats/disk.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

struct RgsMarkup {
    char *path;
    char *draft;
    FILE *file;
};

static bool fail_to_write(const RgsMarkup *markup, GError **error)
{
    return rgs_fail(error, RGS_ERROR_FILE, "%s: cannot be written: %s", markup->path, g_strerror(errno));
}

RgsMarkup *rgs_markup_new(const char *path, const char *extension, GError **error)
{
    if (!rgs_disk_has_extension(path, extension)) {
        g_set_error(error, RGS_ERROR, RGS_ERROR_USAGE, "%s: the name must end in %s", path, extension);
        return NULL;
    }
    g_autoptr(RgsMarkup) markup = g_new(RgsMarkup, 1);
    *markup = (RgsMarkup){g_strdup(path), g_strdup_printf("%s.%08x.part", path, g_random_int()), NULL};
    g_autofree char *folder = g_path_get_dirname(path);
    markup->file = g_mkdir_with_parents(folder, 0777) == 0 ? g_fopen(markup->draft, "wb") : NULL;
    return markup->file || fail_to_write(markup, error) ? g_steal_pointer(&markup) : NULL;
}

void rgs_markup_free(RgsMarkup *markup)
{
    if (!markup)
        return;
    if (markup->file)
        (void)fclose(markup->file);
    g_remove(markup->draft);
    g_free(markup->path);
    g_free(markup->draft);
    g_free(markup);
}

void rgs_markup_write_raw(RgsMarkup *markup, const char *text)
{
    (void)fputs(text, markup->file);
}

void rgs_markup_write(RgsMarkup *markup, const char *format, ...)
{
    // GLib escapes control characters, but XML forbids them even so, and the two last of the plane.
    static GRegex *forbidden;
    if (g_once_init_enter(&forbidden))
        g_once_init_leave(&forbidden, g_regex_new("&#x[0-9a-f]+;|[\\x{FFFE}\\x{FFFF}]", 0, 0, NULL));
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *escaped = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_autofree char *valid = g_utf8_make_valid(escaped, -1);
    g_autofree char *text = g_regex_replace_literal(forbidden, valid, -1, 0, "\uFFFD", 0, NULL);
    rgs_markup_write_raw(markup, text);
}

bool rgs_markup_finish(RgsMarkup *markup, GError **error)
{
    const bool is_sound = !ferror(markup->file);
    return (fclose(g_steal_pointer(&markup->file)) == 0 && is_sound &&
            g_rename(markup->draft, markup->path) == 0) ||
           fail_to_write(markup, error);
}

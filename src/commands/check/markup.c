#include "commands/check/markup.h"

#include "document/error.h"
#include "formats/disk.h"
#include "formats/disk_stream.h"

#include <errno.h>
#include <string.h>

struct RgsMarkup {
    RgsDiskStream *stream;
};

RgsMarkup *rgs_markup_new(const char *path, const char *extension, GError **error)
{
    if (!rgs_disk_has_extension(path, extension)) {
        g_set_error(error, RGS_ERROR, RGS_ERROR_USAGE, "%s: the name must end in %s", path, extension);
        return NULL;
    }
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_mkdir_with_parents(folder, 0777) != 0) {
        g_set_error(error, RGS_ERROR, RGS_ERROR_FILE, "%s: cannot be written: %s", path, g_strerror(errno));
        return NULL;
    }
    const RgsMarkup markup = {rgs_disk_stream_new(path, error)};
    return markup.stream ? g_memdup2(&markup, sizeof markup) : NULL;
}

void rgs_markup_free(RgsMarkup *markup)
{
    if (markup)
        rgs_disk_stream_free(markup->stream);
    g_free(markup);
}

void rgs_markup_write_raw(RgsMarkup *markup, const char *text)
{
    rgs_disk_stream_put(markup->stream, text, strlen(text));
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
    return rgs_disk_stream_finish(markup->stream, error);
}

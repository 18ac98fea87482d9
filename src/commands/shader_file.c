#include "commands/shader_file.h"

#include "document/error.h"
#include "formats/disk.h"

#include <glib/gstdio.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

enum {
    LARGEST_SHADER = 1 << 20
};

bool rgs_shader_file_load(RgsRenderer *renderer, const char *path, GError **error)
{
    GStatBuf status;
    if (g_stat(path, &status) == 0 && status.st_size > LARGEST_SHADER)
        return rgs_fail(error, RGS_ERROR_LIMIT, "%s: a shader may have at most 1 MiB", path);
    g_autoptr(GBytes) bytes = rgs_disk_read(path, error);
    if (!bytes)
        return false;
    const char *data = g_bytes_get_size(bytes) > 0 ? g_bytes_get_data(bytes, NULL) : "";
    if (strlen(data) < g_bytes_get_size(bytes))
        return rgs_fail(error, RGS_ERROR_INVALID,
                        "%s: this is UTF-16, or no text at all; a shader must be saved as UTF-8", path);
    // Other encodings can differ only in comments.
    g_autofree char *valid = g_utf8_make_valid(data, -1);
    g_autoptr(GString) text = g_string_new(valid);
    g_string_replace(text, BYTE_ORDER_MARK, "", 0);
    g_string_replace(text, "\r\n", "\n", 0);
    g_autofree char *name = g_filename_display_basename(path);
    return rgs_renderer_set_shader(renderer, name, g_strdelimit(text->str, "\r", '\n'), error);
}

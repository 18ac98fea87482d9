#include "formats/text_file.h"

#include "document/error.h"
#include "formats/disk.h"

#include <glib/gstdio.h>
#include <string.h>

static bool check_size(const char *path, const char *what, int largest, GError **error)
{
    GStatBuf status;
    return g_stat(path, &status) != 0 || status.st_size <= largest ||
           rgs_fail(error, RGS_ERROR_LIMIT, "%s: %s may have at most %d MiB", path, what, largest >> 20);
}

char *rgs_text_file_read(const char *path, const char *what, int largest, GError **error)
{
    g_autoptr(GBytes) bytes = check_size(path, what, largest, error) ? rgs_disk_read(path, error) : NULL;
    if (!bytes)
        return NULL;
    gsize size = 0;
    const char *text = g_bytes_get_data(bytes, &size);
    if (size == 0 || !memchr(text, '\0', size))
        return g_strndup(size ? text : "", size);
    g_set_error(error, RGS_ERROR, RGS_ERROR_INVALID,
                "%s: this is UTF-16, or no text at all; %s must be saved as UTF-8", path, what);
    return NULL;
}

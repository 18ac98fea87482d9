// NOLINTNEXTLINE(bugprone-reserved-identifier): asks for realpath, which GLib has no twin of.
#define _XOPEN_SOURCE 700

#include "formats/disk.h"

#include "document/error.h"
#include "formats/disk_stream.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>

// GLib's message names the file and a system call before the cause.
static const char *cause_of(const GError *fault)
{
    const char *colon = g_strrstr(fault->message, ": ");
    return colon ? colon + 2 : fault->message;
}

static const char *why_not_ordinary(const char *path)
{
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return NULL;
    return g_file_test(path, G_FILE_TEST_IS_DIR) ? "it is a folder" : "it is not an ordinary file";
}

GBytes *rgs_disk_read(const char *path, GError **error)
{
    GStatBuf status = {0};
    const char *cause = g_stat(path, &status) != 0 ? g_strerror(errno) : why_not_ordinary(path);
    if (!cause && (guint64)status.st_size > RGS_LARGEST_FILE)
        cause = "it is larger than the limit of 4 GiB";
    g_autoptr(GError) fault = NULL;
    char *data = NULL;
    size_t size = 0;
    if (!cause && g_file_get_contents(path, &data, &size, &fault))
        return g_bytes_new_take(data, size);
    g_autofree char *shown = g_filename_display_name(path);
    g_set_error(error, RGS_ERROR, RGS_ERROR_FILE, "%s: cannot be read: %s", shown,
                cause ? cause : cause_of(fault));
    return NULL;
}

bool rgs_disk_write(const char *path, GBytes *bytes, GError **error)
{
    g_autoptr(RgsDiskStream) stream = rgs_disk_stream_new(path, error);
    if (!stream)
        return false;
    rgs_disk_stream_put(stream, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    return rgs_disk_stream_finish(stream, error);
}

char *rgs_disk_resolve(const char *path)
{
#ifdef G_OS_UNIX
    char *real = realpath(path, NULL);
    if (real)
        return real;
    g_autofree char *folder = g_path_get_dirname(path);
    if (!g_str_equal(folder, path)) {
        g_autofree char *real_folder = rgs_disk_resolve(folder);
        g_autofree char *name = g_path_get_basename(path);
        return g_canonicalize_filename(name, real_folder);
    }
#endif
    return g_canonicalize_filename(path, NULL);
}

char *rgs_disk_folder(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    return rgs_disk_resolve(folder);
}

const char *rgs_disk_below(const char *path, const char *folder)
{
    const size_t length = strlen(folder);
    if (!g_str_has_prefix(path, folder))
        return NULL;
    if (G_IS_DIR_SEPARATOR(folder[length - 1]))
        return path + length;
    return G_IS_DIR_SEPARATOR(path[length]) ? path + length + 1 : NULL;
}

char *rgs_disk_stem(const char *path)
{
    char *name = g_path_get_basename(path);
    char *dot = strrchr(name, '.');
    if (dot && dot != name)
        *dot = '\0';
    return name;
}

bool rgs_disk_has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && g_ascii_strcasecmp(dot, extension) == 0;
}

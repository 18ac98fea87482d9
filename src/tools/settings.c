#include "tools/settings.h"

#include "document/error.h"
#include "formats/disk.h"

#include <errno.h>
#include <string.h>

#define MARK "\xef\xbb\xbf"

enum {
    VERSION = 1,
    MOST_RECENT_FILES = 10,
    LARGEST_SIZE = 16384 // Pixels.
};

// Empty if it is missing or is no key file.
static GKeyFile *parse(const char *path)
{
    GKeyFile *file = g_key_file_new();
    g_autofree char *text = NULL;
    // Notepad may have put a byte order mark first.
    if (g_file_get_contents(path, &text, NULL, NULL))
        g_key_file_load_from_data(file, text + (g_str_has_prefix(text, MARK) ? strlen(MARK) : 0), (gsize)-1,
                                  G_KEY_FILE_NONE, NULL);
    return file;
}

static int version_of(GKeyFile *file)
{
    return g_key_file_get_integer(file, "rigstep", "version", NULL);
}

static GKeyFile *load(const char *base, const char *name)
{
    g_autofree char *path = g_build_filename(base, "rigstep", name, NULL);
    g_autoptr(GKeyFile) file = parse(path);
    return version_of(file) == VERSION ? g_steal_pointer(&file) : g_key_file_new();
}

static bool save(GKeyFile *file, const char *base, const char *name, GError **error)
{
    g_autofree char *folder = g_build_filename(base, "rigstep", NULL);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GKeyFile) present = parse(path);
    if (version_of(present) > VERSION)
        return rgs_fail(error, RGS_ERROR_UNSUITABLE,
                        "%s: a newer Rigstep wrote it (version %d; this one knows %d), so it stays as it is",
                        path, version_of(present), VERSION);
    if (g_mkdir_with_parents(folder, 0700) != 0)
        return rgs_fail(error, RGS_ERROR_FILE, "%s: cannot be made: %s", folder, g_strerror(errno));
    g_key_file_set_integer(file, "rigstep", "version", VERSION);
    size_t length = 0;
    char *text = g_key_file_to_data(file, &length, NULL);
    g_autoptr(GBytes) bytes = g_bytes_new_take(text, length);
    return rgs_disk_write(path, bytes, error);
}

GKeyFile *rgs_settings_load(RgsFolders folders)
{
    return load(folders.config, "editor.ini");
}

bool rgs_settings_save(RgsFolders folders, GKeyFile *settings, GError **error)
{
    return save(settings, folders.config, "editor.ini", error);
}

int rgs_settings_size(GKeyFile *settings, const char *group, const char *key, int fallback)
{
    const int size = g_key_file_get_integer(settings, group, key, NULL);
    return size > 0 ? MIN(size, LARGEST_SIZE) : fallback;
}

// They are stored as URIs, since a path need not be UTF-8.
GStrv rgs_recent_files(RgsFolders folders)
{
    g_autoptr(GKeyFile) file = load(folders.state, "recent.ini");
    g_auto(GStrv) uris = g_key_file_get_string_list(file, "recent", "files", NULL, NULL);
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    for (size_t i = 0; uris && uris[i] && i < MOST_RECENT_FILES; i++) {
        g_autofree char *path = g_filename_from_uri(uris[i], NULL, NULL);
        if (path)
            g_strv_builder_add(paths, path);
    }
    return g_strv_builder_end(paths);
}

bool rgs_recent_files_add(RgsFolders folders, const char *path, GError **error)
{
    g_auto(GStrv) paths = rgs_recent_files(folders);
    if (g_strcmp0(paths[0], path) == 0)
        return true;
    g_autoptr(GPtrArray) uris = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(uris, g_filename_to_uri(path, NULL, NULL));
    for (char **other = paths; *other && uris->len < MOST_RECENT_FILES; other++) {
        if (!g_str_equal(*other, path))
            g_ptr_array_add(uris, g_filename_to_uri(*other, NULL, NULL));
    }
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_key_file_set_string_list(file, "recent", "files", (const char *const *)uris->pdata, uris->len);
    return save(file, folders.state, "recent.ini", error);
}

char *rgs_drafts_folder(RgsFolders folders)
{
    return g_build_filename(folders.state, "rigstep", "drafts", NULL);
}

// Writing, moving and deleting. Nothing that a user stored is ever lost.
#include "formats/library.h"

#include "document/error.h"
#include "formats/disk.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

static bool fail_on(const char *path, const char *action, GError **error)
{
    const char *cause = g_strerror(errno);
    g_autofree char *shown = g_filename_display_name(path);
    return rgs_fail(error, RGS_ERROR_FILE, "%s: cannot be %s: %s", shown, action, cause);
}

static bool make_folder_for(const char *path, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    return g_mkdir_with_parents(folder, 0777) == 0 || fail_on(folder, "made", error);
}

static bool exists(const char *path)
{
    return g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK);
}

// "" for a folder.
static const char *extension_of(const char *path)
{
    return g_file_test(path, G_FILE_TEST_IS_DIR) ? "" : strrchr(path, '.');
}

static char *without_extension(const char *name)
{
    return rgs_library_kind_of(name) < 0 ? g_strdup(name)
                                         : g_strndup(name, (size_t)(strrchr(name, '.') - name));
}

static char *name_of(const char *root, const char *path)
{
    const char *name = path + strlen(root);
    return without_extension(name + strspn(name, "/"));
}

// Two names that differ only in case would be one file on most other systems. `own` may keep its name.
static bool check_free(const char *path, const char *own, const char *name, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *base = g_path_get_basename(name);
    g_autofree char *wanted = g_utf8_casefold(base, -1);
    g_autoptr(GDir) directory = g_dir_open(folder, 0, NULL);
    const bool is_item = rgs_library_kind_of(path) >= 0;
    for (const char *file; directory && (file = g_dir_read_name(directory));) {
        g_autofree char *stem = without_extension(file);
        g_autofree char *folded = g_utf8_validate(stem, -1, NULL) ? g_utf8_casefold(stem, -1) : NULL;
        if (g_strcmp0(folded, wanted) != 0 || (rgs_library_kind_of(file) >= 0) != is_item)
            continue;
        g_autofree char *other = g_build_filename(folder, file, NULL);
        if (g_strcmp0(other, own) != 0)
            return rgs_fail(error, RGS_ERROR_USAGE, "the library has '%s' already, as %s", name, file);
    }
    return true;
}

// A place in the trash, below the same folders. Git is told to leave the trash out.
static char *trash_path_for(const char *root, const char *path, GError **error)
{
    g_autofree char *name = name_of(root, path);
    for (uint32_t number = 1;; number++) {
        g_autofree char *file =
            number == 1 ? g_strconcat(RGS_TRASH "/", name, extension_of(path), NULL)
                        : g_strdup_printf(RGS_TRASH "/%s (%u)%s", name, number, extension_of(path));
        g_autofree char *target = rgs_library_path(root, file, error);
        if (!target || !make_folder_for(target, error))
            return NULL;
        if (exists(target))
            continue;
        g_autofree char *ignore = g_build_filename(root, RGS_TRASH, ".gitignore", NULL);
        g_autoptr(GBytes) everything = g_bytes_new_static("*\n", 2);
        if (!exists(ignore))
            rgs_disk_write(ignore, everything, NULL);
        return g_steal_pointer(&target);
    }
}

static void move_thumbnail(const char *from, const char *to)
{
    g_autofree char *old = g_strconcat(from, RGS_THUMBNAIL_SUFFIX, NULL);
    g_autofree char *fresh = g_strconcat(to, RGS_THUMBNAIL_SUFFIX, NULL);
    if (g_rename(old, fresh) != 0)
        g_unlink(fresh);
}

static char *move_to(const char *root, const char *from, const char *to, GError **error)
{
    if (!make_folder_for(to, error) || (g_rename(from, to) != 0 && !fail_on(from, "moved", error)))
        return NULL;
    if (extension_of(to)[0])
        move_thumbnail(from, to);
    return name_of(root, to);
}

static bool replace(const char *root, const char *path, GBytes *bytes, GError **error)
{
    g_autoptr(GBytes) old = rgs_disk_read(path, error);
    if (!old || g_bytes_equal(old, bytes))
        return old != NULL;
    g_autofree char *kept = trash_path_for(root, path, error);
    if (!kept || !rgs_disk_write(kept, old, error))
        return false;
    const bool is_written = rgs_disk_write(path, bytes, error);
    if (is_written)
        move_thumbnail(path, kept);
    else
        g_unlink(kept);
    return is_written;
}

bool rgs_library_store_thumbnail(const char *path, GBytes *thumbnail, GError **error)
{
    g_autofree char *picture = g_strconcat(path, RGS_THUMBNAIL_SUFFIX, NULL);
    // A write would follow a link.
    if (g_file_test(picture, G_FILE_TEST_IS_SYMLINK))
        g_unlink(picture);
    return rgs_disk_write(picture, thumbnail, error);
}

char *rgs_library_store(const char *root, const char *name, const RgsItem *item, bool replaces,
                        GError **error)
{
    g_autofree char *stem = without_extension(name);
    g_autofree char *file = g_strconcat(stem, rgs_item_extensions[item->kind], NULL);
    g_autofree char *checked = rgs_library_new_path(root, stem, error);
    g_autofree char *path = checked ? rgs_library_path(root, file, error) : NULL;
    if (!path || !check_free(path, replaces ? path : NULL, stem, error))
        return NULL;
    g_autofree char *text = rgs_item_text(item, false);
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    // What is past a limit could be written, but never read again.
    g_autoptr(RgsItem) reread = rgs_item_parse(text, strlen(text), error);
    const bool is_stored =
        reread && make_folder_for(path, error) &&
        (exists(path) ? replace(root, path, bytes, error) : rgs_disk_write(path, bytes, error));
    return is_stored ? g_steal_pointer(&path) : NULL;
}

static char *new_folder_path(const char *root, const char *name, GError **error)
{
    g_autofree char *inside = g_strconcat(name, "/item", NULL);
    g_autofree char *path = rgs_library_new_path(root, name, error);
    g_autofree char *checked = path ? rgs_library_new_path(root, inside, error) : NULL;
    return checked ? g_steal_pointer(&path) : NULL;
}

bool rgs_library_make_folder(const char *root, const char *name, GError **error)
{
    g_autofree char *path = new_folder_path(root, name, error);
    return path && check_free(path, NULL, name, error) &&
           (g_mkdir_with_parents(path, 0777) == 0 || fail_on(path, "made", error));
}

char *rgs_library_move(const char *root, const char *name, const char *new_name, GError **error)
{
    g_autofree char *from = rgs_library_find(root, name, true, error);
    if (!from)
        return NULL;
    const char *extension = extension_of(from);
    g_autofree char *stem = extension[0] ? without_extension(new_name) : g_strdup(new_name);
    g_autofree char *base = (extension[0] ? rgs_library_new_path : new_folder_path)(root, stem, error);
    g_autofree char *to = base ? g_strconcat(base, extension, NULL) : NULL;
    if (!to || !check_free(to, from, stem, error))
        return NULL;
    if (!rgs_disk_below(to, from))
        return move_to(root, from, to, error);
    g_set_error(error, RGS_ERROR, RGS_ERROR_USAGE, "a folder cannot go into itself");
    return NULL;
}

char *rgs_library_delete(const char *root, const char *name, GError **error)
{
    g_autofree char *from = rgs_library_find(root, name, true, error);
    if (from && rgs_library_is_trashed(name)) {
        g_set_error(error, RGS_ERROR, RGS_ERROR_USAGE, "'%s' is in the trash already", name);
        return NULL;
    }
    g_autofree char *to = from ? trash_path_for(root, from, error) : NULL;
    return to ? move_to(root, from, to, error) : NULL;
}

// From a name to a path.
#include "formats/library.h"

#include "document/error.h"
#include "document/names.h"
#include "formats/disk.h"

#include <string.h>

const char *const rgs_item_extensions[] = {".rgspose", ".rgsclip"};

char *rgs_library_default_root(void)
{
    const char *chosen = g_getenv("RIGSTEP_LIBRARY");
    return chosen && chosen[0] ? g_strdup(chosen)
                               : g_build_filename(g_get_user_data_dir(), "rigstep", "library", NULL);
}

int rgs_library_kind_of(const char *file)
{
    return rgs_disk_has_extension(file, rgs_item_extensions[RGS_ITEM_POSE])   ? RGS_ITEM_POSE
           : rgs_disk_has_extension(file, rgs_item_extensions[RGS_ITEM_CLIP]) ? RGS_ITEM_CLIP
                                                                              : -1;
}

bool rgs_library_is_trashed(const char *name)
{
    return g_str_equal(name, RGS_TRASH) || g_str_has_prefix(name, RGS_TRASH "/");
}

char *rgs_library_path(const char *root, const char *name, GError **error)
{
    g_auto(GStrv) parts =
        g_strsplit(name + (g_str_has_prefix(name, RGS_TRASH "/") ? sizeof RGS_TRASH : 0), "/", -1);
    const char *fault = !parts[0]            ? "it is empty"
                        : strchr(name, '\\') ? "folders are parted by /, not by \\"
                                             : NULL;
    for (char **part = parts; *part && !fault; part++) {
        if (!**part || **part == '.')
            fault = "no part of it may be empty or start with a dot";
    }
    g_autofree char *path = g_build_filename(root, name, NULL);
    g_autofree char *real_root = rgs_disk_resolve(root);
    g_autofree char *real = fault ? NULL : rgs_disk_resolve(path);
    if (real && (!rgs_disk_below(real, real_root) || g_file_test(path, G_FILE_TEST_IS_SYMLINK)))
        fault = "it goes through a link";
    if (!fault)
        return g_steal_pointer(&path);
    g_set_error(error, RGS_ERROR, RGS_ERROR_USAGE, "'%s' is not a name within the library: %s", name, fault);
    return NULL;
}

static const char *fault_of_part(const char *part)
{
    const size_t length = strlen(part);
    if (length > RGS_LONGEST_ITEM_NAME)
        return "a part is longer than 200 bytes";
    if (g_regex_match_simple("[<>:\"|?*[:cntrl:]]", part, 0, 0))
        return "it may hold none of < > : \" | ? *, and no control character";
    if (part[0] == ' ' || part[length - 1] == ' ' || part[length - 1] == '.')
        return "no part may start or end with a blank, or end with a dot";
    if (g_regex_match_simple("^(con|prn|aux|nul|com[1-9]|lpt[1-9])(\\.|$)", part, G_REGEX_CASELESS, 0))
        return "Windows keeps that name for a device";
    return NULL;
}

char *rgs_library_new_path(const char *root, const char *name, GError **error)
{
    g_autofree char *path = rgs_library_path(root, name, error);
    g_auto(GStrv) parts = g_strsplit(name, "/", -1);
    const char *fault = rgs_library_is_trashed(name)                 ? "it lies in the trash"
                        : g_strv_length(parts) > RGS_DEEPEST_LIBRARY ? "it has more than 16 parts"
                                                                     : NULL;
    for (char **part = parts; path && *part && !fault; part++) {
        const bool is_folder = part[1] != NULL;
        const bool looks_like_file =
            g_str_has_suffix(*part, RGS_THUMBNAIL_SUFFIX) || rgs_library_kind_of(*part) >= 0;
        fault = is_folder && looks_like_file ? "a folder cannot be named like a file" : fault_of_part(*part);
    }
    if (!path || !fault)
        return g_steal_pointer(&path);
    g_set_error(error, RGS_ERROR, RGS_ERROR_USAGE, "'%s' cannot be a name in the library: %s", name, fault);
    return NULL;
}

static bool is_same_name(const char *a, const char *b)
{
    g_autofree char *first = g_utf8_normalize(a, -1, G_NORMALIZE_NFC);
    g_autofree char *second = g_utf8_normalize(b, -1, G_NORMALIZE_NFC);
    return g_strcmp0(first, second) == 0;
}

// Another system may have spelt the accents or the extension in another way.
static char *find_in_listing(const char *root, const char *name, GError **error)
{
    g_autoptr(RgsListing) listing = rgs_library_list(root, error);
    if (!listing)
        return NULL;
    RgsSuggestion suggestion = {.typed = name};
    for (uint32_t i = 0; i < listing->entries->len; i++) {
        const RgsEntry *entry = rgs_listing_at(listing, i);
        if (is_same_name(entry->name, name))
            return rgs_library_path(root, entry->file, error);
        rgs_suggestion_offer(&suggestion, entry->name);
    }
    g_autofree char *hint = rgs_suggestion_text(&suggestion);
    g_autofree char *shown = g_filename_display_name(root);
    g_set_error(error, RGS_ERROR, RGS_ERROR_USAGE, "the library %s has no item '%s'%s", shown, name, hint);
    return NULL;
}

char *rgs_library_find(const char *root, const char *name, bool or_folder, GError **error)
{
    // "Hands/" is the folder, though an item has that name too.
    const bool is_folder = or_folder && g_str_has_suffix(name, "/");
    g_autofree char *plain = g_strndup(name, strlen(name) - is_folder);
    g_autofree char *path = rgs_library_path(root, plain, error);
    if (!path || (rgs_library_kind_of(name) >= 0 && g_file_test(path, G_FILE_TEST_IS_REGULAR)))
        return g_steal_pointer(&path);
    const char *const endings[] = {rgs_item_extensions[0], rgs_item_extensions[1], "/"};
    g_autofree char *found = NULL;
    for (size_t i = is_folder ? 2 : 0; i < 2U + or_folder; i++) {
        g_autofree char *candidate = g_strconcat(path, endings[i], NULL);
        if (!g_file_test(candidate, i < 2 ? G_FILE_TEST_IS_REGULAR : G_FILE_TEST_IS_DIR))
            continue;
        if (found) {
            g_set_error(error, RGS_ERROR, RGS_ERROR_USAGE, "'%s' may mean '%s' or '%s%s'; say which", name,
                        found, name, endings[i]);
            return NULL;
        }
        found = g_strconcat(plain, i < 2 ? endings[i] : "", NULL);
    }
    return found ? rgs_library_path(root, found, error) : find_in_listing(root, name, error);
}

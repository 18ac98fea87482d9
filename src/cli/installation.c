#include "cli/installation.h"

#include "document/error.h"
#include "formats/disk.h"
#include "formats/json.h"
#include "formats/programs.h"

enum {
    RECORD_VERSION = 1,
    EXIT_DOES_NOT_RUN = 3, // Of scripts/install.py.
    EXIT_CANNOT_WRITE = 4,
};

static bool holds(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

static bool take_record(RgsInstallation *installation, const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = rgs_disk_read(path, error);
    if (!bytes)
        return false;
    g_autoptr(json_t) record = rgs_json_parse(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), NULL);
    installation->clone = g_strdup(json_string_value(json_object_get(record, "clone")));
    installation->commit = g_strdup(json_string_value(json_object_get(record, "commit")));
    installation->has_editor = json_is_true(json_object_get(record, "editor"));
    return (rgs_json_count(record, "version") == RECORD_VERSION && installation->clone) ||
           rgs_fail(error, RGS_ERROR_INVALID, "%s is damaged; run ./dev install in your clone", path);
}

bool rgs_installation_read(RgsInstallation *installation, GError **error)
{
    const char *folder = rgs_programs_folder();
    if (!folder)
        return rgs_fail(error, RGS_ERROR_FILE,
                        "rigstep cannot tell where it lies; start it by its whole path");
    if (holds(folder, "build.ninja"))
        return rgs_fail(
            error, RGS_ERROR_UNSUITABLE,
            "this Rigstep runs from its build folder, %s; update it with git pull and ./dev build", folder);
    installation->prefix = g_path_get_dirname(folder);
    g_autofree char *path = g_build_filename(installation->prefix, "share", "rigstep", "install.json", NULL);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return rgs_fail(error, RGS_ERROR_UNSUITABLE,
                        "this Rigstep was installed from a package; update it with your package manager");
    if (!take_record(installation, path, error))
        return false;
    if (!installation->commit)
        return rgs_fail(
            error, RGS_ERROR_UNSUITABLE,
            "this Rigstep was built in %s, which is no git clone; run ./dev install in newer sources",
            installation->clone);
    return holds(installation->clone, ".git") ||
           rgs_fail(
               error, RGS_ERROR_FILE,
               "the clone that Rigstep was installed from, %s, is gone; clone it again, and run ./dev install",
               installation->clone);
}

bool rgs_installation_replace(const RgsInstallation *installation, GError **error)
{
    const char *const words[] = {"sh",
                                 "-c",
                                 "exec ./dev install \"$@\" >&2",
                                 "sh",
                                 "--prefix",
                                 installation->prefix,
                                 installation->has_editor ? NULL : "--no-editor",
                                 NULL};
    int status = 0;
    if (!g_spawn_sync(installation->clone, (char **)words, NULL,
                      G_SPAWN_SEARCH_PATH | G_SPAWN_CHILD_INHERITS_STDIN, NULL, NULL, NULL, NULL, &status,
                      error))
        return false;
    g_autoptr(GError) ending = NULL;
    if (g_spawn_check_wait_status(status, &ending))
        return true;
    const char *fault =
        g_error_matches(ending, G_SPAWN_EXIT_ERROR, EXIT_DOES_NOT_RUN)   ? "builds, but does not run"
        : g_error_matches(ending, G_SPAWN_EXIT_ERROR, EXIT_CANNOT_WRITE) ? "cannot be copied into place"
                                                                         : "does not build";
    return rgs_fail(error, RGS_ERROR_UNSUITABLE, "the new version %s, so the old one stays", fault);
}

void rgs_installation_clear(RgsInstallation *installation)
{
    g_free(installation->prefix);
    g_free(installation->clone);
    g_free(installation->commit);
}

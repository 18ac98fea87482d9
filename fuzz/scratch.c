// An input may name any path. The linker puts the `__wrap_` calls in place of the real ones: see meson.build.
#include "fuzz.h"

#include "document/error.h"
#include "formats/disk.h"
#include "formats/disk_stream.h"

#include <glib/gstdio.h>

static char *scratch;

static bool is_inside(const char *path)
{
    g_autofree char *real = rgs_disk_resolve(path);
    return g_str_equal(real, scratch) || rgs_disk_below(real, scratch);
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker gives the names.
GBytes *__real_rgs_disk_read(const char *path, GError **error);
GBytes *__wrap_rgs_disk_read(const char *path, GError **error);
RgsDiskStream *__real_rgs_disk_stream_new(const char *path, GError **error);
RgsDiskStream *__wrap_rgs_disk_stream_new(const char *path, GError **error);
GDir *__real_g_dir_open(const char *path, guint flags, GError **error);
GDir *__wrap_g_dir_open(const char *path, guint flags, GError **error);

static bool admit(const char *path, GError **error)
{
    return is_inside(path) || rgs_fail(error, RGS_ERROR_FILE, "the path lies outside the scratch folder");
}

GBytes *__wrap_rgs_disk_read(const char *path, GError **error)
{
    return admit(path, error) ? __real_rgs_disk_read(path, error) : NULL;
}

// No input gets to choose such a path, so this is a fault.
RgsDiskStream *__wrap_rgs_disk_stream_new(const char *path, GError **error)
{
    if (!is_inside(path))
        g_error("an input made Rigstep write to %s", path);
    return __real_rgs_disk_stream_new(path, error);
}

GDir *__wrap_g_dir_open(const char *path, guint flags, GError **error)
{
    return admit(path, error) ? __real_g_dir_open(path, flags, error) : NULL;
}
// NOLINTEND(bugprone-reserved-identifier)

static void sweep(const char *folder, bool spares_kept)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        GStatBuf status = {0};
        g_lstat(path, &status);
        if (S_ISDIR(status.st_mode))
            sweep(path, spares_kept);
        if (!spares_kept || (status.st_mode & 0222))
            g_remove(path);
    }
}

void fuzz_scratch_enter(void)
{
    g_autofree char *made = g_dir_make_tmp("rigstep-fuzz-XXXXXX", NULL);
    g_assert(made);
    scratch = rgs_disk_resolve(made);
    if (g_chdir(scratch) != 0)
        g_error("%s cannot be entered", scratch);
    static const char *const folders[] = {"HOME",           "XDG_CONFIG_HOME", "XDG_DATA_HOME",
                                          "XDG_STATE_HOME", "XDG_CACHE_HOME",  "RIGSTEP_LIBRARY"};
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++)
        g_setenv(folders[i], scratch, TRUE);
    g_unsetenv("RIGSTEP_TYPES");
    // Another process would not be confined.
    g_setenv("RIGSTEP_IMPORT", "./no-importer", TRUE);
    // Without a driver no thumbnail is drawn, which would take longer than all the rest.
    g_setenv("__EGL_VENDOR_LIBRARY_FILENAMES", "./no-driver", TRUE);
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
}

void fuzz_scratch_leave(void)
{
    sweep(scratch, false);
    g_rmdir(scratch);
}

void fuzz_scratch_sweep(void)
{
    sweep(scratch, true);
}

void fuzz_write(const char *path, GBytes *bytes)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0700);
    g_remove(path);
    g_autoptr(GError) error = NULL;
    rgs_disk_write(path, bytes, &error);
    g_assert_no_error(error);
}

void fuzz_keep(const char *path, GBytes *bytes)
{
    fuzz_write(path, bytes);
    g_chmod(path, 0400);
}

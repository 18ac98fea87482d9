#include "support/support.h"

#include <glib/gstdio.h>
#include <string.h>

static char *scratch_folder;

// Test programs do not lie beside it, as the product's do.
__attribute__((constructor)) static void name_importer(void)
{
    const char *build = g_getenv("G_TEST_BUILDDIR");
    g_autofree char *path = g_build_filename(build ? build : ".", "rigstep-import", NULL);
    g_setenv("RIGSTEP_IMPORT", path, FALSE);
}

static void remove_tree(const char *path)
{
    g_autoptr(GDir) folder = g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? NULL : g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *entry = g_build_filename(path, name, NULL);
        remove_tree(entry);
    }
    g_remove(path);
}

static void end_scratch(G_GNUC_UNUSED void *data)
{
    remove_tree(scratch_folder);
    g_clear_pointer(&scratch_folder, g_free);
}

const char *test_scratch(const char *name)
{
    if (!scratch_folder) {
        scratch_folder = g_dir_make_tmp("rigstep-test-XXXXXX", NULL);
        g_assert_nonnull(scratch_folder);
        g_test_queue_destroy(end_scratch, NULL);
    }
    char *path = g_build_filename(scratch_folder, name, NULL);
    g_test_queue_free(path);
    g_autofree char *folder = g_path_get_dirname(path);
    g_assert_cmpint(g_mkdir_with_parents(folder, 0700), ==, 0);
    return path;
}

const char *test_asset(const char *name)
{
    if (g_file_test(g_test_get_filename(G_TEST_DIST, "..", "shared", "assets", NULL), G_FILE_TEST_IS_DIR))
        return g_test_get_filename(G_TEST_DIST, "..", "shared", "assets", name, NULL);
    g_test_skip("there is no ../shared/assets");
    return NULL;
}

GRand *test_random(guint32 seed)
{
    GRand *random = g_rand_new_with_seed(seed);
    g_test_queue_destroy((GDestroyNotify)g_rand_free, random);
    return random;
}

float test_random_between(GRand *random, float low, float high)
{
    return (float)g_rand_double_range(random, low, high);
}

versors test_random_rotation(GRand *random)
{
    versors rotation;
    for (int i = 0; i < 4; i++)
        rotation.raw[i] = test_random_between(random, -1, 1);
    return rgs_rotation_normalize(rotation);
}

const char *test_error_part(const GError *error, const char *part)
{
    if (!error)
        return "no error";
    return strstr(error->message, part) ? part : error->message;
}

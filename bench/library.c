// How long a library of 5,000 items takes to list, search and show. Exits with 1 if it misses its target.
#include "commands/recipe.h"
#include "formats/disk.h"
#include "tools/jobs.h"
#include "tools/shelf.h"

#include <glib/gstdio.h>
#include <stdio.h>

enum {
    FOLDERS = 50,
    ITEMS = 5000,
    IN_VIEW = 18,
    TARGET_MILLISECONDS = 500
};

static void remove_tree(const char *path)
{
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *inner = g_build_filename(path, name, NULL);
        remove_tree(inner);
    }
    g_remove(path);
}

static bool copy_many(const char *root, const char *suffix, GError **error)
{
    g_autofree char *source = g_strconcat(root, "/first", suffix, NULL);
    g_autoptr(GBytes) bytes = rgs_disk_read(source, error);
    for (int i = 1; bytes && i < ITEMS && !*error; i++) {
        g_autofree char *folder = g_strdup_printf("%s/Folder %d", root, i % FOLDERS);
        g_autofree char *path = g_strdup_printf("%s/Pose %d%s", folder, i, suffix);
        g_mkdir(folder, 0777);
        g_file_set_contents_full(path, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes),
                                 G_FILE_SET_CONTENTS_NONE, 0666, error);
    }
    return !*error;
}

// Copies of a whole pose of the demo character, each with its thumbnail.
static bool fill(const char *root, GError **error)
{
    g_autoptr(RgsDocument) document = rgs_job_make_demo(error);
    g_autoptr(RgsReport) report = rgs_report_new();
    g_autoptr(RgsCall) call = rgs_recipe_parse_line("pose save --item first --clip Walk --time 0.3", NULL);
    rgs_call_put(call, "library", root);
    return document && rgs_call_run(call, document, report, error) && copy_many(root, ".rgspose", error) &&
           copy_many(root, ".rgspose" RGS_THUMBNAIL_SUFFIX, error);
}

static double lap(const char *name, gint64 *start)
{
    const double milliseconds = (double)(g_get_monotonic_time() - *start) / 1000;
    printf("  %-46s%8.1f ms\n", name, milliseconds);
    *start = g_get_monotonic_time();
    return milliseconds;
}

static bool measure(const char *root)
{
    g_autoptr(RgsShelf) shelf = rgs_shelf_new(root);
    printf("A library of %d items in %d folders\n", ITEMS, FOLDERS);
    gint64 start = g_get_monotonic_time();
    rgs_shelf_refresh(shelf);
    double total = lap("List", &start);
    g_assert(shelf->shown->len == ITEMS);
    uint32_t pictures = 0;
    for (uint32_t i = 0; i < IN_VIEW; i++)
        pictures += rgs_shelf_look(shelf, shelf->shown->pdata[i])->thumbnail.rgba != NULL;
    total += lap("Read the 18 items in view, with thumbnails", &start);
    g_assert(pictures == IN_VIEW);
    rgs_shelf_filter(shelf, NULL, "pose 49");
    lap("Search", &start);
    const bool is_met = total < TARGET_MILLISECONDS;
    printf("  %-46s%8.1f ms  under %d  %s\n", "List and show", total, TARGET_MILLISECONDS,
           is_met ? "met" : "MISSED");
    return is_met;
}

int main(void)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *root = g_dir_make_tmp("rigstep-bench-XXXXXX", &error);
    const bool is_met = root && fill(root, &error) && measure(root);
    if (root)
        remove_tree(root);
    if (error)
        g_printerr("%s\n", error->message);
    return is_met ? 0 : 1;
}

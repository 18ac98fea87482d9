#include "tree.h"

#include "support/files.h"
#include "support/support.h"

#include <glib/gstdio.h>

static const char *path_of(const char *below)
{
    char *path = g_build_filename(test_scratch("work"), below, NULL);
    g_test_queue_free(path);
    return path;
}

static void take_folder(TestTree *tree, const char *below)
{
    g_autoptr(GDir) folder = g_dir_open(path_of(below), 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *entry = g_strconcat(below, name, NULL);
        const bool is_folder = g_file_test(path_of(entry), G_FILE_TEST_IS_DIR);
        char *key = g_strconcat(entry, is_folder ? "/" : "", NULL);
        g_hash_table_insert(tree, key,
                            is_folder ? g_bytes_new(NULL, 0) : g_bytes_ref(test_read(path_of(key))));
        if (is_folder)
            take_folder(tree, key);
    }
}

TestTree *test_tree_take(void)
{
    TestTree *tree = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    g_test_queue_destroy((GDestroyNotify)g_hash_table_unref, tree);
    take_folder(tree, "");
    return tree;
}

// A folder comes before what it holds.
static GList *sorted_paths(TestTree *tree)
{
    return g_list_sort(g_hash_table_get_keys(tree), (GCompareFunc)g_strcmp0);
}

void test_tree_restore(TestTree *tree)
{
    g_autoptr(GList) present = g_list_reverse(sorted_paths(test_tree_take()));
    for (const GList *at = present; at; at = at->next)
        g_assert_cmpint(g_remove(path_of(at->data)), ==, 0);
    g_autoptr(GList) wanted = sorted_paths(tree);
    for (const GList *at = wanted; at; at = at->next) {
        size_t size = 0;
        const char *data = g_bytes_get_data(g_hash_table_lookup(tree, at->data), &size);
        g_assert_true(g_str_has_suffix(at->data, "/")
                          ? g_mkdir(path_of(at->data), 0700) == 0
                          : g_file_set_contents_full(path_of(at->data), size ? data : "", (gssize)size,
                                                     G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    }
}

bool test_trees_agree(TestTree *a, TestTree *b, const char *path)
{
    GBytes *first = g_hash_table_lookup(a, path), *second = g_hash_table_lookup(b, path);
    return first && second ? g_bytes_equal(first, second) : first == second;
}

const char *test_tree_beyond(TestTree *tree, TestTree *a, TestTree *b)
{
    GString *list = g_string_new(NULL);
    g_autoptr(GList) paths = sorted_paths(tree);
    for (const GList *at = paths; at; at = at->next) {
        if (!test_trees_agree(tree, a, at->data) && !test_trees_agree(tree, b, at->data))
            g_string_append_printf(list, "%s ", (const char *)at->data);
    }
    char *text = g_string_free(list, FALSE);
    g_test_queue_free(text);
    return text;
}

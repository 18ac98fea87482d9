#include "docs/links.h"

#include "docs/pages.h"

#include <stdbool.h>
#include <string.h>

// The groups are the file and the anchor.
#define LINK "\\]\\((?!https?:)([^)#]*)#?([^)]*)\\)"

// From the top of the tree.
static char *target_of(const TestPage *page, const char *file)
{
    g_autofree char *folder = g_path_get_dirname(page->name);
    g_autofree char *joined = *file ? g_build_filename(folder, file, NULL) : g_strdup(page->name);
    g_autofree char *whole = g_canonicalize_filename(joined, "/");
    return g_strdup(whole + 1);
}

static bool resolves(const TestPage *page, const char *file, const char *anchor)
{
    g_autofree char *target = target_of(page, file);
    if (!anchor || !*anchor)
        return g_file_test(g_test_get_filename(G_TEST_DIST, target, NULL), G_FILE_TEST_EXISTS);
    const TestPage *other = test_page(target);
    return other && g_ptr_array_find_with_equal_func(other->anchors, anchor, g_str_equal, NULL);
}

static void test_links_resolve(void)
{
    guint count = 0;
    for (guint i = 0; i < test_pages()->len; i++) {
        const TestPage *page = test_pages()->pdata[i];
        const GPtrArray *links = test_matches(LINK, page->prose->str);
        for (guint j = 0; j < links->len; j++, count++) {
            char **link = links->pdata[j];
            if (resolves(page, link[1], link[2]))
                continue;
            g_test_message("%s: %s leads nowhere", page->name, link[0]);
            g_test_fail();
        }
    }
    g_assert_cmpuint(count, >, test_pages()->len);
}

static bool is_shown(const char *picture)
{
    g_autofree char *end = g_strconcat("images/", picture, ")", NULL);
    for (guint i = 0; i < test_pages()->len; i++) {
        if (strstr(((const TestPage *)test_pages()->pdata[i])->prose->str, end))
            return true;
    }
    return false;
}

static void test_every_picture_is_shown(void)
{
    g_autoptr(GDir) folder = g_dir_open(g_test_get_filename(G_TEST_DIST, "docs", "images", NULL), 0, NULL);
    for (const char *name; (name = g_dir_read_name(folder));)
        g_assert_cmpstr(is_shown(name) ? NULL : name, ==, NULL);
}

static void test_readme_lists_every_page(void)
{
    const TestPage *readme = test_page("README.md");
    for (guint i = 0; i < test_pages()->len; i++) {
        const TestPage *page = test_pages()->pdata[i];
        g_autofree char *row = g_strdup_printf("^\\|.*\\]\\(\\Q%s\\E\\)", page->name);
        const bool is_listed = page == readme || test_matches(row, readme->prose->str)->len > 0;
        g_assert_cmpstr(is_listed ? NULL : page->name, ==, NULL);
    }
}

void test_add_link_tests(void)
{
    g_test_add_func("/manual/links-resolve", test_links_resolve);
    g_test_add_func("/manual/every-picture-is-shown", test_every_picture_is_shown);
    g_test_add_func("/manual/readme-lists-every-page", test_readme_lists_every_page);
}

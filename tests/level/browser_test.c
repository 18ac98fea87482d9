// The three.js page of examples/level, in Chromium.
#include "commands/levels.h"
#include "support/levels.h"

#include <string.h>

static void test_the_page_reads_a_shared_level(void)
{
    g_autofree char *browser = g_find_program_in_path("chromium");
    if (!browser) {
        g_test_skip("Chromium is not installed");
        return;
    }
    g_autoptr(RgsDocument) level = rgs_document_new();
    test_run(level, "new --level opposites");
    g_assert_true(rgs_level_share(level, test_scratch("level.glb"), NULL, NULL));
    const char *words[] = {"node", g_test_get_filename(G_TEST_DIST, "tests", "support", "browse.mjs", NULL),
                           test_scratch("level.glb"), NULL};
    g_autofree char *page = NULL;
    g_assert_true(
        g_spawn_sync(NULL, (char **)words, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &page, NULL, NULL, NULL));
    g_test_message("%s", page);
    g_assert_true(g_regex_match_simple("^\\d\\d placables, \\d{4,} triangles\n", page, 0, 0));
    g_assert_nonnull(strstr(page, "\nFlip: button → Magnet\n"));
    g_assert_nonnull(strstr(page, "\nPlate: button → Door\n"));
    g_assert_true(g_regex_match_simple(
        "Magnet: magnet, polarity positive, strength 30, range 8\n.*Thumbnail: 384\nPressed\n.*"
        "Magnet: magnet, polarity negative.*Door: door, open false",
        page, G_REGEX_DOTALL, 0));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/browser/the-page-reads-a-shared-level", test_the_page_reads_a_shared_level);
    return g_test_run();
}

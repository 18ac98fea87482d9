#include "docs/three.h"

#include "docs/pages.h"
#include "support/files.h"

static const TestBlock *block_in(const char *language)
{
    const GPtrArray *blocks = test_page("docs/engines.md")->blocks;
    guint index = 0;
    while (!g_str_equal(((const TestBlock *)blocks->pdata[index])->language, language))
        g_assert_cmpuint(++index, <, blocks->len);
    return blocks->pdata[index];
}

// The page's code, on the character that the page's commands make.
static void test_channels_play(void)
{
    RgsDocument *document = test_open(test_demo_file("demo.glb"));
    const GPtrArray *lines = test_matches("^rigstep (.*) hero.glb(.*) -o hero.glb$", block_in("")->text->str);
    for (guint i = 0; i < lines->len; i++)
        test_run(document, "%s%s", ((char **)lines->pdata[i])[1], ((char **)lines->pdata[i])[2]);
    const char *driver = g_bytes_get_data(
        test_read(g_test_get_filename(G_TEST_DIST, "tests", "docs", "three.mjs", NULL)), NULL);
    g_autofree char *script = g_strconcat(block_in("js")->text->str, driver, NULL);
    const char *words[] = {"node", "--input-type=module",           "-e",
                           script, test_save(document, "hero.glb"), NULL};
    g_autofree char *out = NULL;
    g_assert_true(g_spawn_sync(g_test_get_filename(G_TEST_DIST, "tests", NULL), (char **)words, NULL,
                               G_SPAWN_SEARCH_PATH, NULL, NULL, &out, NULL, NULL, NULL));
    g_assert_cmpstr(out, ==,
                    "foot_l at 0.5\n"
                    "0 s: visible true, blink 0.00, root 0.0 m\n"
                    "0.5 s: visible false, blink 1.00, root 0.6 m\n"
                    "1 s: visible false, blink 0.00, root 1.2 m\n");
}

void test_add_three_tests(void)
{
    g_test_add_func("/manual/three-plays-the-channels", test_channels_play);
}

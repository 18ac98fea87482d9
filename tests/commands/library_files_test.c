// The library as a folder: names, listing, moving and the trash.
// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): asks for symlink.
#define _XOPEN_SOURCE 700

#include "support/edits.h"

#include <glib/gstdio.h>
#include <unistd.h>

static RgsDocument *start(void)
{
    g_setenv("RIGSTEP_LIBRARY", test_scratch("home/library"), TRUE);
    RgsDocument *document = test_open(test_demo_file("hero.glb"));
    test_run(document, "pose save --item Hands/Fist --node hand_L");
    return document;
}

static const char *listed(RgsDocument *document, const char *options)
{
    const json_t *items = json_object_get(test_run(document, "library list %s", options)->json, "items");
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(items); i++) {
        const json_t *item = json_array_get(items, i);
        g_string_append_printf(text, "%s%s%s", i ? "," : "", json_string_value(json_object_get(item, "name")),
                               json_object_get(item, "damage") ? "!" : "");
    }
    return g_intern_string(text->str);
}

static void test_filing(void)
{
    RgsDocument *document = start();
    test_run(document, "pose save --item 'Pose 10' --no-thumbnail");
    test_run(document, "pose save --item 'Pose 2' --no-thumbnail");
    test_run(document, "clip save --item Hands/Olé --clip Wave --node hand_R --no-thumbnail");
    g_assert_cmpstr(listed(document, ""), ==, "Hands/Fist,Hands/Olé,Pose 2,Pose 10");
    g_assert_cmpstr(listed(document, "--search 'OLE hand'"), ==, "Hands/Olé");
    g_assert_cmpstr(listed(document, "--folder Hands --search pose"), ==, "Hands/Fist");
    test_refuse(document, "pose save --item hands/../Fist", "not a name within the library");
    test_refuse(document, "pose save --item Hands/FIST --force --no-thumbnail", "already");
    test_refuse(document, "library rename --item 'Pose 2' --name 'Pose 10'", "already");
    test_refuse(document, "library move --item Hands --folder Hands", "into itself");
    test_run(document, "library rename --item Hands/Fist --name 'Grip v1.2'");
    test_run(document, "library move --item 'Hands/Grip v1.2' --folder Arms/Left");
    test_run(document, "library rename --item Hands --name Waves");
    g_assert_cmpstr(test_listing(test_scratch("home/library/Arms/Left")), ==,
                    "Grip v1.2.rgspose Grip v1.2.rgspose.png");
    test_run(document, "library delete --item 'Arms/Left/Grip v1.2'");
    test_run(document, "library delete --item Waves");
    g_assert_cmpstr(listed(document, ""), ==, "Pose 2,Pose 10");
    g_assert_cmpstr(listed(document, "--folder .trash"), ==, ".trash/Arms/Left/Grip v1.2,.trash/Waves/Olé");
    test_run(document, "library restore --item 'Arms/Left/Grip v1.2'");
    g_assert_cmpstr(test_listing(test_scratch("home/library/Arms/Left")), ==,
                    "Grip v1.2.rgspose Grip v1.2.rgspose.png");
}

static void test_update_keeps_the_old(void)
{
    RgsDocument *document = start();
    const char *path = test_scratch("home/library/Hands/Fist.rgspose");
    GBytes *first = test_read(path);
    test_refuse(document, "pose save --item Hands/Fist --no-thumbnail", "already");
    for (int i = 0; i < 2; i++) {
        test_run(document, "set --node hand_L --channel tx --value %d", 5 + i);
        test_run(document, "library update --item Hands/Fist --no-thumbnail");
    }
    g_assert_true(g_bytes_equal(test_read(test_scratch("home/library/.trash/Hands/Fist.rgspose")), first));
    g_assert_cmpstr(listed(document, "--folder .trash"), ==, ".trash/Hands/Fist,.trash/Hands/Fist (2)");
    g_assert_nonnull(strstr(g_bytes_get_data(test_read(path), NULL), "\n   \"translate.x\": 6,\n"));
    g_assert_cmpstr(test_json_at(test_read_json(path), "nodes/hips"), ==, "missing");
    g_chmod(path, 0444);
    test_refuse(document,
                "library update --item Hands/Fist --clip Walk --time 0.3 --node hips --no-thumbnail",
                "read-only");
}

static void test_names_stay_inside(void)
{
    static const char *const names[] = {"../Out",    "Hands/../../Out", "..",
                                        "'..\\Out'", "Hands//Out",      ".git/config",
                                        "link/Out",  "link/new/Out",    ".trash/../../Out"};
    RgsDocument *document = start();
    const char *outside = test_write("home/Out.rgspose", "mine", -1);
    g_assert_cmpint(symlink(test_scratch("home"), test_scratch("home/library/link")), ==, 0);
    g_assert_cmpint(symlink(outside, test_scratch("home/library/Alias.rgspose")), ==, 0);
    static const char *const lines[] = {"pose save --force --no-thumbnail --item", "pose apply --item",
                                        "library delete --item", "library move --item Hands/Fist --folder"};
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        for (size_t k = 0; k < G_N_ELEMENTS(names); k++) {
            g_autofree char *line = g_strjoin(" ", lines[i], names[k], NULL);
            test_refuse(document, line, "not a name within the library");
        }
    }
    g_autofree char *absolute = g_strconcat("pose save --no-thumbnail --item ", outside, NULL);
    test_refuse(document, absolute, "not a name within the library");
    test_refuse(document, "pose save --force --no-thumbnail --item Alias", "through a link");
    test_refuse(document, "library rename --item Hands/Fist --name ../../Out", "has no /");
    test_refuse(document, "pose save --no-thumbnail --item 'What?'", "none of");
    test_refuse(document, "pose save --no-thumbnail --item Aux", "Windows");
    g_assert_cmpint(symlink(outside, test_scratch("home/library/New.rgspose.png")), ==, 0);
    test_run(document, "pose save --item New");
    g_assert_cmpstr(test_listing(test_scratch("home")), ==, "Out.rgspose library");
    g_assert_cmpstr(g_bytes_get_data(test_read(outside), NULL), ==, "mine");
    g_assert_cmpstr(listed(document, ""), ==, "Hands/Fist,New");
}

static void test_damaged_items(void)
{
    static const char *const cases[][2] = {
        {"", "Bad.rgspose: "},
        {"{\n<<<<<<< HEAD\n}", "merge conflict"},
        {"{'rigstep':'pose','version':2}", "needs a newer Rigstep"},
        {"{'asset':{}}", "no library item"},
        {"{'rigstep':'pose','version':1,'nodes':{}}", "1 to 10000 nodes"},
        {"{'rigstep':'pose','version':1,'nodes':{'head':{'rx':'1,5'}}}", "head.rx: it must be a number"},
        {"{'rigstep':'pose','version':1,'nodes':{'head':{'rx':1e39}}}", "head.rx: it must be a number"},
        {"{'rigstep':'clip','version':1,'length':1,'nodes':{'head':{'rx':'2,5'}}}", "outside the length"},
    };
    RgsDocument *document = start();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        test_write_json("home/library/Bad.rgspose", "%s", cases[i][0]);
        test_refuse(document, "pose apply --item Bad", cases[i][1]);
        g_assert_cmpstr(listed(document, "--check"), ==, "Bad!,Hands/Fist");
    }
    test_run(document, "library delete --item Bad");
}

// The program itself, with no EGL driver to be found.
static void test_storing_without_pictures(void)
{
    start();
    const char *words[] = {g_test_get_filename(G_TEST_BUILT, "rigstep", NULL),
                           "pose",
                           "save",
                           test_scratch("hero.glb"),
                           "--item",
                           "Plain",
                           NULL};
    g_auto(GStrv) environment =
        g_environ_setenv(g_get_environ(), "__EGL_VENDOR_LIBRARY_FILENAMES", test_scratch("none.json"), TRUE);
    g_autofree char *out = NULL;
    g_autofree char *errors = NULL;
    int status = 0;
    g_assert_true(
        g_spawn_sync(NULL, (char **)words, environment, 0, NULL, NULL, &out, &errors, &status, NULL));
    g_assert_cmpint(status, ==, 0);
    g_assert_nonnull(strstr(errors, "it has no thumbnail"));
    g_assert_cmpstr(test_listing(test_scratch("home/library")), ==, "Hands Plain.rgspose");
}

int main(int count, char **words)
{
    g_test_init(&count, &words, NULL);
    g_test_add_func("/library-files/filing", test_filing);
    g_test_add_func("/library-files/update-keeps-the-old", test_update_keeps_the_old);
    g_test_add_func("/library-files/names-stay-inside", test_names_stay_inside);
    g_test_add_func("/library-files/damaged-items", test_damaged_items);
    g_test_add_func("/library-files/storing-without-pictures", test_storing_without_pictures);
    return g_test_run();
}

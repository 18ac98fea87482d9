// Each thing that Rigstep writes over, with the program killed at each step, and with the disk full at each.
// NOLINTNEXTLINE(bugprone-reserved-identifier): asks for setrlimit.
#define _XOPEN_SOURCE 700

#include "faults.h"
#include "tree.h"

#include "formats/disk.h"
#include "support/card.h"
#include "support/mocap.h"
#include "support/textures.h"
#include "tools/draft_files.h"

#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>

#define EDITOR "tests/saving/editor_writes "
#define TEXTURE "rigstep material texture crate.gltf --material Wood --slot base-color -o crate.gltf --image "

typedef struct Case {
    const char *name;
    const char *target;  // The end of the path of the one file that is replaced.
    const char *earlier; // Command lines that make it.
    const char *later;   // The one that replaces it.
} Case;

static const Case cases[] = {
    {"glb", "crate.glb", .later = "rigstep key crate.glb --clip Open --node Lid --time 1 -o crate.glb"},
    {"gltf", "crate.gltf", "rigstep convert crate.glb -o crate.gltf\n" TEXTURE "../red.png",
     "rigstep run crate.gltf ../edits.rigstep -o crate.gltf"},
    {"gltf-from-elsewhere", "out/card.gltf",
     "rigstep convert crate.glb -o out/\nrigstep new -o out/card.gltf",
     "rigstep convert ../card.gltf -o out/card.gltf"},
    {"new-file", "fresh.gltf", .later = "rigstep convert crate.glb -o fresh.gltf"},
    {"rgs", "walk.rgs", "rigstep bake crate.glb -o walk.rgs", "rigstep bake ../walk.bvh -o walk.rgs"},
    {"bvh", "walk.bvh", "rigstep convert ../walk.bvh -o walk.bvh",
     "rigstep convert ../walk.bvh --scale 2 -o walk.bvh"},
    {"picture", "crate.png",
     "rigstep render crate.glb --width 16 --height 16 --no-shadow --no-grid --transparent -o crate.png",
     "rigstep render crate.glb --width 24 --height 24 --no-shadow --no-grid --transparent -o crate.png"},
    {"library-item", "library/Shut.rgspose",
     "rigstep pose save crate.glb --item Shut --node Lid --library library --no-thumbnail",
     "rigstep pose save crate.glb --item Shut --node Crate --library library --no-thumbnail --force"},
    {"mapping", "walk.map", "rigstep merge ../walk.bvh ../walk.bvh --save-map walk.map",
     "rigstep merge ../hero.glb ../walk.bvh --save-map walk.map"},
    {"baseline", "known.json", "rigstep check crate.glb --baseline known.json --update-baseline",
     "rigstep check ../card.gltf --baseline known.json --update-baseline"},
    {"html", "report.html", "rigstep check crate.glb --html report.html",
     "rigstep check ../card.gltf --html report.html"},
    {"junit", "check.xml", "rigstep check crate.glb --junit check.xml",
     "rigstep check ../card.gltf --junit check.xml"},
    {"shared-level", "level.glb", "rigstep share crate.glb -o level.glb",
     "rigstep share ../card.gltf -o level.glb"},
    {"settings", "editor.ini", EDITOR "settings poses", EDITOR "settings clips"},
    {"recent-files", "recent.ini", EDITOR "recent hero.glb", EDITOR "recent guard.glb"},
    {"recipe", "fixes.rigstep", EDITOR "recipe Socket", EDITOR "recipe Marker"},
    {"draft", ".json", EDITOR "draft first", EDITOR "draft second"},
};

typedef struct Trouble {
    const char *fault; // One of faults.h, or NULL.
    int step;
    rlim_t largest_file; // If it is not 0, the system refuses to write past it.
} Trouble;

typedef struct Ending {
    bool was_killed;
    int code;
    const char *errors;
} Ending;

static bool draws(const Case *test)
{
    return g_str_has_prefix(test->later, "rigstep render");
}

static void limit_files(void *data)
{
    const rlim_t size = ((const Trouble *)data)->largest_file;
    // A write then fails part of the way, as it does on a full disk.
    if (size > 0 && signal(SIGXFSZ, SIG_IGN) != SIG_ERR)
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){size, size});
}

static GStrv environment_for(const Case *test, Trouble trouble)
{
    g_autofree char *folder = rgs_disk_resolve(test_scratch("work/."));
    g_autofree char *step = g_strdup_printf("%d", trouble.step);
    GStrv environment = g_environ_setenv(g_get_environ(), TEST_FAULT_FOLDER, folder, TRUE);
    environment =
        g_environ_setenv(environment, "LD_PRELOAD",
                         g_test_get_filename(G_TEST_BUILT, "tests", "saving", "libfaults.so", NULL), TRUE);
    // Looking for leaks would take most of the time, so it is left to the runs that fail.
    environment = g_environ_setenv(environment, "ASAN_OPTIONS",
                                   g_strcmp0(trouble.fault, TEST_FAULT_FULL) == 0 && !draws(test)
                                       ? "verify_asan_link_order=0"
                                       : "verify_asan_link_order=0:detect_leaks=0",
                                   TRUE);
    // Without a driver, no time goes into thumbnails.
    if (!draws(test))
        environment = g_environ_setenv(environment, "__EGL_VENDOR_LIBRARY_FILENAMES", "", TRUE);
    return trouble.fault ? g_environ_setenv(environment, trouble.fault, step, TRUE) : environment;
}

static Ending run(const Case *test, const char *line, Trouble trouble)
{
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    g_autofree char *program = words[0];
    words[0] = g_test_build_filename(G_TEST_BUILT, program, NULL);
    g_auto(GStrv) environment = environment_for(test, trouble);
    char *errors = NULL;
    int status = 0;
    g_assert_true(g_spawn_sync(test_scratch("work/."), words, environment, G_SPAWN_STDOUT_TO_DEV_NULL,
                               limit_files, &trouble, NULL, &errors, &status, NULL));
    g_test_queue_free(errors);
    g_assert_cmpstr(strstr(errors, "Sanitizer") || strstr(errors, "runtime error") ? errors : "", ==, "");
    g_assert_true(WIFEXITED(status) || WTERMSIG(status) == SIGKILL);
    return (Ending){WIFSIGNALED(status), WIFEXITED(status) ? WEXITSTATUS(status) : -1, errors};
}

// A check with findings exits with 1.
static void assert_done(Ending ending)
{
    g_assert_cmpstr(ending.code == 0 || ending.code == 1 ? "" : ending.errors, ==, "");
    g_assert_false(ending.was_killed);
}

static void make_inputs(void)
{
    test_save(test_open(test_crate_file("crate.gltf", "")), "work/crate.glb");
    test_image("red.png", 4, 0xC04040FF);
    test_image("maps/blue.png", 4, 0x4040C0FF);
    test_card((TestCard){.images = {"maps/blue.png"},
                         .material = "'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}"});
    test_walk_bvh("walk.bvh", (TestTake){0});
    test_demo_file("hero.glb");
    test_write("edits.rigstep",
               "key --clip Open --node Lid --time 1\n"
               "material texture --material Wood --slot base-color --image ../maps/blue.png\n",
               -1);
}

typedef struct Versions {
    TestTree *old;
    TestTree *new;
    const char *target;
} Versions;

static Versions make_versions(const Case *test)
{
    make_inputs();
    g_auto(GStrv) lines = g_strsplit(test->earlier ? test->earlier : "", "\n", -1);
    for (char **line = lines; *line; line++)
        assert_done(run(test, *line, (Trouble){0}));
    Versions versions = {.old = test_tree_take()};
    assert_done(run(test, test->later, (Trouble){0}));
    versions.new = test_tree_take();
    g_autoptr(GList) paths = g_hash_table_get_keys(versions.new);
    for (const GList *at = paths; at; at = at->next)
        versions.target = g_str_has_suffix(at->data, test->target) ? at->data : versions.target;
    g_assert_nonnull(versions.target);
    g_assert_false(test_trees_agree(versions.old, versions.new, versions.target));
    return versions;
}

// Gives whether it is the new one. Its side files are all there, and nothing else is but those of the other
// version and one unfinished file.
static bool assert_one_version_is_whole(const Versions *versions)
{
    TestTree *left = test_tree_take();
    const bool is_new = test_trees_agree(left, versions->new, versions->target);
    g_assert_true(is_new || test_trees_agree(left, versions->old, versions->target));
    g_assert_cmpstr(test_tree_beyond(is_new ? versions->new : versions->old, left, left), ==, "");
    const char *litter = test_tree_beyond(left, versions->old, versions->new);
    g_assert_cmpstr(g_regex_match_simple("^(\\S*rigstep-\\w{6}\\.tmp )?$", litter, 0, 0) ? "" : litter, ==,
                    "");
    return is_new;
}

// Gives the number of steps.
static int kill_at_each_step(const Case *test, const Versions *versions)
{
    int kept = 0, step = 1;
    for (;; step++) {
        test_tree_restore(versions->old);
        if (!run(test, test->later, (Trouble){TEST_FAULT_KILL, .step = step}).was_killed)
            break;
        const bool is_new = assert_one_version_is_whole(versions);
        kept += !is_new;
        assert_done(run(test, test->later, (Trouble){0}));
        g_assert_true(is_new || test_trees_agree(test_tree_take(), versions->new, versions->target));
    }
    g_test_message("%s: %d steps, of which %d leave the old file", test->name, step - 1, kept);
    // Opening, writing, flushing and renaming; and kills came after those too.
    g_assert_cmpint(kept, >=, 4);
    g_assert_cmpint(kept, <, step - 1);
    return step - 1;
}

static void assert_nothing_changed(const Versions *versions, Ending ending, const char *cause)
{
    g_assert_cmpint(ending.code, ==, 2);
    assert_text_holds(ending.errors, ": cannot be ");
    assert_text_holds(ending.errors, cause);
    TestTree *left = test_tree_take();
    g_assert_cmpstr(test_tree_beyond(versions->old, left, left), ==, "");
    // A library's trash may have been set up, but is empty.
    const char *litter = test_tree_beyond(left, versions->old, versions->old);
    g_assert_cmpstr(
        g_regex_match_simple("^(library/\\.trash/(\\.gitignore)? )*$", litter, 0, 0) ? "" : litter, ==, "");
}

static void fill_disk_at_each_step(const Case *test, const Versions *versions, int steps)
{
    for (int step = 1; step <= steps; step++) {
        test_tree_restore(versions->old);
        const Ending ending = run(test, test->later, (Trouble){TEST_FAULT_FULL, .step = step});
        if (test_trees_agree(test_tree_take(), versions->new, versions->target)) {
            assert_done(ending);
            g_assert_cmpstr(test_tree_beyond(test_tree_take(), versions->new, versions->new), ==, "");
            assert_one_version_is_whole(versions);
        } else {
            assert_nothing_changed(versions, ending, "No space left on device");
        }
    }
}

static void test_case(const void *data)
{
    const Case *test = data;
    const Versions versions = make_versions(test);
    fill_disk_at_each_step(test, &versions, kill_at_each_step(test, &versions));
    // The driver keeps files of its own, which the limit would break.
    if (draws(test))
        return;
    test_tree_restore(versions.old);
    const size_t size = g_bytes_get_size(g_hash_table_lookup(versions.new, versions.target));
    assert_nothing_changed(&versions, run(test, test->later, (Trouble){.largest_file = size - 1}),
                           "File too large");
    assert_done(run(test, test->later, (Trouble){0}));
    g_assert_true(test_trees_agree(test_tree_take(), versions.new, versions.target));
}

// Its names are random, so it cannot be compared with a finished one.
static void test_first_draft(void)
{
    make_inputs();
    TestTree *empty = test_tree_take();
    int offered = 0;
    for (int step = 1; run(cases, EDITOR "draft first", (Trouble){TEST_FAULT_KILL, .step = step}).was_killed;
         step++) {
        RgsDraft *draft = rgs_draft_find(test_scratch("work/drafts"));
        g_autoptr(RgsDocument) document = draft ? rgs_draft_read(draft, NULL) : NULL;
        if (draft)
            assert_same_bytes(test_save(document, "restored.glb"), test_scratch("work/crate.glb"));
        offered += draft != NULL;
        g_clear_pointer(&draft, rgs_draft_free);
        test_tree_restore(empty);
    }
    g_assert_cmpint(offered, ==, 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *name = g_strconcat("/interrupted/", cases[i].name, NULL);
        g_test_add_data_func(name, &cases[i], test_case);
    }
    g_test_add_func("/interrupted/first-draft", test_first_draft);
    return g_test_run();
}

#include "commands/files.h"
#include "support/files.h"
#include "support/support.h"

#include <glib/gstdio.h>

#define PNG "\x89PNG\r\n\x1A\n"

static const char *model_with(const char *name, const char *image, const char *buffer)
{
    return test_write_json(
        name, "{'asset':{'version':'2.0'},'images':[{'uri':'%s'}],'buffers':[{'byteLength':4,'uri':'%s'}]}",
        image, buffer);
}

static void link_to(const char *target, const char *name)
{
    g_autofree char *command = g_strdup_printf("ln -s '%s' '%s'", target, test_scratch(name));
    g_assert_true(g_spawn_command_line_sync(command, NULL, NULL, NULL, NULL));
}

static void test_side_files_go_along(void)
{
    test_write("in/maps/wood 50%.png", PNG "wood", -1);
    test_write("in/größe.bin", "data", -1);
    const char *const spellings[] = {"maps/wood%2050%25.png", "./maps/wood 50%.png", "maps\\\\wood 50%.png"};
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
        const char *path = model_with("in/a.gltf", spellings[i], "gr%C3%B6%C3%9Fe.bin");
        assert_same_bytes(test_save(test_open(path), "out/b.gltf"), path);
        g_assert_cmpstr(test_listing(test_scratch("out")), ==, "b.gltf größe.bin maps");
        assert_same_bytes(test_scratch("out/maps/wood 50%.png"), test_scratch("in/maps/wood 50%.png"));
    }
    const json_t *packed = test_read_json(test_save(test_open(test_scratch("in/a.gltf")), "packed/a.glb"));
    g_assert_cmpstr(test_json_at(packed, "images"), ==, "[{'mimeType':'image/png','bufferView':0}]");
    g_assert_cmpstr(test_listing(test_scratch("packed")), ==, "a.glb");
}

static void test_other_bytes_are_never_overwritten(void)
{
    test_write("in/a.png", PNG "mine", -1);
    test_write("in/a.bin", "mine", -1);
    GBytes *image = test_read(test_write("out/a.png", PNG "theirs", -1));
    GBytes *buffer = test_read(test_write("out/a.bin", "theirs", -1));
    const char *path = test_save(test_open(model_with("in/a.gltf", "a.png", "a.bin")), "out/a.gltf");
    g_assert_true(g_bytes_equal(test_read(test_scratch("out/a.png")), image));
    g_assert_true(g_bytes_equal(test_read(test_scratch("out/a.bin")), buffer));
    assert_same_bytes(test_save(test_open(path), "x.glb"),
                      test_save(test_open(test_scratch("in/a.gltf")), "y.glb"));
}

static guint count_files(const char *folder)
{
    g_auto(GStrv) names = g_strsplit(test_listing(test_scratch(folder)), " ", -1);
    return g_strv_length(names);
}

static void test_our_earlier_buffer_goes_unless_it_is_named(void)
{
    RgsDocument *document = test_open(test_demo_file("work/hero.gltf"));
    test_run(document, "root-motion --clip Walk");
    test_save(document, "work/hero.gltf");
    g_assert_cmpuint(count_files("work"), ==, 2);
    test_save(document, "work/hero.gltf");
    test_save(test_open(test_scratch("work/hero.gltf")), "work/copy.gltf");
    g_assert_cmpuint(count_files("work"), ==, 3);
    rgs_document_undo(document);
    test_open(test_save(document, "work/hero.gltf"));
    test_open(test_scratch("work/copy.gltf"));
    g_assert_cmpuint(count_files("work"), ==, 4);
}

static void assert_needs_permission(const char *path)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(rgs_file_open(path, (RgsReadOptions){0}, NULL, &error));
    assert_error_holds(error, "--allow-outside");
    g_autoptr(RgsDocument) document =
        rgs_file_open(path, (RgsReadOptions){.allow_outside = true}, NULL, NULL);
    g_assert_nonnull(document);
}

static void test_private_files_are_not_pulled_in(void)
{
    const char *secret = test_write("private.txt", "secret", -1);
    test_write("in/a.png", PNG, -1);
    test_write("in/a.bin", "data", -1);
    link_to(secret, "in/link.bin");
    assert_needs_permission(model_with("in/a.gltf", "a.png", "../private.txt"));
    assert_needs_permission(model_with("in/a.gltf", "a.png", "%2E%2E%2Fprivate.txt"));
    assert_needs_permission(model_with("in/a.gltf", "a.png", secret));
    assert_needs_permission(model_with("in/a.gltf", "a.png", "link.bin"));
    assert_needs_permission(model_with("in/a.gltf", "../private.txt", "a.bin"));
}

static void test_nothing_is_written_outside(void)
{
    test_write("textures/a.png", PNG, -1);
    test_write("in/data/a.bin", "data", -1);
    const char *path = model_with("in/a.gltf", "../textures/a.png", "data/a.bin");
    assert_same_bytes(test_save(test_open(path), "in/b.gltf"), path);
    link_to(test_scratch("textures"), "deep/out/data");
    const json_t *moved = test_read_json(test_save(test_open(path), "deep/out/a.gltf"));
    g_assert_cmpstr(test_json_at(moved, "images/0/uri"), ==, "'a.png'");
    g_assert_cmpstr(test_listing(test_scratch("deep")), ==, "out");
    g_assert_cmpstr(test_listing(test_scratch("textures")), ==, "a.png");
    test_open(test_scratch("deep/out/a.gltf"));
}

static void test_a_failed_save_leaves_no_trace(void)
{
    const RgsDocument *document = test_open(test_demo_file("demo.glb"));
    const char *locked = test_write("out/locked.gltf", "earlier work", -1);
    g_chmod(locked, 0444);
    g_autoptr(GError) error = NULL;
    g_assert_false(rgs_file_save(document, locked, NULL, &error));
    assert_error_holds(error, "locked.gltf: cannot be written: it is read-only");
    g_assert_cmpstr(g_bytes_get_data(test_read(locked), NULL), ==, "earlier work");
    g_assert_cmpstr(test_listing(test_scratch("out")), ==, "locked.gltf");
}

static void test_links_and_permissions_stay(void)
{
    const char *real = test_write("real.glb", "old", -1);
    g_chmod(real, 0660);
    link_to(real, "link.glb");
    test_demo_file("link.glb");
    test_open(real);
    GStatBuf status;
    g_assert_cmpint(g_stat(real, &status), ==, 0);
    g_assert_cmpuint(status.st_mode & 0777, ==, 0660);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/side-files/go-along", test_side_files_go_along);
    g_test_add_func("/side-files/other-bytes-are-never-overwritten", test_other_bytes_are_never_overwritten);
    g_test_add_func("/side-files/our-earlier-buffer-goes-unless-it-is-named",
                    test_our_earlier_buffer_goes_unless_it_is_named);
    g_test_add_func("/side-files/private-files-are-not-pulled-in", test_private_files_are_not_pulled_in);
    g_test_add_func("/side-files/nothing-is-written-outside", test_nothing_is_written_outside);
    g_test_add_func("/side-files/a-failed-save-leaves-no-trace", test_a_failed_save_leaves_no_trace);
    g_test_add_func("/side-files/links-and-permissions-stay", test_links_and_permissions_stay);
    return g_test_run();
}

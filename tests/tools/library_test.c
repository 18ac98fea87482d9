// Storing and applying in a session.
#include "support/edits.h"

#include "commands/recipe.h"
#include "tools/applying.h"
#include "tools/jobs.h"
#include "tools/selection.h"
#include "tools/shelf.h"
#include "tools/storing.h"
#include "tools/values.h"

static RgsSession *start(void)
{
    RgsSession *session = rgs_session_new((RgsReadOptions){0});
    g_test_queue_destroy((GDestroyNotify)rgs_session_unref, session);
    g_assert_true(rgs_job_open(session, test_demo_file("hero.glb")));
    return session;
}

static RgsApplying *begin(RgsSession *session, const char *file, RgsApplyOptions options)
{
    RgsApplying *applying = rgs_applying_begin(session, rgs_item_read(test_scratch(file), NULL), options);
    g_assert_nonnull(applying);
    return applying;
}

static void test_unkeyed_pose(void)
{
    RgsSession *session = start();
    const RgsChannel turn = {test_find(session->document, RGS_KIND_NODE, "head"), RGS_PROPERTY_TRANSLATION,
                             0};
    g_autoptr(GArray) values = rgs_channel_values_new();
    rgs_channel_values_put(values, (RgsChannelValue){turn, 2});
    rgs_session_set_toggle(session, RGS_TOGGLE_AUTO_KEY, false);
    rgs_values_set(session, "Move", values);
    g_assert_true(rgs_storing_run(session, test_scratch("library"), "Far",
                                  (RgsStoreOptions){.kind = RGS_ITEM_POSE}, NULL));
    rgs_session_go_to_frame(session, 9);

    RgsApplying *applying = begin(session, "library/Far.rgspose", (RgsApplyOptions){0});
    g_assert_true(rgs_applying_show(applying, 75) && rgs_applying_show(applying, 25));
    assert_near(rgs_values_get(session, turn), 0.5, 1e-6);
    rgs_gesture_cancel(session);
    g_assert_false(rgs_applying_show(applying, 50));
    rgs_applying_finish(applying, "Far", 50);
    g_assert_cmpuint(session->unkeyed->len, ==, 0);

    for (int i = 0; i < 2; i++) {
        rgs_applying_finish(begin(session, "library/Far.rgspose", (RgsApplyOptions){0}), "Far", 50);
    }
    assert_near(rgs_values_get(session, turn), 1.5, 1e-6);
    g_assert_cmpuint(rgs_document_step_count(session->document), ==, 0);
}

static void test_the_recipe_needs_no_library(void)
{
    RgsSession *session = start();
    const char *root = test_scratch("library");
    rgs_session_set_toggle(session, RGS_TOGGLE_AUTO_KEY, true);
    g_assert_true(rgs_storing_run(session, root, "Step", (RgsStoreOptions){.kind = RGS_ITEM_POSE}, NULL));
    g_assert_true(rgs_storing_run(session, root, "Steps", (RgsStoreOptions){.kind = RGS_ITEM_CLIP}, NULL));
    rgs_session_open_neighbour(session, 1);
    rgs_selection_change(session, (RgsId[]){test_find(session->document, RGS_KIND_NODE, "thigh_R")}, 1,
                         RGS_SELECT_REPLACE);
    for (int i = 0; i < 6; i++) {
        rgs_session_go_to_frame(session, 3 + 5 * i);
        RgsApplying *applying = begin(session, i % 2 ? "library/Steps.rgsclip" : "library/Step.rgspose",
                                      (RgsApplyOptions){i > 2, i == 5, (RgsPasteMode)(i / 2)});
        g_assert_true(rgs_applying_show(applying, 30));
        rgs_applying_finish(applying, "Step", 50 + 10 * i);
    }
    rgs_session_open_clip(session, RGS_NONE);
    rgs_applying_finish(begin(session, "library/Steps.rgsclip", (RgsApplyOptions){.mirrors = true}), "Walk",
                        100);
    g_assert_cmpstr(rgs_document_get(session->document, session->clip)->name, ==, "Walk_2");
    g_assert_cmpuint(rgs_document_step_count(session->document), ==, 7);

    g_autofree char *recipe = rgs_recipe_from_history(session->document, 0);
    g_assert_null(strstr(recipe, "--item"));
    RgsDocument *fresh = test_open(test_scratch("hero.glb"));
    g_autoptr(RgsReport) report = rgs_report_new();
    g_assert_true(rgs_recipe_run(fresh, "recorded", recipe, report, NULL));
    assert_same_bytes(test_save(fresh, "replayed.glb"), test_save(session->document, "edited.glb"));
    assert_valid(test_scratch("edited.glb"), NULL);
}

static void test_looks(void)
{
    RgsSession *session = start();
    g_autoptr(RgsShelf) shelf = rgs_shelf_new(test_scratch("library"));
    g_assert_true(rgs_storing_run(session, shelf->root, "A", (RgsStoreOptions){.kind = RGS_ITEM_POSE}, NULL));
    rgs_shelf_refresh(shelf);
    g_assert_cmpuint(g_hash_table_size(shelf->looks), ==, 0);
    g_assert_nonnull(rgs_shelf_look(shelf, shelf->shown->pdata[0])->thumbnail.rgba);
    test_write("library/A.rgspose.png", "no picture", -1);
    rgs_shelf_refresh(shelf);
    g_assert_null(rgs_shelf_look(shelf, shelf->shown->pdata[0])->thumbnail.rgba);
    g_assert_null(rgs_shelf_look(shelf, shelf->shown->pdata[0])->damage);
    test_write("library/A.rgspose", "{", -1);
    rgs_shelf_refresh(shelf);
    g_assert_nonnull(rgs_shelf_look(shelf, shelf->shown->pdata[0])->damage);
}

int main(int count, char **words)
{
    g_test_init(&count, &words, NULL);
    g_test_add_func("/library/unkeyed-pose", test_unkeyed_pose);
    g_test_add_func("/library/the-recipe-needs-no-library", test_the_recipe_needs_no_library);
    g_test_add_func("/library/looks", test_looks);
    return g_test_run();
}

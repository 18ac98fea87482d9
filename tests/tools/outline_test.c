#include "document/names.h"
#include "support/files.h"
#include "tools/jobs.h"
#include "tools/node_jobs.h"
#include "tools/outline.h"
#include "tools/selection.h"

static RgsSession *start(void)
{
    RgsSession *session = rgs_session_new((RgsReadOptions){0});
    g_test_queue_destroy((GDestroyNotify)rgs_session_unref, session);
    g_assert_true(rgs_job_open(
        session,
        test_write_json("tree.gltf",
                        "{'asset':{'version':'2.0'},'nodes':[{'name':'Ärm','children':[1,3]},"
                        "{'name':'Left_Hand','children':[2]},{'name':'Left_Ärm'},{},{'name':'Top'}]}")));
    return session;
}

// A dot for each level, + if folded, * if selected.
static const char *listing(const RgsSession *session, RgsOutline *outline)
{
    const GArray *rows = rgs_outline_rows(outline);
    GString *text = g_string_new(NULL);
    for (uint32_t i = 0; i < rows->len; i++) {
        const RgsOutlineRow *row = &g_array_index(rows, RgsOutlineRow, i);
        g_autofree char *name = rgs_names_label(session->document, row->node);
        g_string_append_printf(text, "%s%.*s%s%s%s", i ? " " : "", (int)row->depth, "....", name,
                               row->is_folded ? "+" : "", row->is_selected ? "*" : "");
    }
    g_test_queue_free(text->str);
    return g_string_free(text, FALSE);
}

static void test_folding(void)
{
    RgsSession *session = start();
    g_autoptr(RgsOutline) outline = rgs_outline_new(session);
    rgs_outline_toggle_fold(outline, 0, true);
    g_assert_cmpstr(listing(session, outline), ==, "Ärm+ Top");
    rgs_outline_toggle_fold(outline, 0, false);
    g_assert_cmpstr(listing(session, outline), ==, "Ärm .Left_Hand+ .@3 Top");
    rgs_selection_change(session, (RgsId[]){rgs_id_make(RGS_KIND_NODE, 2)}, 1, RGS_SELECT_REPLACE);
    g_assert_cmpstr(listing(session, outline), ==, "Ärm .Left_Hand ..Left_Ärm* .@3 Top");
}

static void test_filter(void)
{
    RgsSession *session = start();
    g_autoptr(RgsOutline) outline = rgs_outline_new(session);
    rgs_outline_set_filter(outline, " ärm  LEFT");
    g_assert_cmpstr(listing(session, outline), ==, "Left_Ärm");
    rgs_outline_set_filter(outline, "nothing");
    rgs_outline_step(outline, 1);
    rgs_outline_select_range(outline, 0, 7);
    g_assert_cmpuint(session->selection->len, ==, 0);
}

static void test_clicks_and_edits(void)
{
    RgsSession *session = start();
    g_autoptr(RgsOutline) outline = rgs_outline_new(session);
    rgs_outline_click(outline, 4, false, false);
    rgs_outline_click(outline, 1, true, false);
    rgs_outline_click(outline, 3, false, true);
    g_assert_cmpstr(listing(session, outline), ==, "Ärm .Left_Hand* ..Left_Ärm* .@3 Top*");
    g_autoptr(GError) error = NULL;
    const RgsGesture gesture = rgs_gesture_begin(session);
    g_assert_false(rgs_job_rename_node(session, gesture, "  ", &error));
    rgs_job_delete_nodes(session);
    g_assert_true(rgs_job_rename_node(session, gesture, "Late", NULL));
    g_assert_cmpstr(listing(session, outline), ==, "Ärm .@3");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/outline/folding", test_folding);
    g_test_add_func("/outline/filter", test_filter);
    g_test_add_func("/outline/clicks-and-edits", test_clicks_and_edits);
    return g_test_run();
}

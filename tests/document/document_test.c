#include "document/names.h"
#include "document/node.h"
#include "support/support.h"

static RgsId add_node(RgsDocument *document, const char *name, RgsId parent)
{
    rgs_document_begin(document);
    const RgsId id = rgs_node_create(document, name, parent)->object.id;
    rgs_document_commit(document, "Add", NULL);
    return id;
}

static char *describe(const RgsDocument *document)
{
    GString *text = g_string_new(NULL);
    g_autoptr(GArray) order = rgs_nodes_in_order(document);
    for (uint32_t i = 0; i < order->len; i++) {
        const RgsNode *node = rgs_node_get(document, rgs_ids_at(order, i));
        g_string_append_printf(text, "%x<%x:%g ", node->object.id, node->parent,
                               (double)node->rest.translation.x);
    }
    g_string_append_printf(text, "%u", rgs_document_slots(document, RGS_KIND_NODE));
    return g_string_free(text, FALSE);
}

static void change_at_random(RgsDocument *document, GRand *random)
{
    g_autoptr(GArray) nodes = rgs_nodes_in_order(document);
    const RgsId one = rgs_ids_at(nodes, g_rand_int(random) % nodes->len);
    const RgsId other = rgs_ids_at(nodes, g_rand_int(random) % nodes->len);
    const guint32 choice = g_rand_int(random) % 4;
    if (choice == 0)
        rgs_node_create(document, "child", one);
    else if (choice == 1)
        rgs_node_insert_above(document, "parent", one);
    else if (choice == 2 && !rgs_node_is_under(document, other, one))
        rgs_node_set_parent(document, one, other);
    else
        rgs_node_edit(document, one)->rest.translation.x += 1;
}

static void test_undo_and_redo_visit_every_state(void)
{
    GRand *random = test_random(1);
    g_autoptr(RgsDocument) document = rgs_document_new();
    g_autoptr(GPtrArray) states = g_ptr_array_new_with_free_func(g_free);
    add_node(document, "first", RGS_NONE);
    rgs_document_forget_history(document);
    g_ptr_array_add(states, describe(document));
    for (int step = 0; step < 600; step++) {
        const guint32 choice = g_rand_int(random) % 6;
        if (choice < 2) {
            (choice ? rgs_document_undo : rgs_document_redo)(document);
        } else {
            rgs_document_begin(document);
            for (int i = 0; i < 3; i++)
                change_at_random(document, random);
            if (choice == 2) {
                rgs_document_rollback(document);
            } else {
                g_ptr_array_set_size(states, (int)rgs_document_steps_done(document) + 1);
                g_assert_true(rgs_document_commit(document, "Change", NULL));
                g_ptr_array_add(states, describe(document));
            }
        }
        g_autofree char *now = describe(document);
        g_assert_cmpstr(now, ==, states->pdata[rgs_document_steps_done(document)]);
    }
}

static void test_a_deleted_id_resolves_to_nothing(void)
{
    g_autoptr(RgsDocument) document = rgs_document_new();
    rgs_document_begin(document);
    const RgsId id = rgs_node_add(document, "A")->object.id;
    rgs_document_commit(document, "Add", NULL);
    const uint64_t revision = rgs_document_revision(document);
    rgs_document_begin(document);
    rgs_document_delete(document, id);
    g_assert_cmpuint(rgs_node_add(document, "B")->object.id, !=, id);
    rgs_document_commit(document, "Delete", NULL);
    g_assert_null(rgs_document_get(document, id));
    g_assert_cmpuint(rgs_document_revision(document), !=, revision);
    rgs_document_undo(document);
    g_assert_cmpstr(rgs_node_get(document, id)->object.name, ==, "A");
    g_assert_cmpuint(rgs_document_revision(document), ==, revision);
    g_assert_null(rgs_skin_get(document, id));
}

static void log_changes(const RgsChangeSet *changes, void *log)
{
    g_assert_cmpuint(changes->kinds, ==, 1U << RGS_KIND_NODE);
    g_string_append_c(log, changes->is_preview ? 'p' : 'c');
}

static void test_a_drag_is_one_step(void)
{
    g_autoptr(RgsDocument) document = rgs_document_new();
    const RgsId id = add_node(document, "A", RGS_NONE);
    g_autoptr(GString) log = g_string_new(NULL);
    rgs_document_listen(document, log_changes, log);
    rgs_document_begin(document);
    for (int move = 1; move <= 3; move++) {
        rgs_document_restart(document);
        rgs_node_edit(document, id)->rest.translation.x += (float)move;
        rgs_document_preview(document);
    }
    rgs_document_commit(document, "Move", "set");
    g_assert_cmpfloat(rgs_node_get(document, id)->rest.translation.x, ==, 3);
    g_assert_cmpstr(rgs_document_step(document, 1)->recipe, ==, "set");
    rgs_document_begin(document);
    g_assert_false(rgs_document_commit(document, "Nothing", NULL));
    g_assert_cmpuint(rgs_document_step_count(document), ==, 2);
    rgs_document_undo(document);
    g_assert_cmpstr(log->str, ==, "pppcc");
}

static void assert_unfound(const RgsDocument *document, const char *text, const char *message)
{
    g_autoptr(GError) error = NULL;
    g_assert_cmpuint(rgs_names_find(document, RGS_KIND_NODE, text, &error), ==, RGS_NONE);
    assert_error_holds(error, message);
}

static void test_names_paths_and_indices(void)
{
    g_autoptr(RgsDocument) document = rgs_document_new();
    const RgsId left = add_node(document, "left/arm", RGS_NONE);
    const RgsId right = add_node(document, "mixamorig:Hips", RGS_NONE);
    const RgsId ids[] = {left,
                         right,
                         add_node(document, "hand", left),
                         add_node(document, "hand", right),
                         add_node(document, NULL, left),
                         add_node(document, "@0", left)};
    const char *const addresses[] = {"left/arm", "mixamorig:Hips", "left/arm/hand", "mixamorig:Hips/hand",
                                     "@4",       "left/arm/@0"};
    for (size_t i = 0; i < G_N_ELEMENTS(ids); i++) {
        g_autofree char *address = rgs_names_address(document, ids[i]);
        g_assert_cmpstr(address, ==, addresses[i]);
        g_assert_cmpuint(rgs_names_find(document, RGS_KIND_NODE, address, NULL), ==, ids[i]);
    }
    assert_unfound(document, "hand", "'left/arm/hand', 'mixamorig:Hips/hand'");
    assert_unfound(document, "hnad", "did you mean 'hand'");
    assert_unfound(document, "hips", "did you mean 'mixamorig:Hips'");
    RgsSuggestion scattered = {.typed = "hero"};
    rgs_suggestion_offer(&scattered, "channel remove");
    g_assert_null(scattered.best);
    assert_unfound(document, "@6", "there is no node '@6'");
    g_autofree char *unused = rgs_names_unused(document, RGS_KIND_NODE, "hand");
    g_assert_cmpstr(unused, ==, "hand_2");
}

static void change_a_name(RgsDocument *document, GRand *random, const char *name)
{
    const uint32_t slot = g_rand_int(random) % (rgs_document_slots(document, RGS_KIND_NODE) + 1);
    const RgsId id = rgs_id_make(RGS_KIND_NODE, slot);
    if (!rgs_document_get(document, id))
        rgs_node_add(document, name);
    else if (g_rand_boolean(random))
        rgs_object_set_name(rgs_document_edit(document, id), name);
    else if (g_rand_boolean(random))
        rgs_document_duplicate(document, id, name);
    else
        rgs_document_delete(document, id);
}

static void assert_first_named(const RgsDocument *document, const char *name)
{
    RgsId expected = RGS_NONE;
    for (uint32_t slot = rgs_document_slots(document, RGS_KIND_NODE); slot-- > 0;) {
        const RgsNode *node = rgs_node_at(document, slot);
        expected = node && g_strcmp0(node->object.name, name) == 0 ? node->object.id : expected;
    }
    g_assert_cmpuint(rgs_names_first(document, RGS_KIND_NODE, name), ==, expected);
}

static void test_names_follow_every_change(void)
{
    static const char *const names[] = {"a", "b", "c", "d", "e", "f", "g", NULL};
    g_autoptr(RgsDocument) document = rgs_document_new();
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (int step = 0; step < 400; step++) {
        rgs_document_begin(document);
        // Now and then so many that the index starts again.
        for (int i = 0; i < (step % 50 == 49 ? 300 : 3); i++) {
            change_a_name(document, random, names[g_rand_int(random) % G_N_ELEMENTS(names)]);
            if (i == 1)
                assert_first_named(document, "a");
        }
        if (g_rand_boolean(random))
            rgs_document_rollback(document);
        else
            rgs_document_commit(document, "Change", NULL);
        if (step % 4 == 0)
            rgs_document_go_to_step(document, g_rand_int(random) % (rgs_document_step_count(document) + 1));
        for (const char *const *name = names; *name; name++)
            assert_first_named(document, *name);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/document/undo-and-redo-visit-every-state", test_undo_and_redo_visit_every_state);
    g_test_add_func("/document/a-deleted-id-resolves-to-nothing", test_a_deleted_id_resolves_to_nothing);
    g_test_add_func("/document/a-drag-is-one-step", test_a_drag_is_one_step);
    g_test_add_func("/document/names-paths-and-indices", test_names_paths_and_indices);
    g_test_add_func("/document/names-follow-every-change", test_names_follow_every_change);
    return g_test_run();
}

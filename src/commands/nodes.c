// add, delete, duplicate and rename.
#include "commands/channel_targets.h"
#include "commands/naming.h"

#include "document/error.h"
#include "document/name_index.h"
#include "document/names.h"
#include "document/placable.h"
#include "document/subtrees.h"

static bool run_add(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    g_autofree char *name = rgs_naming_choose(document, RGS_KIND_NODE, call, "Node", error);
    if (!name)
        return false;
    RgsNode *node = rgs_node_create(document, name, rgs_call_id(call, "parent"));
    node->rest.translation = rgs_call_vector(call, "at");
    rgs_naming_report(document, node->object.id, report);
    rgs_report_say(report, "Added '%s'.", name);
    return true;
}

static bool run_delete(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    g_autoptr(GArray) nodes = rgs_call_ids(call, "node");
    g_autofree char *first = rgs_names_label(document, rgs_ids_at(nodes, 0));
    RgsDeletion deletion;
    if (!rgs_subtrees_delete(document, nodes, &deletion, error))
        return false;
    json_object_set_new(report->json, "deleted", json_integer(deletion.nodes));
    json_object_set_new(report->json, "reweighted", json_integer((json_int_t)deletion.reweighted));
    if (deletion.nodes == 1)
        rgs_report_say(report, "Deleted '%s'.", first);
    else
        rgs_report_say(report, "Deleted '%s' and %u more.", first, deletion.nodes - 1);
    if (deletion.reweighted > 0)
        rgs_report_warn(report,
                        "Vertices that followed a deleted joint, %" G_GUINT64_FORMAT
                        " in all, now follow the joint above it.",
                        deletion.reweighted);
    return true;
}

static bool give_names(RgsDocument *document, const GArray *nodes, const GPtrArray *names,
                       const RgsId *copies, GError **error)
{
    for (uint32_t i = 0; i < names->len; i++) {
        if (!rgs_naming_check(document, RGS_KIND_NODE, names->pdata[i], RGS_NONE, error))
            return false;
        rgs_object_set_name(rgs_document_edit(document, copies[rgs_id_slot(rgs_ids_at(nodes, i))]),
                            names->pdata[i]);
    }
    return true;
}

// A copy that kept its original's name would make that ambiguous, here and in engines. `taken` holds, for
// each name, the last number that a copy of it got.
static void number_copies(RgsDocument *document, const RgsId *copies, uint32_t slots)
{
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (uint32_t slot = 0; slot < slots; slot++) {
        const char *stem = copies[slot] ? rgs_node_at(document, slot)->object.name : NULL;
        if (!stem || !stem[0] || !g_str_equal(rgs_document_get(document, copies[slot])->name, stem))
            continue;
        uint32_t number = MAX(GPOINTER_TO_UINT(g_hash_table_lookup(taken, stem)), 1);
        g_autofree char *name = rgs_placable_copy_name(rgs_node_get(document, copies[slot]));
        while (rgs_name_index_find(document, RGS_KIND_NODE, name)->len > 0) {
            g_free(name);
            name = g_strdup_printf("%s_%u", stem, ++number);
        }
        rgs_object_set_name(rgs_document_edit(document, copies[slot]), name);
        g_hash_table_insert(taken, g_strdup(stem), GUINT_TO_POINTER(number));
    }
}

static bool run_duplicate(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    g_autoptr(GArray) nodes = rgs_call_ids(call, "node");
    g_autoptr(GPtrArray) names = rgs_call_texts(call, "name");
    if (names->len > nodes->len)
        return rgs_fail(error, RGS_ERROR_USAGE, "there are more names than nodes to copy");
    const uint32_t slots = rgs_document_slots(document, RGS_KIND_NODE);
    g_autofree RgsId *copies = rgs_subtrees_duplicate(document, nodes, rgs_call_has(call, "keys"));
    if (!give_names(document, nodes, names, copies, error))
        return false;
    number_copies(document, copies, slots);
    json_t *list = json_array();
    for (uint32_t i = 0; i < nodes->len; i++) {
        const RgsId copy = copies[rgs_id_slot(rgs_ids_at(nodes, i))];
        g_autofree char *original = rgs_names_label(document, rgs_ids_at(nodes, i));
        g_autofree char *label = rgs_names_label(document, copy);
        rgs_report_say(report, "Copied '%s' as '%s'.", original, label);
        json_array_append_new(list, json_string(label));
        g_array_append_val(report->results, copy);
    }
    json_object_set_new(report->json, "nodes", list);
    return true;
}

static bool run_rename(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    return rgs_naming_rename(document, rgs_call_id(call, "node"), call, report, error);
}

const RgsCommand rgs_command_add = {
    .name = "add",
    .title = "Add Node",
    .menu = "Edit",
    .summary = "Add an empty node",
    .details = "It serves as a socket, a marker or a parent. A name that another node has is refused.",
    .examples =
        (const char *const[]){"rigstep add hero.glb --name hat_socket --parent head --at 0,0.2,0 -o hero.glb",
                              NULL},
    .arguments =
        (const RgsArgument[]){
            {"name", "Name", RGS_ARGUMENT_TEXT, "NAME",
             .help = "The node's name. Without it: Node, Node_2 and so on."},
            {"at", "Position", RGS_ARGUMENT_VECTOR, "X,Y,Z", "Its position, in its parent's space.",
             .fallback = "0,0,0"},
            {"parent", "Parent", RGS_ARGUMENT_NODE, "NODE",
             .help = "The node to put it under. Without it, the scene."},
            {0},
        },
    .kind = RGS_COMMAND_EDITS,
    .run = run_add,
};

const RgsCommand rgs_command_delete = {
    .name = "delete",
    .title = "Delete",
    .summary = "Delete nodes, with all that is under them",
    .details =
        "Their keys and the links to them go too, and the meshes, materials and images that nothing else uses. A joint leaves its skin: vertices that followed it follow the nearest joint above it, and it is an error if there is none. The JSON has the counts of `deleted` nodes and `reweighted` vertices.",
    .examples = (const char *const[]){"rigstep delete hero.glb --node head -o headless.glb", NULL},
    .arguments = (const RgsArgument[]){RGS_ARGUMENT_NODES("A node to delete."), {0}},
    .kind = RGS_COMMAND_EDITS,
    .run = run_delete,
};

const RgsCommand rgs_command_duplicate = {
    .name = "duplicate",
    .title = "Duplicate",
    .summary = "Copy nodes, with all that is under them",
    .details =
        "A copy has its original's parent and shares its mesh. Placables get new ids; their links lead to the copies where there are any. A mesh that is copied with all its joints follows the copies. The JSON lists the copies as `nodes`.",
    .examples =
        (const char *const[]){"rigstep duplicate hero.glb --node head --name spare_head -o hero.glb", NULL},
    .arguments =
        (const RgsArgument[]){
            RGS_ARGUMENT_NODES("A node to copy."),
            {"name", "Names", RGS_ARGUMENT_TEXT, "NAME",
             "The name of each copy, in order. Without one, head gives head_2.", .repeats = true},
            {"keys", "With keys", RGS_ARGUMENT_FLAG,
             .help = "Give the copies the originals' keys, in every clip."},
            {0},
        },
    .kind = RGS_COMMAND_EDITS,
    .run = run_duplicate,
};

const RgsCommand rgs_command_rename = {
    .name = "rename",
    .title = "Rename Node",
    .menu = "Edit",
    .summary = "Rename a node",
    .details = "Its keys stay with it. A name that another node has is refused.",
    .examples = (const char *const[]){"rigstep rename hero.glb --node head --name Head -o hero.glb", NULL},
    .arguments =
        (const RgsArgument[]){
            {"node", "Node", RGS_ARGUMENT_NODE, "NODE", "The node to rename.", .required = true},
            {"name", "Name", RGS_ARGUMENT_TEXT, "NAME", "The new name.", .required = true},
            {0},
        },
    .kind = RGS_COMMAND_EDITS,
    .run = run_rename,
};

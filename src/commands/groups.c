// group, ungroup, copy and paste.
#include "commands/channel_targets.h"
#include "commands/naming.h"

#include "document/clip.h"
#include "document/error.h"
#include "document/names.h"
#include "document/subtrees.h"
#include "formats/disk.h"
#include "level/clipboard.h"
#include "level/world.h"

static bool refuse(const RgsDocument *document, RgsId node, const char *why, GError **error)
{
    g_autofree char *label = rgs_names_label(document, node);
    return rgs_fail(error, RGS_ERROR_UNSUITABLE, "'%s' %s", label, why);
}

// Keys count in the parent's space, and a rig relies on its hierarchy.
static bool check_still(const RgsDocument *document, const GArray *nodes, GError **error)
{
    g_autofree bool *moves = g_new0(bool, rgs_document_slots(document, RGS_KIND_NODE) + 1);
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_CLIP); slot++) {
        const RgsClip *clip = rgs_clip_at(document, slot);
        for (uint32_t i = 0; clip && i < clip->tracks->len; i++) {
            if (rgs_clip_track(clip, i)->property <= RGS_PROPERTY_SCALE)
                moves[rgs_id_slot(rgs_clip_track(clip, i)->object)] = true;
        }
    }
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_SKIN); slot++) {
        const RgsSkin *skin = rgs_skin_at(document, slot);
        for (uint32_t i = 0; skin && i < skin->joints->len; i++)
            moves[rgs_id_slot(rgs_ids_at(skin->joints, i))] = true;
    }
    for (uint32_t i = 0; i < nodes->len; i++) {
        const RgsNode *node = rgs_node_get(document, rgs_ids_at(nodes, i));
        if (moves[rgs_id_slot(node->object.id)] || node->control || node->skin || node->loaded.key)
            return refuse(document, node->object.id,
                          "has keys or is part of a rig, so it must stay under its parent", error);
    }
    return true;
}

static RgsId common_parent(const RgsDocument *document, const GArray *nodes)
{
    RgsId parent = rgs_node_get(document, rgs_ids_at(nodes, 0))->parent;
    for (uint32_t i = 1; i < nodes->len; i++) {
        while (parent && !rgs_node_is_under(document, rgs_ids_at(nodes, i), parent))
            parent = rgs_node_get(document, parent)->parent;
    }
    return parent;
}

static bool check_scale(const RgsDocument *document, RgsId parent, GError **error)
{
    return isnormal(glms_mat4_det(rgs_world_of(document, parent))) ||
           refuse(document, parent, "has a scale of zero", error);
}

static bool run_group(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    g_autoptr(GArray) given = rgs_call_ids(call, "node");
    g_autoptr(GArray) nodes = rgs_topmost_nodes(document, given);
    const RgsId parent = common_parent(document, nodes);
    if (!check_still(document, nodes, error) || !check_scale(document, parent, error))
        return false;
    g_autofree char *name = rgs_naming_choose(document, RGS_KIND_NODE, call, "Group", error);
    if (!name)
        return false;
    RgsNode *group = rgs_node_create(document, name, parent);
    // On its first member, so that a group of pieces on a grid stays on it when it turns.
    const mat4s first = glms_mat4_mul(glms_mat4_inv(rgs_world_of(document, parent)),
                                      rgs_world_of(document, rgs_ids_at(nodes, 0)));
    group->rest.translation = glms_vec3(first.col[3]);
    rgs_world_reparent(document, nodes, group->object.id);
    rgs_naming_report(document, group->object.id, report);
    rgs_report_say(report, "Grouped %u node%s as '%s'.", nodes->len, nodes->len == 1 ? "" : "s", name);
    return true;
}

static bool empty_group(RgsDocument *document, RgsId id, RgsReport *report, GError **error)
{
    const RgsNode *group = rgs_node_get(document, id);
    if (group->placable || group->mesh || group->children->len == 0)
        return refuse(document, id, "is no group, which is an empty node with others under it", error);
    g_autoptr(GArray) members = g_array_copy(group->children);
    if (!check_still(document, members, error) || !check_scale(document, group->parent, error))
        return false;
    rgs_world_reparent(document, members, group->parent);
    g_array_append_vals(report->results, members->data, members->len);
    return true;
}

static bool run_ungroup(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    g_autoptr(GArray) given = rgs_call_ids(call, "node");
    g_autoptr(GArray) groups = rgs_topmost_nodes(document, given);
    if (!check_still(document, groups, error))
        return false;
    for (uint32_t i = 0; i < groups->len; i++) {
        if (!empty_group(document, rgs_ids_at(groups, i), report, error))
            return false;
    }
    json_object_set_new(report->json, "nodes", rgs_report_names(document, report->results));
    rgs_report_say(report, "Ungrouped %u node%s.", report->results->len,
                   report->results->len == 1 ? "" : "s");
    RgsDeletion deletion;
    return rgs_subtrees_delete(document, groups, &deletion, error);
}

static bool run_copy(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    g_autoptr(GArray) nodes = rgs_call_ids(call, "node");
    g_autofree char *text = rgs_level_copy(document, nodes, error);
    if (!text)
        return false;
    json_object_set_new(report->json, "text", json_string(text));
    rgs_report_say(report, "%s", text);
    return true;
}

static char *text_to_paste(const RgsCall *call, GError **error)
{
    if (rgs_call_has(call, "text") == rgs_call_has(call, "file")) {
        g_set_error(error, RGS_ERROR, RGS_ERROR_USAGE, "paste needs either --text or --file");
        return NULL;
    }
    if (rgs_call_has(call, "text"))
        return g_strdup(rgs_call_text(call, "text"));
    g_autoptr(GBytes) bytes = rgs_disk_read(rgs_call_text(call, "file"), error);
    return bytes ? g_strndup(g_bytes_get_size(bytes) ? g_bytes_get_data(bytes, NULL) : "",
                             g_bytes_get_size(bytes))
                 : NULL;
}

static bool run_paste(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    g_autofree char *text = text_to_paste(call, error);
    g_autoptr(GArray) roots = text ? rgs_level_paste(document, text, report->warnings, error) : NULL;
    if (!roots)
        return false;
    g_array_append_vals(report->results, roots->data, roots->len);
    json_object_set_new(report->json, "nodes", rgs_report_names(document, roots));
    rgs_report_say(report, "Pasted %u node%s.", roots->len, roots->len == 1 ? "" : "s");
    return true;
}

const RgsCommand rgs_command_group = {
    .name = "group",
    .title = "Group",
    .summary = "Put nodes under a new one, to move them together",
    .details =
        "They stay where they are. The group stands on the first of them. Joints and nodes with keys are refused.",
    .examples =
        (const char *const[]){"rigstep group level.gltf --node Switch --node Gate --name Lock -o level.gltf",
                              NULL},
    .arguments = (const RgsArgument[]){RGS_ARGUMENT_NODES("A member."),
                                       {"name", "Name", RGS_ARGUMENT_TEXT, "NAME",
                                        .help = "Without it: Group, Group_2 and so on."},
                                       {0}},
    .kind = RGS_COMMAND_EDITS,
    .run = run_group,
};

const RgsCommand rgs_command_ungroup = {
    .name = "ungroup",
    .title = "Ungroup",
    .summary = "Take a group apart",
    .details = "Its members stay where they are. The JSON lists them as `nodes`.",
    .examples = (const char *const[]){"rigstep ungroup level.gltf --node Lock -o level.gltf", NULL},
    .arguments = (const RgsArgument[]){RGS_ARGUMENT_NODES("A group."), {0}},
    .kind = RGS_COMMAND_EDITS,
    .run = run_ungroup,
};

const RgsCommand rgs_command_copy = {
    .name = "copy",
    .title = "Copy",
    .summary = "Print part of a level as text, for 'paste'",
    .details =
        "The text is what the editor puts on the clipboard. It holds the nodes, all under them, their meshes and their types, but no keys. The JSON has it as `text`.",
    .examples = (const char *const[]){"rigstep copy level.gltf --node Lock", NULL},
    .arguments = (const RgsArgument[]){RGS_ARGUMENT_NODES("A node to copy."), {0}},
    .kind = RGS_COMMAND_READS,
    .run = run_copy,
};

const RgsCommand rgs_command_paste = {
    .name = "paste",
    .title = "Paste",
    .summary = "Add what 'copy' printed to a level",
    .details =
        "The copies stand where their originals did, get new ids and keep their links to each other. The JSON lists them as `nodes`.",
    .examples = (const char *const[]){"rigstep paste other.gltf --file lock.txt -o other.gltf", NULL},
    .arguments =
        (const RgsArgument[]){{"file", "File", RGS_ARGUMENT_TEXT, "FILE", .help = "A file with that text."},
                              {"text", "Text", RGS_ARGUMENT_TEXT, "TEXT", .help = "The text itself."},
                              {0}},
    .kind = RGS_COMMAND_EDITS,
    .run = run_paste,
};

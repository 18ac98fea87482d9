#include "commands/channel_targets.h"

#include "document/error.h"
#include "document/labels.h"
#include "rig/query.h"

#include <string.h>

static char *given_name(const RgsCall *call)
{
    return g_strstrip(g_utf8_normalize(rgs_call_text(call, "name"), -1, G_NORMALIZE_NFC));
}

static bool run_save(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    g_autofree char *name = given_name(call);
    if (!name[0] || strpbrk(name, "\"\r\n") || g_utf8_strlen(name, -1) > RGS_LONGEST_TAG)
        return rgs_fail(error, RGS_ERROR_USAGE,
                        "a selection set's name is one line of 1 to %d letters, with no double quote",
                        RGS_LONGEST_TAG);
    g_autoptr(GArray) nodes = rgs_call_ids(call, "node");
    g_autoptr(GArray) before = rgs_set_nodes(document, name);
    rgs_set_store(document, name, nodes);
    for (uint32_t i = 0; i < nodes->len; i++) {
        g_auto(GStrv) sets = rgs_list_split(rgs_node_get(document, rgs_ids_at(nodes, i))->sets);
        if (g_strv_length(sets) > RGS_MOST_LABELS)
            return rgs_fail(error, RGS_ERROR_LIMIT, "a node may be in at most %d sets", RGS_MOST_LABELS);
    }
    rgs_report_say(report, "%s the selection set '%s', of %u.", before->len ? "Replaced" : "Saved", name,
                   nodes->len);
    json_object_set_new(report->json, "nodes", rgs_report_names(document, nodes));
    return true;
}

static bool run_delete(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    g_autofree char *name = given_name(call);
    if (!rgs_query_check_set(document, name, error))
        return false;
    rgs_set_store(document, name, NULL);
    rgs_report_say(report, "Deleted the selection set '%s'.", name);
    return true;
}

static bool run_list(RgsDocument *document, G_GNUC_UNUSED const RgsCall *call, RgsReport *report,
                     G_GNUC_UNUSED GError **error)
{
    g_autoptr(GPtrArray) names = rgs_sets_list(document);
    json_t *sets = json_array();
    for (uint32_t i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        g_autoptr(GArray) nodes = rgs_set_nodes(document, name);
        rgs_report_say(report, "%s (%u)", name, nodes->len);
        json_array_append_new(
            sets, json_pack("{s:s,s:o}", "name", name, "nodes", rgs_report_names(document, nodes)));
    }
    if (names->len == 0)
        rgs_report_say(report, "There is no selection set.");
    json_object_set_new(report->json, "sets", sets);
    return true;
}

#define ARGUMENT_NAME                                                                                        \
    {                                                                                                        \
        "name", "Name", RGS_ARGUMENT_TEXT, "NAME", "The set's name.", .required = true                       \
    }

const RgsCommand rgs_command_selection_save = {
    .name = "selection save",
    .title = "Save Selection Set",
    .summary = "Save nodes as a named selection set",
    .details = "A set of that name is replaced. A query asks for it as set=NAME.",
    .examples =
        (const char *const[]){
            "rigstep selection save hero.glb --name Grip --select 'isFinger isRight' -o hero.glb", NULL},
    .arguments = (const RgsArgument[]){ARGUMENT_NAME, RGS_ARGUMENT_NODES("A member of the set."), {0}},
    .kind = RGS_COMMAND_EDITS,
    .run = run_save,
};

const RgsCommand rgs_command_selection_delete = {
    .name = "selection delete",
    .title = "Delete Selection Set",
    .summary = "Delete a selection set",
    .details = "Its nodes stay.",
    .examples = (const char *const[]){"rigstep selection delete hero.glb --name Grip -o hero.glb", NULL},
    .arguments = (const RgsArgument[]){ARGUMENT_NAME, {0}},
    .kind = RGS_COMMAND_EDITS,
    .run = run_delete,
};

const RgsCommand rgs_command_selection_list = {
    .name = "selection list",
    .title = "List Selection Sets",
    .summary = "List the selection sets",
    .details = "Each is shown with its size; the JSON names its nodes.",
    .examples = (const char *const[]){"rigstep selection list hero.glb", NULL},
    .arguments = (const RgsArgument[]){{0}},
    .kind = RGS_COMMAND_READS,
    .run = run_list,
};

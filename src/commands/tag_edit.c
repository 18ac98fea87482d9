// Corrections to tags and partners.
#include "commands/channel_targets.h"

#include "document/error.h"
#include "document/labels.h"
#include "document/names.h"
#include "rig/query.h"

static void report_nodes(const RgsDocument *document, const GArray *nodes, const char *what,
                         RgsReport *report)
{
    g_autofree char *label = nodes->len == 1 ? rgs_names_label(document, rgs_ids_at(nodes, 0))
                                             : g_strdup_printf("%u nodes", nodes->len);
    rgs_report_say(report, "%s %s.", what, label);
    json_object_set_new(report->json, "nodes", rgs_report_names(document, nodes));
}

// `isleft` is a slip, and would make a tag that no query finds. `isWig` may well be meant.
static bool check_new_tag(const RgsTags *tags, const char *name, RgsReport *report, GError **error)
{
    g_autoptr(GPtrArray) known = rgs_query_vocabulary(tags);
    RgsSuggestion suggestion = {.typed = name};
    if (g_ptr_array_find(known, g_intern_string(name), NULL))
        return true;
    for (uint32_t i = 0; i < known->len; i++) {
        if (g_ascii_strcasecmp(known->pdata[i], name) == 0)
            return rgs_fail(error, RGS_ERROR_USAGE, "the tag is spelt '%s', not '%s'",
                            (const char *)known->pdata[i], name);
        rgs_suggestion_offer(&suggestion, known->pdata[i]);
    }
    if (suggestion.best && suggestion.distance <= 1)
        rgs_report_warn(report, "'%s' is a new tag, and much like '%s'.", name, suggestion.best);
    return true;
}

static bool store(RgsDocument *document, const RgsTags *tags, RgsId node, const char *name, bool has,
                  GError **error)
{
    // Taking off a tag that was only ever stored needs no correction.
    const char *stored = rgs_node_get(document, node)->tags;
    const char *hinted = NULL;
    rgs_tag_rules_hints(tags->rules, rgs_document_get(document, node)->name, &hinted);
    if (!has && !rgs_tag_find(name) && !rgs_list_has(hinted, name)) {
        if (rgs_list_has(stored, name))
            rgs_node_edit(document, node)->tags = rgs_list_without(stored, name);
        return true;
    }
    rgs_tag_store(document, node, name, has);
    g_auto(GStrv) entries = rgs_list_split(rgs_node_get(document, node)->tags);
    return g_strv_length(entries) <= RGS_MOST_LABELS ||
           rgs_fail(error, RGS_ERROR_LIMIT, "a node may store at most %d tags", RGS_MOST_LABELS);
}

static bool change(RgsDocument *document, const RgsCall *call, bool has, RgsReport *report, GError **error)
{
    g_autoptr(RgsTags) tags = rgs_tags_new(document);
    g_autoptr(GArray) nodes = rgs_call_ids(call, "node");
    g_autoptr(GPtrArray) texts = rgs_call_texts(call, "tag");
    for (uint32_t k = 0; k < texts->len; k++) {
        g_autofree char *name = g_utf8_normalize(texts->pdata[k], -1, G_NORMALIZE_NFC);
        if (!rgs_tag_check_name(name, error) ||
            !(has ? check_new_tag(tags, name, report, error) : rgs_query_check_tag(tags, name, error)))
            return false;
        for (uint32_t i = 0; i < nodes->len; i++) {
            if (!store(document, tags, rgs_ids_at(nodes, i), name, has, error))
                return false;
        }
        g_autofree char *what = g_strdup_printf(has ? "Added %s to" : "Removed %s from", name);
        report_nodes(document, nodes, what, report);
    }
    return true;
}

static bool run_add(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    return change(document, call, true, report, error);
}

static bool run_remove(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    return change(document, call, false, report, error);
}

static bool run_reset(RgsDocument *document, const RgsCall *call, RgsReport *report,
                      G_GNUC_UNUSED GError **error)
{
    g_autoptr(GArray) nodes = rgs_call_ids(call, "node");
    for (uint32_t i = 0; i < nodes->len; i++) {
        const RgsId node = rgs_ids_at(nodes, i);
        if (rgs_node_get(document, node)->tags)
            rgs_node_edit(document, node)->tags = NULL;
        if (rgs_node_get(document, node)->pair)
            rgs_partners_store(document, node, RGS_NONE);
    }
    report_nodes(document, nodes, "Tags and partner are inferred again for", report);
    return true;
}

static bool run_pair(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    const RgsId node = rgs_call_id(call, "node");
    const RgsId partner = rgs_call_id(call, "partner");
    g_autofree char *first = rgs_names_label(document, node);
    g_autofree char *second = rgs_names_label(document, partner);
    if (node != partner &&
        (rgs_node_is_under(document, node, partner) || rgs_node_is_under(document, partner, node)))
        return rgs_fail(error, RGS_ERROR_UNSUITABLE,
                        "'%s' and '%s' cannot be partners: one hangs from the other", first, second);
    rgs_partners_store(document, node, partner);
    g_autoptr(RgsSymmetry) symmetry = rgs_symmetry_new(document, RGS_ANY_AXIS);
    if (rgs_symmetry_of(symmetry, node)->partner != partner)
        return rgs_fail(error, RGS_ERROR_UNSUITABLE,
                        "'%s' and '%s' cannot be partners: they are not parts of one character", first,
                        second);
    rgs_report_say(report, "%s mirrors %s.", first, node == partner ? "itself" : second);
    json_object_set_new(report->json, "nodes", json_pack("[s,s]", first, second));
    return true;
}

#define ARGUMENT_TAGS(text)                                                                                  \
    {                                                                                                        \
        "tag", "Tag", RGS_ARGUMENT_TEXT, "TAG", text, .required = true, .repeats = true                      \
    }

const RgsCommand rgs_command_tag_add = {
    .name = "tag add",
    .title = "Add Tag",
    .summary = "Give nodes a tag, known or invented",
    .details =
        "It is saved in the file, and laid over the inferred tags. A tag brings those that it is part "
        "of, so isFinger brings isHand and isArm, and it displaces its rivals, as isLeft does isRight.",
    .examples =
        (const char *const[]){"rigstep tag add hero.glb --node cape_1 --node cape_2 --tag isCape -o hero.glb",
                              NULL},
    .arguments = (const RgsArgument[]){RGS_ARGUMENT_NODES("The node to tag."),
                                       ARGUMENT_TAGS("One word, such as isFoot or isCape."),
                                       {0}},
    .kind = RGS_COMMAND_EDITS,
    .run = run_add,
};

const RgsCommand rgs_command_tag_remove = {
    .name = "tag remove",
    .title = "Remove Tag",
    .summary = "Take a tag off nodes, inferred or stored",
    .details = "Its parts go with it: a node that is no longer isHand is not isFinger either.",
    .examples =
        (const char *const[]){"rigstep tag remove hero.glb --node socket_l --tag isFinger -o hero.glb", NULL},
    .arguments = (const RgsArgument[]){RGS_ARGUMENT_NODES("The node that has the tag."),
                                       ARGUMENT_TAGS("The tag to take off."),
                                       {0}},
    .kind = RGS_COMMAND_EDITS,
    .run = run_remove,
};

const RgsCommand rgs_command_tag_pair = {
    .name = "tag pair",
    .title = "Set Mirror Partner",
    .summary = "Make two nodes each other's mirror partner",
    .details = "It is saved in the file, and all mirroring obeys it. Their former partners are matched anew.",
    .examples =
        (const char *const[]){"rigstep tag pair hero.glb --node holster --partner pouch -o hero.glb", NULL},
    .arguments =
        (const RgsArgument[]){
            {"node", "Node", RGS_ARGUMENT_NODE, "NODE", "One of the two.", .required = true},
            {"partner", "Partner", RGS_ARGUMENT_NODE, "NODE",
             "The other; or the same node, if it mirrors onto itself.", .required = true},
            {0},
        },
    .kind = RGS_COMMAND_EDITS,
    .run = run_pair,
};

const RgsCommand rgs_command_tag_reset = {
    .name = "tag reset",
    .title = "Reset Tags",
    .summary = "Drop the stored tags and mirror partner of nodes",
    .details = "They are inferred again. Selection sets stay.",
    .examples = (const char *const[]){"rigstep tag reset hero.glb --select isJoint -o hero.glb", NULL},
    .arguments = (const RgsArgument[]){RGS_ARGUMENT_NODES("The node to reset."), {0}},
    .kind = RGS_COMMAND_EDITS,
    .run = run_reset,
};

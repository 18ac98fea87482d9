// `select` and `tag list`.
#include "commands/channel_targets.h"

#include "document/labels.h"
#include "document/names.h"
#include "rig/query.h"

static bool run_select(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    g_autoptr(RgsTags) tags = rgs_tags_new(document);
    g_autoptr(GArray) nodes =
        rgs_query_run(document, tags, rgs_call_text(call, "query"), RGS_NO_CHARACTER, error);
    if (!nodes)
        return false;
    for (uint32_t i = 0; i < nodes->len; i++) {
        g_autofree char *label = rgs_names_label(document, rgs_ids_at(nodes, i));
        rgs_report_say(report, "%s", label);
    }
    if (nodes->len == 0)
        rgs_report_warn(report, "No node matches.");
    json_object_set_new(report->json, "nodes", rgs_report_names(document, nodes));
    g_array_append_vals(report->results, nodes->data, nodes->len);
    return true;
}

static json_t *vector_json(vec3s vector)
{
    json_t *json = json_array();
    for (int axis = 0; axis < 3; axis++)
        json_array_append_new(json, rgs_report_number(roundf(vector.raw[axis] * 1e4F) / 1e4F + 0.0F));
    return json;
}

static json_t *describe_limb(const RgsDocument *document, const RgsLimb *limb, RgsReport *report)
{
    const char *side = limb->side == RGS_SIDE_LEFT ? "left" : "right";
    const char *kind = limb->kind == RGS_TAG_ARM ? "arm" : "leg";
    g_autofree char *upper = rgs_names_label(document, limb->upper);
    g_autofree char *middle = rgs_names_label(document, limb->middle);
    g_autofree char *end = rgs_names_label(document, limb->end);
    rgs_report_say(report, "  %s %s: %s, %s, %s", side, kind, upper, middle, end);
    json_t *fingers = json_array();
    for (uint32_t i = 0; i < limb->fingers->len; i++)
        json_array_append_new(fingers, rgs_report_names(document, limb->fingers->pdata[i]));
    return json_pack("{s:s,s:s,s:s,s:s,s:s,s:o}", "kind", kind, "side", side, "upper", upper, "middle",
                     middle, "end", end, "fingers", fingers);
}

static json_t *describe_character(const RgsDocument *document, const RgsCharacter *character,
                                  RgsReport *report)
{
    rgs_report_say(report, "Character '%s': %u joints", character->name, character->joints->len);
    json_t *limbs = json_array();
    for (uint32_t i = 0; i < character->limbs->len; i++)
        json_array_append_new(limbs, describe_limb(document, rgs_character_limb(character, i), report));
    return json_pack("{s:s,s:o,s:o,s:o,s:o,s:o,s:o,s:o}", "name", character->name, "facing",
                     vector_json(character->facing), "up", vector_json(character->up), "root",
                     rgs_report_name(document, character->body.root), "hips",
                     rgs_report_name(document, character->body.hips), "spine",
                     rgs_report_names(document, character->spine), "head",
                     rgs_report_name(document, character->head), "limbs", limbs);
}

static json_t *describe_node(const RgsDocument *document, const RgsTags *tags, RgsId node, RgsReport *report)
{
    g_autofree char *label = rgs_names_label(document, node);
    g_autoptr(GString) line = g_string_new(NULL);
    g_string_printf(line, "%-28s", label);
    g_autoptr(GPtrArray) names = rgs_tags_names(tags, node);
    json_t *list = json_array();
    for (uint32_t i = 0; i < names->len; i++) {
        json_array_append_new(list, json_string(names->pdata[i]));
        g_string_append_printf(line, " %s", (const char *)names->pdata[i]);
    }
    const RgsId partner = rgs_tags_of(tags, node)->partner;
    g_autofree char *other = partner && partner != node ? rgs_names_label(document, partner) : NULL;
    if (other)
        g_string_append_printf(line, "  (mirrors %s)", other);
    rgs_report_say(report, "%s", line->str);
    json_t *stored = json_array();
    g_auto(GStrv) corrections = rgs_list_split(rgs_node_get(document, node)->tags);
    for (size_t i = 0; corrections[i]; i++)
        json_array_append_new(stored, json_string(corrections[i]));
    return json_pack("{s:s,s:o,s:o,s:o}", "name", label, "tags", list, "stored", stored, "partner",
                     rgs_report_name(document, partner));
}

static bool run_list(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    g_autoptr(RgsTags) tags = rgs_tags_new(document);
    if (!rgs_tag_rules_check(tags->rules, error))
        return false;
    const bool is_whole = !rgs_call_has(call, "node");
    g_autoptr(GArray) nodes = is_whole ? g_array_ref(tags->order) : rgs_call_ids(call, "node");
    json_t *characters = json_array();
    for (uint32_t i = 0; is_whole && i < tags->characters->len; i++)
        json_array_append_new(characters, describe_character(document, rgs_tags_character(tags, i), report));
    json_t *list = json_array();
    for (uint32_t i = 0; i < nodes->len; i++) {
        const RgsNodeTags *own = rgs_tags_of(tags, rgs_ids_at(nodes, i));
        if (!is_whole || own->set || own->invented)
            json_array_append_new(list, describe_node(document, tags, rgs_ids_at(nodes, i), report));
    }
    if (json_array_size(list) == 0)
        rgs_report_say(report, "There is no character, and no node has a tag.");
    json_object_set_new(report->json, "characters", characters);
    json_object_set_new(report->json, "nodes", list);
    return true;
}

const RgsCommand rgs_command_select = {
    .name = "select",
    .title = "Select by Query",
    .summary = "List the nodes that match a query of tags",
    .details = "A node matches if it has every tag, and none of those with ! before them. A comma starts "
               "another alternative. NAME: limits to one character, and set=NAME to a selection set.\n\n"
               "A rig needs no set-up: its tags are inferred from its symmetry and structure. Wherever a "
               "command takes --node, --select takes such a query.",
    .examples = (const char *const[]){"rigstep select hero.glb 'isArm isLeft !isHand'",
                                      "rigstep select shot.glb 'guard: isHand, guard: isFoot' --json", NULL},
    .arguments = (const RgsArgument[]){{"query", "Query", RGS_ARGUMENT_TEXT, "QUERY",
                                        "The query. On the command line it may simply follow the file.",
                                        .required = true, .is_positional = true},
                                       {0}},
    .kind = RGS_COMMAND_READS,
    .run = run_select,
};

const RgsCommand rgs_command_tag_list = {
    .name = "tag list",
    .title = "List Tags",
    .summary = "Show each character's limbs, and each node's tags and mirror partner",
    .details = "A limb is listed by its upper, middle and end joint. The JSON also gives each character's "
               "facing, spine and fingers, and each node's stored corrections.",
    .examples =
        (const char *const[]){"rigstep tag list hero.glb", "rigstep tag list hero.glb --select isHead", NULL},
    .arguments = (const RgsArgument[]){{"node", "Nodes", RGS_ARGUMENT_NODE, "NODE",
                                        "The node to show. Without it, all that have tags.", .repeats = true},
                                       {0}},
    .kind = RGS_COMMAND_READS,
    .run = run_list,
};

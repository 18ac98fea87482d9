// link, unlink and press.
#include "commands/channel_targets.h"

#include "document/error.h"
#include "document/names.h"
#include "level/links.h"

// That of --property, or else the type's first list of links. NULL on an error.
static const RgsField *links_of(const RgsDocument *document, RgsId from, const char *name, GError **error)
{
    const RgsType *type = rgs_node_get(document, from)->type;
    const RgsField *field = type && name ? rgs_type_field(type, name) : rgs_type_first(type, RGS_FIELD_LINKS);
    if (field && field->kind == RGS_FIELD_LINKS)
        return field;
    g_autofree char *label = rgs_names_label(document, from);
    if (name)
        g_set_error(error, RGS_ERROR, RGS_ERROR_USAGE, "'%s' has no links called '%s'", label, name);
    else
        g_set_error(error, RGS_ERROR, RGS_ERROR_UNSUITABLE,
                    "'%s' has no links; a link starts at something like a button", label);
    return NULL;
}

static void say_link(const RgsDocument *document, RgsId from, RgsId to, const char *what, RgsReport *report)
{
    g_autofree char *source = rgs_names_label(document, from);
    g_autofree char *target = rgs_names_label(document, to);
    rgs_report_say(report, "'%s' %s '%s'.", source, what, target);
}

static void report_targets(const RgsDocument *document, RgsId from, const RgsField *field, RgsReport *report)
{
    g_autoptr(GArray) targets = rgs_placable_targets(document, rgs_node_get(document, from), field);
    json_object_set_new(report->json, "targets", rgs_report_names(document, targets));
}

static bool run_link(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    const RgsId from = rgs_call_id(call, "from");
    const RgsField *field = links_of(document, from, rgs_call_text(call, "property"), error);
    if (!field)
        return false;
    g_autoptr(GArray) targets = rgs_call_ids(call, "to");
    for (uint32_t i = 0; i < targets->len; i++) {
        const RgsId to = rgs_ids_at(targets, i);
        if (!rgs_link_check(document, from, to, error))
            return false;
        say_link(document, from, to,
                 rgs_link_add(document, from, field, to) ? "now links to" : "already links to", report);
    }
    report_targets(document, from, field, report);
    return true;
}

static bool run_unlink(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    const RgsId from = rgs_call_id(call, "from");
    const RgsField *field = links_of(document, from, rgs_call_text(call, "property"), error);
    if (!field)
        return false;
    g_autoptr(GArray) targets = rgs_call_ids(call, "to");
    for (uint32_t i = 0; i < targets->len; i++) {
        const RgsId to = rgs_ids_at(targets, i);
        say_link(document, from, to,
                 rgs_link_remove(document, from, field, to) ? "no longer links to" : "did not link to",
                 report);
    }
    if (targets->len == 0) {
        rgs_placable_put(document, from, field->name, json_array());
        rgs_report_say(report, "Removed all of its %s.", field->name);
    } else {
        rgs_link_remove(document, from, field, RGS_NONE);
    }
    report_targets(document, from, field, report);
    return true;
}

static bool run_press(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    if (!links_of(document, rgs_call_id(call, "node"), NULL, error))
        return false;
    g_autoptr(GArray) effects = rgs_link_effects(document, rgs_call_id(call, "node"));
    json_t *list = json_array();
    for (uint32_t i = 0; i < effects->len; i++) {
        const RgsChannelValue effect = g_array_index(effects, RgsChannelValue, i);
        const RgsChannelInfo info = rgs_channel_describe(document, effect.channel);
        json_array_append_new(list, json_pack("{s:o,s:s,s:o}", "node",
                                              rgs_report_name(document, effect.channel.object), "channel",
                                              info.name, "value",
                                              rgs_channel_json(document, effect.channel, effect.value)));
        g_autofree char *label = rgs_channel_label(document, effect.channel);
        g_autofree char *text = rgs_value_text(&info.range, effect.value);
        rgs_report_say(report, "%s would be %s", label, text);
    }
    if (effects->len == 0)
        rgs_report_say(report, "Nothing would change.");
    json_object_set_new(report->json, "effects", list);
    return true;
}

#define FROM_ARGUMENT                                                                                        \
    {                                                                                                        \
        "from", "From", RGS_ARGUMENT_NODE, "NODE", "A placable with links, such as a button.",               \
            .required = true                                                                                 \
    }
#define PROPERTY_ARGUMENT                                                                                    \
    {                                                                                                        \
        "property", "Property", RGS_ARGUMENT_TEXT, "NAME",                                                   \
            .help = "Which list of links, if its type has several. Without it, the first."                   \
    }

const RgsCommand rgs_command_link = {
    .name = "link",
    .title = "Link",
    .summary = "Link a button to what it works",
    .details =
        "The target's type says what the link does: a door opens, a magnet flips. The JSON lists all `targets`.",
    .examples = (const char *const[]){"rigstep link level.gltf --from Switch --to Gate -o level.gltf", NULL},
    .arguments = (const RgsArgument[]){FROM_ARGUMENT,
                                       {"to", "To", RGS_ARGUMENT_NODE, "NODE", "A target.", .required = true,
                                        .repeats = true},
                                       PROPERTY_ARGUMENT,
                                       {0}},
    .kind = RGS_COMMAND_EDITS,
    .run = run_link,
};

const RgsCommand rgs_command_unlink = {
    .name = "unlink",
    .title = "Unlink",
    .summary = "Remove links",
    .details = "Links that lead nowhere go too. The JSON lists the `targets` that are left.",
    .examples =
        (const char *const[]){"rigstep unlink level.gltf --from Switch --to Gate -o level.gltf", NULL},
    .arguments = (const RgsArgument[]){FROM_ARGUMENT,
                                       {"to", "To", RGS_ARGUMENT_NODE, "NODE", "A target. Without it, all.",
                                        .repeats = true},
                                       PROPERTY_ARGUMENT,
                                       {0}},
    .kind = RGS_COMMAND_EDITS,
    .run = run_unlink,
};

const RgsCommand rgs_command_press = {
    .name = "press",
    .title = "Press",
    .summary = "Show what pressing a button would change",
    .details =
        "The level stays as it is. The JSON has `effects`, each with its `node`, `channel` and `value`.",
    .examples = (const char *const[]){"rigstep press level.gltf --node Switch", NULL},
    .arguments =
        (const RgsArgument[]){
            {"node", "Node", RGS_ARGUMENT_NODE, "NODE", "A placable with links.", .required = true}, {0}},
    .kind = RGS_COMMAND_READS,
    .run = run_press,
};

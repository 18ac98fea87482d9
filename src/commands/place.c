// place.
#include "commands/naming.h"

#include "document/error.h"
#include "document/names.h"
#include "level/place.h"

#include <string.h>

// A level has one definition for each type, so one that has changed since is not taken silently.
static bool find_type(const RgsDocument *document, const RgsCall *call, RgsSource *source, RgsReport *report,
                      GError **error)
{
    const char *name = rgs_call_text(call, "type"), *path = rgs_call_text(call, "types");
    const RgsType *own = rgs_placable_type_in_use(document, name);
    if (!rgs_source_of_type(path ? NULL : document, name, path, source, error))
        return false;
    if (own && own != source->type) {
        rgs_report_warn(report,
                        "The level has another definition of '%s', which stays; 'type update' replaces it.",
                        name);
        *source = (RgsSource){own, NULL};
    }
    return true;
}

static bool find_source(const RgsDocument *document, const RgsCall *call, RgsSource *source,
                        RgsReport *report, GError **error)
{
    if (rgs_call_has(call, "type") == rgs_call_has(call, "asset"))
        return rgs_fail(error, RGS_ERROR_USAGE, "place needs either --type or --asset");
    return rgs_call_has(call, "asset")
               ? rgs_source_of_piece(document, rgs_call_text(call, "asset"), source, error)
               : find_type(document, call, source, report, error);
}

static bool set_transform(RgsDocument *document, RgsId node, const RgsCall *call, GError **error)
{
    static const char *const options[] = {"at", "rotate", "scale"};
    for (uint32_t i = 0; i < 9; i++) {
        const RgsChannel channel = {node, (RgsProperty)(i / 3), i % 3};
        if (!rgs_call_has(call, options[i / 3]))
            continue;
        const float value = rgs_call_vector(call, options[i / 3]).raw[i % 3];
        const RgsChannelInfo info = rgs_channel_describe(document, channel);
        if (info.is_fixed && value != info.range.fallback)
            return rgs_fail(error, RGS_ERROR_UNSUITABLE, "the type '%s' does not allow %s to change",
                            rgs_node_get(document, node)->type->name, info.name);
        rgs_channel_set_rest(document, channel, value);
    }
    return true;
}

static bool set_property(RgsDocument *document, RgsId node, const char *setting, GError **error)
{
    const char *sign = strchr(setting, '=');
    if (!sign)
        return rgs_fail(error, RGS_ERROR_USAGE, "--set takes NAME=VALUE, such as polarity=negative");
    g_autofree char *name = g_strndup(setting, (size_t)(sign - setting));
    RgsChannel channel;
    if (!rgs_channel_find(document, node, name, &channel, error))
        return false;
    if (!rgs_channel_is_property(channel))
        return rgs_fail(error, RGS_ERROR_USAGE, "%s is no property of the type", name);
    const RgsValueRange range = rgs_channel_describe(document, channel).range;
    float value = 0;
    if (!rgs_value_parse(&range, sign + 1, &value, error)) {
        g_prefix_error(error, "%s: ", name);
        return false;
    }
    rgs_channel_set_rest(document, channel, value);
    return true;
}

static bool run_place(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    const char *name = rgs_call_text(call, "name");
    RgsSource source;
    if ((name && !rgs_naming_check(document, RGS_KIND_NODE, name, RGS_NONE, error)) ||
        !find_source(document, call, &source, report, error))
        return false;
    const RgsId id =
        rgs_level_place(document, source, name, rgs_call_id(call, "parent"), report->warnings, error);
    if (!id || !set_transform(document, id, call, error))
        return false;
    g_autoptr(GPtrArray) settings = rgs_call_texts(call, "set");
    for (uint32_t i = 0; i < settings->len; i++) {
        if (!set_property(document, id, settings->pdata[i], error))
            return false;
    }
    const RgsNode *node = rgs_node_get(document, id);
    rgs_naming_report(document, id, report);
    json_object_set_new(report->json, "type", json_string(source.type->name));
    json_object_set_new(report->json, "id", json_integer(rgs_placable_id(node)));
    rgs_report_say(report, "Placed '%s', of the type '%s'.", node->object.name, source.type->name);
    return true;
}

const RgsCommand rgs_command_place = {
    .name = "place",
    .title = "Place",
    .summary = "Put a placable, or a piece of a kit, into a level",
    .details =
        "Its look and its type's definition are copied into the level once for each kind. A piece gets the type KIT/NAME, by which --type places it again without its file. Its properties are channels, for 'get' and 'set'. The JSON has its `name`, `type` and `id`.",
    .examples =
        (const char *const[]){
            "rigstep place level.gltf --type magnet --at 2,0,4 --set polarity=negative -o level.gltf", NULL},
    .arguments =
        (const RgsArgument[]){
            {"type", "Type", RGS_ARGUMENT_TEXT, "TYPE", .help = "A type that 'type list' shows."},
            {"asset", "Piece", RGS_ARGUMENT_TEXT, "FILE", .help = "A model to place, in place of --type."},
            {"types", "Types", RGS_ARGUMENT_TEXT, "PATH",
             .help = "A file or folder with a game's own types."},
            {"name", "Name", RGS_ARGUMENT_TEXT, "NAME",
             .help = "The node's name. Without it, one like magnet_7."},
            {"at", "Position", RGS_ARGUMENT_VECTOR, "X,Y,Z", "Its position, in its parent's space.",
             .fallback = "0,0,0"},
            {"rotate", "Rotation", RGS_ARGUMENT_VECTOR, "X,Y,Z", "Its rotation, in degrees.",
             .fallback = "0,0,0"},
            {"scale", "Scale", RGS_ARGUMENT_VECTOR, "X,Y,Z", "Its scale.", .fallback = "1,1,1"},
            {"set", "Properties", RGS_ARGUMENT_TEXT, "NAME=VALUE", "Sets a property, such as end.z=6.",
             .repeats = true},
            {"parent", "Parent", RGS_ARGUMENT_NODE, "NODE",
             .help = "The group to put it in. Without it, the scene."},
            {0},
        },
    .kind = RGS_COMMAND_EDITS,
    .run = run_place,
};

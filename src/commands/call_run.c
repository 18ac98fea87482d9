// Running a call: its names become ids, and its edit one undo step.
#include "commands/argument.h"
#include "commands/call_private.h"
#include "commands/call_select.h"
#include "document/error.h"
#include "document/keying.h"
#include "document/names.h"
#include "document/shot.h"
#include "level/look.h"

static bool add_matches(RgsCall *call, const RgsDocument *document, GError **error)
{
    const RgsCallValue *query = rgs_call_find_value(call, "select");
    const RgsArgument *node = query ? rgs_call_argument(call, "node", NULL) : NULL;
    if (!node)
        return true;
    if (!node->repeats && rgs_call_has(call, "node"))
        return rgs_fail(error, RGS_ERROR_USAGE, "give --node or --select, not both");
    g_autoptr(GArray) nodes = rgs_select_nodes(call, document, node, query->text, error);
    for (uint32_t i = 0; nodes && i < nodes->len; i++) {
        const RgsCallValue value = {node, NULL, rgs_ids_at(nodes, i), true};
        g_array_append_val(call->values, value);
    }
    return nodes != NULL;
}

// Beside --character, a name may go without that namespace.
static RgsId find_object(const RgsCall *call, const RgsDocument *document, RgsKind kind, const char *text,
                         GError **error)
{
    const RgsCallValue *character = rgs_call_find_value(call, "character");
    const char *space = character ? character->text : NULL;
    g_autofree char *full =
        space ? g_strconcat(space, g_str_has_suffix(space, ":") ? "" : ":", text, NULL) : NULL;
    const bool is_short =
        full && !rgs_names_first(document, kind, text) && rgs_names_first(document, kind, full);
    return rgs_names_find(document, kind, is_short ? full : text, error);
}

// In `get` and `set`, a material owns the channels in place of nodes.
static bool is_stood_in_for(const RgsCall *call, const RgsArgument *argument)
{
    return g_str_equal(argument->name, "node") && rgs_call_has(call, "material") &&
           rgs_call_argument(call, "channel", NULL);
}

static bool check_required(const RgsCall *call, GError **error)
{
    for (const RgsArgument *argument = call->command->arguments; argument && argument->name; argument++) {
        const bool is_queried = rgs_select_beside(argument) && rgs_call_has(call, "select");
        if (argument->required && !rgs_call_has(call, argument->name) && !is_queried &&
            !is_stood_in_for(call, argument))
            return rgs_fail(error, RGS_ERROR_USAGE, "%s needs --%s%s", call->command->name, argument->name,
                            rgs_select_beside(argument) ? " or --select" : "");
    }
    return true;
}

static bool resolve(RgsCall *call, const RgsDocument *document, GError **error)
{
    for (uint32_t i = call->values->len; i-- > 0;) {
        if (rgs_call_value_at(call, i)->is_matched)
            g_array_remove_index(call->values, i);
    }
    if (!check_required(call, error))
        return false;
    for (uint32_t i = 0; i < call->values->len; i++) {
        RgsCallValue *value = &g_array_index(call->values, RgsCallValue, i);
        const RgsArgumentType type = value->argument->type;
        if (!rgs_argument_check(value->argument, value->text, error))
            return false;
        if (type != RGS_ARGUMENT_CLIP && type != RGS_ARGUMENT_NODE)
            continue;
        value->id = find_object(call, document, type == RGS_ARGUMENT_CLIP ? RGS_KIND_CLIP : RGS_KIND_NODE,
                                value->text, error);
        if (!value->id)
            return false;
    }
    return add_matches(call, document, error);
}

static bool run_edit(const RgsCall *call, RgsDocument *document, RgsReport *report, GError **error)
{
    // What a gesture or a failed call changed has been taken back.
    g_array_unref(rgs_placables_take_changed(document));
    if (!call->command->run(document, call, report, error))
        return false;
    rgs_looks_follow(document);
    return true;
}

bool rgs_call_run(RgsCall *call, RgsDocument *document, RgsReport *report, GError **error)
{
    const RgsCommand *command = call->command;
    if (!resolve(call, document, error))
        return false;
    const bool edits = command->kind == RGS_COMMAND_EDITS || command->kind == RGS_COMMAND_CREATES;
    // It must see what it would see if the calls before it had been steps of their own, as in a recipe.
    // But `key` reads only curves and changes nothing that a bake depends on, so a run of keys is baked once,
    // unless a shot has to follow each.
    if (rgs_document_in_transaction(document) &&
        (!g_str_equal(command->name, "key") || rgs_shots_exist(document)))
        rgs_keying_settle(document);
    if (!edits)
        return command->run(document, call, report, error);
    if (rgs_document_in_transaction(document))
        return run_edit(call, document, report, error);
    rgs_document_begin(document);
    if (!run_edit(call, document, report, error)) {
        rgs_document_rollback(document);
        return false;
    }
    g_autofree char *line = rgs_call_to_line(call);
    rgs_document_commit(document, command->title, line);
    return true;
}

#include "commands/call_select.h"

#include "document/error.h"
#include "rig/query.h"

const RgsArgument *rgs_select_beside(const RgsArgument *argument)
{
    static const RgsArgument select = {"select", "Query", RGS_ARGUMENT_TEXT, "QUERY",
                                       .help =
                                           "Stands for --node: those that match, such as 'isHand isLeft'."};
    return argument->type == RGS_ARGUMENT_NODE && g_str_equal(argument->name, "node") ? &select : NULL;
}

GArray *rgs_select_nodes(const RgsDocument *document, const RgsArgument *node, const char *query,
                         GError **error)
{
    g_autoptr(RgsTags) tags = rgs_tags_new(document);
    g_autoptr(GArray) nodes = rgs_query_run(document, tags, query, RGS_NO_CHARACTER, error);
    if (nodes && nodes->len == 0)
        g_set_error(error, RGS_ERROR, RGS_ERROR_USAGE,
                    "no node matches '%s'; 'tag list' shows what each one is", query);
    else if (nodes && nodes->len > 1 && !node->repeats)
        g_set_error(error, RGS_ERROR, RGS_ERROR_USAGE, "%u nodes match '%s', but one is needed", nodes->len,
                    query);
    else
        return g_steal_pointer(&nodes);
    return NULL;
}

#include "commands/call_select.h"

#include "document/error.h"
#include "document/names.h"
#include "rig/clip_owner.h"
#include "rig/query.h"

#include <string.h>

const RgsArgument *rgs_select_beside(const RgsArgument *argument)
{
    static const RgsArgument select = {"select", "Query", RGS_ARGUMENT_TEXT, "QUERY",
                                       .help =
                                           "Stands for --node: those that match, such as 'isHand isLeft'."};
    return argument->type == RGS_ARGUMENT_NODE && g_str_equal(argument->name, "node") ? &select : NULL;
}

bool rgs_call_character(const RgsCall *call, const RgsDocument *document, const RgsTags *tags,
                        uint32_t *character, GError **error)
{
    if (rgs_call_has(call, "character")) {
        *character = rgs_tags_find_character(tags, rgs_call_text(call, "character"), error);
        return *character != RGS_NO_CHARACTER;
    }
    // By its text, since that of `key` may name a clip that is yet to be made.
    g_autoptr(GPtrArray) clips = rgs_call_texts(call, "clip");
    const bool is_told = clips->len == 1 && !rgs_call_has(call, "node");
    *character = rgs_clip_owner(
        document, tags, is_told ? rgs_names_find(document, RGS_KIND_CLIP, clips->pdata[0], NULL) : RGS_NONE);
    return true;
}

// Nodes of no character, such as props, stay.
static void drop_others(GArray *nodes, const RgsTags *tags, uint32_t character)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < nodes->len; i++) {
        const uint32_t owner = rgs_tags_of(tags, rgs_ids_at(nodes, i))->character;
        if (owner == character || owner == RGS_NO_CHARACTER)
            g_array_index(nodes, RgsId, kept++) = rgs_ids_at(nodes, i);
    }
    g_array_set_size(nodes, kept);
}

GArray *rgs_select_nodes(const RgsCall *call, const RgsDocument *document, const RgsArgument *node,
                         const char *query, GError **error)
{
    g_autoptr(RgsTags) tags = rgs_tags_new(document);
    uint32_t character = RGS_NO_CHARACTER;
    if (!strpbrk(query, ":=") && !rgs_call_character(call, document, tags, &character, error))
        return NULL;
    g_autoptr(GArray) nodes = rgs_query_run(document, tags, query, RGS_NO_CHARACTER, error);
    if (nodes && character != RGS_NO_CHARACTER)
        drop_others(nodes, tags, character);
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

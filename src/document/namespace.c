#include "document/namespace.h"

#include <string.h>

RgsId rgs_namespace_find(const RgsDocument *document, const char *character)
{
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_NODE); slot++) {
        const RgsNode *node = rgs_node_at(document, slot);
        if (node && node->loaded.character && g_str_equal(node->loaded.character, character))
            return node->object.id;
    }
    return RGS_NONE;
}

RgsId rgs_namespace_of_name(const RgsDocument *document, const char *name)
{
    const char *colon = name ? strchr(name, ':') : NULL;
    g_autofree char *character = colon ? g_strndup(name, (size_t)(colon - name)) : NULL;
    return character ? rgs_namespace_find(document, character) : RGS_NONE;
}

RgsId rgs_namespace_of_node(const RgsDocument *document, RgsId node)
{
    while (node && !rgs_node_get(document, node)->loaded.character)
        node = rgs_node_get(document, node)->parent;
    return node;
}

char *rgs_namespace_move(const char *name, const char *old, const char *new)
{
    if (name && old && g_str_has_prefix(name, old) && name[strlen(old)] == ':')
        name += strlen(old) + 1;
    return name && new ? g_strconcat(new, ":", name, NULL) : g_strdup(name);
}

// A node's stored tags: "isArm" adds one, and "!isArm" takes one away.
#include "rig/anatomy.h"

#include "document/labels.h"

RgsCorrections rgs_corrections_read(const RgsNode *node)
{
    RgsCorrections corrections = {0};
    g_auto(GStrv) entries = node->tags ? rgs_list_split(node->tags) : NULL;
    for (size_t i = 0; entries && entries[i]; i++) {
        if (entries[i][0] == '!')
            corrections.removed |= rgs_tag_find(entries[i] + 1);
        else
            corrections.added |= rgs_tags_widen(rgs_tag_find(entries[i]));
    }
    return corrections;
}

static bool contradicts(const char *entry, const char *name, bool has)
{
    const bool is_removal = entry[0] == '!';
    if (g_str_equal(entry + is_removal, name))
        return is_removal == has;
    const RgsTagSet other = rgs_tag_find(entry + is_removal);
    const RgsTagSet tag = rgs_tag_find(name);
    if (has)
        return other & (is_removal ? rgs_tags_widen(tag) : rgs_tags_rivals(tag));
    return !is_removal && other & rgs_tags_narrow(tag);
}

void rgs_tag_store(RgsDocument *document, RgsId node, const char *name, bool has)
{
    const char *list = rgs_node_get(document, node)->tags;
    g_auto(GStrv) entries = rgs_list_split(list);
    for (size_t i = 0; entries[i]; i++) {
        if (contradicts(entries[i], name, has))
            list = rgs_list_without(list, entries[i]);
    }
    g_autofree char *entry = g_strconcat(has ? "" : "!", name, NULL);
    list = rgs_list_with(list, entry);
    if (list != rgs_node_get(document, node)->tags)
        rgs_node_edit(document, node)->tags = list;
}

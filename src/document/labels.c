#include "document/labels.h"

#include <string.h>

bool rgs_list_has(const char *list, const char *entry)
{
    const size_t length = strlen(entry);
    while (list) {
        const size_t own = strcspn(list, "\n");
        if (own == length && memcmp(list, entry, length) == 0)
            return true;
        list = list[own] ? list + own + 1 : NULL;
    }
    return false;
}

const char *rgs_list_with(const char *list, const char *entry)
{
    if (rgs_list_has(list, entry))
        return list;
    g_autofree char *longer = list ? g_strconcat(list, "\n", entry, NULL) : g_strdup(entry);
    return g_intern_string(longer);
}

const char *rgs_list_without(const char *list, const char *entry)
{
    g_auto(GStrv) entries = rgs_list_split(list);
    g_autoptr(GString) kept = g_string_new(NULL);
    for (size_t i = 0; entries[i]; i++) {
        if (!g_str_equal(entries[i], entry))
            g_string_append_printf(kept, "%s%s", kept->len ? "\n" : "", entries[i]);
    }
    return kept->len ? g_intern_string(kept->str) : NULL;
}

char **rgs_list_split(const char *list)
{
    return g_strsplit(list ? list : "", "\n", -1);
}

// A character that was loaded twice has each label twice, so each node goes with the next in the hierarchy.
RgsId *rgs_partners_stored(const RgsDocument *document)
{
    RgsId *partners = g_new0(RgsId, rgs_document_slots(document, RGS_KIND_NODE) + 1);
    g_autoptr(GArray) order = rgs_nodes_in_order(document);
    g_autoptr(GHashTable) waiting = g_hash_table_new(NULL, NULL);
    for (uint32_t i = 0; i < order->len; i++) {
        const RgsNode *node = rgs_node_get(document, rgs_ids_at(order, i));
        if (!node->pair)
            continue;
        const RgsNode *other =
            g_str_equal(node->pair, RGS_PAIR_SELF) ? node : g_hash_table_lookup(waiting, node->pair);
        if (!other) {
            g_hash_table_insert(waiting, (char *)node->pair, (void *)node);
            continue;
        }
        partners[rgs_id_slot(node->object.id)] = other->object.id;
        partners[rgs_id_slot(other->object.id)] = node->object.id;
        g_hash_table_remove(waiting, node->pair);
    }
    return partners;
}

static const char *unused_pair(const RgsDocument *document)
{
    guint64 highest = 0;
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_NODE); slot++) {
        const RgsNode *node = rgs_node_at(document, slot);
        guint64 number = 0;
        if (node && node->pair && g_ascii_string_to_unsigned(node->pair, 10, 0, G_MAXINT64, &number, NULL))
            highest = MAX(highest, number);
    }
    g_autofree char *label = g_strdup_printf("%" G_GUINT64_FORMAT, highest + 1);
    return g_intern_string(label);
}

static void put_pair(RgsDocument *document, RgsId node, const char *pair)
{
    if (node && rgs_node_get(document, node)->pair != pair)
        rgs_node_edit(document, node)->pair = pair;
}

void rgs_partners_store(RgsDocument *document, RgsId node, RgsId partner)
{
    g_autofree RgsId *partners = rgs_partners_stored(document);
    if (partner && partners[rgs_id_slot(node)] == partner)
        return;
    put_pair(document, partners[rgs_id_slot(node)], NULL);
    put_pair(document, partner ? partners[rgs_id_slot(partner)] : RGS_NONE, NULL);
    const char *pair = !partner          ? NULL
                       : partner == node ? g_intern_static_string(RGS_PAIR_SELF)
                                         : unused_pair(document);
    put_pair(document, node, pair);
    put_pair(document, partner, pair);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

GPtrArray *rgs_sets_list(const RgsDocument *document)
{
    GPtrArray *names = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_NODE); slot++) {
        const RgsNode *node = rgs_node_at(document, slot);
        g_auto(GStrv) sets = node && node->sets ? rgs_list_split(node->sets) : NULL;
        for (size_t i = 0; sets && sets[i]; i++) {
            char *name = (char *)g_intern_string(sets[i]);
            if (g_hash_table_add(seen, name))
                g_ptr_array_add(names, name);
        }
    }
    g_ptr_array_sort(names, compare_names);
    return names;
}

GArray *rgs_set_nodes(const RgsDocument *document, const char *name)
{
    GArray *nodes = rgs_nodes_in_order(document);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < nodes->len; i++) {
        if (rgs_list_has(rgs_node_get(document, rgs_ids_at(nodes, i))->sets, name))
            g_array_index(nodes, RgsId, kept++) = rgs_ids_at(nodes, i);
    }
    return g_array_set_size(nodes, kept);
}

void rgs_set_store(RgsDocument *document, const char *name, const GArray *nodes)
{
    const uint32_t slots = rgs_document_slots(document, RGS_KIND_NODE);
    g_autofree bool *is_member = g_new0(bool, slots + 1);
    for (uint32_t i = 0; nodes && i < nodes->len; i++)
        is_member[rgs_id_slot(rgs_ids_at(nodes, i))] = true;
    for (uint32_t slot = 0; slot < slots; slot++) {
        const RgsNode *node = rgs_node_at(document, slot);
        if (node && rgs_list_has(node->sets, name) != is_member[slot]) {
            const char *sets = (is_member[slot] ? rgs_list_with : rgs_list_without)(node->sets, name);
            rgs_node_edit(document, node->object.id)->sets = sets;
        }
    }
}

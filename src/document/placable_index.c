#include "document/placable_index.h"

#include "document/placable.h"

enum {
    LEAST_NOTES = 64,
    MOST_BOXES = 1024
};

typedef struct Entry {
    bool is_placable;
    uint32_t id;
    const RgsType *type;
} Entry;

typedef struct Tables {
    GArray *entries;   // Entry, by slot. NULL until the first lookup.
    GHashTable *nodes; // A placable's id to its node.
    GHashTable *uses;  // A type to how many have it.
    GArray *noted;     // RgsId
    uint32_t count;
    uint32_t highest;
    bool lost_highest;
    bool has_twins; // Two have one id, as after another tool copied a node.
} Tables;

struct RgsPlacableIndex {
    Tables tables;
    GArray *changed;
    GHashTable *boxes;
};

RgsPlacableIndex *rgs_placable_index_new(void)
{
    RgsPlacableIndex *index = g_new0(RgsPlacableIndex, 1);
    index->changed = rgs_ids_new();
    index->boxes =
        g_hash_table_new_full(NULL, NULL, (GDestroyNotify)rgs_object_unref, (GDestroyNotify)json_decref);
    return index;
}

static void forget(Tables *tables)
{
    g_clear_pointer(&tables->entries, g_array_unref);
    g_clear_pointer(&tables->nodes, g_hash_table_unref);
    g_clear_pointer(&tables->uses, g_hash_table_unref);
    g_clear_pointer(&tables->noted, g_array_unref);
}

void rgs_placable_index_free(RgsPlacableIndex *index)
{
    forget(&index->tables);
    g_array_unref(index->changed);
    g_hash_table_unref(index->boxes);
    g_free(index);
}

void rgs_placable_index_note(RgsPlacableIndex *index, RgsId id)
{
    Tables *tables = &index->tables;
    if (!tables->entries || rgs_id_kind(id) != RGS_KIND_NODE)
        return;
    g_array_append_val(tables->noted, id);
    // A long drag must not pile up notes.
    if (tables->noted->len > tables->entries->len + LEAST_NOTES)
        forget(tables);
}

void rgs_placable_index_note_change(RgsPlacableIndex *index, RgsId node)
{
    if (index->changed->len == 0 || rgs_ids_at(index->changed, index->changed->len - 1) != node)
        g_array_append_val(index->changed, node);
}

GHashTable *rgs_placable_index_boxes(RgsPlacableIndex *index)
{
    if (g_hash_table_size(index->boxes) > MOST_BOXES)
        g_hash_table_remove_all(index->boxes);
    return index->boxes;
}

static void count_use(const Tables *tables, const RgsType *type, int change)
{
    const int uses = GPOINTER_TO_INT(g_hash_table_lookup(tables->uses, type)) + change;
    if (type && uses > 0)
        g_hash_table_insert(tables->uses, (void *)type, GINT_TO_POINTER(uses));
    else
        g_hash_table_remove(tables->uses, type);
}

static Entry entry_for(const RgsNode *node)
{
    return node && node->placable ? (Entry){true, rgs_placable_id(node), node->type} : (Entry){0};
}

// False if the tables must be made anew, since a twin may have to take its place.
static bool leave(Tables *tables, const RgsDocument *document, RgsId node)
{
    if (rgs_id_slot(node) >= tables->entries->len)
        return true;
    Entry *entry = &g_array_index(tables->entries, Entry, rgs_id_slot(node));
    const Entry present = entry_for(rgs_node_get(document, node));
    if (!entry->is_placable ||
        (present.is_placable && present.id == entry->id && present.type == entry->type))
        return true;
    g_hash_table_remove(tables->nodes, GUINT_TO_POINTER(entry->id));
    count_use(tables, entry->type, -1);
    tables->count--;
    tables->lost_highest |= entry->id == tables->highest;
    *entry = (Entry){0};
    return !tables->has_twins;
}

static void enter(Tables *tables, const RgsDocument *document, RgsId node)
{
    if (rgs_id_slot(node) >= tables->entries->len)
        g_array_set_size(tables->entries, rgs_id_slot(node) + 1);
    Entry *entry = &g_array_index(tables->entries, Entry, rgs_id_slot(node));
    if (entry->is_placable)
        return;
    *entry = entry_for(rgs_node_get(document, node));
    if (!entry->is_placable)
        return;
    if (g_hash_table_contains(tables->nodes, GUINT_TO_POINTER(entry->id)))
        tables->has_twins = true;
    else if (entry->id)
        g_hash_table_insert(tables->nodes, GUINT_TO_POINTER(entry->id), GUINT_TO_POINTER(node));
    count_use(tables, entry->type, 1);
    tables->count++;
    tables->highest = MAX(tables->highest, entry->id);
}

static Tables *up_to_date(const RgsDocument *document)
{
    Tables *tables = &rgs_document_placable_index(document)->tables;
    for (uint32_t i = 0; tables->entries && i < tables->noted->len; i++) {
        if (!leave(tables, document, rgs_ids_at(tables->noted, i)))
            forget(tables);
    }
    if (!tables->entries) {
        *tables = (Tables){g_array_new(FALSE, TRUE, sizeof(Entry)), g_hash_table_new(NULL, NULL),
                           g_hash_table_new(NULL, NULL), .noted = rgs_ids_new()};
        for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_NODE); slot++)
            enter(tables, document, rgs_id_make(RGS_KIND_NODE, slot));
    }
    for (uint32_t i = 0; i < tables->noted->len; i++)
        enter(tables, document, rgs_ids_at(tables->noted, i));
    g_array_set_size(tables->noted, 0);
    return tables;
}

RgsId rgs_placable_find(const RgsDocument *document, uint32_t id)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(up_to_date(document)->nodes, GUINT_TO_POINTER(id)));
}

uint32_t rgs_placable_count(const RgsDocument *document)
{
    return up_to_date(document)->count;
}

bool rgs_placable_ids_are_unique(const RgsDocument *document)
{
    const Tables *tables = up_to_date(document);
    return g_hash_table_size(tables->nodes) == tables->count;
}

uint32_t rgs_placable_next_id(const RgsDocument *document)
{
    Tables *tables = up_to_date(document);
    if (tables->lost_highest)
        tables->highest = 0;
    for (uint32_t slot = 0; tables->lost_highest && slot < tables->entries->len; slot++)
        tables->highest = MAX(tables->highest, g_array_index(tables->entries, Entry, slot).id);
    tables->lost_highest = false;
    return tables->highest + 1;
}

const RgsType *rgs_placable_type_in_use(const RgsDocument *document, const char *name)
{
    const char *interned = g_quark_to_string(g_quark_try_string(name));
    GHashTableIter uses;
    g_hash_table_iter_init(&uses, up_to_date(document)->uses);
    for (void *type; g_hash_table_iter_next(&uses, &type, NULL);) {
        if (((const RgsType *)type)->name == interned)
            return type;
    }
    return NULL;
}

static int by_name(const void *a, const void *b)
{
    return g_strcmp0((*(const RgsType *const *)a)->name, (*(const RgsType *const *)b)->name);
}

GPtrArray *rgs_placable_types_in_use(const RgsDocument *document)
{
    GPtrArray *types = g_ptr_array_new();
    GHashTableIter uses;
    g_hash_table_iter_init(&uses, up_to_date(document)->uses);
    for (void *type; g_hash_table_iter_next(&uses, &type, NULL);)
        g_ptr_array_add(types, type);
    g_ptr_array_sort(types, by_name);
    return types;
}

GArray *rgs_placables_take_changed(RgsDocument *document)
{
    RgsPlacableIndex *index = rgs_document_placable_index(document);
    GArray *changed = index->changed;
    index->changed = rgs_ids_new();
    return changed;
}

#include "document/name_index.h"

#include "document/names.h"

enum {
    LEAST_NOTES = 64
};

typedef struct Names {
    GHashTable *groups;  // From a name to a GArray of ids. NULL until the kind is asked for.
    GPtrArray *group_of; // By slot; NULL where there is no name.
    GArray *noted;       // RgsId
    GHashTable *numbers; // From a stem to a number below which every STEM_N is taken.
} Names;

struct RgsNameIndex {
    Names kinds[RGS_KIND_COUNT];
    GArray *nothing;
};

RgsNameIndex *rgs_name_index_new(void)
{
    RgsNameIndex *index = g_new0(RgsNameIndex, 1);
    index->nothing = rgs_ids_new();
    return index;
}

static void forget(Names *names)
{
    g_clear_pointer(&names->groups, g_hash_table_unref);
    g_clear_pointer(&names->group_of, g_ptr_array_unref);
    g_clear_pointer(&names->numbers, g_hash_table_unref);
    g_clear_pointer(&names->noted, g_array_unref);
}

void rgs_name_index_free(RgsNameIndex *index)
{
    for (int kind = 0; kind < RGS_KIND_COUNT; kind++)
        forget(&index->kinds[kind]);
    g_array_unref(index->nothing);
    g_free(index);
}

void rgs_name_index_note(RgsNameIndex *index, RgsId id)
{
    Names *names = &index->kinds[rgs_id_kind(id)];
    if (!names->groups)
        return;
    g_array_append_val(names->noted, id);
    // By now it is quicker to start again, and a long drag must not pile up notes.
    if (names->noted->len > names->group_of->len + LEAST_NOTES)
        forget(names);
}

// An accent may be part of its letter or follow it, as macOS writes file names. The two look the same.
static char *key_for(const char *name)
{
    char *normal = g_str_is_ascii(name) ? NULL : g_utf8_normalize(name, -1, G_NORMALIZE_NFC);
    return normal ? normal : g_strdup(name);
}

static GArray *group_for(const Names *names, const char *name)
{
    g_autofree char *key = key_for(name);
    GArray *group = g_hash_table_lookup(names->groups, key);
    if (!group) {
        group = rgs_ids_new();
        g_hash_table_insert(names->groups, g_steal_pointer(&key), group);
    }
    return group;
}

static void enter(const Names *names, const RgsDocument *document, RgsId id)
{
    const uint32_t slot = rgs_id_slot(id);
    if (slot >= names->group_of->len)
        g_ptr_array_set_size(names->group_of, (int)slot + 1);
    const RgsObject *object = rgs_document_get(document, id);
    GArray *group = object && object->name ? group_for(names, object->name) : NULL;
    GArray *old = names->group_of->pdata[slot];
    if (group == old)
        return;
    names->group_of->pdata[slot] = group;
    if (old) {
        g_array_remove_index(old, (guint)rgs_ids_find(old, id));
        g_hash_table_remove_all(names->numbers);
    }
    if (!group)
        return;
    uint32_t place = group->len;
    while (place > 0 && rgs_ids_at(group, place - 1) > id)
        place--;
    g_array_insert_val(group, place, id);
}

const GArray *rgs_name_index_find(const RgsDocument *document, RgsKind kind, const char *name)
{
    RgsNameIndex *index = rgs_document_name_index(document);
    Names *names = &index->kinds[kind];
    if (!names->groups) {
        *names = (Names){
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref),
            g_ptr_array_new(), rgs_ids_new(), g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
        for (uint32_t slot = 0; slot < rgs_document_slots(document, kind); slot++)
            enter(names, document, rgs_id_make(kind, slot));
    }
    for (uint32_t i = 0; i < names->noted->len; i++)
        enter(names, document, rgs_ids_at(names->noted, i));
    g_array_set_size(names->noted, 0);
    g_autofree char *key = key_for(name);
    const GArray *group = g_hash_table_lookup(names->groups, key);
    return group ? group : index->nothing;
}

char *rgs_names_unused(const RgsDocument *document, RgsKind kind, const char *wanted)
{
    if (rgs_name_index_find(document, kind, wanted)->len == 0)
        return g_strdup(wanted);
    GHashTable *numbers = rgs_document_name_index(document)->kinds[kind].numbers;
    for (uint32_t number = MAX(GPOINTER_TO_UINT(g_hash_table_lookup(numbers, wanted)), 2);; number++) {
        g_autofree char *name = g_strdup_printf("%s_%u", wanted, number);
        if (rgs_name_index_find(document, kind, name)->len == 0) {
            g_hash_table_insert(numbers, g_strdup(wanted), GUINT_TO_POINTER(number));
            return g_steal_pointer(&name);
        }
    }
}

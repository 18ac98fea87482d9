// Ids, values and links.
#include "document/placable.h"

#include "document/placable_index.h"

#include <math.h>
#include <string.h>

// Well below the top of their type, so that counting on from any of them is safe.
static uint32_t id_in(const json_t *value)
{
    const double number = json_number_value(value);
    return number >= 1 && number <= G_MAXINT32 && number == floor(number) ? (uint32_t)number : 0;
}

uint32_t rgs_placable_id(const RgsNode *node)
{
    return id_in(json_object_get(node->placable, "id"));
}

const char *rgs_placable_type_name(const RgsNode *node)
{
    return json_string_value(json_object_get(node->placable, "type"));
}

char *rgs_placable_copy_name(const RgsNode *node)
{
    const char *name = node->object.name, *mark = strrchr(name, '_');
    if (!rgs_placable_id(node) || !mark || !mark[1] || mark[1 + strspn(mark + 1, "0123456789")])
        return g_strdup(name);
    return g_strdup_printf("%.*s_%u", (int)(mark - name), name, rgs_placable_id(node));
}

void rgs_placable_put(RgsDocument *document, RgsId node, const char *name, json_t *value)
{
    g_autoptr(json_t) given = value;
    const json_t *old = json_object_get(rgs_node_get(document, node)->placable, name);
    if (old == given || json_equal(old, given))
        return;
    RgsNode *edited = rgs_node_edit(document, node);
    g_autoptr(json_t) shared = edited->placable;
    edited->placable = shared ? json_copy(shared) : json_object();
    if (given)
        json_object_set(edited->placable, name, given);
    else
        json_object_del(edited->placable, name);
    rgs_placable_index_note_change(rgs_document_placable_index(document), node);
}

void rgs_placable_adopt(RgsDocument *document, RgsId node, const RgsType *type)
{
    const RgsNode *old = rgs_node_get(document, node);
    const uint32_t id = rgs_placable_id(old) ? rgs_placable_id(old) : rgs_placable_next_id(document);
    json_t *data = old->placable ? json_copy(old->placable) : json_object();
    json_object_set_new(data, "type", json_string(type->name));
    json_object_set_new(data, "id", json_integer(id));
    for (const RgsField *field = type->fields; field < type->fields + type->field_count; field++) {
        if (!json_object_get(data, field->name))
            json_object_set(data, field->name, field->fallback);
    }
    RgsNode *edited = rgs_node_edit(document, node);
    json_decref(edited->placable);
    edited->placable = data;
    edited->type = type;
    rgs_placable_index_note_change(rgs_document_placable_index(document), node);
}

RgsId rgs_placable_follow(const RgsDocument *document, const json_t *link)
{
    return rgs_placable_find(document, id_in(link));
}

GArray *rgs_placable_targets(const RgsDocument *document, const RgsNode *node, const RgsField *field)
{
    GArray *targets = rgs_ids_new();
    for (uint32_t i = 0; node->type && i < node->type->field_count; i++) {
        const RgsField *own = &node->type->fields[i];
        if (own->kind != RGS_FIELD_LINKS || (field && own != field))
            continue;
        const json_t *links = json_object_get(node->placable, own->name);
        for (size_t k = 0; k < json_array_size(links); k++) {
            const RgsId target = rgs_placable_follow(document, json_array_get(links, k));
            if (target)
                g_array_append_val(targets, target);
        }
    }
    return targets;
}

// `map` takes an id to its new one, or to 0 if its links go. Links that it lacks stay if `keeps_others`.
static json_t *mapped(const json_t *links, GHashTable *map, bool keeps_others)
{
    json_t *result = json_array();
    for (size_t i = 0; i < json_array_size(links); i++) {
        json_t *link = json_array_get(links, i);
        void *id = NULL;
        if (!g_hash_table_lookup_extended(map, GUINT_TO_POINTER(id_in(link)), NULL, &id) && keeps_others)
            json_array_append(result, link);
        else if (id)
            json_array_append_new(result, json_integer(GPOINTER_TO_UINT(id)));
    }
    return result;
}

static void map_links(RgsDocument *document, RgsId node, GHashTable *map, bool keeps_others)
{
    const RgsType *type = rgs_node_get(document, node)->type;
    for (uint32_t i = 0; type && i < type->field_count; i++) {
        const RgsField *field = &type->fields[i];
        const json_t *links = field->kind == RGS_FIELD_LINKS
                                  ? json_object_get(rgs_node_get(document, node)->placable, field->name)
                                  : NULL;
        if (json_array_size(links) > 0)
            rgs_placable_put(document, node, field->name, mapped(links, map, keeps_others));
    }
}

void rgs_placables_renumber(RgsDocument *document, const GArray *copies, uint32_t first, bool keeps_others)
{
    g_autoptr(GHashTable) map = g_hash_table_new(NULL, NULL);
    for (uint32_t i = 0; i < copies->len; i++) {
        const RgsNode *copy = rgs_node_get(document, rgs_ids_at(copies, i));
        if (!copy->placable)
            continue;
        if (rgs_placable_id(copy))
            g_hash_table_insert(map, GUINT_TO_POINTER(rgs_placable_id(copy)), GUINT_TO_POINTER(first));
        rgs_placable_put(document, copy->object.id, "id", json_integer(first++));
    }
    for (uint32_t i = 0; i < copies->len; i++)
        map_links(document, rgs_ids_at(copies, i), map, keeps_others);
}

// An id that a twin keeps is not gone.
void rgs_placables_drop_links(RgsDocument *document, const bool *is_gone)
{
    const uint32_t slots = rgs_document_slots(document, RGS_KIND_NODE);
    g_autoptr(GHashTable) gone = g_hash_table_new(NULL, NULL);
    for (uint32_t slot = 0; slot < slots; slot++) {
        const uint32_t id = is_gone[slot] ? rgs_placable_id(rgs_node_at(document, slot)) : 0;
        if (id && is_gone[rgs_id_slot(rgs_placable_find(document, id))])
            g_hash_table_insert(gone, GUINT_TO_POINTER(id), NULL);
    }
    for (uint32_t slot = 0; slot < slots && g_hash_table_size(gone) > 0; slot++) {
        if (rgs_node_at(document, slot) && !is_gone[slot])
            map_links(document, rgs_id_make(RGS_KIND_NODE, slot), gone, true);
    }
}

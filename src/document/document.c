#include "document/document.h"

#include "document/document_private.h"
#include "document/keying_private.h"
#include "document/name_index.h"
#include "document/object_private.h"
#include "document/placable_index.h"

RgsDocument *rgs_document_new(void)
{
    RgsDocument *document = g_new0(RgsDocument, 1);
    for (int kind = 0; kind < RGS_KIND_COUNT; kind++)
        document->objects[kind] = g_ptr_array_new_with_free_func((GDestroyNotify)rgs_object_unref);
    rgs_journal_start(document);
    document->origin = g_atomic_rc_box_new0(RgsOrigin);
    document->curve_cache = rgs_keying_cache_new();
    document->name_index = rgs_name_index_new();
    document->placable_index = rgs_placable_index_new();
    return document;
}

static void clear_origin(void *data)
{
    const RgsOrigin *origin = data;
    if (origin->free_data)
        origin->free_data(origin->data);
}

RgsDocument *rgs_document_fork(const RgsDocument *document)
{
    RgsDocument *fork = rgs_document_new();
    for (int kind = 0; kind < RGS_KIND_COUNT; kind++) {
        for (uint32_t slot = 0; slot < document->objects[kind]->len; slot++) {
            const RgsObject *object = document->objects[kind]->pdata[slot];
            g_ptr_array_add(fork->objects[kind], object ? (RgsObject *)rgs_object_ref(object) : NULL);
        }
    }
    fork->last_serial = document->last_serial;
    g_atomic_rc_box_release(fork->origin);
    fork->origin = g_atomic_rc_box_acquire(document->origin);
    return fork;
}

void rgs_document_free(RgsDocument *document)
{
    if (!document)
        return;
    for (int kind = 0; kind < RGS_KIND_COUNT; kind++)
        g_ptr_array_unref(document->objects[kind]);
    rgs_journal_end(document);
    g_hash_table_unref(document->curve_cache);
    rgs_name_index_free(document->name_index);
    rgs_placable_index_free(document->placable_index);
    g_atomic_rc_box_release_full(document->origin, clear_origin);
    g_free(document);
}

uint32_t rgs_document_slots(const RgsDocument *document, RgsKind kind)
{
    return document->objects[kind]->len;
}

const RgsObject *rgs_document_get(const RgsDocument *document, RgsId id)
{
    const RgsKind kind = rgs_id_kind(id);
    if (kind >= RGS_KIND_COUNT || rgs_id_slot(id) >= document->objects[kind]->len)
        return NULL;
    return *rgs_document_place(document, id);
}

RgsId rgs_document_shown_scene(const RgsDocument *document)
{
    if (rgs_document_get(document, document->origin->default_scene))
        return document->origin->default_scene;
    const RgsId first = rgs_id_make(RGS_KIND_SCENE, 0);
    return rgs_document_get(document, first) ? first : RGS_NONE;
}

void rgs_document_set_origin(RgsDocument *document, RgsOrigin origin)
{
    g_atomic_rc_box_release_full(document->origin, clear_origin);
    document->origin = g_atomic_rc_box_dup(sizeof origin, &origin);
}

const RgsOrigin *rgs_document_origin(const RgsDocument *document)
{
    return document->origin;
}

GHashTable *rgs_document_curve_cache(const RgsDocument *document)
{
    return document->curve_cache;
}

RgsNameIndex *rgs_document_name_index(const RgsDocument *document)
{
    return document->name_index;
}

RgsPlacableIndex *rgs_document_placable_index(const RgsDocument *document)
{
    return document->placable_index;
}

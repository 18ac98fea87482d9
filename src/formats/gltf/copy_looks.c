// Meshes, materials, textures, images and vertex data. Each is copied after what it refers to, so that two
// with the same content also have the same references, and the same fingerprint.
#include "formats/gltf/copier.h"

#include "document/material.h"
#include "document/mesh.h"
#include "formats/gltf/carried.h"
#include "formats/gltf/references.h"

#include <string.h>

static void add(GChecksum *sum, const void *data, size_t size)
{
    g_checksum_update(sum, (const guchar *)&size, sizeof size);
    g_checksum_update(sum, data, (gssize)size);
}

static void add_text(GChecksum *sum, const char *text)
{
    add(sum, text, text ? strlen(text) : 0);
}

static void add_span(GChecksum *sum, RgsSpan span, size_t size)
{
    if (span.bytes)
        add(sum, (const char *)g_bytes_get_data(span.bytes, NULL) + span.offset, size);
}

// The elements alone, `stride` bytes apart; NULL if they are all zeros.
static GBytes *repack(const RgsAccessor *accessor, uint32_t stride)
{
    if (!accessor->data.bytes)
        return NULL;
    const size_t size = rgs_accessor_element_size(accessor), length = (size_t)accessor->count * stride;
    if (accessor->stride == size && stride == size)
        return g_bytes_new_from_bytes(accessor->data.bytes, accessor->data.offset, length);
    const char *from = (const char *)g_bytes_get_data(accessor->data.bytes, NULL) + accessor->data.offset;
    char *to = g_malloc0(length);
    for (size_t i = 0; i < accessor->count; i++)
        memcpy(to + i * stride, from + i * accessor->stride, size);
    return g_bytes_new_take(to, length);
}

static void add_accessor(GChecksum *sum, const RgsAccessor *accessor)
{
    const uint32_t size = rgs_accessor_element_size(accessor);
    const uint32_t shape[] = {accessor->type, accessor->width, accessor->count, accessor->normalized};
    add(sum, shape, sizeof shape);
    g_autoptr(GBytes) data = repack(accessor, size);
    add_span(sum, (RgsSpan){data, 0}, (size_t)accessor->count * size);
    const RgsSparse *sparse = &accessor->sparse;
    if (sparse->count > 0) {
        add_span(sum, sparse->indices, (size_t)sparse->count * rgs_component_size(sparse->index_type));
        add_span(sum, sparse->values, (size_t)sparse->count * size);
    }
}

static void add_mesh(GChecksum *sum, const RgsMesh *mesh)
{
    for (uint32_t i = 0; i < mesh->primitives->len; i++) {
        const RgsPrimitive *primitive = &g_array_index(mesh->primitives, RgsPrimitive, i);
        add(sum, (const uint32_t[]){primitive->mode, primitive->indices, primitive->material}, 12);
        for (uint32_t k = 0; k < primitive->attributes->len; k++) {
            const RgsAttribute *attribute = &g_array_index(primitive->attributes, RgsAttribute, k);
            add_text(sum, attribute->semantic);
            add(sum, (const uint32_t[]){attribute->target, attribute->accessor}, 8);
        }
    }
    for (uint32_t i = 0; i < mesh->target_names->len; i++)
        add_text(sum, mesh->target_names->pdata[i]);
}

static char *fingerprint(const RgsDocument *document, const RgsObject *object)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    g_autoptr(json_t) source = rgs_gltf_carry(document, object);
    g_autoptr(GString) text = g_string_new(rgs_kind_name(rgs_id_kind(object->id)));
    if (source)
        rgs_json_write(text, source, 0);
    add_text(sum, text->str);
    add_text(sum, object->name);
    GBytes *image = rgs_id_kind(object->id) == RGS_KIND_IMAGE ? ((const RgsImage *)object)->bytes : NULL;
    if (image)
        add_span(sum, (RgsSpan){image, 0}, g_bytes_get_size(image));
    else if (rgs_id_kind(object->id) == RGS_KIND_ACCESSOR)
        add_accessor(sum, (const RgsAccessor *)object);
    else if (rgs_id_kind(object->id) == RGS_KIND_MESH)
        add_mesh(sum, (const RgsMesh *)object);
    else if (rgs_id_kind(object->id) == RGS_KIND_MATERIAL)
        add(sum, object + 1, sizeof(RgsMaterial) - sizeof *object);
    else if (rgs_id_kind(object->id) == RGS_KIND_TEXTURE)
        add(sum, &((const RgsTexture *)object)->image, sizeof(RgsId));
    return g_strdup(g_checksum_get_string(sum));
}

static void hold(RgsCopy *copy, RgsId id, GHashTable *seen)
{
    const RgsObject *object = rgs_document_get(copy->to, id);
    if (!object || !g_hash_table_add(seen, GUINT_TO_POINTER(id)))
        return;
    char *print = fingerprint(copy->to, object);
    // The first of equals, for the next object that refers to it to be found too.
    if (g_hash_table_contains(copy->held, print))
        g_free(print);
    else
        g_hash_table_insert(copy->held, print, GUINT_TO_POINTER(id));
}

void rgs_copy_survey_looks(RgsCopy *copy)
{
    static const RgsKind kinds[] = {RGS_KIND_IMAGE, RGS_KIND_TEXTURE, RGS_KIND_MATERIAL, RGS_KIND_MESH};
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        for (uint32_t slot = 0; slot < rgs_document_slots(copy->to, kinds[i]); slot++)
            hold(copy, rgs_id_make(kinds[i], slot), seen);
    }
    for (uint32_t slot = 0; slot < rgs_document_slots(copy->to, RGS_KIND_MESH); slot++) {
        const RgsMesh *mesh = rgs_mesh_at(copy->to, slot);
        for (uint32_t i = 0; mesh && i < mesh->primitives->len; i++) {
            const RgsPrimitive *primitive = &g_array_index(mesh->primitives, RgsPrimitive, i);
            hold(copy, primitive->indices, seen);
            for (uint32_t k = 0; k < primitive->attributes->len; k++)
                hold(copy, g_array_index(primitive->attributes, RgsAttribute, k).accessor, seen);
        }
    }
}

// A vertex attribute's elements start on multiples of 4 bytes.
static void move_accessor(RgsCopy *copy, RgsAccessor *accessor, bool is_attribute)
{
    const json_t *source = accessor->object.source;
    copy->met_undecoded |=
        accessor->undecoded && (json_object_get(source, "bufferView") || json_object_get(source, "sparse"));
    const uint32_t size = rgs_accessor_element_size(accessor);
    const uint32_t stride = is_attribute ? (size + 3) & ~3U : size;
    GBytes *data = repack(accessor, stride);
    g_bytes_unref(accessor->data.bytes);
    accessor->data = (RgsSpan){data, 0};
    accessor->stride = stride;
}

static RgsId copy_object(RgsCopy *copy, RgsId id, bool is_attribute);

static void move_mesh(RgsCopy *copy, const RgsMesh *mesh)
{
    for (uint32_t i = 0; i < mesh->primitives->len; i++) {
        RgsPrimitive *primitive = &g_array_index(mesh->primitives, RgsPrimitive, i);
        for (uint32_t k = 0; k < primitive->attributes->len; k++) {
            RgsId *accessor = &g_array_index(primitive->attributes, RgsAttribute, k).accessor;
            *accessor = copy_object(copy, *accessor, true);
        }
        primitive->indices = rgs_copy_look(copy, primitive->indices);
        primitive->material = rgs_copy_look(copy, primitive->material);
    }
}

static RgsId copy_object(RgsCopy *copy, RgsId id, bool is_attribute)
{
    if (rgs_copy_of(copy, id) || !rgs_document_get(copy->from, id))
        return rgs_copy_of(copy, id);
    RgsObject *object = rgs_document_take(copy->to, rgs_document_get(copy->from, id));
    if (rgs_id_kind(id) == RGS_KIND_ACCESSOR)
        move_accessor(copy, (RgsAccessor *)object, is_attribute);
    if (rgs_id_kind(id) == RGS_KIND_MESH)
        move_mesh(copy, (RgsMesh *)object);
    if (rgs_id_kind(id) == RGS_KIND_TEXTURE)
        ((RgsTexture *)object)->image = rgs_copy_look(copy, ((RgsTexture *)object)->image);
    for (int map = 0; rgs_id_kind(id) == RGS_KIND_MATERIAL && map < RGS_MAP_COUNT; map++) {
        RgsId *texture = &((RgsMaterial *)object)->maps[map].texture;
        *texture = rgs_copy_look(copy, *texture);
    }
    if (rgs_id_kind(id) == RGS_KIND_MATERIAL)
        ((RgsMaterial *)object)->is_kept = false;
    rgs_copy_source(copy, object);
    g_autofree char *print = g_hash_table_size(copy->held) > 0 ? fingerprint(copy->to, object) : g_strdup("");
    const RgsId same = GPOINTER_TO_UINT(g_hash_table_lookup(copy->held, print));
    g_hash_table_insert(copy->copies, GUINT_TO_POINTER(id), GUINT_TO_POINTER(same ? same : object->id));
    if (same)
        rgs_document_delete(copy->to, object->id);
    return rgs_copy_of(copy, id);
}

RgsId rgs_copy_look(RgsCopy *copy, RgsId id)
{
    return copy_object(copy, id, false);
}

typedef struct Following {
    RgsCopy *copy;
    RgsKind kind;
} Following;

static json_t *follow(const json_t *index, void *data)
{
    const Following *following = data;
    if (!json_is_number(index))
        return NULL;
    const RgsId id = rgs_id_make(following->kind, (uint32_t)json_number_value(index));
    return json_integer(rgs_id_slot(rgs_copy_look(following->copy, id)));
}

void rgs_copy_source(RgsCopy *copy, RgsObject *object)
{
    static const RgsKind looks[] = {RGS_KIND_ACCESSOR, RGS_KIND_IMAGE, RGS_KIND_TEXTURE, RGS_KIND_MATERIAL};
    json_t *carried = rgs_gltf_carry(copy->from, object);
    for (size_t i = 0; carried && i < G_N_ELEMENTS(looks); i++)
        rgs_gltf_replace_references(carried, rgs_gltf_arrays[rgs_id_kind(object->id)],
                                    rgs_gltf_arrays[looks[i]], follow, &(Following){copy, looks[i]});
    if (carried)
        rgs_gltf_note_needs(copy->from, object, carried);
    json_decref(object->source);
    object->source = carried;
}

// Meshes, materials, textures, images and vertex data. A copy gives way to an equal that was there before.
#include "formats/gltf/copier.h"

#include "document/material.h"
#include "document/mesh.h"
#include "formats/gltf/carried.h"
#include "formats/gltf/references.h"

// A vertex attribute's elements start on multiples of 4 bytes.
static void move_accessor(RgsCopy *copy, RgsAccessor *accessor, bool is_attribute)
{
    const json_t *source = accessor->object.source;
    copy->met_undecoded |=
        accessor->undecoded && (json_object_get(source, "bufferView") || json_object_get(source, "sparse"));
    const uint32_t size = rgs_accessor_element_size(accessor);
    const uint32_t stride = is_attribute ? (size + 3) & ~3U : size;
    GBytes *data = rgs_copy_repack(accessor, stride);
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
    // Shared, its clip would change other meshes too, or have two channels with one pointer. With a
    // fingerprint of its own, the meshes that wear it are not shared either.
    if (g_hash_table_contains(copy->animated, GUINT_TO_POINTER(id)))
        g_hash_table_insert(copy->prints, GUINT_TO_POINTER(object->id),
                            g_strdup_printf("animated %u", object->id));
    const char *print = g_hash_table_size(copy->held) > 0 ? rgs_copy_fingerprint(copy, object->id) : "";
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
    json_t *(*replace)(RgsCopy *copy, RgsId id);
} Following;

static json_t *follow(const json_t *index, void *data)
{
    const Following *following = data;
    if (!json_is_number(index))
        return NULL;
    return following->replace(following->copy,
                              rgs_id_make(following->kind, (uint32_t)json_number_value(index)));
}

void rgs_copy_replace_looks(RgsCopy *copy, json_t *json, RgsKind owner,
                            json_t *(*replace)(RgsCopy *copy, RgsId id))
{
    static const RgsKind looks[] = {RGS_KIND_ACCESSOR, RGS_KIND_IMAGE, RGS_KIND_TEXTURE, RGS_KIND_MATERIAL};
    for (size_t i = 0; json && i < G_N_ELEMENTS(looks); i++)
        rgs_gltf_replace_references(json, rgs_gltf_arrays[owner], rgs_gltf_arrays[looks[i]], follow,
                                    &(Following){copy, looks[i], replace});
}

static json_t *index_of_copy(RgsCopy *copy, RgsId id)
{
    return json_integer(rgs_id_slot(rgs_copy_look(copy, id)));
}

void rgs_copy_source(RgsCopy *copy, RgsObject *object)
{
    json_t *carried = rgs_gltf_carry(copy->from, object);
    rgs_copy_replace_looks(copy, carried, rgs_id_kind(object->id), index_of_copy);
    if (carried)
        rgs_gltf_note_needs(copy->from, object, carried);
    json_decref(object->source);
    object->source = carried;
}

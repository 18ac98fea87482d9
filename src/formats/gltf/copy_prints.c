// Telling that two objects have the same content, whatever the numbers of what they refer to.
#include "formats/gltf/copier.h"

#include "document/material.h"
#include "document/mesh.h"
#include "formats/gltf/carried.h"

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

static void add_accessor(GChecksum *sum, const RgsAccessor *accessor)
{
    const uint32_t size = rgs_accessor_element_size(accessor);
    const uint32_t shape[] = {accessor->type, accessor->width, accessor->count, accessor->normalized};
    add(sum, shape, sizeof shape);
    g_autoptr(GBytes) data = rgs_copy_repack(accessor, size);
    add_span(sum, (RgsSpan){data, 0}, (size_t)accessor->count * size);
    const RgsSparse *sparse = &accessor->sparse;
    if (sparse->count > 0) {
        add_span(sum, sparse->indices, (size_t)sparse->count * rgs_component_size(sparse->index_type));
        add_span(sum, sparse->values, (size_t)sparse->count * size);
    }
}

static void add_mesh(RgsCopy *copy, GChecksum *sum, const RgsMesh *mesh)
{
    for (uint32_t i = 0; i < mesh->primitives->len; i++) {
        const RgsPrimitive *primitive = &g_array_index(mesh->primitives, RgsPrimitive, i);
        add(sum, &primitive->mode, sizeof primitive->mode);
        add_text(sum, rgs_copy_fingerprint(copy, primitive->indices));
        add_text(sum, rgs_copy_fingerprint(copy, primitive->material));
        for (uint32_t k = 0; k < primitive->attributes->len; k++) {
            const RgsAttribute *attribute = &g_array_index(primitive->attributes, RgsAttribute, k);
            add_text(sum, attribute->semantic);
            add(sum, &attribute->target, sizeof attribute->target);
            add_text(sum, rgs_copy_fingerprint(copy, attribute->accessor));
        }
    }
    for (uint32_t i = 0; i < mesh->target_names->len; i++)
        add_text(sum, mesh->target_names->pdata[i]);
}

static void add_material(RgsCopy *copy, GChecksum *sum, RgsMaterial material)
{
    for (int map = 0; map < RGS_MAP_COUNT; map++) {
        add_text(sum, rgs_copy_fingerprint(copy, material.maps[map].texture));
        material.maps[map].texture = RGS_NONE;
    }
    add(sum, material.base_color, offsetof(RgsMaterial, double_sided) - offsetof(RgsMaterial, base_color));
    add(sum, (const bool[]){material.double_sided, material.unlit}, 2 * sizeof(bool));
    add(sum, material.maps, sizeof material.maps);
}

static json_t *describe(RgsCopy *copy, RgsId id)
{
    return json_string(rgs_copy_fingerprint(copy, id));
}

static char *fingerprint(RgsCopy *copy, const RgsObject *object)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    g_autoptr(json_t) source = rgs_gltf_carry(copy->to, object);
    rgs_copy_replace_looks(copy, source, rgs_id_kind(object->id), describe);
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
        add_mesh(copy, sum, (const RgsMesh *)object);
    else if (rgs_id_kind(object->id) == RGS_KIND_MATERIAL)
        add_material(copy, sum, *(const RgsMaterial *)object);
    else if (rgs_id_kind(object->id) == RGS_KIND_TEXTURE)
        add_text(sum, rgs_copy_fingerprint(copy, ((const RgsTexture *)object)->image));
    return g_strdup(g_checksum_get_string(sum));
}

const char *rgs_copy_fingerprint(RgsCopy *copy, RgsId id)
{
    const RgsObject *object = rgs_document_get(copy->to, id);
    if (object && !g_hash_table_contains(copy->prints, GUINT_TO_POINTER(id)))
        g_hash_table_insert(copy->prints, GUINT_TO_POINTER(id), fingerprint(copy, object));
    return object ? g_hash_table_lookup(copy->prints, GUINT_TO_POINTER(id)) : "";
}

void rgs_copy_survey_looks(RgsCopy *copy)
{
    static const RgsKind kinds[] = {RGS_KIND_MESH, RGS_KIND_MATERIAL, RGS_KIND_TEXTURE, RGS_KIND_IMAGE,
                                    RGS_KIND_ACCESSOR};
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        for (uint32_t slot = rgs_document_slots(copy->to, kinds[i]); slot-- > 0;) {
            void *id = GUINT_TO_POINTER(rgs_id_make(kinds[i], slot));
            // Of the accessors, only those that the meshes brought along.
            if (rgs_document_get(copy->to, GPOINTER_TO_UINT(id)) &&
                (kinds[i] != RGS_KIND_ACCESSOR || g_hash_table_contains(copy->prints, id)))
                g_hash_table_insert(copy->held, (char *)rgs_copy_fingerprint(copy, GPOINTER_TO_UINT(id)), id);
        }
    }
}

GBytes *rgs_copy_repack(const RgsAccessor *accessor, uint32_t stride)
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

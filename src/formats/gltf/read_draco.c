// Fills the accessors of Draco primitives with what the import helper decodes. Their JSON still gives them no
// data, so a save keeps the compressed bytes and adds none.
#include "formats/gltf/reader.h"

#include "formats/helper.h"
#include "formats/warnings.h"

#include <string.h>

#define DRACO "KHR_draco_mesh_compression"

typedef struct Order {
    GVariantBuilder request;
    GPtrArray *accessors; // For each primitive, the ids (GArray) in the order of the reply.
} Order;

static const RgsAccessor *accessor_for(const RgsGltfReader *reader, const json_t *reference)
{
    return rgs_accessor_get(reader->document, rgs_gltf_id(RGS_KIND_ACCESSOR, reference));
}

static void add_primitive(const RgsGltfReader *reader, Order *order, const json_t *json)
{
    const json_t *extension = rgs_json_at(json, "extensions/" DRACO);
    const RgsGltfView *view = rgs_gltf_get_view(reader, extension);
    const RgsAccessor *indices = accessor_for(reader, json_object_get(json, "indices"));
    if (!view || !view->span.bytes || !indices || indices->width != 1 || indices->type == RGS_FLOAT)
        return;
    g_autoptr(GVariantBuilder) attributes = g_variant_builder_new(G_VARIANT_TYPE("a(uuu)"));
    g_autoptr(GArray) accessors = rgs_ids_new();
    g_array_append_val(accessors, indices->object.id);
    json_t *ids = json_object_get(extension, "attributes");
    for (void *at = json_object_iter(ids); at; at = json_object_iter_next(ids, at)) {
        const RgsAccessor *accessor = accessor_for(
            reader, json_object_get(json_object_get(json, "attributes"), json_object_iter_key(at)));
        if (!accessor || accessor->columns != 1)
            continue;
        g_variant_builder_add(attributes, "(uuu)", (uint32_t)rgs_json_count(ids, json_object_iter_key(at)),
                              accessor->type, accessor->width);
        g_array_append_val(accessors, accessor->object.id);
    }
    if (accessors->len == 1)
        return;
    g_autoptr(GBytes) packed = g_bytes_new_from_bytes(view->span.bytes, view->span.offset, view->length);
    g_variant_builder_add(&order->request, "(@aya(uuu))",
                          g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, packed, TRUE), attributes);
    g_ptr_array_add(order->accessors, g_steal_pointer(&accessors));
}

// Indices come in 32 bits, whatever their type. NULL if the size is wrong.
static GBytes *data_for(const RgsAccessor *accessor, GVariant *decoded)
{
    const size_t size = rgs_accessor_element_size(accessor), given = g_variant_get_size(decoded);
    const size_t stride = accessor->width == 1 && given == (size_t)accessor->count * 4 ? 4 : size;
    if (given == 0 || given != accessor->count * stride)
        return NULL;
    const char *from = g_variant_get_data(decoded);
    char *data = g_malloc_n(accessor->count, size);
    for (size_t i = 0; i < accessor->count; i++)
        memcpy(data + i * size, from + i * stride, size);
    return g_bytes_new_take(data, accessor->count * size);
}

// All of a primitive's or none, so that its indices fit its vertices.
static void fill_primitive(RgsGltfReader *reader, const GArray *ids, GVariantIter *reply)
{
    g_autoptr(GPtrArray) arrays = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    for (uint32_t i = 0; i < ids->len; i++) {
        g_autoptr(GVariant) decoded = g_variant_iter_next_value(reply);
        GBytes *data =
            decoded ? data_for(rgs_accessor_get(reader->document, rgs_ids_at(ids, i)), decoded) : NULL;
        if (data)
            g_ptr_array_add(arrays, data);
    }
    for (uint32_t i = 0; i < ids->len && arrays->len == ids->len; i++) {
        RgsAccessor *accessor = rgs_accessor_edit(reader->document, rgs_ids_at(ids, i));
        // One with data of its own is there for viewers without Draco.
        if (accessor->data.bytes || accessor->undecoded)
            continue;
        accessor->data = (RgsSpan){g_bytes_ref(arrays->pdata[i]), 0};
        accessor->stride = rgs_accessor_element_size(accessor);
        accessor->is_unpacked = true;
    }
}

static bool is_left_packed(const RgsGltfReader *reader, const json_t *primitive)
{
    const RgsAccessor *indices = accessor_for(reader, json_object_get(primitive, "indices"));
    const RgsAccessor *positions = accessor_for(reader, rgs_json_at(primitive, "attributes/POSITION"));
    return (indices && !indices->data.bytes) || (positions && !positions->data.bytes);
}

void rgs_gltf_read_draco(RgsGltfReader *reader)
{
    g_autoptr(GPtrArray) primitives = g_ptr_array_new();
    const json_t *meshes = json_object_get(reader->origin->root, "meshes");
    for (size_t i = 0; i < json_array_size(meshes); i++) {
        const json_t *list = json_object_get(json_array_get(meshes, i), "primitives");
        for (size_t k = 0; k < json_array_size(list); k++) {
            if (rgs_json_at(json_array_get(list, k), "extensions/" DRACO) &&
                is_left_packed(reader, json_array_get(list, k)))
                g_ptr_array_add(primitives, json_array_get(list, k));
        }
    }
    g_autoptr(GPtrArray) accessors = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    Order order = {G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE(RGS_HELPER_DRACO_REQUEST)), accessors};
    for (uint32_t i = 0; i < primitives->len; i++)
        add_primitive(reader, &order, primitives->pdata[i]);
    g_autoptr(GVariant) request = g_variant_ref_sink(g_variant_builder_end(&order.request));
    g_autoptr(GError) error = NULL;
    g_autoptr(GVariant) reply = accessors->len > 0 ? rgs_helper_decode_draco(request, &error) : NULL;
    g_autoptr(GVariantIter) decoded = reply ? g_variant_iter_new(reply) : NULL;
    for (uint32_t i = 0; decoded && i < accessors->len; i++)
        fill_primitive(reader, accessors->pdata[i], decoded);
    bool is_any_left = false;
    for (uint32_t i = 0; i < primitives->len; i++)
        is_any_left |= is_left_packed(reader, primitives->pdata[i]);
    if (is_any_left)
        rgs_warn(reader->warnings, DRACO " is not decoded, so its meshes are kept but not shown: %s",
                 error ? error->message : "its data does not match its accessors");
}

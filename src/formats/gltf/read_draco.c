// Fills the accessors of Draco primitives with what the import helper decodes. Their JSON still gives them no
// data, so a save keeps the compressed bytes and adds none.
#include "formats/gltf/reader.h"

#include "document/mesh.h"
#include "formats/helper.h"
#include "formats/warnings.h"

#include <string.h>

#define DRACO "KHR_draco_mesh_compression"

typedef struct Order {
    GVariantBuilder request;
    // For each primitive, the ids (GArray) in the order of the reply. The indices' may be RGS_NONE.
    GPtrArray *accessors;
} Order;

static const RgsAccessor *accessor_for(const RgsGltfReader *reader, const json_t *reference)
{
    return rgs_accessor_get(reader->document, rgs_gltf_id(RGS_KIND_ACCESSOR, reference));
}

// The extension allows strips too, but Draco has no way to hold one. Whether an exporter unrolled the strip,
// or cut its indices into threes, cannot be told.
static bool is_triangle_list(const json_t *primitive)
{
    const json_t *mode = json_object_get(primitive, "mode");
    return !json_is_number(mode) || json_number_value(mode) == RGS_MODE_TRIANGLES;
}

static void add_primitive(const RgsGltfReader *reader, Order *order, const json_t *json)
{
    const json_t *extension = rgs_json_at(json, "extensions/" DRACO);
    const RgsGltfView *view = rgs_gltf_get_view(reader, extension);
    const RgsAccessor *indices = accessor_for(reader, json_object_get(json, "indices"));
    if (!view || !view->span.bytes || !is_triangle_list(json) ||
        (indices && (indices->width != 1 || indices->type == RGS_FLOAT)))
        return;
    g_autoptr(GVariantBuilder) attributes = g_variant_builder_new(G_VARIANT_TYPE("a(uuu)"));
    g_autoptr(GArray) accessors = rgs_ids_new();
    g_array_append_vals(accessors, (const RgsId[]){indices ? indices->object.id : RGS_NONE}, 1);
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

// Draco always has indices. A primitive can do without them only if they count through its vertices.
static bool counts_up(GVariant *indices, uint32_t vertex_count)
{
    if (!indices || g_variant_get_size(indices) != (size_t)vertex_count * sizeof(uint32_t))
        return false;
    const char *data = g_variant_get_data(indices);
    for (uint32_t i = 0; i < vertex_count; i++) {
        if (memcmp(data + i * sizeof i, &i, sizeof i) != 0)
            return false;
    }
    return true;
}

// The data for each of `ids`, with NULL for indices that the primitive does without. What does not fit is
// left out.
static GPtrArray *take_arrays(const RgsDocument *document, const GArray *ids, GVariantIter *reply)
{
    GPtrArray *arrays = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    for (uint32_t i = 0; i < ids->len; i++) {
        g_autoptr(GVariant) decoded = g_variant_iter_next_value(reply);
        const RgsAccessor *accessor = rgs_accessor_get(document, rgs_ids_at(ids, i));
        GBytes *data = decoded && accessor ? data_for(accessor, decoded) : NULL;
        if (accessor ? data != NULL
                     : counts_up(decoded, rgs_accessor_get(document, rgs_ids_at(ids, 1))->count))
            g_ptr_array_add(arrays, data);
    }
    return arrays;
}

// All of a primitive's or none, so that its indices fit its vertices.
static void fill_primitive(RgsGltfReader *reader, const GArray *ids, GVariantIter *reply)
{
    g_autoptr(GPtrArray) arrays = take_arrays(reader->document, ids, reply);
    for (uint32_t i = rgs_ids_at(ids, 0) ? 0 : 1; i < ids->len && arrays->len == ids->len; i++) {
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

// NULL if it was decoded.
static const char *why_left(const RgsGltfReader *reader, const json_t *primitive, const GError *error)
{
    if (!is_triangle_list(primitive))
        return "a primitive is a triangle strip or of another mode, and Draco holds only lists of triangles";
    if (!is_left_packed(reader, primitive))
        return NULL;
    if (error)
        return error->message;
    return accessor_for(reader, json_object_get(primitive, "indices"))
               ? "its data does not match its accessors"
               : "a primitive has no indices, and its data is not its accessors' vertices in order";
}

static void warn_of_left(const RgsGltfReader *reader, const GPtrArray *primitives, const GError *error)
{
    g_autoptr(GHashTable) told = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint32_t i = 0; i < primitives->len; i++) {
        const char *cause = why_left(reader, primitives->pdata[i], error);
        if (cause && g_hash_table_add(told, (char *)cause))
            rgs_warn(reader->warnings, DRACO " is not decoded, so its meshes are kept but not shown: %s",
                     cause);
    }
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
    warn_of_left(reader, primitives, error);
}

#include "formats/gltf/reader.h"

#include "formats/gltf/vocabulary.h"

#include <math.h>
#include <string.h>

static RgsComponentType read_component_type(RgsGltfReader *reader, const json_t *json)
{
    const size_t type = rgs_gltf_get_count(reader, json, "componentType", RGS_GLTF_REQUIRED);
    if ((type >= RGS_INT8 && type <= RGS_UINT16) || type == RGS_UINT32 || type == RGS_FLOAT)
        return (RgsComponentType)type;
    rgs_gltf_fault(reader, "\"componentType\" %zu is not one of glTF's", type);
    return RGS_FLOAT;
}

// Each column of a matrix is padded to four bytes, but the very last may lack that. Such data is copied, so
// that all who read it can count on whole elements.
static RgsSpan get_elements(RgsGltfReader *reader, const json_t *json, const RgsAccessor *accessor,
                            uint64_t length)
{
    const uint32_t column = rgs_accessor_element_size(accessor) / accessor->columns;
    const uint32_t padding =
        column - accessor->width / accessor->columns * rgs_component_size(accessor->type);
    const uint64_t stored = length - MIN(padding, length);
    const RgsSpan span = rgs_gltf_get_span(reader, json, stored);
    if (!span.bytes || span.offset + length <= g_bytes_get_size(span.bytes) ||
        !rgs_gltf_charge(reader, length))
        return span;
    char *whole = g_malloc0(length);
    memcpy(whole, (const char *)g_bytes_get_data(span.bytes, NULL) + span.offset, stored);
    g_bytes_unref(span.bytes);
    return (RgsSpan){g_bytes_new_take(whole, length), 0};
}

static void read_sparse(RgsGltfReader *reader, const json_t *json, RgsAccessor *accessor)
{
    RgsSparse *sparse = &accessor->sparse;
    const json_t *indices = json_object_get(json, "indices");
    const uint64_t count = rgs_gltf_get_count(reader, json, "count", RGS_GLTF_REQUIRED);
    sparse->index_type = read_component_type(reader, indices);
    if (sparse->index_type == RGS_INT8 || sparse->index_type == RGS_INT16 || sparse->index_type == RGS_FLOAT)
        rgs_gltf_fault(reader, "its sparse indices must be unsigned integers");
    sparse->indices = rgs_gltf_get_span(reader, indices, count * rgs_component_size(sparse->index_type));
    sparse->values = get_elements(reader, json_object_get(json, "values"), accessor,
                                  count * rgs_accessor_element_size(accessor));
    accessor->undecoded |= !sparse->indices.bytes || !sparse->values.bytes;
    if (!rgs_gltf_charge(reader, count) || accessor->undecoded)
        return;
    sparse->count = (uint32_t)count;
    for (uint32_t i = 0; i < sparse->count && !reader->error; i++) {
        if (rgs_accessor_sparse_index(accessor, i) >= accessor->count) {
            rgs_gltf_fault(reader, "sparse index %u is out of range; there are %u elements",
                           rgs_accessor_sparse_index(accessor, i), accessor->count);
        }
    }
}

static void read_accessor(RgsGltfReader *reader, const json_t *json, G_GNUC_UNUSED size_t index)
{
    RgsAccessor *accessor = rgs_gltf_add_object(reader, RGS_KIND_ACCESSOR, json);
    const size_t shape = rgs_gltf_get_choice(reader, json, "type", rgs_gltf_element_types, RGS_GLTF_REQUIRED);
    accessor->width = rgs_gltf_element_shapes[shape][0];
    accessor->columns = rgs_gltf_element_shapes[shape][1];
    accessor->type = read_component_type(reader, json);
    accessor->normalized = rgs_gltf_get_bool(reader, json, "normalized", false);
    accessor->count = (uint32_t)rgs_gltf_get_count(reader, json, "count", RGS_GLTF_REQUIRED);
    const uint32_t size = rgs_accessor_element_size(accessor);
    const RgsGltfView *view = rgs_gltf_get_view(reader, json);
    accessor->stride = view && view->stride ? view->stride : size;
    if (accessor->stride < size)
        rgs_gltf_fault(reader, "its elements have %u bytes, but its buffer view steps by %u", size,
                       accessor->stride);
    if (view) {
        const uint64_t length =
            accessor->count ? (uint64_t)(accessor->count - 1) * accessor->stride + size : 0;
        accessor->data = get_elements(reader, json, accessor, length);
        accessor->undecoded = view->undecoded;
    }
    if (!accessor->data.bytes)
        rgs_gltf_charge(reader, (uint64_t)accessor->count * accessor->width * sizeof(float));
    if (json_is_object(json_object_get(json, "sparse")))
        read_sparse(reader, json_object_get(json, "sparse"), accessor);
}

void rgs_gltf_read_accessors(RgsGltfReader *reader)
{
    rgs_gltf_read_each(reader, "accessors", read_accessor);
}

GBytes *rgs_gltf_get_finite(RgsGltfReader *reader, RgsId accessor, const char *meaning)
{
    GBytes **floats = &reader->decoded[rgs_id_slot(accessor)].floats;
    if (reader->error || *floats)
        return reader->error ? NULL : *floats;
    const RgsAccessor *source = rgs_accessor_get(reader->document, accessor);
    const uint64_t count = (uint64_t)source->count * source->width;
    if (!rgs_gltf_charge(reader, count * sizeof(float)))
        return NULL;
    // Bytes of its own, since a slice that covers a whole buffer is that buffer, and may serve two accessors.
    GBytes *data = rgs_accessor_floats(source);
    const float *values = g_bytes_get_data(data, NULL);
    *floats = g_bytes_new_with_free_func(values, g_bytes_get_size(data), (GDestroyNotify)g_bytes_unref, data);
    g_hash_table_insert(reader->origin->accessor_of, *floats, GUINT_TO_POINTER(accessor));
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(values[i])) {
            rgs_gltf_fault(reader, "%s %zu (accessor %u) is %s", meaning, i / source->width,
                           rgs_id_slot(accessor), isnan(values[i]) ? "NaN" : "infinite");
            return NULL;
        }
    }
    return *floats;
}

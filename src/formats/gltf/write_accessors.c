// New accessors and the views that hold them.
#include "formats/gltf/writer.h"

#include "formats/disk.h"
#include "formats/gltf/vocabulary.h"

#include <math.h>

size_t rgs_gltf_add_view(RgsGltfWriter *writer, const void *data, size_t size)
{
    json_t *view = json_object();
    rgs_json_set_count(view, "buffer", writer->origin->buffers->len);
    rgs_json_set_count(view, "byteOffset", writer->added->len);
    rgs_json_set_count(view, "byteLength", size);
    writer->is_too_large |= (uint64_t)writer->added->len + size + 3 > RGS_LARGEST_FILE;
    g_byte_array_append(writer->added, data, writer->is_too_large ? 0 : (guint)size);
    g_byte_array_append(writer->added, (const guint8[3]){0}, -writer->added->len % 4);
    json_t *views = rgs_json_own_array(writer->root, "bufferViews");
    json_array_append_new(views, view);
    return json_array_size(views) - 1;
}

static const char *type_name(uint32_t width)
{
    size_t shape = 0;
    while (rgs_gltf_element_shapes[shape][0] != width)
        shape++;
    return rgs_gltf_element_types[shape];
}

// In full, since validators compare them with the data exactly.
static void write_bounds(json_t *json, const RgsAccessor *accessor)
{
    g_autoptr(GBytes) bytes = rgs_accessor_floats(accessor);
    const float *values = g_bytes_get_data(bytes, NULL);
    json_t *lowest = json_array();
    json_t *highest = json_array();
    for (size_t component = 0; component < accessor->width; component++) {
        float low = INFINITY;
        float high = -INFINITY;
        for (size_t i = 0; i < accessor->count; i++) {
            low = fminf(low, values[i * accessor->width + component]);
            high = fmaxf(high, values[i * accessor->width + component]);
        }
        json_array_append_new(lowest, json_real(low));
        json_array_append_new(highest, json_real(high));
    }
    json_object_set_new(json, "min", lowest);
    json_object_set_new(json, "max", highest);
}

static json_int_t add_span(RgsGltfWriter *writer, RgsSpan span, size_t size)
{
    return (json_int_t)rgs_gltf_add_view(
        writer, (const char *)g_bytes_get_data(span.bytes, NULL) + span.offset, size);
}

static void write_data(RgsGltfWriter *writer, json_t *json, const RgsAccessor *accessor)
{
    const size_t size = rgs_accessor_element_size(accessor);
    if (accessor->data.bytes && !accessor->is_unpacked) {
        const json_int_t view = add_span(writer, accessor->data, (size_t)accessor->count * accessor->stride);
        json_object_set_new(json, "bufferView", json_integer(view));
        if (accessor->stride != size)
            rgs_json_set_count(json_array_get(json_object_get(writer->root, "bufferViews"), (size_t)view),
                               "byteStride", accessor->stride);
    }
    const RgsSparse *sparse = &accessor->sparse;
    if (sparse->count == 0)
        return;
    const json_int_t indices =
        add_span(writer, sparse->indices, (size_t)sparse->count * rgs_component_size(sparse->index_type));
    const json_int_t values = add_span(writer, sparse->values, sparse->count * size);
    json_object_set_new(json, "sparse",
                        json_pack("{s:I, s:{s:I, s:i}, s:{s:I}}", "count", (json_int_t)sparse->count,
                                  "indices", "bufferView", indices, "componentType", (int)sparse->index_type,
                                  "values", "bufferView", values));
}

static void write_packed(RgsGltfWriter *writer, json_t *json, const RgsAccessor *accessor, bool with_bounds)
{
    write_data(writer, json, accessor);
    rgs_json_set_count(json, "componentType", accessor->type);
    if (accessor->normalized)
        json_object_set_new(json, "normalized", json_true());
    rgs_json_set_count(json, "count", accessor->count);
    if (!json_object_get(json, "type"))
        json_object_set_new(json, "type", json_string(type_name(accessor->width)));
    if (with_bounds)
        write_bounds(json, accessor);
    // Beside an unknown extension, only what is marked as ours can ever be taken out again.
    if (writer->origin->has_unknown_extension)
        rgs_gltf_put_own(writer, json, "made", json_true());
}

void rgs_gltf_write_accessor(RgsGltfWriter *writer, json_t *json, const void *object, const void *before)
{
    const RgsAccessor *accessor = object;
    g_assert(!before);
    write_packed(writer, json, accessor,
                 !accessor->object.source && accessor->type == RGS_FLOAT && accessor->width == 3);
}

static GBytes *as_switches(GBytes *floats)
{
    const size_t count = g_bytes_get_size(floats) / sizeof(float);
    const float *values = g_bytes_get_data(floats, NULL);
    uint8_t *switches = g_malloc(count);
    for (size_t i = 0; i < count; i++)
        switches[i] = values[i] != 0;
    return g_bytes_new_take(switches, count);
}

// The data with what it is for in front, so that equal numbers with another shape are not taken for the same.
static GBytes *content_key(GBytes *data, uint32_t width, RgsGltfUse use)
{
    GByteArray *key =
        g_byte_array_append(g_byte_array_new(), (const guint8[]){(guint8)width, (guint8)use}, 2);
    return g_byte_array_free_to_bytes(
        g_byte_array_append(key, g_bytes_get_data(data, NULL), (guint)g_bytes_get_size(data)));
}

size_t rgs_gltf_accessor_for(RgsGltfWriter *writer, GBytes *floats, uint32_t width, RgsGltfUse use)
{
    const RgsId read_from = GPOINTER_TO_UINT(g_hash_table_lookup(writer->origin->accessor_of, floats));
    if (read_from)
        return rgs_id_slot(read_from);
    g_autoptr(GBytes) key = content_key(floats, width, use);
    void *index = NULL;
    if (g_hash_table_lookup_extended(writer->written, key, NULL, &index))
        return GPOINTER_TO_SIZE(index);

    const bool is_switches = use == RGS_GLTF_USE_SWITCHES;
    g_autoptr(GBytes) data = is_switches ? as_switches(floats) : g_bytes_ref(floats);
    RgsAccessor accessor = {
        .type = is_switches ? RGS_UINT8 : RGS_FLOAT, .width = width, .columns = 1, .data = {data, 0}};
    accessor.stride = rgs_accessor_element_size(&accessor);
    accessor.count = (uint32_t)(g_bytes_get_size(data) / accessor.stride);
    json_t *json = json_object();
    write_packed(writer, json, &accessor, use == RGS_GLTF_USE_TIMES);
    json_t *accessors = rgs_json_own_array(writer->root, "accessors");
    g_hash_table_insert(writer->written, g_steal_pointer(&key), GSIZE_TO_POINTER(json_array_size(accessors)));
    json_array_append_new(accessors, json);
    return json_array_size(accessors) - 1;
}

#include "document/accessor.h"

#include <string.h>

G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);

typedef union Component {
    int8_t int8;
    uint8_t uint8;
    int16_t int16;
    uint16_t uint16;
    uint32_t uint32;
    float real;
} Component;

uint32_t rgs_component_size(RgsComponentType type)
{
    return type <= RGS_UINT8 ? 1 : type <= RGS_UINT16 ? 2 : 4;
}

static uint32_t column_size(const RgsAccessor *accessor)
{
    const uint32_t packed = accessor->width / accessor->columns * rgs_component_size(accessor->type);
    return accessor->columns > 1 ? (packed + 3) & ~3U : packed;
}

uint32_t rgs_accessor_element_size(const RgsAccessor *accessor)
{
    return column_size(accessor) * accessor->columns;
}

RgsId rgs_accessor_create(RgsDocument *document, RgsComponentType type, uint32_t width, uint32_t count,
                          const void *elements)
{
    RgsAccessor *accessor = rgs_accessor_add(document, NULL);
    accessor->type = type;
    accessor->count = count;
    accessor->width = width;
    accessor->columns = width == 16 ? 4 : 1;
    accessor->stride = rgs_accessor_element_size(accessor);
    accessor->data.bytes = g_bytes_new(elements, (size_t)count * accessor->stride);
    return accessor->object.id;
}

static const uint8_t *span_start(RgsSpan span)
{
    return (const uint8_t *)g_bytes_get_data(span.bytes, NULL) + span.offset;
}

static double read_number(const uint8_t *at, RgsComponentType type, bool normalized)
{
    Component component = {0};
    // With a constant size, each copy is one load and no call.
    if (type > RGS_UINT16)
        memcpy(&component, at, sizeof(uint32_t));
    else if (type > RGS_UINT8)
        memcpy(&component, at, sizeof(uint16_t));
    else
        component.uint8 = *at;
    switch (type) {
    case RGS_INT8:
        return normalized ? MAX(component.int8 / 127.0, -1) : component.int8;
    case RGS_UINT8:
        return normalized ? component.uint8 / 255.0 : component.uint8;
    case RGS_INT16:
        return normalized ? MAX(component.int16 / 32767.0, -1) : component.int16;
    case RGS_UINT16:
        return normalized ? component.uint16 / 65535.0 : component.uint16;
    case RGS_UINT32:
        return component.uint32;
    default:
        return component.real;
    }
}

static void decode_element(const RgsAccessor *accessor, const uint8_t *element, bool as_floats,
                           Component *out)
{
    const uint32_t rows = accessor->width / accessor->columns;
    const size_t size = rgs_component_size(accessor->type);
    for (uint32_t column = 0; column < accessor->columns; column++, element += column_size(accessor)) {
        for (uint32_t row = 0; row < rows; row++, out++) {
            const double value =
                read_number(element + row * size, accessor->type, as_floats && accessor->normalized);
            if (as_floats)
                out->real = (float)value;
            else
                out->uint32 = value >= 0 && value <= UINT32_MAX ? (uint32_t)value : UINT32_MAX;
        }
    }
}

uint32_t rgs_accessor_sparse_index(const RgsAccessor *accessor, uint32_t entry)
{
    const RgsSparse *sparse = &accessor->sparse;
    const size_t offset = (size_t)entry * rgs_component_size(sparse->index_type);
    return (uint32_t)read_number(span_start(sparse->indices) + offset, sparse->index_type, false);
}

static bool is_packed_as(const RgsAccessor *accessor, RgsComponentType type)
{
    return accessor->type == type && accessor->data.bytes && accessor->sparse.count == 0 &&
           accessor->stride == accessor->width * sizeof(Component) &&
           (uintptr_t)span_start(accessor->data) % sizeof(Component) == 0;
}

// Most of a mesh's data is interleaved floats and short indices, which need no way through doubles.
static void decode_elements(const RgsAccessor *accessor, bool as_floats, Component *out)
{
    const uint8_t *element = span_start(accessor->data);
    const bool are_short_indices = !as_floats && accessor->type == RGS_UINT16 && accessor->width == 1;
    const bool are_floats = as_floats && accessor->type == RGS_FLOAT;
    for (size_t i = 0; i < accessor->count; i++, out += accessor->width) {
        const uint8_t *at = element + i * accessor->stride;
        if (are_short_indices)
            out->uint32 = at[0] | (uint32_t)at[1] << 8;
        else if (are_floats)
            memcpy(out, at, accessor->width * sizeof *out);
        else
            decode_element(accessor, at, as_floats, out);
    }
}

static GBytes *decode(const RgsAccessor *accessor, bool as_floats)
{
    const size_t width = accessor->width;
    const size_t size = accessor->count * width * sizeof(Component);
    if (is_packed_as(accessor, as_floats ? RGS_FLOAT : RGS_UINT32))
        return g_bytes_new_from_bytes(accessor->data.bytes, accessor->data.offset, size);
    Component *out = g_malloc0(size);
    if (accessor->data.bytes && size > 0)
        decode_elements(accessor, as_floats, out);
    for (uint32_t i = 0; i < accessor->sparse.count; i++) {
        const uint8_t *element =
            span_start(accessor->sparse.values) + (size_t)i * rgs_accessor_element_size(accessor);
        decode_element(accessor, element, as_floats, out + rgs_accessor_sparse_index(accessor, i) * width);
    }
    return g_bytes_new_take(out, size);
}

GBytes *rgs_accessor_floats(const RgsAccessor *accessor)
{
    return decode(accessor, true);
}

GBytes *rgs_accessor_integers(const RgsAccessor *accessor)
{
    return decode(accessor, false);
}

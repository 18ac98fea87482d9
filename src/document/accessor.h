// Typed views of vertex data. The bytes stay as the file has them and are decoded when asked for.
#pragma once

#include "document/document.h"

// glTF's own numbers.
typedef enum RgsComponentType {
    RGS_INT8 = 5120,
    RGS_UINT8 = 5121,
    RGS_INT16 = 5122,
    RGS_UINT16 = 5123,
    RGS_UINT32 = 5125,
    RGS_FLOAT = 5126,
} RgsComponentType;

// Part of some bytes. NULL bytes stand for zeros.
typedef struct RgsSpan {
    GBytes *bytes;
    size_t offset;
} RgsSpan;

typedef struct RgsSparse {
    uint32_t count;
    RgsComponentType index_type;
    RgsSpan indices;
    RgsSpan values;
} RgsSparse;

// Whoever makes one has checked that every element lies within its bytes.
typedef struct RgsAccessor {
    RgsObject object;
    RgsComponentType type;
    bool normalized;
    bool undecoded;   // Its data is compressed in a way that we cannot read, and comes out as zeros.
    bool is_unpacked; // From Draco. A save keeps the compressed bytes, so it must not be replaced.
    uint32_t count;
    uint32_t width;   // Components an element: 3 for VEC3, 16 for MAT4.
    uint32_t columns; // Of a matrix, each starting on a multiple of 4 bytes; else 1.
    uint32_t stride;  // Bytes from one element to the next.
    RgsSpan data;
    RgsSparse sparse;
} RgsAccessor;

RGS_DECLARE_KIND(RgsAccessor, accessor, RGS_KIND_ACCESSOR)

// A new accessor with a copy of `count` tightly packed elements.
RgsId rgs_accessor_create(RgsDocument *document, RgsComponentType type, uint32_t width, uint32_t count,
                          const void *elements);

uint32_t rgs_component_size(RgsComponentType type);

// The bytes of one element, with a matrix's padding.
uint32_t rgs_accessor_element_size(const RgsAccessor *accessor);

// `count` × `width` floats, with normalised integers brought to their range. Packed floats are not copied.
GBytes *rgs_accessor_floats(const RgsAccessor *accessor);

// `count` × `width` uint32_t, for indices and joint numbers.
GBytes *rgs_accessor_integers(const RgsAccessor *accessor);

// The element that the sparse entry `entry` replaces.
uint32_t rgs_accessor_sparse_index(const RgsAccessor *accessor, uint32_t entry);

// EXT_meshopt_compression and its KHR successor. The library asserts its preconditions, so they are checked
// here.
#include "formats/gltf/reader.h"

#include <meshoptimizer.h>

enum {
    ATTRIBUTES,
    TRIANGLES,
    INDICES
};
enum {
    NO_FILTER,
    OCTAHEDRAL,
    QUATERNION,
    EXPONENTIAL,
    COLOR
};

static bool is_allowed(size_t mode, size_t filter, size_t count, size_t stride)
{
    if (mode != ATTRIBUTES)
        return filter == NO_FILTER && (stride == 2 || stride == 4) && (mode == INDICES || count % 3 == 0);
    if (filter == OCTAHEDRAL || filter == QUATERNION)
        return stride == 8 || (stride == 4 && filter == OCTAHEDRAL);
    return stride > 0 && stride <= 256 && stride % 4 == 0;
}

GBytes *rgs_gltf_decode_meshopt(RgsGltfReader *reader, const json_t *compression, const uint8_t *data,
                                size_t size)
{
    static const char *const modes[] = {"ATTRIBUTES", "TRIANGLES", "INDICES", NULL};
    static const char *const filters[] = {"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", "COLOR", NULL};
    static int (*const decoders[])(void *, size_t, size_t, const unsigned char *, size_t) = {
        meshopt_decodeVertexBuffer, meshopt_decodeIndexBuffer, meshopt_decodeIndexSequence};
    static void (*const unfilters[])(void *, size_t, size_t) = {
        NULL, meshopt_decodeFilterOct, meshopt_decodeFilterQuat, meshopt_decodeFilterExp};
    const size_t mode = rgs_gltf_get_choice(reader, compression, "mode", modes, RGS_GLTF_REQUIRED);
    const size_t filter = rgs_gltf_get_choice(reader, compression, "filter", filters, NO_FILTER);
    const size_t count = rgs_gltf_get_count(reader, compression, "count", RGS_GLTF_REQUIRED);
    const size_t stride = rgs_gltf_get_count(reader, compression, "byteStride", RGS_GLTF_REQUIRED);
    if (!is_allowed(mode, filter, count, stride))
        rgs_gltf_fault(reader, "meshopt allows no %zu elements of %zu bytes in this mode and filter", count,
                       stride);
    if (!rgs_gltf_charge(reader, (uint64_t)count * stride))
        return NULL;
    g_autofree void *out = g_malloc(count * stride + 1);
    const bool failed = filter == COLOR || decoders[mode](out, count, stride, data, size) != 0;
    const uint8_t second_version = 0xA1;
    const bool is_newer = mode == ATTRIBUTES && (filter == COLOR || (size > 0 && data[0] == second_version));
    if (failed && !is_newer)
        rgs_gltf_fault(reader, "its meshopt data is damaged");
    if (!failed && filter != NO_FILTER)
        unfilters[filter](out, count, stride);
    return failed ? NULL : g_bytes_new_take(g_steal_pointer(&out), count * stride);
}

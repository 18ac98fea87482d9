#include "import/vertices.h"

#include "document/accessor.h"

#include <assimp/mesh.h>
#include <math.h>
#include <string.h>

typedef struct Welding {
    const RgsVertices *vertices;
    uint32_t *table; // One more than a place in `kept`, or 0.
    size_t mask;
    GArray *kept; // uint32_t: Assimp's numbers of the vertices that stay.
} Welding;

static const RgsStream *stream_at(const RgsVertices *vertices, uint32_t index)
{
    return &g_array_index(vertices->streams, RgsStream, index);
}

float *rgs_vertices_add(RgsVertices *vertices, const char *semantic, uint32_t target, uint32_t width)
{
    const RgsStream stream = {g_intern_string(semantic), target, width,
                              g_new0(float, (size_t)vertices->source->mNumVertices *width)};
    g_array_append_val(vertices->streams, stream);
    return stream.values;
}

static bool are_same(const RgsVertices *vertices, size_t a, size_t b)
{
    for (uint32_t i = 0; i < vertices->streams->len; i++) {
        const RgsStream *stream = stream_at(vertices, i);
        for (size_t k = 0; k < stream->width; k++) {
            if (stream->values[a * stream->width + k] != stream->values[b * stream->width + k])
                return false;
        }
    }
    return true;
}

static size_t hash_of(const RgsVertices *vertices, size_t vertex)
{
    uint64_t hash = 0;
    for (uint32_t i = 0; i < vertices->streams->len && stream_at(vertices, i)->target == 0; i++) {
        const RgsStream *stream = stream_at(vertices, i);
        for (size_t k = 0; k < stream->width; k++) {
            uint32_t bits = 0;
            memcpy(&bits, &stream->values[vertex * stream->width + k], sizeof bits);
            hash = (hash ^ hash >> 32 ^ bits) * 0x9E3779B97F4A7C15U;
        }
    }
    return (size_t)(hash >> 32);
}

static uint32_t weld(const Welding *welding, uint32_t vertex)
{
    size_t at = hash_of(welding->vertices, vertex) & welding->mask;
    while (welding->table[at] && !are_same(welding->vertices, vertex,
                                           g_array_index(welding->kept, uint32_t, welding->table[at] - 1)))
        at = (at + 1) & welding->mask;
    if (!welding->table[at])
        welding->table[at] = g_array_append_val(welding->kept, vertex)->len;
    return welding->table[at] - 1;
}

// 65535 is no index of 16 bits, since it restarts a strip.
static RgsId store_integers(RgsDocument *document, const uint32_t *values, uint32_t width, uint32_t count)
{
    g_autofree uint16_t *narrow = g_new(uint16_t, (size_t)count * width);
    for (size_t i = 0; i < (size_t)count * width; i++) {
        if (values[i] >= G_MAXUINT16)
            return rgs_accessor_create(document, RGS_UINT32, width, count, values);
        narrow[i] = (uint16_t)values[i];
    }
    return rgs_accessor_create(document, RGS_UINT16, width, count, narrow);
}

static RgsId store_stream(RgsDocument *document, const RgsStream *stream, const GArray *kept)
{
    const size_t width = stream->width, total = kept->len * width;
    g_autofree float *values = g_new(float, total);
    for (size_t i = 0; i < kept->len; i++)
        memcpy(values + i * width, stream->values + g_array_index(kept, uint32_t, i) * width,
               width * sizeof *values);
    if (!g_str_has_prefix(stream->semantic, "JOINTS_"))
        return rgs_accessor_create(document, RGS_FLOAT, stream->width, kept->len, values);
    g_autofree uint32_t *numbers = g_new(uint32_t, total);
    for (size_t i = 0; i < total; i++)
        numbers[i] = (uint32_t)values[i];
    return store_integers(document, numbers, stream->width, kept->len);
}

static bool is_sound(const RgsVertices *vertices)
{
    const struct aiMesh *source = vertices->source;
    bool holds = true;
    for (uint32_t i = 0; i < vertices->streams->len; i++) {
        for (size_t k = 0; k < (size_t)source->mNumVertices * stream_at(vertices, i)->width; k++)
            holds &= isfinite(stream_at(vertices, i)->values[k]) != 0;
    }
    for (uint32_t i = 0; i < source->mNumFaces; i++) {
        for (uint32_t k = 0; k < source->mFaces[i].mNumIndices; k++)
            holds &= source->mFaces[i].mIndices[k] < source->mNumVertices;
    }
    return holds;
}

// The welded indices of the faces with that many corners. A cloud of points comes without faces.
static GArray *list_corners(const Welding *welding, uint32_t corners, bool is_mirrored)
{
    const struct aiMesh *source = welding->vertices->source;
    GArray *indices = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t i = 0; i < source->mNumFaces; i++) {
        for (uint32_t k = 0; k < corners && source->mFaces[i].mNumIndices == corners; k++) {
            const uint32_t index =
                weld(welding, source->mFaces[i].mIndices[is_mirrored ? corners - 1 - k : k]);
            g_array_append_val(indices, index);
        }
    }
    for (uint32_t i = 0; corners == 1 && source->mNumFaces == 0 && i < source->mNumVertices; i++) {
        const uint32_t index = weld(welding, i);
        g_array_append_val(indices, index);
    }
    return indices;
}

bool rgs_vertices_store(const RgsVertices *vertices, RgsDocument *document, RgsMesh *mesh, RgsId material,
                        bool is_mirrored)
{
    static const RgsPrimitiveMode modes[] = {
        [1] = RGS_MODE_POINTS, [2] = RGS_MODE_LINES, [3] = RGS_MODE_TRIANGLES};
    if (!is_sound(vertices))
        return false;
    const size_t size = (size_t)2 << g_bit_storage(vertices->source->mNumVertices);
    for (uint32_t corners = 3; corners > 0; corners--) {
        g_autofree uint32_t *table = g_new0(uint32_t, size);
        g_autoptr(GArray) kept = g_array_new(FALSE, FALSE, sizeof(uint32_t));
        g_autoptr(GArray) indices =
            list_corners(&(Welding){vertices, table, size - 1, kept}, corners, is_mirrored);
        if (indices->len == 0)
            continue;
        RgsPrimitive *primitive = rgs_mesh_add_primitive(mesh);
        primitive->mode = modes[corners];
        primitive->material = material;
        primitive->indices = store_integers(document, (const uint32_t *)indices->data, 1, indices->len);
        for (uint32_t i = 0; i < vertices->streams->len; i++) {
            const RgsStream *stream = stream_at(vertices, i);
            rgs_primitive_add_attribute(primitive, stream->semantic, stream->target,
                                        store_stream(document, stream, kept));
        }
    }
    return true;
}

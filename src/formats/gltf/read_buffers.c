// Buffers, side files and buffer views.
#include "formats/gltf/reader.h"

#include "formats/disk.h"
#include "formats/gltf/extensions.h"
#include "formats/media_type.h"
#include "formats/uri.h"

#include <string.h>

enum {
    LONGEST_PATH = 4096
};

// A shared model must not be able to pull a private file into what the user saves and passes on.
static GBytes *load_side_file(RgsGltfReader *reader, const char *uri, bool is_image, GError **error)
{
    if (reader->options.forbids_side_files) {
        rgs_gltf_fault(reader, "it names a file, but must hold all its data itself");
        return NULL;
    }
    if (strlen(uri) > LONGEST_PATH) {
        rgs_gltf_fault(reader, "its URI is longer than the limit of %d bytes", LONGEST_PATH);
        return NULL;
    }
    g_autofree char *path = rgs_uri_to_path(uri, reader->origin->folder);
    g_autofree char *real = rgs_disk_resolve(path);
    const bool is_outside = !reader->options.allow_outside && !rgs_disk_below(real, reader->origin->folder);
    if (is_outside && !is_image) {
        rgs_gltf_fault(
            reader, "'%s' lies outside the model's folder; if you trust the model, add --allow-outside", uri);
        return NULL;
    }
    // One file can be spelt in any number of ways.
    if (g_hash_table_contains(reader->files, real))
        return g_bytes_ref(g_hash_table_lookup(reader->files, real));
    g_autoptr(GBytes) bytes =
        rgs_disk_read(path, is_image && reader->options.allow_missing_images ? NULL : error);
    if (bytes && is_outside && !rgs_media_type(bytes)) {
        rgs_gltf_fault(
            reader,
            "'%s' lies outside the model's folder and is not an image; if you trust the model, add --allow-outside",
            uri);
        return NULL;
    }
    if (bytes) {
        reader->size += g_bytes_get_size(bytes);
        g_hash_table_insert(reader->files, g_steal_pointer(&real), g_bytes_ref(bytes));
    }
    return g_steal_pointer(&bytes);
}

GBytes *rgs_gltf_load_uri(RgsGltfReader *reader, const char *uri, bool is_image)
{
    if (rgs_uri_kind(uri) == RGS_URI_REMOTE) {
        if (is_image)
            rgs_gltf_remark(reader, "'%s' is on a network: it stays named, but is not fetched", uri);
        else
            rgs_gltf_fault(
                reader, "'%s' is on a network, and nothing is fetched; put the file beside the model", uri);
        return NULL;
    }
    GBytes *known = g_hash_table_lookup(reader->origin->resources, uri);
    if (known)
        return g_bytes_ref(known);
    g_autoptr(GError) error = NULL;
    const bool is_data = rgs_uri_kind(uri) == RGS_URI_DATA;
    GBytes *packed = reader->packed ? g_hash_table_lookup(reader->packed, uri) : NULL;
    reader->size += packed && !is_data ? g_bytes_get_size(packed) : 0;
    GBytes *bytes = is_data  ? rgs_uri_decode_data(uri, &error)
                    : packed ? g_bytes_ref(packed)
                             : load_side_file(reader, uri, is_image, &error);
    if (error)
        rgs_gltf_fault(reader, "%s%s", is_data ? "" : "its side file ", error->message);
    if (bytes)
        g_hash_table_insert(reader->origin->resources, (char *)uri, g_bytes_ref(bytes));
    return bytes;
}

static void read_buffer(RgsGltfReader *reader, const json_t *json, size_t index)
{
    const size_t length = rgs_gltf_get_count(reader, json, "byteLength", RGS_GLTF_REQUIRED);
    const char *uri = rgs_gltf_get_text(reader, json, "uri");
    GBytes *bytes = uri ? rgs_gltf_load_uri(reader, uri, false) : NULL;
    if (!uri && index == 0 && reader->origin->glb.binary)
        bytes = g_bytes_ref(reader->origin->glb.binary);
    g_ptr_array_add(reader->origin->buffers, bytes);
    if (bytes && g_bytes_get_size(bytes) < length) {
        rgs_gltf_fault(reader, "%s is cut off: it has %zu of %zu bytes",
                       rgs_uri_kind(uri) == RGS_URI_FILE ? uri : "its data", g_bytes_get_size(bytes), length);
    }
}

// A view, or the compressed data of one. Its bytes are NULL if the buffer has none.
static RgsGltfView read_range(RgsGltfReader *reader, const json_t *json)
{
    const size_t buffer = rgs_gltf_get_count(reader, json, "buffer", RGS_GLTF_REQUIRED);
    const size_t offset = rgs_gltf_get_count(reader, json, "byteOffset", 0);
    const size_t length = rgs_gltf_get_count(reader, json, "byteLength", RGS_GLTF_REQUIRED);
    const json_t *buffers = json_object_get(reader->origin->root, "buffers");
    const size_t size = rgs_json_count(json_array_get(buffers, buffer), "byteLength");
    if ((uint64_t)offset + length > size)
        rgs_gltf_fault(reader, "%zu bytes at offset %zu run past the end of buffer %zu, which has %zu",
                       length, offset, buffer, size);
    if (reader->error)
        return (RgsGltfView){0};
    GBytes *bytes = reader->origin->buffers->pdata[buffer];
    return (RgsGltfView){{bytes ? g_bytes_ref(bytes) : NULL, offset}, .length = length};
}

static void decompress(RgsGltfReader *reader, const json_t *compression, RgsGltfView *view)
{
    const RgsGltfView packed = read_range(reader, compression);
    g_autoptr(GBytes) bytes = packed.span.bytes;
    if (!bytes)
        rgs_gltf_fault(reader, "its compressed data lies in a buffer that has none");
    if (!bytes || view->span.bytes)
        return;
    const uint8_t *data = (const uint8_t *)g_bytes_get_data(bytes, NULL) + packed.span.offset;
    view->span = (RgsSpan){rgs_gltf_decode_meshopt(reader, compression, data, packed.length), 0};
    view->undecoded = !view->span.bytes;
    if (view->span.bytes && g_bytes_get_size(view->span.bytes) < view->length)
        rgs_gltf_fault(reader, "it is longer than its compressed data unpacks to");
}

static void read_view(RgsGltfReader *reader, const json_t *json, G_GNUC_UNUSED size_t index)
{
    RgsGltfView view = read_range(reader, json);
    view.stride = (uint32_t)rgs_gltf_get_count(reader, json, "byteStride", 0);
    const char *meshopt = rgs_gltf_meshopt_name(json);
    if (meshopt)
        decompress(reader, json_object_get(json_object_get(json, "extensions"), meshopt), &view);
    else if (!view.span.bytes && reader->origin->has_unknown_extension && json_object_get(json, "extensions"))
        view.undecoded = true;
    else if (!view.span.bytes)
        rgs_gltf_fault(reader, "its buffer has no data: neither a URI nor a GLB's binary chunk");
    g_array_append_val(reader->views, view);
}

// Once for the file, which may have thousands.
static void remark_on_undecoded_views(RgsGltfReader *reader)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < reader->views->len; i++)
        count += g_array_index(reader->views, RgsGltfView, i).undecoded;
    if (count > 0)
        rgs_gltf_remark(
            reader,
            "a newer meshopt encoding or an unknown extension packs %u of the buffer views: their data is kept, but not shown",
            count);
}

void rgs_gltf_read_buffers(RgsGltfReader *reader)
{
    rgs_gltf_read_each(reader, "buffers", read_buffer);
    rgs_gltf_read_each(reader, "bufferViews", read_view);
    remark_on_undecoded_views(reader);
}

const RgsGltfView *rgs_gltf_get_view(const RgsGltfReader *reader, const json_t *json)
{
    if (!json_is_number(json_object_get(json, "bufferView")))
        return NULL;
    return &g_array_index(reader->views, RgsGltfView, rgs_json_count(json, "bufferView"));
}

RgsSpan rgs_gltf_get_span(RgsGltfReader *reader, const json_t *json, uint64_t length)
{
    const size_t index = rgs_gltf_get_count(reader, json, "bufferView", RGS_GLTF_REQUIRED);
    const size_t offset = rgs_gltf_get_count(reader, json, "byteOffset", 0);
    if (reader->error)
        return (RgsSpan){0};
    const RgsGltfView *view = rgs_gltf_get_view(reader, json);
    if (length > view->length || offset > view->length - length) {
        rgs_gltf_fault(reader,
                       "%" G_GUINT64_FORMAT
                       " bytes at offset %zu run past the end of buffer view %zu, which has %zu",
                       length, offset, index, view->length);
        return (RgsSpan){0};
    }
    return view->undecoded ? (RgsSpan){0}
                           : (RgsSpan){g_bytes_ref(view->span.bytes), view->span.offset + offset};
}

// A document's source files in one piece: a GVariant with the folder, the file, and each side file by URI.
#include "formats/gltf/reader.h"

#include "formats/uri.h"

#define PACK_TYPE G_VARIANT_TYPE("(ayaya{say})")

static GVariant *new_bytes(GBytes *bytes)
{
    return g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, bytes, TRUE);
}

GBytes *rgs_gltf_pack_source(const RgsDocument *document)
{
    const RgsGltfOrigin *origin = rgs_document_origin(document)->data;
    if (!origin)
        return g_bytes_new(NULL, 0);
    GVariantBuilder sides;
    g_variant_builder_init(&sides, G_VARIANT_TYPE("a{say}"));
    GHashTableIter resources;
    g_hash_table_iter_init(&resources, origin->resources);
    for (void *uri, *bytes; g_hash_table_iter_next(&resources, &uri, &bytes);) {
        if (rgs_uri_kind(uri) == RGS_URI_FILE)
            g_variant_builder_add(&sides, "{s@ay}", uri, new_bytes(bytes));
    }
    g_autoptr(GVariant) pack =
        g_variant_ref_sink(g_variant_new("(^ay@aya{say})", origin->folder, new_bytes(origin->file), &sides));
    return g_variant_get_data_as_bytes(pack);
}

// As rgs_disk_read gives them: aligned, and followed by a zero byte.
static GBytes *copy_bytes(GVariant *value)
{
    return g_string_free_to_bytes(
        g_string_new_len(g_variant_get_data(value), (gssize)g_variant_get_size(value)));
}

RgsDocument *rgs_gltf_unpack_source(GBytes *pack, GError **error)
{
    g_autoptr(GVariant) parts = g_variant_ref_sink(g_variant_new_from_bytes(PACK_TYPE, pack, FALSE));
    g_autoptr(GVariant) file = NULL;
    g_autoptr(GVariantIter) sides = NULL;
    RgsGltfOrigin *origin = rgs_gltf_origin_new();
    g_variant_get(parts, "(^ay@aya{say})", &origin->folder, &file, &sides);
    origin->file = copy_bytes(file);
    g_autoptr(GHashTable) packed =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    const char *uri = NULL;
    for (GVariant *bytes = NULL; g_variant_iter_loop(sides, "{&s@ay}", &uri, &bytes);)
        g_hash_table_insert(packed, g_strdup(uri), copy_bytes(bytes));
    return rgs_gltf_read_origin((RgsGltfReader){.origin = origin, .packed = packed}, error);
}

#include "formats/gltf/origin.h"

const char *const rgs_gltf_arrays[] = {
    [RGS_KIND_NODE] = "nodes",       [RGS_KIND_SCENE] = "scenes",    [RGS_KIND_MESH] = "meshes",
    [RGS_KIND_SKIN] = "skins",       [RGS_KIND_CLIP] = "animations", [RGS_KIND_MATERIAL] = "materials",
    [RGS_KIND_TEXTURE] = "textures", [RGS_KIND_IMAGE] = "images",    [RGS_KIND_ACCESSOR] = "accessors",
};

RgsGltfOrigin *rgs_gltf_origin_new(void)
{
    RgsGltfOrigin *origin = g_new0(RgsGltfOrigin, 1);
    origin->root = json_pack("{s:{s:s,s:s}}", "asset", "version", "2.0", "generator", "Rigstep");
    origin->buffers = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    for (int kind = 0; kind < RGS_KIND_COUNT; kind++)
        origin->objects[kind] = g_ptr_array_new_with_free_func((GDestroyNotify)rgs_object_unref);
    origin->accessor_of = g_hash_table_new_full(NULL, NULL, (GDestroyNotify)g_bytes_unref, NULL);
    origin->resources = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_bytes_unref);
    origin->outsized_images = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_bytes_unref);
    return origin;
}

void rgs_gltf_origin_free(RgsGltfOrigin *origin)
{
    g_free(origin->folder);
    g_bytes_unref(origin->file);
    rgs_glb_clear(&origin->glb);
    json_decref(origin->root);
    g_ptr_array_unref(origin->buffers);
    for (int kind = 0; kind < RGS_KIND_COUNT; kind++)
        g_ptr_array_unref(origin->objects[kind]);
    g_hash_table_unref(origin->accessor_of);
    g_hash_table_unref(origin->resources);
    g_hash_table_unref(origin->outsized_images);
    g_free(origin);
}

const void *rgs_gltf_origin_object(const RgsGltfOrigin *origin, RgsId id)
{
    const GPtrArray *objects = origin->objects[rgs_id_kind(id)];
    return rgs_id_slot(id) < objects->len ? objects->pdata[rgs_id_slot(id)] : NULL;
}

GBytes *rgs_gltf_origin_resource(const RgsGltfOrigin *origin, const json_t *json)
{
    const char *uri = json_string_value(json_object_get(json, "uri"));
    return uri ? g_hash_table_lookup(origin->resources, uri) : NULL;
}

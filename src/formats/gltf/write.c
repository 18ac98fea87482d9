// From a document to the JSON, and from that to the file.
#include "formats/gltf/writer.h"

#include "document/error.h"
#include "formats/disk.h"
#include "formats/gltf/carried.h"
#include "formats/gltf/extensions.h"
#include "formats/gltf/own_data.h"
#include "formats/gltf/own_placables.h"
#include "formats/warnings.h"

#include <glib/gstdio.h>

typedef void (*ObjectWriter)(RgsGltfWriter *writer, json_t *json, const void *object, const void *before);

// Accessors first, since those that later kinds add go behind the document's; clips after the nodes they key.
static const struct {
    RgsKind kind;
    ObjectWriter write;
} kinds[] = {
    {RGS_KIND_ACCESSOR, rgs_gltf_write_accessor}, {RGS_KIND_IMAGE, rgs_gltf_write_image},
    {RGS_KIND_TEXTURE, rgs_gltf_write_texture},   {RGS_KIND_MATERIAL, rgs_gltf_write_material},
    {RGS_KIND_MESH, rgs_gltf_write_mesh},         {RGS_KIND_NODE, rgs_gltf_write_node},
    {RGS_KIND_SCENE, rgs_gltf_write_scene},       {RGS_KIND_SKIN, rgs_gltf_write_skin},
    {RGS_KIND_CLIP, rgs_gltf_write_clip},
};

json_t *rgs_gltf_own_element(RgsGltfWriter *writer, RgsId id)
{
    return rgs_json_own_element(rgs_json_own_array(writer->root, rgs_gltf_arrays[rgs_id_kind(id)]),
                                rgs_id_slot(id));
}

void rgs_gltf_put_id(json_t *json, const char *key, RgsId id)
{
    rgs_json_put(json, key, id ? json_integer(rgs_id_slot(id)) : NULL);
}

void rgs_gltf_put_ids(json_t *json, const char *key, const GArray *ids)
{
    g_autoptr(json_t) list = ids->len > 0 ? json_array() : NULL;
    for (uint32_t i = 0; i < ids->len; i++)
        json_array_append_new(list, json_integer(rgs_id_slot(rgs_ids_at(ids, i))));
    rgs_json_put(json, key, g_steal_pointer(&list));
}

void rgs_gltf_put_own(RgsGltfWriter *writer, json_t *json, const char *key, json_t *value)
{
    json_t *extras = json_object_get(json, "extras");
    if (value && extras && !json_is_object(extras)) {
        rgs_warn(writer->warnings,
                 "extras that were no object are now at extras.value, beside Rigstep's data");
        json_object_set_new(json, "extras", json_pack("{s:O}", "value", extras));
    }
    g_autofree char *path = g_strconcat("extras/rigstep/", key, NULL);
    rgs_json_put(json, path, value);
    writer->has_own_data |= value != NULL;
}

// What stands for an object that is gone: null, which the prune takes out, unless the others may not move.
static json_t *absence(RgsGltfWriter *writer, RgsKind kind, uint32_t slot)
{
    const json_t *source = json_array_get(json_object_get(writer->origin->root, rgs_gltf_arrays[kind]), slot);
    if (!source || !writer->origin->has_unknown_extension)
        return json_null();
    rgs_warn(writer->warnings,
             "%s %u stays as an empty placeholder, since an unknown extension may count on its number",
             rgs_kind_name(kind), slot);
    return rgs_gltf_placeholder(writer, kind, source);
}

static void write_object(RgsGltfWriter *writer, RgsId id, ObjectWriter write, json_t *keyless)
{
    const RgsKind kind = rgs_id_kind(id);
    const RgsObject *object = rgs_document_get(writer->document, id);
    json_t *json = !object          ? absence(writer, kind, rgs_id_slot(id))
                   : object->source ? json_copy(object->source)
                                    : json_object();
    if (object && g_strcmp0(object->name, json_string_value(json_object_get(json, "name"))) != 0)
        rgs_json_put(json, "name", json_string(object->name));
    if (object) {
        rgs_gltf_put_down(writer, kind, json);
        write(writer, json, object, rgs_gltf_origin_object(writer->origin, id));
    }
    if (object && kind == RGS_KIND_CLIP && !json_object_get(json, "channels")) {
        json_array_append_new(keyless, json);
        json = absence(writer, kind, rgs_id_slot(id));
    }
    json_t *array = rgs_json_own_array(writer->root, rgs_gltf_arrays[kind]);
    if (rgs_id_slot(id) < json_array_size(array))
        json_array_set_new(array, rgs_id_slot(id), json);
    else
        json_array_append_new(array, json);
}

// The reader leaves out a root that has a parent, and a channel without keys.
static bool has_unread_entries(const RgsObject *object)
{
    if (object && rgs_id_kind(object->id) == RGS_KIND_SCENE)
        return json_array_size(json_object_get(object->source, "nodes")) !=
               ((const RgsScene *)object)->roots->len;
    return object && rgs_id_kind(object->id) == RGS_KIND_CLIP &&
           json_array_size(json_object_get(object->source, "channels")) !=
               ((const RgsClip *)object)->tracks->len;
}

// Once a node is gone, an unread entry that named it would name another, or none.
static bool is_outdated(const RgsGltfWriter *writer, RgsId id)
{
    const RgsObject *object = rgs_document_get(writer->document, id);
    return object != rgs_gltf_origin_object(writer->origin, id) ||
           (writer->has_lost_nodes && has_unread_entries(object));
}

static bool has_lost_nodes(const RgsGltfWriter *writer)
{
    for (uint32_t slot = 0; slot < rgs_document_slots(writer->document, RGS_KIND_NODE); slot++) {
        if (!rgs_node_at(writer->document, slot) &&
            rgs_gltf_origin_object(writer->origin, rgs_id_make(RGS_KIND_NODE, slot)))
            return true;
    }
    return false;
}

// glTF has no clip without keys, so those are listed in the file's extras.
static void write_kind(RgsGltfWriter *writer, RgsKind kind, ObjectWriter write)
{
    g_autoptr(json_t) keyless = json_array();
    const size_t original = json_array_size(json_object_get(writer->origin->root, rgs_gltf_arrays[kind]));
    for (uint32_t slot = 0; slot < rgs_document_slots(writer->document, kind); slot++) {
        const RgsId id = rgs_id_make(kind, slot);
        if (slot >= original || is_outdated(writer, id))
            write_object(writer, id, write, keyless);
    }
    if (kind == RGS_KIND_CLIP)
        rgs_gltf_put_own(writer, writer->root, "clips",
                         json_array_size(keyless) > 0 ? json_incref(keyless) : NULL);
}

static void write_objects(RgsGltfWriter *writer, const char *path)
{
    writer->has_lost_nodes = has_lost_nodes(writer);
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        write_kind(writer, kinds[i].kind, kinds[i].write);
    rgs_gltf_write_sources(writer, path);
    if (!json_object_get(writer->origin->root, "scenes") && json_object_get(writer->root, "scenes"))
        rgs_gltf_put_id(writer->root, "scene", rgs_document_shown_scene(writer->document));
    if (!json_equal(writer->root, writer->origin->root)) {
        rgs_gltf_warn_of_tangents(writer);
        rgs_gltf_write_level(writer);
        rgs_gltf_prune(writer);
        rgs_gltf_drop_lost_requirements(writer->root, writer->origin->root);
    }
    if (writer->has_own_data)
        rgs_gltf_put_own(writer, writer->root, "version", json_integer(RGS_GLTF_FORMAT_VERSION));
}

static bool is_unchanged(const RgsGltfWriter *writer)
{
    const RgsGltfOrigin *origin = writer->origin;
    if (!origin->file || writer->is_glb != (origin->glb.json != NULL) ||
        !json_equal(writer->root, origin->root))
        return false;
    return !rgs_gltf_has_binary_chunk(writer) || writer->buffers->pdata[0] == origin->buffers->pdata[0];
}

// A side file may be longer than its buffer; a GLB's chunk only by its padding.
static GBytes *binary_chunk(const RgsGltfWriter *writer)
{
    GBytes *bytes = writer->buffers->pdata[0];
    if (writer->origin->glb.binary && bytes == writer->origin->glb.binary)
        return g_bytes_ref(bytes);
    const json_t *buffer = json_array_get(json_object_get(writer->root, "buffers"), 0);
    return g_bytes_new_from_bytes(bytes, 0, rgs_json_count(buffer, "byteLength"));
}

static GBytes *encode(const RgsGltfWriter *writer, GError **error)
{
    if (is_unchanged(writer))
        return g_bytes_ref(writer->origin->file);
    GString *text = g_string_new(NULL);
    rgs_json_write(text, writer->root, writer->is_glb ? 0 : 2);
    if (!writer->is_glb) {
        if (writer->origin->glb.rest)
            rgs_warn(writer->warnings,
                     "a .gltf has no place for the GLB's extra chunks; save a .glb to keep them");
        return g_string_free_to_bytes(g_string_append_c(text, '\n'));
    }
    g_autoptr(GBytes) json = g_string_free_to_bytes(text);
    g_autoptr(GBytes) binary = rgs_gltf_has_binary_chunk(writer) ? binary_chunk(writer) : NULL;
    return rgs_glb_join(&(RgsGlb){json, binary, writer->origin->glb.rest}, error);
}

// Side files first and the JSON last, so that the model on disk is whole at every moment.
static bool store(RgsGltfWriter *writer, const char *path, GError **error)
{
    g_autoptr(GPtrArray) earlier = writer->is_glb ? g_ptr_array_new() : rgs_gltf_find_own_buffers(path);
    g_autoptr(GPtrArray) created = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GBytes) bytes =
        rgs_gltf_write_side_files(writer, path, created, error) ? encode(writer, error) : NULL;
    if (bytes && rgs_disk_write(path, bytes, error)) {
        rgs_gltf_remove_unnamed_buffers(earlier);
        return true;
    }
    for (uint32_t i = created->len; i-- > 0;)
        g_remove(created->pdata[i]);
    return false;
}

typedef struct Target {
    GBytes **bytes; // Takes the result in place of the file, if it is given.
    bool packs_all;
    GBytes *thumbnail;
} Target;

static void put_thumbnail(RgsGltfWriter *writer, GBytes *png)
{
    g_autofree char *digits = g_base64_encode(g_bytes_get_data(png, NULL), g_bytes_get_size(png));
    rgs_gltf_put_own(writer, writer->root, "thumbnail", json_sprintf("data:image/png;base64,%s", digits));
}

static bool write_document(const RgsDocument *document, const char *path, Target target, GPtrArray *warnings,
                           GError **error)
{
    g_autoptr(RgsGltfOrigin) blank = rgs_gltf_origin_new();
    const RgsGltfOrigin *origin =
        rgs_document_origin(document)->data ? rgs_document_origin(document)->data : blank;
    if (!rgs_gltf_check_limits(document, origin, path, error))
        return false;
    g_autoptr(json_t) root = json_copy(origin->root);
    g_autoptr(json_t) dropped_views = json_array();
    g_autoptr(GPtrArray) buffers = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    g_autoptr(GByteArray) added = g_byte_array_new();
    g_autoptr(GHashTable) written =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    for (uint32_t i = 0; i < origin->buffers->len; i++)
        g_ptr_array_add(buffers, origin->buffers->pdata[i] ? g_bytes_ref(origin->buffers->pdata[i]) : NULL);
    RgsGltfWriter writer = {document, origin, warnings, !rgs_disk_has_extension(path, ".gltf"), root,
                            buffers,  added,  written,  .dropped_views = dropped_views};
    writer.keeps_skins = target.bytes != NULL;
    writer.packs_all = target.packs_all;
    if (target.thumbnail)
        put_thumbnail(&writer, target.thumbnail);
    write_objects(&writer, path);
    if (!rgs_gltf_lay_out(&writer))
        return rgs_fail(error, RGS_ERROR_LIMIT,
                        "%s: cannot be written: its data would pass the limit of 4 GiB a file", path);
    if (!target.bytes)
        return store(&writer, path, error);
    *target.bytes = encode(&writer, error);
    return *target.bytes != NULL;
}

bool rgs_gltf_write(const RgsDocument *document, const char *path, GPtrArray *warnings, GError **error)
{
    return write_document(document, path, (Target){0}, warnings, error);
}

bool rgs_gltf_write_packed(const RgsDocument *document, const char *path, GBytes *thumbnail,
                           GPtrArray *warnings, GError **error)
{
    return write_document(document, path, (Target){.packs_all = true, .thumbnail = thumbnail}, warnings,
                          error);
}

GBytes *rgs_gltf_encode(const RgsDocument *document, const char *path, GError **error)
{
    GBytes *bytes = NULL;
    write_document(document, path, (Target){.bytes = &bytes}, NULL, error);
    return bytes;
}

// From a file's bytes to its JSON, and through the parts of the reader to a document.
#include "formats/gltf/reader.h"

#include "document/error.h"
#include "formats/disk.h"
#include "formats/gltf/extensions.h"
#include "formats/gltf/references.h"

#include <string.h>

static bool check_start(const char *text, size_t size, GError **error)
{
    if (size == 0)
        return rgs_fail(error, RGS_ERROR_INVALID, "the file is empty");
    if (memchr(text, '\0', MIN(size, 4)) && memchr(text, '{', MIN(size, 4)))
        return rgs_fail(error, RGS_ERROR_INVALID, "it is UTF-16 text; glTF must be saved as UTF-8");
    if (g_str_has_prefix(text, "version https://git-lfs"))
        return rgs_fail(error, RGS_ERROR_INVALID,
                        "it is a Git LFS pointer, not the model; run 'git lfs pull'");
    if (text[strspn(text, "\xEF\xBB\xBF \t\r\n")] != '{')
        return rgs_fail(error, RGS_ERROR_INVALID,
                        "it is not glTF: it starts with neither a GLB header nor '{'");
    return true;
}

static bool parse_file(RgsGltfOrigin *origin, GError **error)
{
    const bool is_glb = rgs_glb_is(origin->file);
    if (is_glb && !rgs_glb_split(origin->file, &origin->glb, error))
        return false;
    size_t size = 0;
    const char *text = g_bytes_get_data(is_glb ? origin->glb.json : origin->file, &size);
    if (!is_glb && !check_start(text, size, error))
        return false;
    json_decref(origin->root);
    origin->root = rgs_json_parse(size ? text : "", size, error);
    return origin->root != NULL;
}

static bool check_versions(const json_t *root, GError **error)
{
    const char *version = json_string_value(rgs_json_at(root, "asset/version"));
    const char *least = json_string_value(rgs_json_at(root, "asset/minVersion"));
    if (!version)
        return rgs_fail(error, RGS_ERROR_INVALID, "it is not glTF 2.0: \"asset\" has no \"version\" text");
    if (g_ascii_strtoull(version, NULL, 10) != 2)
        return rgs_fail(error, RGS_ERROR_INVALID, "it is glTF %s; only 2.0 is read", version);
    if (least && g_ascii_strtod(least, NULL) > 2)
        return rgs_fail(error, RGS_ERROR_INVALID, "it needs a reader of glTF %s; only 2.0 is read", least);
    const size_t format = rgs_json_count(rgs_json_at(root, "extras/rigstep"), "version");
    if (format > RGS_GLTF_FORMAT_VERSION) {
        return rgs_fail(error, RGS_ERROR_UNSUITABLE,
                        "a newer Rigstep saved it (format %zu; this one knows %d): update Rigstep to open it",
                        format, RGS_GLTF_FORMAT_VERSION);
    }
    return true;
}

static void clear_view(void *view)
{
    g_bytes_unref(((RgsGltfView *)view)->span.bytes);
}

static void remember_objects(const RgsDocument *document, RgsGltfOrigin *origin)
{
    for (RgsKind kind = 0; kind < RGS_KIND_COUNT; kind++) {
        for (uint32_t slot = 0; slot < rgs_document_slots(document, kind); slot++) {
            const RgsObject *object = rgs_document_get(document, rgs_id_make(kind, slot));
            g_ptr_array_add(origin->objects[kind], object ? (RgsObject *)rgs_object_ref(object) : NULL);
        }
    }
}

static void read_parts(RgsGltfReader *reader)
{
    static void (*const parts[])(RgsGltfReader *) = {
        rgs_gltf_check_depth,    rgs_gltf_read_buffers, rgs_gltf_read_accessors, rgs_gltf_read_draco,
        rgs_gltf_read_materials, rgs_gltf_read_meshes,  rgs_gltf_read_nodes,     rgs_gltf_read_skins,
        rgs_gltf_read_clips,     rgs_gltf_read_shots,
    };
    RgsGltfOrigin *origin = reader->origin;
    origin->has_unknown_extension = rgs_gltf_survey_extensions(origin->root, reader->warnings);
    reader->size = g_bytes_get_size(origin->file);
    reader->files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    reader->views = g_array_new(FALSE, FALSE, sizeof(RgsGltfView));
    g_array_set_clear_func(reader->views, clear_view);
    reader->decoded = g_new0(RgsGltfDecoded, json_array_size(json_object_get(origin->root, "accessors")));
    rgs_document_begin(reader->document);
    for (size_t i = 0; i < G_N_ELEMENTS(parts) && !reader->error; i++)
        parts[i](reader);
    rgs_document_commit(reader->document, "Open", NULL);
    rgs_document_forget_history(reader->document);
    remember_objects(reader->document, origin);
    g_array_unref(reader->views);
    g_hash_table_unref(reader->files);
    g_free(reader->decoded);
}

RgsDocument *rgs_gltf_read_origin(RgsGltfReader reader, GError **error)
{
    g_autoptr(RgsGltfOrigin) origin = reader.origin;
    g_autoptr(RgsDocument) document = rgs_document_new();
    reader.document = document;
    if (parse_file(origin, &reader.error) && check_versions(origin->root, &reader.error) &&
        rgs_gltf_check_references(origin->root, &reader.error))
        read_parts(&reader);
    if (reader.error) {
        g_propagate_error(error, reader.error);
        return NULL;
    }
    const RgsId scene = rgs_gltf_id(RGS_KIND_SCENE, json_object_get(origin->root, "scene"));
    rgs_document_set_origin(
        document, (RgsOrigin){scene, g_steal_pointer(&origin), (GDestroyNotify)rgs_gltf_origin_free});
    return g_steal_pointer(&document);
}

RgsDocument *rgs_gltf_decode(GBytes *file, const char *path, RgsReadOptions options, GPtrArray *warnings,
                             GError **error)
{
    RgsGltfOrigin *origin = rgs_gltf_origin_new();
    origin->folder = rgs_disk_folder(path);
    origin->file = g_bytes_ref(file);
    origin->options = options;
    RgsDocument *document = rgs_gltf_read_origin(
        (RgsGltfReader){.origin = origin, .options = options, .warnings = warnings}, error);
    if (!document) {
        g_autofree char *shown = g_filename_display_name(path);
        g_prefix_error(error, "%s: ", shown);
    }
    return document;
}

RgsDocument *rgs_gltf_read(const char *path, RgsReadOptions options, GPtrArray *warnings, GError **error)
{
    g_autoptr(GBytes) file = rgs_disk_read(path, error);
    return file ? rgs_gltf_decode(file, path, options, warnings, error) : NULL;
}

#include "import/import.h"

#include "document/error.h"
#include "formats/disk.h"

#include <string.h>

enum {
    HEADER_SIZE = 4096 // An exporter gives its name within this.
};

void rgs_import_warn(RgsImport *import, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    char *valid = g_utf8_make_valid(text, -1);
    if (!g_ptr_array_find_with_equal_func(import->warnings, valid, g_str_equal, NULL))
        g_ptr_array_add(import->warnings, valid);
}

void rgs_import_flag(RgsImport *import, RgsFeature feature, const char *name)
{
    static const char bake[] = "bake the animation on export";
    static const char *const texts[][2] = {
        [RGS_FEATURE_TANGENTS] =
            {"cubic curves with TCB, clamped or biased tangents, which are only approached between their keys",
             bake},
        [RGS_FEATURE_CURVES] = {"cubic or stepped curves, which become straight between their keys", bake},
        [RGS_FEATURE_EXTRAPOLATION] = {"curves that cycle or go on past their keys, which hold there", bake},
        [RGS_FEATURE_LAYERS] = {"animation layers, of which only the base is read", bake},
        [RGS_FEATURE_CONSTRAINTS] = {"a constraint, which is not applied", bake},
        [RGS_FEATURE_COMPENSATION] =
            {"scale compensation under an unevenly scaled parent, which glTF cannot hold",
             "turn it off and bake the animation on export"},
        [RGS_FEATURE_SHEAR] = {"shear, which glTF cannot hold", "bake its transform into the mesh on export"},
        [RGS_FEATURE_IN_BETWEENS] = {"in-between blend shapes, of which only the full shape plays",
                                     "bake them to plain shapes on export"},
        [RGS_FEATURE_DUAL_QUATERNIONS] = {"dual quaternion skinning, which becomes linear",
                                          "bake it to linear weights on export"},
        [RGS_FEATURE_KEYED_PROPERTY] = {"a keyed custom property, whose keys are not read",
                                        "bake what it drives on export"},
        [RGS_FEATURE_FLAT_CURVES] =
            {"no keys and stays at rest, which may be wrong: Blender leaves a pose that is held out of a DAE",
             "bake it on export with All Keyed Curves, or export FBX or glTF"},
        [RGS_FEATURE_SEPARATE_CLIPS] =
            {"several animations, which are given to the DAE's clips by their order alone",
             "bake them to one timeline on export, or export FBX or glTF"},
        [RGS_FEATURE_BIND_SHAPE] = {"a skin under a moved parent, whose place Blender's DAE leaves in doubt",
                                    "bake the parent's transform on export, or export FBX or glTF"},
        [RGS_FEATURE_UNFIT_TARGET] =
            {"a morph target that does not fit its mesh, and so moves nothing",
             "bake it to the mesh's own vertices on export, under a name of its own"},
        [RGS_FEATURE_KEYED_MATERIAL] = {"keyed material values, which stay as they are",
                                        "bake them into textures on export"},
        [RGS_FEATURE_TEXTURE_LAYERS] = {"a layered texture, of which only the first layer is read",
                                        "bake it to one image on export"},
        [RGS_FEATURE_TURNED_TEXTURE] = {"a turned texture, which is left unturned",
                                        "bake the turn into the UVs on export"},
        [RGS_FEATURE_INFLUENCES] = {"more than eight joints on a vertex, of which the strongest are kept",
                                    "bake its weights down to eight on export"},
        [RGS_FEATURE_UNWEIGHTED] = {"vertices without weights, which follow the top of the skeleton",
                                    "bake weights for all of them on export"},
        [RGS_FEATURE_MOVED_SKIN] =
            {"a skinned mesh that was moved after binding, which follows only its joints",
             "bake that transform on export"},
        [RGS_FEATURE_SUBDIVISION] = {"a subdivision surface, of which only the cage is read",
                                     "bake it to polygons on export"},
        [RGS_FEATURE_CACHES] = {"a geometry cache, which is not played",
                                "bake it to joints or blend shapes on export"},
        [RGS_FEATURE_SURFACES] = {"a NURBS or patch surface, which is left out",
                                  "bake it to polygons on export"},
    };
    const bool matters = import->options.wanted == RGS_WANT_ALL || feature < RGS_FEATURE_DUAL_QUATERNIONS;
    if (matters && !(import->flagged & 1U << feature))
        rgs_import_warn(import, "'%s' has %s; %s", name, texts[feature][0], texts[feature][1]);
    import->flagged |= 1U << feature;
}

RgsNode *rgs_import_add_node(RgsImport *import, const char *name, RgsId parent, GError **error)
{
    uint32_t depth = 0;
    for (RgsId above = parent; above; above = rgs_node_get(import->document, above)->parent)
        depth++;
    if (depth >= RGS_IMPORT_DEEPEST_NODE) {
        g_set_error(error, RGS_ERROR, RGS_ERROR_LIMIT, "its nodes nest deeper than the limit of %d",
                    RGS_IMPORT_DEEPEST_NODE);
        return NULL;
    }
    RgsImportNode *node = g_new(RgsImportNode, 1);
    *node = (RgsImportNode){.geometry = glms_mat4_identity(),
                            .factor = 1,
                            .bones = g_array_new(FALSE, FALSE, sizeof(RgsImportBone)),
                            .targets = g_array_new(FALSE, FALSE, sizeof(RgsImportTarget))};
    g_ptr_array_add(import->nodes, node);
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    return rgs_node_create(import->document, valid, parent);
}

RgsImportNode *rgs_import_node(const RgsImport *import, RgsId node)
{
    return import->nodes->pdata[rgs_id_slot(node)];
}

const char *rgs_import_name(const RgsImport *import, RgsId id)
{
    return rgs_document_get(import->document, id)->name;
}

static bool read_file(RgsImport *import, GError **error)
{
    GBytes *file = rgs_disk_read(import->path, error);
    if (!file)
        return false;
    import->data = g_bytes_unref_to_data(file, &import->size);
    if (g_str_has_prefix(import->data, "\xEF\xBB\xBF")) {
        import->data += 3;
        import->size -= 3;
    }
    if (import->size == 0)
        return rgs_fail(error, RGS_ERROR_INVALID, "the file is empty");
    if (g_str_has_prefix(import->data, "version https://git-lfs"))
        return rgs_fail(error, RGS_ERROR_INVALID,
                        "it is a Git LFS pointer, not the model; run 'git lfs pull'");
    g_autofree char *header = g_utf8_make_valid(import->data, (gssize)MIN(import->size, HEADER_SIZE));
    import->is_from_blender = strstr(header, "Blender") != NULL;
    import->is_from_maya = strstr(header, "Maya") != NULL;
    // XML says how it is encoded.
    return import->format == RGS_MODEL_DAE || !memchr(import->data, '\0', MIN(import->size, 4)) ||
           rgs_fail(error, RGS_ERROR_INVALID, "it is damaged, or UTF-16 text, which must be saved as UTF-8");
}

GBytes *rgs_import_model(const char *path, RgsOpenOptions options, uint32_t *props, GPtrArray *warnings,
                         GError **error)
{
    RgsImport import = {.path = path,
                        .format = rgs_model_format(path),
                        .options = options,
                        .document = rgs_document_new(),
                        .nodes = g_ptr_array_new(),
                        .axes = glms_mat4_identity(),
                        .unit = 1,
                        .images = g_hash_table_new(g_str_hash, g_str_equal),
                        .warnings = warnings};
    rgs_document_begin(import.document);
    if (!read_file(&import, error) ||
        !(import.format == RGS_MODEL_FBX ? rgs_import_read_fbx : rgs_import_read_other)(&import, error) ||
        !rgs_import_join_skeletons(&import, error))
        return NULL;
    *props = import.props;
    rgs_import_normalize(&import);
    rgs_import_make_skins(&import);
    return rgs_import_make_meshes(&import, error) ? rgs_gltf_encode(import.document, path, error) : NULL;
}

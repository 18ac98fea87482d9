// The nodes, bones and clips of a DAE or OBJ file, as Assimp reads them.
#include "import/import.h"

#include "document/clip.h"
#include "document/error.h"
#include "import/dae/bind.h"
#include "import/dae/text.h"

#include <assimp/scene.h>
#include <math.h>
#include <string.h>

#define SHEAR_TOLERANCE 1e-3F
#define NEWER_BLENDER 2.8

typedef struct Reading {
    RgsImport *import;
    GHashTable *named; // Assimp's name of a node to its id, or to RGS_NONE if several have it.
    RgsDaeText text;
} Reading;

static mat4s matrix_of(const struct aiMatrix4x4 *from)
{
    mat4s rows;
    memcpy(&rows, from, sizeof rows);
    return glms_mat4_transpose(rows);
}

static void place_node(RgsImport *import, RgsNode *node, mat4s matrix)
{
    node->rest = rgs_transform_from_matrix(matrix, glms_vec3_one());
    const mat4s again = rgs_transform_to_matrix(&node->rest);
    for (int axis = 0; axis < 3; axis++) {
        if (glms_vec4_distance(again.col[axis], matrix.col[axis]) >
            SHEAR_TOLERANCE * glms_vec4_norm(matrix.col[axis]))
            rgs_import_flag(import, RGS_FEATURE_SHEAR, node->object.name);
    }
}

static bool add_node(const Reading *reading, const struct aiNode *source, RgsId parent, GError **error)
{
    RgsNode *node = rgs_import_add_node(reading->import, source->mName.data, parent, error);
    if (!node)
        return false;
    const RgsId id = node->object.id;
    place_node(reading->import, node, matrix_of(&source->mTransformation));
    rgs_import_node(reading->import, id)->meshes = source;
    const bool is_taken = g_hash_table_contains(reading->named, source->mName.data);
    g_hash_table_insert(reading->named, (char *)source->mName.data,
                        GUINT_TO_POINTER(is_taken ? RGS_NONE : id));
    for (uint32_t i = 0; i < source->mNumChildren; i++) {
        if (!add_node(reading, source->mChildren[i], id, error))
            return false;
    }
    return true;
}

static RgsId find_node(const Reading *reading, const struct aiString *name, GError **error)
{
    const RgsId id = GPOINTER_TO_UINT(g_hash_table_lookup(reading->named, name->data));
    g_autofree char *shown = id ? NULL : g_utf8_make_valid(name->data, -1);
    if (!id)
        g_set_error(error, RGS_ERROR, RGS_ERROR_UNSUITABLE, "a skin or a clip moves '%s', but %s", shown,
                    g_hash_table_contains(reading->named, name->data)
                        ? "several nodes have that name; rename them"
                        : "no node has that name");
    return id;
}

static bool read_bones(const Reading *reading, RgsId id, const struct aiMesh *mesh, GError **error)
{
    RgsImportNode *node = rgs_import_node(reading->import, id);
    for (uint32_t i = 0; i < mesh->mNumBones; i++) {
        const RgsImportBone bone = {find_node(reading, &mesh->mBones[i]->mName, error),
                                    matrix_of(&mesh->mBones[i]->mOffsetMatrix)};
        if (!bone.joint)
            return false;
        g_array_append_val(node->bones, bone);
    }
    return true;
}

static void read_track(GArray *tracks, RgsId node, const struct aiNodeAnim *channel, RgsProperty property,
                       double rate)
{
    const bool is_rotation = property == RGS_PROPERTY_ROTATION, is_scale = property == RGS_PROPERTY_SCALE;
    const struct aiVectorKey *vectors = is_scale ? channel->mScalingKeys : channel->mPositionKeys;
    const uint32_t given = is_rotation ? channel->mNumRotationKeys
                           : is_scale  ? channel->mNumScalingKeys
                                       : channel->mNumPositionKeys;
    const uint32_t width = is_rotation ? 4 : 3;
    g_autofree float *times = g_new(float, given);
    g_autofree float *values = g_new(float, (size_t)given *width);
    size_t count = 0;
    for (uint32_t i = 0; i < given; i++) {
        times[count] = (float)((is_rotation ? channel->mRotationKeys[i].mTime : vectors[i].mTime) / rate);
        if (is_rotation) {
            const struct aiQuaternion turn = channel->mRotationKeys[i].mValue;
            memcpy(values + count * width, (float[]){turn.x, turn.y, turn.z, turn.w}, sizeof turn);
        } else {
            memcpy(values + count * width, &vectors[i].mValue, sizeof vectors[i].mValue);
        }
        count += count == 0 || times[count] > times[count - 1];
    }
    rgs_import_add_track(tracks, node, property, width, (uint32_t)count, times, values);
}

static void flag_unkeyed_joints(RgsImport *import, GHashTable *keyed)
{
    RgsId unkeyed = RGS_NONE;
    bool keys_any = false;
    for (uint32_t slot = import->nodes->len; slot-- > 0;) {
        const RgsId id = rgs_id_make(RGS_KIND_NODE, slot);
        if (!rgs_import_node(import, id)->is_joint)
            continue;
        const bool is_keyed = g_hash_table_contains(keyed, GUINT_TO_POINTER(id));
        keys_any |= is_keyed;
        unkeyed = is_keyed ? unkeyed : id;
    }
    if (keys_any && unkeyed)
        rgs_import_flag(import, RGS_FEATURE_FLAT_CURVES, rgs_import_name(import, unkeyed));
}

// Assimp makes a take of each top-level <animation>, which most exporters write for each node. They make one
// timeline, until a node is keyed again.
static bool read_timelines(const Reading *reading, GPtrArray *timelines, GError **error)
{
    RgsImport *import = reading->import;
    g_autoptr(GHashTable) keyed = g_hash_table_new(NULL, NULL);
    g_ptr_array_add(timelines, g_array_new(FALSE, FALSE, sizeof(RgsTrack)));
    for (uint32_t i = 0; i < import->scene->mNumAnimations; i++) {
        const struct aiAnimation *take = import->scene->mAnimations[i];
        for (uint32_t k = 0; k < take->mNumChannels; k++) {
            const RgsId node = find_node(reading, &take->mChannels[k]->mNodeName, error);
            if (!node)
                return false;
            const bool is_again = g_hash_table_contains(keyed, GUINT_TO_POINTER(node));
            if (is_again && reading->text.clips->len < 2) {
                rgs_import_flag(import, RGS_FEATURE_LAYERS, rgs_import_name(import, node));
                continue;
            }
            if (is_again) {
                rgs_import_flag(import, RGS_FEATURE_SEPARATE_CLIPS, rgs_import_name(import, node));
                g_ptr_array_add(timelines, g_array_new(FALSE, FALSE, sizeof(RgsTrack)));
                g_hash_table_remove_all(keyed);
            }
            g_hash_table_add(keyed, GUINT_TO_POINTER(node));
            for (RgsProperty property = 0; property <= RGS_PROPERTY_SCALE; property++)
                read_track(timelines->pdata[timelines->len - 1], node, take->mChannels[k], property,
                           take->mTicksPerSecond > 0 ? take->mTicksPerSecond : 1);
        }
    }
    if (reading->text.blender >= NEWER_BLENDER)
        flag_unkeyed_joints(import, keyed);
    return true;
}

// Either each clip is a part of the one timeline, or each timeline is a clip.
static bool read_clips(const Reading *reading, GError **error)
{
    g_autoptr(GPtrArray) timelines = g_ptr_array_new();
    if (!read_timelines(reading, timelines, error))
        return false;
    const GArray *clips = reading->text.clips;
    const uint32_t count = timelines->len > 1 ? timelines->len : MAX(clips->len, 1);
    for (uint32_t i = 0; i < count; i++) {
        const RgsDaeClip *clip = clips->len == count ? &g_array_index(clips, RgsDaeClip, i) : NULL;
        GArray *tracks = g_array_copy(timelines->pdata[MIN(i, timelines->len - 1)]);
        g_autofree char *number = count > 1 ? g_strdup_printf("Clip %u", i + 1) : g_strdup("");
        rgs_import_cut_tracks(tracks, clip ? &clip->range : NULL);
        rgs_import_add_clip(reading->import, clip ? clip->name : number, tracks);
    }
    return true;
}

// Assimp 5.2 cannot follow a morph's references: it fails, or leaves the whole mesh out.
static bool read_text(Reading *reading, GError **error)
{
    RgsImport *import = reading->import;
    g_autoptr(GError) fault = NULL;
    if (!rgs_dae_read_text(import->data, &reading->text, &fault))
        rgs_import_warn(
            import,
            "it is not plain UTF-8 XML (%s), so unweighted joints and clips may be missed; export it again",
            fault->message);
    g_autofree char *name = g_filename_display_basename(import->path);
    if (reading->text.has_curves)
        rgs_import_flag(import, RGS_FEATURE_CURVES, name);
    import->props = reading->text.props;
    return !reading->text.has_morphs ||
           rgs_fail(
               error, RGS_ERROR_UNSUITABLE,
               "it has morph targets, which cannot be read from DAE; export it as FBX or glTF, or without them");
}

static void mark_joints(const Reading *reading)
{
    for (uint32_t i = 0; i < reading->text.joints->len; i++) {
        const RgsId id =
            GPOINTER_TO_UINT(g_hash_table_lookup(reading->named, reading->text.joints->pdata[i]));
        if (id)
            rgs_import_node(reading->import, id)->is_joint = true;
    }
}

// Assimp's root stands for the scene, and holds a DAE's unit and up axis.
static bool read_nodes(const Reading *reading, GError **error)
{
    RgsImport *import = reading->import;
    const struct aiNode *root = import->scene->mRootNode;
    import->unit = glms_vec4_norm(matrix_of(&root->mTransformation).col[0]);
    if (!isnormal(import->unit))
        return rgs_fail(error, RGS_ERROR_INVALID, "it is damaged: its unit makes no sense");
    import->axes = glms_scale_uni(matrix_of(&root->mTransformation), 1 / import->unit);
    if (root->mNumMeshes > 0)
        return add_node(reading, root, RGS_NONE, error);
    for (uint32_t i = 0; i < root->mNumChildren; i++) {
        if (!add_node(reading, root->mChildren[i], RGS_NONE, error))
            return false;
    }
    return true;
}

bool rgs_import_read_other(RgsImport *import, GError **error)
{
    Reading reading = {.import = import, .named = g_hash_table_new(g_str_hash, g_str_equal)};
    const bool is_dae = import->format == RGS_MODEL_DAE;
    if ((is_dae && !read_text(&reading, error)) || !rgs_import_run_assimp(import, error) ||
        !read_nodes(&reading, error))
        return false;
    if (!is_dae)
        return import->scene->mNumMeshes > 0 ||
               rgs_fail(error, RGS_ERROR_INVALID, "it is not OBJ, or has no vertices");
    mark_joints(&reading);
    for (uint32_t slot = 0; slot < import->nodes->len; slot++) {
        const RgsId id = rgs_id_make(RGS_KIND_NODE, slot);
        const struct aiNode *source = rgs_import_node(import, id)->meshes;
        for (uint32_t i = 0; i < source->mNumMeshes; i++) {
            if (!read_bones(&reading, id, import->scene->mMeshes[source->mMeshes[i]], error))
                return false;
        }
        const mat4s *shape = g_hash_table_lookup(reading.text.shapes, source->mName.data);
        if (shape && reading.text.blender >= NEWER_BLENDER && rgs_import_node(import, id)->bones->len > 0)
            rgs_dae_mend_blender_bind(import, id, *shape);
    }
    return read_clips(&reading, error);
}

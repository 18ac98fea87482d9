// The nodes, bones and clips of a DAE or OBJ file, as Assimp reads them.
#include "import/import.h"

#include "document/error.h"

#include <assimp/scene.h>
#include <math.h>
#include <string.h>

#define SHEAR_TOLERANCE 1e-3F

typedef struct Reading {
    RgsImport *import;
    GHashTable *named; // Assimp's name of a node to its id, or to RGS_NONE if several have it.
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

static bool read_deformers(const Reading *reading, RgsId id, const struct aiMesh *mesh, GError **error)
{
    RgsImportNode *node = rgs_import_node(reading->import, id);
    for (uint32_t i = 0; i < mesh->mNumBones; i++) {
        const RgsImportBone bone = {find_node(reading, &mesh->mBones[i]->mName, error),
                                    matrix_of(&mesh->mBones[i]->mOffsetMatrix)};
        if (!bone.joint)
            return false;
        g_array_append_val(node->bones, bone);
    }
    for (uint32_t i = node->targets->len; i < mesh->mNumAnimMeshes; i++) {
        const RgsImportTarget target = {g_utf8_make_valid(mesh->mAnimMeshes[i]->mName.data, -1), NULL};
        g_array_append_val(node->targets, target);
        g_array_append_val(rgs_node_edit(reading->import->document, id)->weights,
                           mesh->mAnimMeshes[i]->mWeight);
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
        times[count] =
            (float)fmax((is_rotation ? channel->mRotationKeys[i].mTime : vectors[i].mTime) / rate, 0);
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

// Assimp makes a take of each top-level <animation>, which most exporters write for each node.
static bool read_clips(const Reading *reading, GError **error)
{
    RgsImport *import = reading->import;
    const bool has_clips = strstr(import->data, "<animation_clip") != NULL;
    GArray *tracks = g_array_new(FALSE, FALSE, sizeof(RgsTrack));
    g_autoptr(GHashTable) keyed = g_hash_table_new(NULL, NULL);
    for (uint32_t i = 0; i < import->scene->mNumAnimations; i++) {
        const struct aiAnimation *take = import->scene->mAnimations[i];
        if (take->mNumMorphMeshChannels > 0)
            rgs_import_flag(import, RGS_FEATURE_MORPH_KEYS, take->mMorphMeshChannels[0]->mName.data);
        for (uint32_t k = 0; k < take->mNumChannels; k++) {
            const RgsId node = find_node(reading, &take->mChannels[k]->mNodeName, error);
            if (!node)
                return false;
            const bool is_first = g_hash_table_add(keyed, GUINT_TO_POINTER(node));
            if (!is_first)
                rgs_import_flag(import, RGS_FEATURE_LAYERS, rgs_import_name(import, node));
            for (RgsProperty property = 0; property <= RGS_PROPERTY_SCALE && is_first; property++)
                read_track(tracks, node, take->mChannels[k], property,
                           take->mTicksPerSecond > 0 ? take->mTicksPerSecond : 1);
        }
        if (!has_clips && i + 1 < import->scene->mNumAnimations)
            continue;
        rgs_import_add_clip(import, has_clips ? take->mName.data : "", tracks);
        g_array_set_size(tracks, 0);
        g_hash_table_remove_all(keyed);
    }
    return true;
}

// Assimp tells neither of curves nor of joints that no skin uses, so the text is asked.
static void read_from_text(const Reading *reading)
{
    RgsImport *import = reading->import;
    g_autofree char *name = g_filename_display_basename(import->path);
    g_autofree char *text = g_utf8_make_valid(import->data, -1);
    if (g_regex_match_simple(
            "<(Name|IDREF)_array[^>]*>[A-Z\\s]*?\\b(BEZIER|HERMITE|BSPLINE|CARDINAL|STEP)\\b", text, 0, 0))
        rgs_import_flag(import, RGS_FEATURE_CURVES, name);
    g_autoptr(GRegex) joint =
        g_regex_new("<node(?=[^>]*\\stype=.JOINT)[^>]*\\sname=\"([^\"]*)", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(joint, text, 0, &match); g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *found = g_match_info_fetch(match, 1);
        const RgsId id = GPOINTER_TO_UINT(g_hash_table_lookup(reading->named, found));
        if (id)
            rgs_import_node(import, id)->is_joint = true;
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
    const Reading reading = {import, g_hash_table_new(g_str_hash, g_str_equal)};
    if (!rgs_import_run_assimp(import, error) || !read_nodes(&reading, error))
        return false;
    if (import->format == RGS_MODEL_OBJ)
        return import->scene->mNumMeshes > 0 ||
               rgs_fail(error, RGS_ERROR_INVALID, "it is not OBJ, or has no vertices");
    for (uint32_t slot = 0; slot < import->nodes->len; slot++) {
        const RgsId id = rgs_id_make(RGS_KIND_NODE, slot);
        const struct aiNode *source = rgs_import_node(import, id)->meshes;
        for (uint32_t i = 0; i < source->mNumMeshes; i++) {
            if (!read_deformers(&reading, id, import->scene->mMeshes[source->mMeshes[i]], error))
                return false;
        }
    }
    read_from_text(&reading);
    return read_clips(&reading, error);
}

// Gives the nodes their meshes, in metres. A skinned mesh is put where it was bound in the world.
#include "import/import.h"

#include "document/clip.h"
#include "document/error.h"
#include "document/material.h"
#include "import/materials.h"
#include "import/vertices.h"

#include <assimp/scene.h>
#include <math.h>

typedef struct Meshing {
    RgsImport *import;
    RgsId *materials; // By Assimp's number; RGS_NONE until a mesh wears it.
    GHashTable *made; // What a mesh is made from (GBytes) to its id, so that instances share it.
    // Of the node at hand.
    RgsId node;
    mat4s matrix;
    mat3s normal_matrix;
} Meshing;

static vec3s vector_of(struct aiVector3D vector)
{
    return (vec3s){{vector.x, vector.y, vector.z}};
}

static vec3s normal_of(const Meshing *job, struct aiVector3D normal)
{
    const vec3s turned = glms_mat3_mulv(job->normal_matrix, vector_of(normal));
    const float length = glms_vec3_norm(turned);
    return isnormal(length) ? glms_vec3_divs(turned, length) : (vec3s){.y = 1};
}

static void add_shape(const Meshing *job, RgsVertices *vertices)
{
    const struct aiMesh *source = vertices->source;
    vec3s *positions = (vec3s *)rgs_vertices_add(vertices, "POSITION", 0, 3);
    vec3s *normals = source->mNormals ? (vec3s *)rgs_vertices_add(vertices, "NORMAL", 0, 3) : NULL;
    for (uint32_t i = 0; i < source->mNumVertices; i++) {
        positions[i] = glms_mat4_mulv3(job->matrix, vector_of(source->mVertices[i]), 1);
        if (normals)
            normals[i] = normal_of(job, source->mNormals[i]);
    }
}

// A set that the material reads must be there, if only as zeros.
static void add_coordinates(RgsVertices *vertices, const RgsMaterial *material)
{
    const struct aiMesh *source = vertices->source;
    uint32_t needed = 0;
    for (RgsMap map = 0; map < RGS_MAP_COUNT; map++)
        needed = MAX(needed, material->maps[map].texture ? material->maps[map].coordinate_set + 1 : 0);
    for (uint32_t set = 0;
         set < AI_MAX_NUMBER_OF_TEXTURECOORDS && (source->mTextureCoords[set] || set < needed); set++) {
        g_autofree char *semantic = g_strdup_printf("TEXCOORD_%u", set);
        const struct aiVector3D *from =
            source->mTextureCoords[set] ? source->mTextureCoords[set] : source->mTextureCoords[0];
        vec2s *to = (vec2s *)rgs_vertices_add(vertices, semantic, 0, 2);
        for (uint32_t i = 0; from && i < source->mNumVertices; i++)
            to[i] = isfinite(from[i].x + from[i].y) ? (vec2s){{from[i].x, 1 - from[i].y}} : glms_vec2_zero();
    }
}

static void add_colors(RgsVertices *vertices)
{
    const struct aiColor4D *from = vertices->source->mColors[0];
    vec4s *to = from ? (vec4s *)rgs_vertices_add(vertices, "COLOR_0", 0, 4) : NULL;
    for (uint32_t i = 0; to && i < vertices->source->mNumVertices; i++)
        to[i] = glms_vec4_clamp((vec4s){{from[i].r, from[i].g, from[i].b, from[i].a}}, 0, 1);
}

static float share_of(const Meshing *job, uint32_t target, const struct aiVector3D *position)
{
    GHashTable *shares =
        g_array_index(rgs_import_node(job->import, job->node)->targets, RgsImportTarget, target).shares;
    g_autoptr(GBytes) key = shares ? g_bytes_new_static(position, sizeof *position) : NULL;
    const float *share = key ? g_hash_table_lookup(shares, key) : NULL;
    return share ? *share : 1;
}

// Assimp gives whole shapes; glTF wants their offsets.
static void add_target(const Meshing *job, RgsVertices *vertices, uint32_t target)
{
    const struct aiMesh *source = vertices->source;
    const struct aiAnimMesh *shape = target < source->mNumAnimMeshes ? source->mAnimMeshes[target] : NULL;
    vec3s *offsets = (vec3s *)rgs_vertices_add(vertices, "POSITION", target + 1, 3), *turns = NULL;
    if (!shape)
        return;
    if (!shape->mVertices || shape->mNumVertices != source->mNumVertices) {
        rgs_import_flag(job->import, RGS_FEATURE_UNFIT_TARGET, rgs_import_name(job->import, job->node));
        return;
    }
    for (uint32_t i = 0; i < source->mNumVertices; i++) {
        offsets[i] = glms_mat4_mulv3(
            job->matrix, glms_vec3_sub(vector_of(shape->mVertices[i]), vector_of(source->mVertices[i])), 0);
        offsets[i] = glms_vec3_scale(offsets[i], share_of(job, target, &source->mVertices[i]));
        if (!shape->mNormals || !source->mNormals)
            continue;
        const vec3s turn =
            glms_vec3_sub(normal_of(job, shape->mNormals[i]), normal_of(job, source->mNormals[i]));
        if (glms_vec3_norm(turn) < 1e-4F)
            continue;
        turns = turns ? turns : (vec3s *)rgs_vertices_add(vertices, "NORMAL", target + 1, 3);
        turns[i] = turn;
    }
}

static bool add_part(const Meshing *job, RgsMesh *mesh, const struct aiMesh *source)
{
    RgsImport *import = job->import;
    if (!source->mVertices || source->mMaterialIndex > import->scene->mNumMaterials)
        return source->mNumVertices == 0;
    RgsId *material = &job->materials[source->mMaterialIndex];
    if (!*material && source->mMaterialIndex < import->scene->mNumMaterials &&
        import->options.wanted == RGS_WANT_ALL)
        *material = rgs_import_material(import, import->scene->mMaterials[source->mMaterialIndex]);
    g_autoptr(GArray) streams = g_array_new(FALSE, FALSE, sizeof(RgsStream));
    RgsVertices vertices = {source, streams};
    add_shape(job, &vertices);
    add_coordinates(&vertices,
                    *material ? rgs_material_get(import->document, *material) : &rgs_material_default);
    add_colors(&vertices);
    if (rgs_import_node(import, job->node)->skin)
        rgs_vertices_add_weights(&vertices, import, job->node);
    for (uint32_t target = 0; target < mesh->target_names->len; target++)
        add_target(job, &vertices, target);
    const bool is_stored =
        rgs_vertices_store(&vertices, import->document, mesh, *material, glms_mat4_det(job->matrix) < 0);
    for (uint32_t i = 0; i < streams->len; i++)
        g_free(g_array_index(streams, RgsStream, i).values);
    return is_stored;
}

static GBytes *recipe_of(const Meshing *job, const RgsImportNode *node)
{
    GByteArray *key =
        g_byte_array_append(g_byte_array_new(), (const guint8 *)&job->matrix, sizeof job->matrix);
    g_byte_array_append(key, (const guint8 *)&node->skin, sizeof node->skin);
    return g_byte_array_free_to_bytes(g_byte_array_append(
        key, (const guint8 *)node->meshes->mMeshes, (guint)(node->meshes->mNumMeshes * sizeof(unsigned))));
}

static bool give_mesh(Meshing *job, RgsNode *node, GError **error)
{
    RgsImport *import = job->import;
    const RgsImportNode *extra = rgs_import_node(import, node->object.id);
    const mat4s space = extra->skin ? glms_mat4_mul(rgs_import_world(import), extra->bind)
                                    : glms_scale_uni(glms_mat4_identity(), extra->factor);
    job->node = node->object.id;
    job->matrix = glms_mat4_mul(space, extra->geometry);
    job->normal_matrix = glms_mat3_transpose(glms_mat3_inv(glms_mat4_pick3(job->matrix)));
    GBytes *recipe = recipe_of(job, extra);
    node->mesh = GPOINTER_TO_UINT(g_hash_table_lookup(job->made, recipe));
    if (node->mesh)
        return true;
    RgsMesh *mesh = rgs_mesh_add(import->document, node->object.name);
    for (uint32_t i = 0; i < extra->targets->len; i++)
        g_ptr_array_add(mesh->target_names, g_strdup(g_array_index(extra->targets, RgsImportTarget, i).name));
    for (uint32_t i = 0; i < extra->meshes->mNumMeshes; i++) {
        const uint32_t number = extra->meshes->mMeshes[i];
        if (number >= import->scene->mNumMeshes || !add_part(job, mesh, import->scene->mMeshes[number]))
            return rgs_fail(error, RGS_ERROR_INVALID,
                            "it is damaged: the mesh of '%s' has a vertex that is missing or no number",
                            node->object.name);
    }
    node->mesh = mesh->primitives->len > 0 ? mesh->object.id : RGS_NONE;
    g_hash_table_insert(job->made, recipe, GUINT_TO_POINTER(node->mesh));
    return true;
}

static void remove_tracks(RgsDocument *document, RgsId node, RgsProperty first, RgsProperty last)
{
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_CLIP); slot++) {
        for (RgsProperty property = first; property <= last; property++)
            rgs_clip_remove_track(rgs_clip_edit(document, rgs_id_make(RGS_KIND_CLIP, slot)), node, property);
    }
}

// glTF ignores the transform of a skinned mesh's node, but not all engines do.
static void settle(const RgsImport *import, RgsNode *node)
{
    const RgsImportNode *extra = rgs_import_node(import, node->object.id);
    node->skin = node->mesh ? extra->skin : RGS_NONE;
    if (!node->mesh && node->weights->len > 0) {
        g_array_set_size(node->weights, 0);
        remove_tracks(import->document, node->object.id, RGS_PROPERTY_WEIGHTS, RGS_PROPERTY_WEIGHTS);
    }
    if (!extra->skin || node->children->len > 0 || extra->is_joint)
        return;
    if (node->parent)
        rgs_node_set_parent(import->document, node->object.id, RGS_NONE);
    node->rest = RGS_TRANSFORM_IDENTITY;
    remove_tracks(import->document, node->object.id, RGS_PROPERTY_TRANSLATION, RGS_PROPERTY_SCALE);
}

bool rgs_import_make_meshes(RgsImport *import, GError **error)
{
    g_autofree RgsId *materials =
        g_new0(RgsId, (import->scene ? import->scene->mNumMaterials : 0) + (size_t)1);
    Meshing job = {
        .import = import, .materials = materials, .made = g_hash_table_new(g_bytes_hash, g_bytes_equal)};
    for (uint32_t slot = 0; slot < import->nodes->len; slot++) {
        RgsNode *node = rgs_node_edit(import->document, rgs_id_make(RGS_KIND_NODE, slot));
        const struct aiNode *meshes = rgs_import_node(import, node->object.id)->meshes;
        if (import->scene && meshes && meshes->mNumMeshes > 0 && import->options.wanted != RGS_WANT_CLIPS &&
            !give_mesh(&job, node, error))
            return false;
        settle(import, node);
    }
    return true;
}

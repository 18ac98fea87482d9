// Blender gives a skin's bind shape against the mesh's parent, but its joints' bind matrices against the
// world. Under a turned, moved or scaled armature, such a mesh would be bound far from its joints.
#include "import/dae/bind.h"

#include <assimp/scene.h>
#include <math.h>

#define SAME_MATRIX 1e-4F
#define CLEARLY_NEARER 0.8F

static mat4s world_of(const RgsDocument *document, RgsId node)
{
    mat4s world = glms_mat4_identity();
    for (; node; node = rgs_node_get(document, node)->parent)
        world = glms_mat4_mul(rgs_transform_to_matrix(&rgs_node_get(document, node)->rest), world);
    return world;
}

static bool is_identity(mat4s matrix)
{
    float gap = 0;
    for (int column = 0; column < 4; column++)
        gap += glms_vec4_distance(matrix.col[column], glms_mat4_identity().col[column]);
    return gap < SAME_MATRIX;
}

// How far the vertices lie from their joints if they are changed so, as a weighted sum.
static double reach_of(const RgsImport *import, const RgsImportNode *node, mat4s change)
{
    double reach = 0;
    const RgsImportBone *bone = (const RgsImportBone *)node->bones->data;
    for (uint32_t part = 0; part < node->meshes->mNumMeshes; part++) {
        const struct aiMesh *mesh = import->scene->mMeshes[node->meshes->mMeshes[part]];
        for (uint32_t i = 0; i < mesh->mNumBones; i++, bone++) {
            const mat4s to_joint = glms_mat4_mul(bone->from_mesh, change);
            for (uint32_t k = 0; k < mesh->mBones[i]->mNumWeights; k++) {
                const struct aiVertexWeight pull = mesh->mBones[i]->mWeights[k];
                if (pull.mVertexId >= mesh->mNumVertices)
                    continue;
                const struct aiVector3D at = mesh->mVertices[pull.mVertexId];
                reach += (double)(pull.mWeight *
                                  glms_vec3_norm(glms_mat4_mulv3(to_joint, (vec3s){{at.x, at.y, at.z}}, 1)));
            }
        }
    }
    return reach;
}

// The mesh itself is asked too, in case the exporter has been put right.
void rgs_dae_mend_blender_bind(RgsImport *import, RgsId mesh, mat4s written)
{
    RgsImportNode *node = rgs_import_node(import, mesh);
    const mat4s above = world_of(import->document, rgs_node_get(import->document, mesh)->parent);
    const mat4s mended = glms_mat4_mul(above, written);
    node->bind = written;
    node->has_bind = true;
    if (is_identity(above) || !isnormal(glms_mat4_det(written)))
        return;
    const mat4s change = glms_mat4_mul(glms_mat4_inv(written), mended);
    const double before = reach_of(import, node, glms_mat4_identity()),
                 after = reach_of(import, node, change);
    if (before < CLEARLY_NEARER * after)
        return;
    if (after >= CLEARLY_NEARER * before)
        rgs_import_flag(import, RGS_FEATURE_BIND_SHAPE, rgs_import_name(import, mesh));
    for (uint32_t i = 0; i < node->bones->len; i++) {
        RgsImportBone *bone = &g_array_index(node->bones, RgsImportBone, i);
        bone->from_mesh = glms_mat4_mul(bone->from_mesh, change);
    }
    node->bind = mended;
}

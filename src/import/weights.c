// Skin weights as engines want them: adding up to one, and four to a vertex unless it needs eight.
#include "import/vertices.h"

#include <assimp/mesh.h>
#include <string.h>

enum {
    SET_WIDTH = 4,
    WIDTH = 2 * SET_WIDTH
};

// Of a vertex's weight.
#define TOLERATED_LOSS 0.002F

// The joint's place in the skin, or -1. Assimp knows bones only by name.
static int find_joint(const RgsImport *import, const RgsImportNode *node, const struct aiMesh *source,
                      uint32_t bone)
{
    g_autofree char *name = g_utf8_make_valid(source->mBones[bone]->mName.data, -1);
    const GArray *joints = rgs_skin_get(import->document, node->skin)->joints;
    for (uint32_t i = 0; i < node->bones->len; i++) {
        const RgsId joint = g_array_index(node->bones, RgsImportBone, (bone + i) % node->bones->len).joint;
        if (g_str_equal(rgs_import_name(import, joint), name))
            return rgs_ids_find(joints, joint);
    }
    return -1;
}

// Keeps the strongest, in order of weight.
static void add_influence(float *joints, float *weights, float joint, float weight)
{
    int at = 0;
    while (at < WIDTH - 1 && !(joints[at] == joint && weights[at] > 0))
        at++;
    weight += joints[at] == joint ? weights[at] : 0;
    if (weight <= weights[at])
        return;
    for (; at > 0 && weights[at - 1] < weight; at--) {
        joints[at] = joints[at - 1];
        weights[at] = weights[at - 1];
    }
    joints[at] = joint;
    weights[at] = weight;
}

static float sum_of(const float *weights, int count)
{
    float sum = 0;
    for (int i = 0; i < count; i++)
        sum += weights[i];
    return sum;
}

static void normalize(RgsImport *import, RgsId node, float *weights, int count, float total)
{
    const float kept = sum_of(weights, count);
    if (kept < total * (1 - TOLERATED_LOSS))
        rgs_import_flag(import, RGS_FEATURE_INFLUENCES, rgs_import_name(import, node));
    if (kept == 0)
        rgs_import_flag(import, RGS_FEATURE_UNWEIGHTED, rgs_import_name(import, node));
    for (int i = 1; i < count && kept > 0; i++)
        weights[i] /= kept;
    weights[0] = 1 - sum_of(weights + 1, count - 1);
}

static void add_set(RgsVertices *vertices, const char *name, size_t set, const float *all)
{
    g_autofree char *semantic = g_strdup_printf("%s_%zu", name, set);
    float *values = rgs_vertices_add(vertices, semantic, 0, SET_WIDTH);
    for (size_t i = 0; i < vertices->source->mNumVertices; i++)
        memcpy(values + i * SET_WIDTH, all + i * WIDTH + set * SET_WIDTH, SET_WIDTH * sizeof *all);
}

void rgs_vertices_add_weights(RgsVertices *vertices, RgsImport *import, RgsId node)
{
    const struct aiMesh *source = vertices->source;
    g_autofree float *joints = g_new0(float, (size_t)source->mNumVertices *WIDTH);
    g_autofree float *weights = g_new0(float, (size_t)source->mNumVertices *WIDTH);
    g_autofree float *totals = g_new0(float, source->mNumVertices);
    for (uint32_t bone = 0; bone < source->mNumBones; bone++) {
        const int joint = find_joint(import, rgs_import_node(import, node), source, bone);
        for (uint32_t i = 0; joint >= 0 && i < source->mBones[bone]->mNumWeights; i++) {
            const struct aiVertexWeight pull = source->mBones[bone]->mWeights[i];
            if (pull.mVertexId >= source->mNumVertices || !(pull.mWeight > 0))
                continue;
            const size_t at = (size_t)pull.mVertexId * WIDTH;
            add_influence(joints + at, weights + at, (float)joint, pull.mWeight);
            totals[pull.mVertexId] += pull.mWeight;
        }
    }
    int count = SET_WIDTH;
    for (size_t i = 0; i < source->mNumVertices; i++)
        count = sum_of(weights + i * WIDTH, SET_WIDTH) < totals[i] * (1 - TOLERATED_LOSS) ? WIDTH : count;
    for (size_t i = 0; i < source->mNumVertices; i++)
        normalize(import, node, weights + i * WIDTH, count, totals[i]);
    for (size_t set = 0; set < (size_t)count / SET_WIDTH; set++) {
        add_set(vertices, "JOINTS", set, joints);
        add_set(vertices, "WEIGHTS", set, weights);
    }
}

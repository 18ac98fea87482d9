#include "render/deform.h"

typedef struct Vertices {
    uint32_t count;
    vec3s *positions;
    vec3s *normals;
    vec4s *tangents;
} Vertices;

bool rgs_is_mirroring(mat4s matrix)
{
    return glms_mat3_det(glms_mat4_pick3(matrix)) < 0;
}

mat3s rgs_normal_matrix(mat4s matrix)
{
    const vec3s x = glms_vec3(matrix.col[0]), y = glms_vec3(matrix.col[1]), z = glms_vec3(matrix.col[2]);
    mat3s cofactors = {.col = {glms_vec3_cross(y, z), glms_vec3_cross(z, x), glms_vec3_cross(x, y)}};
    const float size = glms_vec3_norm2(x) + glms_vec3_norm2(y) + glms_vec3_norm2(z) + FLT_MIN;
    glm_mat3_scale(cofactors.raw, copysignf(1 / size, glms_vec3_dot(x, cofactors.col[0])));
    return cofactors;
}

// Replaces `*bytes` with a copy, and gives its data to be filled in.
static void *make_writable(GBytes **bytes)
{
    if (!*bytes)
        return NULL;
    size_t size = 0;
    void *data = g_bytes_unref_to_data(*bytes, &size);
    *bytes = g_bytes_new_take(data, size);
    return data;
}

static void apply_morph(const Vertices *vertices, const RgsMorph *morph)
{
    for (uint32_t i = 0; morph->positions && i < vertices->count; i++)
        vertices->positions[i] =
            glms_vec3_muladds(morph->positions[i], morph->weight, vertices->positions[i]);
    for (uint32_t i = 0; morph->normals && vertices->normals && i < vertices->count; i++)
        vertices->normals[i] = glms_vec3_muladds(morph->normals[i], morph->weight, vertices->normals[i]);
    for (uint32_t i = 0; morph->tangents && vertices->tangents && i < vertices->count; i++) {
        vertices->tangents[i] =
            glms_vec4_muladds(glms_vec4(morph->tangents[i], 0), morph->weight, vertices->tangents[i]);
    }
}

static mat4s blend_joints(const RgsDeformation *deformation, size_t vertex)
{
    mat4s sum = GLMS_MAT4_ZERO_INIT;
    float total = 0;
    for (uint32_t set = 0; set < deformation->influence_count; set++) {
        const RgsInfluences *influences = &deformation->influences[set];
        for (size_t i = vertex * 4; i < vertex * 4 + 4; i++) {
            const float weight = influences->weights[i];
            if (!(weight > 0) || influences->joints[i] >= deformation->joint_count)
                continue;
            const mat4s *joint = &deformation->palette[influences->joints[i]];
            for (int column = 0; column < 4; column++)
                sum.col[column] = glms_vec4_muladds(joint->col[column], weight, sum.col[column]);
            total += weight;
        }
    }
    return isnormal(total) ? glms_mat4_scale(sum, 1 / total) : deformation->palette[0];
}

static void apply_skin(const Vertices *vertices, const RgsDeformation *deformation)
{
    for (uint32_t i = 0; i < vertices->count; i++) {
        const mat4s matrix = blend_joints(deformation, i);
        vertices->positions[i] = glms_mat4_mulv3(matrix, vertices->positions[i], 1);
        if (vertices->normals)
            vertices->normals[i] = glms_mat3_mulv(rgs_normal_matrix(matrix), vertices->normals[i]);
        if (vertices->tangents) {
            const vec4s tangent = vertices->tangents[i];
            vertices->tangents[i] = glms_vec4(glms_mat4_mulv3(matrix, glms_vec3(tangent), 0), tangent.w);
        }
    }
}

RgsDrawMesh *rgs_deform(const RgsDrawMesh *mesh, const RgsDeformation *deformation)
{
    RgsDrawMesh *posed = rgs_draw_mesh_copy(mesh);
    const Vertices vertices = {mesh->vertex_count, make_writable(&posed->positions),
                               make_writable(&posed->normals), make_writable(&posed->tangents)};
    g_assert(vertices.positions);
    for (uint32_t i = 0; i < deformation->morph_count; i++)
        apply_morph(&vertices, &deformation->morphs[i]);
    if (deformation->joint_count > 0 && deformation->influence_count > 0)
        apply_skin(&vertices, deformation);
    posed->bounds = rgs_bounds_of_points(vertices.positions, vertices.count);
    return posed;
}

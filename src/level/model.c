#include "level/model.h"

#include "document/accessor.h"
#include "document/error.h"
#include "formats/copy.h"
#include "formats/open.h"
#include "level/shapes.h"
#include "level/world.h"

#include <string.h>

enum {
    MOST_VERTICES = 1 << 24
};

typedef struct Flattening {
    RgsDocument *model;
    RgsMesh *mesh;
    uint64_t vertices;
    bool met_undecoded;
    bool met_motion;
} Flattening;

static void move_vertices(float *values, const RgsAccessor *accessor, const char *semantic, mat4s matrix)
{
    const bool is_position = g_str_equal(semantic, "POSITION"), is_tangent = g_str_equal(semantic, "TANGENT");
    if (!is_position && !is_tangent && !g_str_equal(semantic, "NORMAL"))
        return;
    const float handedness = glms_mat4_det(matrix) < 0 ? -1 : 1;
    if (!is_position && !is_tangent)
        matrix = glms_mat4_transpose(glms_mat4_inv(matrix));
    for (float *at = values; at < values + (size_t)accessor->count * accessor->width; at += accessor->width) {
        const vec3s moved = glms_mat4_mulv3(matrix, (vec3s){{at[0], at[1], at[2]}}, is_position);
        memcpy(at,
               (is_position
                    ? moved
                    : glms_vec3_normalize(glms_vec3_divs(moved, fmaxf(glms_vec3_norm_inf(moved), FLT_MIN))))
                   .raw,
               sizeof moved);
        if (is_tangent)
            at[3] *= handedness;
    }
}

// As floats, which need no extension.
static RgsId attribute_at(Flattening *job, const RgsAttribute *attribute, mat4s matrix)
{
    const RgsAccessor *accessor = rgs_accessor_get(job->model, attribute->accessor);
    job->met_undecoded |= accessor->undecoded;
    g_autoptr(GBytes) floats = rgs_accessor_floats(accessor);
    g_autofree float *values = g_memdup2(g_bytes_get_data(floats, NULL), g_bytes_get_size(floats));
    move_vertices(values, accessor, attribute->semantic, matrix);
    return rgs_accessor_create(job->model, RGS_FLOAT, accessor->width, accessor->count, values);
}

// A mirrored node turns its triangles over, so they are listed the other way round.
static RgsId indices_of(const Flattening *job, const RgsPrimitive *primitive, uint32_t vertex_count,
                        bool is_mirrored)
{
    const RgsAccessor *accessor = rgs_accessor_get(job->model, primitive->indices);
    g_autoptr(GBytes) bytes = accessor ? rgs_accessor_integers(accessor) : NULL;
    const uint32_t *given = bytes ? g_bytes_get_data(bytes, NULL) : NULL;
    const uint32_t count = accessor ? accessor->count : vertex_count;
    g_autoptr(GArray) indices = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t i = 0; i < count; i++) {
        uint32_t place = i;
        if (is_mirrored && primitive->mode == RGS_MODE_TRIANGLES && i < count - count % 3)
            place = i - i % 3 + 2 - i % 3;
        else if (is_mirrored && primitive->mode == RGS_MODE_TRIANGLE_FAN && i > 0)
            place = count - i;
        const uint32_t index = given ? given[place] : place;
        g_array_append_val(indices, index);
        if (is_mirrored && primitive->mode == RGS_MODE_TRIANGLE_STRIP && i == 0)
            g_array_append_val(indices, index);
    }
    return rgs_indices_store(job->model, indices, vertex_count);
}

static void add_primitive(Flattening *job, const RgsPrimitive *primitive, mat4s matrix)
{
    const RgsAccessor *positions =
        rgs_accessor_get(job->model, rgs_primitive_attribute(primitive, "POSITION", 0));
    const RgsAccessor *indices = rgs_accessor_get(job->model, primitive->indices);
    if (!positions || positions->count == 0 || (indices && indices->count == 0) ||
        !isnormal(glms_mat4_det(matrix)))
        return;
    job->vertices += MAX(positions->count, indices ? indices->count / 6 : 0) + 100;
    if (job->vertices > MOST_VERTICES)
        return;
    RgsPrimitive *flat = rgs_mesh_add_primitive(job->mesh);
    flat->mode = primitive->mode;
    flat->material = primitive->material;
    flat->indices = indices_of(job, primitive, positions->count, glms_mat4_det(matrix) < 0);
    for (uint32_t i = 0; i < primitive->attributes->len; i++) {
        const RgsAttribute *attribute = &g_array_index(primitive->attributes, RgsAttribute, i);
        const bool moves = attribute->target || g_str_has_prefix(attribute->semantic, "JOINTS_") ||
                           g_str_has_prefix(attribute->semantic, "WEIGHTS_");
        job->met_motion |= moves;
        if (!moves && rgs_accessor_get(job->model, attribute->accessor)->columns == 1)
            rgs_primitive_add_attribute(flat, attribute->semantic, 0, attribute_at(job, attribute, matrix));
    }
}

// A skinned mesh stands as it was bound, where its first joint takes it.
static void add_node(Flattening *job, const RgsNode *node, const mat4s *worlds)
{
    const RgsMesh *mesh = rgs_mesh_get(job->model, node->mesh);
    const RgsSkin *skin = rgs_skin_get(job->model, node->skin);
    const mat4s world =
        skin && skin->joints->len > 0
            ? glms_mat4_mul(worlds[rgs_id_slot(rgs_ids_at(skin->joints, 0))], rgs_skin_inverse_bind(skin, 0))
            : worlds[rgs_id_slot(node->object.id)];
    for (uint32_t i = 0; mesh && i < MAX(node->instances->len, 1) && job->vertices <= MOST_VERTICES; i++) {
        const mat4s matrix =
            node->instances->len ? glms_mat4_mul(world, g_array_index(node->instances, mat4s, i)) : world;
        for (uint32_t k = 0; k < mesh->primitives->len; k++)
            add_primitive(job, &g_array_index(mesh->primitives, RgsPrimitive, k), matrix);
    }
}

static void add_scene(Flattening *job)
{
    const RgsScene *scene = rgs_scene_get(job->model, rgs_document_shown_scene(job->model));
    g_autofree mat4s *worlds = rgs_worlds_new(job->model);
    g_autofree bool *is_shown = g_new0(bool, rgs_document_slots(job->model, RGS_KIND_NODE) + 1);
    for (uint32_t i = 0; scene && i < scene->roots->len; i++)
        is_shown[rgs_id_slot(rgs_ids_at(scene->roots, i))] = true;
    g_autoptr(GArray) order = rgs_nodes_in_order(job->model);
    for (uint32_t i = 0; i < order->len; i++) {
        const RgsNode *node = rgs_node_get(job->model, rgs_ids_at(order, i));
        bool *own = &is_shown[rgs_id_slot(node->object.id)];
        *own = node->visible && (node->parent ? is_shown[rgs_id_slot(node->parent)] : *own || !scene);
        if (*own)
            add_node(job, node, worlds);
    }
}

RgsId rgs_model_take(RgsDocument *document, const char *path, GPtrArray *warnings, GError **error)
{
    g_autoptr(RgsDocument) model = rgs_model_open(path, (RgsOpenOptions){0}, NULL, warnings, error);
    if (!model)
        return RGS_NONE;
    rgs_document_begin(model);
    Flattening job = {model, rgs_mesh_add(model, NULL),
                      .met_motion = rgs_document_slots(model, RGS_KIND_CLIP) > 0};
    add_scene(&job);
    g_autofree char *shown = g_filename_display_name(path);
    const char *fault =
        job.met_undecoded                ? "its meshes are packed in a way that cannot be read"
        : job.vertices > MOST_VERTICES   ? "it is past the limit of 16 million vertices for a piece"
        : job.mesh->primitives->len == 0 ? "its scene shows no mesh, so there is nothing to place"
                                         : NULL;
    if (fault) {
        g_set_error(error, RGS_ERROR, RGS_ERROR_UNSUITABLE, "%s: %s", shown, fault);
        return RGS_NONE;
    }
    if (job.met_motion && warnings)
        g_ptr_array_add(
            warnings,
            g_strdup_printf(
                "%s: a piece stands still, so its clips, skins and morph targets are left out; 'character load' keeps them",
                shown));
    g_autoptr(RgsCopy) copy = rgs_copy_new(document, model, warnings);
    return rgs_copy_look(copy, job.mesh->object.id);
}

char *rgs_model_hash(const char *path, GError **error)
{
    g_autoptr(RgsDocument) scratch = rgs_document_new();
    g_autoptr(RgsDocument) nothing = rgs_document_new();
    rgs_document_begin(scratch);
    const RgsId mesh = rgs_model_take(scratch, path, NULL, error);
    g_autoptr(RgsCopy) copy = mesh ? rgs_copy_new(scratch, nothing, NULL) : NULL;
    return copy ? g_strndup(rgs_copy_fingerprint(copy, mesh), 16) : NULL;
}

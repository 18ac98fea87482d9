// The mesh of a look: its model's primitives, then one for each colour of its shapes.
#include "level/look_private.h"

#include "level/shapes.h"

enum {
    MOST_REPEATS = 200
};

#define SHORTEST 0.01F

typedef struct Batch {
    RgsId material;
    RgsShapes triangles;
} Batch;

static const RgsPart *part_at(const RgsNode *node, uint32_t index)
{
    return &g_array_index(node->type->look.parts, RgsPart, index);
}

static bool is_shown(const RgsNode *node, const RgsPart *part)
{
    const float value = part->when ? rgs_placable_number(node, part->when) : 0;
    return !part->when || (value >= part->shown[0] && value <= part->shown[1]);
}

static vec3s stretch_of(const RgsNode *node)
{
    const RgsField *field = node->type->look.stretch;
    return field ? glms_vec3_clamp(rgs_placable_vector(node, field), -RGS_FARTHEST_POINT, RGS_FARTHEST_POINT)
                 : glms_vec3_zero();
}

// Adding zero makes -0 and 0 the same bytes.
static void add_floats(GChecksum *sum, vec4s values)
{
    values = glms_vec4_adds(values, 0);
    g_checksum_update(sum, (const guchar *)values.raw, sizeof values.raw);
}

char *rgs_look_name(const RgsNode *node)
{
    const RgsLook *look = &node->type->look;
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA1);
    g_checksum_update(sum, (const guchar *)node->type->hash, -1);
    add_floats(sum, glms_vec4(stretch_of(node), 0));
    if (look->tint.colors)
        add_floats(sum, rgs_placable_color(node, &look->tint));
    for (uint32_t i = 0; i < look->parts->len; i++) {
        const RgsPart *part = part_at(node, i);
        if (part->when || part->paint.by)
            add_floats(sum, is_shown(node, part) ? rgs_placable_color(node, &part->paint) : (vec4s){{-1}});
    }
    return g_strdup_printf("%s %.*s", node->type->name, RGS_LOOK_DIGITS, g_checksum_get_string(sum));
}

// It stays level from side to side.
versors rgs_look_direction(const RgsNode *node)
{
    const vec3s end = stretch_of(node);
    const vec3s radians = {{-atan2f(end.y, hypotf(end.x, end.z)), atan2f(end.x + 0.0F, end.z + 0.0F), 0}};
    return rgs_rotation_from_euler(glms_vec3_scale(radians, 180 / GLM_PIf), RGS_ORDER_XYZ);
}

static void add_part(RgsShapes *triangles, const RgsNode *node, const RgsPart *part)
{
    const float length = fmaxf(glms_vec3_norm(stretch_of(node)), SHORTEST);
    const mat4s frame = part->along ? glms_quat_mat4(rgs_look_direction(node)) : glms_mat4_identity();
    const int count =
        part->along == RGS_ALONG_REPEATED ? (int)fminf(length / part->spacing + 0.01F, MOST_REPEATS) : 1;
    for (int i = 0; i < count; i++) {
        const float share = part->along <= RGS_ALONG_START ? 0
                            : part->along == RGS_ALONG_END ? 1
                                                           : ((float)i + 0.5F) / (float)count;
        const mat4s place = glms_scale(glms_translate_z(frame, share * length),
                                       (vec3s){{1, 1, part->along == RGS_ALONG_WHOLE ? length : 1}});
        rgs_shapes_add(triangles, part, glms_mat4_mul(place, part->matrix));
    }
}

static RgsShapes *batch_for(GArray *batches, RgsId material)
{
    uint32_t index = 0;
    while (index < batches->len && g_array_index(batches, Batch, index).material != material)
        index++;
    if (index == batches->len)
        g_array_append_vals(batches, &(Batch){material, rgs_shapes_new()}, 1);
    return &g_array_index(batches, Batch, index).triangles;
}

static void add_shapes(RgsDocument *document, const RgsNode *node, RgsMesh *mesh)
{
    g_autoptr(GArray) batches = g_array_new(FALSE, FALSE, sizeof(Batch));
    for (uint32_t i = 0; i < node->type->look.parts->len; i++) {
        const RgsPart *part = part_at(node, i);
        if (is_shown(node, part))
            add_part(batch_for(batches, rgs_look_material(document, rgs_placable_color(node, &part->paint),
                                                          part->glows)),
                     node, part);
    }
    for (uint32_t i = 0; i < batches->len; i++) {
        Batch *batch = &g_array_index(batches, Batch, i);
        if (batch->triangles.indices->len > 0)
            rgs_shapes_store(&batch->triangles, document, mesh, batch->material);
        rgs_shapes_clear(&batch->triangles);
    }
}

static void add_model(RgsDocument *document, const RgsNode *node, const RgsMesh *model, RgsMesh *mesh)
{
    const RgsLook *look = &node->type->look;
    for (uint32_t i = 0; i < model->primitives->len; i++) {
        RgsPrimitive primitive = g_array_index(model->primitives, RgsPrimitive, i);
        if (look->parts->len > 0 && rgs_look_is_shape_material(document, primitive.material))
            continue;
        if (look->tint.colors)
            primitive.material = rgs_look_tinted(document, primitive.material, look->tinted,
                                                 rgs_placable_color(node, &look->tint));
        primitive.attributes = g_array_copy(primitive.attributes);
        g_array_append_val(mesh->primitives, primitive);
    }
}

RgsId rgs_look_build(RgsDocument *document, const RgsNode *node, const char *name, RgsId model)
{
    RgsMesh *mesh = rgs_mesh_add(document, name);
    const RgsId id = mesh->object.id;
    if (model && node->type->look.model)
        add_model(document, node, rgs_mesh_get(document, model), mesh);
    add_shapes(document, node, mesh);
    if (mesh->primitives->len > 0)
        return id;
    // glTF has no empty mesh.
    rgs_document_delete(document, id);
    return RGS_NONE;
}

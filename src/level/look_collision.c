// The collision shape that is saved for the engine.
#include "level/look_private.h"

#include "document/mesh.h"
#include "document/placable_index.h"
#include "formats/json.h"
#include "level/world.h"

// So that files do not show the noise of turned axes.
static json_t *rounded(const float *values, size_t count, double steps)
{
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, rgs_json_float((float)(round((double)values[i] * steps) / steps)));
    return list;
}

// Around the mesh, along the direction in which it is stretched.
static json_t *measure_box(const RgsDocument *document, const RgsMesh *mesh, versors direction)
{
    vec3s box[2];
    rgs_world_measure_mesh(document, mesh, glms_quat_mat3t(direction), box);
    if (box[0].x > box[1].x)
        box[0] = box[1] = glms_vec3_zero();
    const vec3s center = glms_quat_rotatev(direction, glms_vec3_center(box[0], box[1]));
    json_t *json = json_pack("{s:s,s:o,s:o}", "shape", "box", "center", rounded(center.raw, 3, 1e4), "size",
                             rounded(glms_vec3_sub(box[1], box[0]).raw, 3, 1e4));
    if (direction.w < 1)
        json_object_set_new(json, "rotation", rounded(direction.raw, 4, 1e6));
    return json;
}

static json_t *collision_of(const RgsDocument *document, const RgsNode *node)
{
    const RgsMesh *mesh = rgs_mesh_get(document, node->mesh);
    const RgsCollision shape = mesh ? node->type->collision : RGS_COLLISION_NONE;
    if (shape != RGS_COLLISION_BOX)
        return json_pack("{s:s}", "shape", rgs_collision_names[shape]);
    GHashTable *boxes = rgs_placable_index_boxes(rgs_document_placable_index(document));
    if (!g_hash_table_contains(boxes, mesh))
        g_hash_table_insert(boxes, (void *)rgs_object_ref(&mesh->object),
                            measure_box(document, mesh, rgs_look_direction(node)));
    return json_incref(g_hash_table_lookup(boxes, mesh));
}

void rgs_look_renew_collision(RgsDocument *document, RgsId id)
{
    rgs_placable_put(document, id, "collision", collision_of(document, rgs_node_get(document, id)));
}

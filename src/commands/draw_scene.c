#include "commands/draw_scene.h"

#include "commands/draw_cache.h"
#include "commands/draw_limits.h"
#include "document/subtrees.h"
#include "render/deform.h"

// The items that a rigid mesh gave when it was first met, which its other nodes repeat.
typedef struct Run {
    uint32_t first;
    uint32_t count;
} Run;

typedef struct Builder {
    RgsDrawJob job;
    RgsDrawList *list;
    const RgsPose *pose;
    GHashTable *materials; // RgsId to RgsDrawMaterial *.
    Run *runs;             // By a mesh's slot.
} Builder;

GArray *rgs_draw_scene_nodes(const RgsDocument *document)
{
    const RgsScene *scene = rgs_scene_get(document, rgs_document_shown_scene(document));
    if (!scene)
        return rgs_nodes_in_order(document);
    return rgs_nodes_under_all(document, scene->roots);
}

static const RgsDrawMaterial *material_for(Builder *builder, RgsId id)
{
    if (!g_hash_table_contains(builder->materials, GUINT_TO_POINTER(id)))
        g_hash_table_insert(builder->materials, GUINT_TO_POINTER(id), rgs_draw_material(&builder->job, id));
    return g_hash_table_lookup(builder->materials, GUINT_TO_POINTER(id));
}

// A mirrored skeleton turns its triangles inside out. Handing the mirroring to the item's own matrix, which
// is given in `world`, lets the renderer see that.
static mat4s *make_palette(const RgsPose *pose, const RgsSkin *skin, mat4s *world)
{
    const uint32_t count = skin->joints->len;
    mat4s *palette = g_new(mat4s, count);
    uint32_t mirrored = 0;
    for (uint32_t i = 0; i < count; i++) {
        palette[i] =
            glms_mat4_mul(rgs_pose_world(pose, rgs_ids_at(skin->joints, i)), rgs_skin_inverse_bind(skin, i));
        mirrored += rgs_is_mirroring(palette[i]);
    }
    *world = glms_scale_make((vec3s){{mirrored > count / 2 ? -1 : 1, 1, 1}});
    for (uint32_t i = 0; i < count && mirrored > count / 2; i++)
        palette[i] = glms_mat4_mul(*world, palette[i]);
    return palette;
}

static void add_instances(RgsDrawList *list, const RgsNode *node, RgsDrawItem item)
{
    const mat4s world = item.world;
    for (uint32_t i = 0; i < MAX(node->instances->len, 1); i++) {
        if (node->instances->len > 0)
            item.world = glms_mat4_mul(world, g_array_index(node->instances, mat4s, i));
        rgs_draw_list_add_item(list, item);
    }
}

static void add_node(Builder *builder, const RgsNode *node, const RgsMesh *mesh)
{
    const RgsPose *pose = builder->pose;
    const uint32_t slot = rgs_id_slot(node->object.id);
    const RgsSkin *skin = rgs_skin_get(builder->job.document, node->skin);
    mat4s skinned_world = glms_mat4_identity();
    g_autofree mat4s *palette = skin ? make_palette(pose, skin, &skinned_world) : NULL;
    for (uint32_t i = 0; i < mesh->primitives->len; i++) {
        const RgsPrimitive *primitive = &g_array_index(mesh->primitives, RgsPrimitive, i);
        const bool is_skinned = palette && rgs_primitive_attribute(primitive, "JOINTS_0", 0) &&
                                rgs_primitive_attribute(primitive, "WEIGHTS_0", 0);
        const RgsDrawShape shape = {pose->weights + pose->weight_starts[slot],
                                    pose->weight_starts[slot + 1] - pose->weight_starts[slot], palette,
                                    is_skinned ? skin->joints->len : 0};
        RgsDrawMesh *posed = rgs_draw_primitive(&builder->job, mesh, i, shape);
        if (posed) {
            add_instances(builder->list, node,
                          (RgsDrawItem){posed, material_for(builder, primitive->material),
                                        is_skinned ? skinned_world : pose->world[slot],
                                        .owner = node->object.id});
        }
        rgs_draw_mesh_unref(posed);
    }
}

static void add_rigid_node(Builder *builder, const RgsNode *node, const RgsMesh *mesh)
{
    GArray *items = builder->list->items;
    Run *run = &builder->runs[rgs_id_slot(mesh->object.id)];
    if (run->count == 0) {
        run->first = items->len;
        add_node(builder, node, mesh);
        run->count = items->len - run->first;
        return;
    }
    for (uint32_t i = run->first; i < run->first + run->count; i++) {
        const RgsDrawItem *model = &g_array_index(items, RgsDrawItem, i);
        rgs_draw_list_add_item(builder->list, (RgsDrawItem){model->mesh, model->material,
                                                            rgs_pose_world(builder->pose, node->object.id),
                                                            .owner = node->object.id});
    }
}

void rgs_draw_scene(RgsDrawList *list, RgsDrawCache *cache, const RgsDocument *document, const RgsPose *pose,
                    GPtrArray *warnings)
{
    g_autoptr(GHashTable) materials = g_hash_table_new_full(NULL, NULL, NULL, rgs_draw_material_unref);
    g_autofree Run *runs = g_new0(Run, rgs_document_slots(document, RGS_KIND_MESH) + 1);
    Builder builder = {{cache, document, warnings}, list, pose, materials, runs};
    rgs_draw_cache_begin(&builder.job);
    g_autoptr(GArray) nodes = rgs_draw_scene_nodes(document);
    g_autoptr(GError) error = NULL;
    const bool is_drawn = rgs_draw_check_limits(document, pose, nodes, &error);
    rgs_draw_cache_note_limit(&builder.job, error);
    if (!is_drawn)
        return;
    for (uint32_t i = 0; i < nodes->len; i++) {
        const RgsNode *node = rgs_node_get(document, rgs_ids_at(nodes, i));
        const RgsMesh *mesh = rgs_mesh_get(document, node->mesh);
        if (!mesh || !pose->shown[rgs_id_slot(node->object.id)])
            continue;
        if (node->skin || mesh->target_names->len > 0 || node->instances->len > 0)
            add_node(&builder, node, mesh);
        else
            add_rigid_node(&builder, node, mesh);
    }
}

#include "surface/assignment.h"

#include "document/error.h"
#include "document/material.h"
#include "document/mesh.h"
#include "document/names.h"
#include "document/placable.h"
#include "formats/stated.h"

static RgsPrimitive *part_at(const RgsMesh *mesh, uint32_t index)
{
    return &g_array_index(mesh->primitives, RgsPrimitive, index);
}

static void append_once(GArray *ids, GHashTable *seen, RgsId id)
{
    if (id && g_hash_table_add(seen, GUINT_TO_POINTER(id)))
        g_array_append_val(ids, id);
}

GArray *rgs_nodes_with_meshes(const RgsDocument *document, const GArray *nodes)
{
    GArray *found = rgs_ids_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (uint32_t i = 0; i < nodes->len; i++) {
        if (rgs_node_get(document, rgs_ids_at(nodes, i))->mesh) {
            append_once(found, seen, rgs_ids_at(nodes, i));
            continue;
        }
        g_autoptr(GArray) tree = rgs_nodes_under(document, rgs_ids_at(nodes, i));
        for (uint32_t k = 0; k < tree->len; k++) {
            if (rgs_node_get(document, rgs_ids_at(tree, k))->mesh)
                append_once(found, seen, rgs_ids_at(tree, k));
        }
    }
    return found;
}

GArray *rgs_materials_of(const RgsDocument *document, const GArray *nodes)
{
    GArray *materials = rgs_ids_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (uint32_t i = 0; i < nodes->len; i++) {
        const RgsMesh *mesh = rgs_mesh_get(document, rgs_node_get(document, rgs_ids_at(nodes, i))->mesh);
        for (uint32_t k = 0; mesh && k < mesh->primitives->len; k++)
            append_once(materials, seen, part_at(mesh, k)->material);
    }
    return materials;
}

// For each mesh's slot, how many nodes beside `nodes` show it.
static uint32_t *count_other_users(const RgsDocument *document, const GArray *nodes)
{
    uint32_t *users = g_new0(uint32_t, rgs_document_slots(document, RGS_KIND_MESH) + 1);
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_NODE); slot++) {
        const RgsNode *node = rgs_node_at(document, slot);
        if (node && node->mesh)
            users[rgs_id_slot(node->mesh)]++;
    }
    for (uint32_t i = 0; i < nodes->len; i++)
        users[rgs_id_slot(rgs_node_get(document, rgs_ids_at(nodes, i))->mesh)]--;
    return users;
}

// The next placable of its kind finds its look by name, and must not find this one.
static void mark_repainted(RgsDocument *document, const RgsNode *node, RgsId mesh)
{
    const char *name = rgs_document_get(document, mesh)->name;
    if (!node->type || !rgs_type_has_look(node->type) || !name || g_str_has_suffix(name, RGS_REPAINTED))
        return;
    g_autofree char *marked = g_strconcat(name, RGS_REPAINTED, NULL);
    rgs_object_set_name(rgs_document_edit(document, mesh), marked);
}

// Gives the mesh that wears it: the same one, or its copy.
static RgsId dress(RgsDocument *document, const RgsNode *node, bool is_shared, RgsId material, RgsId replaced,
                   uint32_t *count)
{
    RgsId id = node->mesh;
    for (uint32_t i = 0; i < rgs_mesh_get(document, id)->primitives->len; i++) {
        const RgsMesh *mesh = rgs_mesh_get(document, id);
        const RgsId worn = part_at(mesh, i)->material;
        *count += !replaced || worn == replaced;
        if ((replaced && worn != replaced) || worn == material)
            continue;
        id = is_shared ? rgs_document_duplicate(document, id, mesh->object.name)->id : id;
        is_shared = false;
        part_at(rgs_mesh_edit(document, id), i)->material = material;
        mark_repainted(document, node, id);
    }
    return id;
}

uint32_t rgs_material_assign(RgsDocument *document, RgsId material, const GArray *nodes, RgsId replaced)
{
    g_autofree uint32_t *others = count_other_users(document, nodes);
    g_autofree RgsId *dressed = g_new0(RgsId, rgs_document_slots(document, RGS_KIND_MESH) + 1);
    uint32_t count = 0;
    for (uint32_t i = 0; i < nodes->len; i++) {
        const RgsId mesh = rgs_node_get(document, rgs_ids_at(nodes, i))->mesh;
        const uint32_t slot = rgs_id_slot(mesh);
        if (!dressed[slot])
            dressed[slot] = dress(document, rgs_node_get(document, rgs_ids_at(nodes, i)), others[slot] > 0,
                                  material, replaced, &count);
        if (dressed[slot] != mesh)
            rgs_node_edit(document, rgs_ids_at(nodes, i))->mesh = dressed[slot];
    }
    return count;
}

static bool wears(const RgsMesh *mesh, uint32_t part, RgsId material)
{
    g_autoptr(GArray) materials = rgs_stated_materials(mesh, part);
    for (uint32_t i = 0; i < materials->len; i++) {
        if (rgs_ids_at(materials, i) == material)
            return true;
    }
    return false;
}

static bool check_part(const RgsDocument *document, const RgsMesh *mesh, uint32_t part, RgsId material,
                       GError **error)
{
    g_autoptr(GArray) sets = rgs_stated_coordinate_sets(rgs_material_get(document, material));
    for (uint32_t i = 0; i < sets->len; i++) {
        g_autofree char *semantic = g_strdup_printf("TEXCOORD_%u", g_array_index(sets, uint32_t, i));
        if (rgs_primitive_attribute(part_at(mesh, part), semantic, 0))
            continue;
        g_autofree char *mesh_name = rgs_names_label(document, mesh->object.id);
        g_autofree char *material_name = rgs_names_label(document, material);
        return rgs_fail(error, RGS_ERROR_UNSUITABLE,
                        "the mesh '%s' has no UVs (%s), so its material '%s' cannot have textures; unwrap it "
                        "in a modelling package first",
                        mesh_name, semantic, material_name);
    }
    return true;
}

bool rgs_material_check_coordinates(const RgsDocument *document, RgsId material, GError **error)
{
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_MESH); slot++) {
        const RgsMesh *mesh = rgs_mesh_at(document, slot);
        for (uint32_t i = 0; mesh && i < mesh->primitives->len; i++) {
            if (wears(mesh, i, material) && !check_part(document, mesh, i, material, error))
                return false;
        }
    }
    return true;
}

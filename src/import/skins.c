// Skins. Each lists all joints of its skeleton, weighted or not, and a skeleton without a mesh gets one too:
// so a file has the same joints with and without its mesh. Their bind space is the world.
#include "import/import.h"

#include "document/clip.h"

#include <math.h>

#define SAME_BIND 1e-4F
#define SAME_PLACE 1e-2F

// A skin in the making. Its arrays are by slot; the matrices are in the document's world.
typedef struct Binding {
    RgsId top;
    RgsId skin;
    mat4s *binds;
    bool *is_bound;
} Binding;

static RgsId top_of(const RgsDocument *document, RgsId node)
{
    while (rgs_node_get(document, node)->parent)
        node = rgs_node_get(document, node)->parent;
    return node;
}

static RgsImportBone bone_at(const RgsImportNode *node, uint32_t index)
{
    return g_array_index(node->bones, RgsImportBone, index);
}

// glTF wants a skin's joints under one node.
bool rgs_import_join_skeletons(RgsImport *import, GError **error)
{
    RgsDocument *document = import->document;
    const uint32_t count = import->nodes->len;
    bool is_split = false;
    for (uint32_t slot = 0; slot < count; slot++) {
        const RgsImportNode *node = import->nodes->pdata[slot];
        for (uint32_t i = 0; i < node->bones->len; i++) {
            rgs_import_node(import, bone_at(node, i).joint)->is_joint = true;
            is_split |= top_of(document, bone_at(node, i).joint) != top_of(document, bone_at(node, 0).joint);
        }
    }
    const RgsNode *holder = is_split ? rgs_import_add_node(import, "Skeleton", RGS_NONE, error) : NULL;
    for (uint32_t slot = 0; holder && slot < count; slot++) {
        const RgsId id = rgs_id_make(RGS_KIND_NODE, slot), top = top_of(document, id);
        if (rgs_import_node(import, id)->is_joint && top != holder->object.id)
            rgs_node_set_parent(document, top, holder->object.id);
    }
    return holder || !is_split;
}

static mat4s converted(const RgsImport *import, RgsId node, mat4s in_file)
{
    return glms_scale_uni(glms_mat4_mul(rgs_import_world(import), in_file),
                          1 / rgs_import_node(import, node)->factor);
}

static mat4s local_of(const RgsImport *import, RgsId node)
{
    return rgs_transform_to_matrix(&rgs_node_get(import->document, node)->rest);
}

static bool is_invertible(mat4s matrix)
{
    return isnormal(glms_mat4_det(matrix));
}

static bool are_alike(mat4s a, mat4s b, float tolerance)
{
    for (int column = 0; column < 4; column++) {
        if (glms_vec4_distance(a.col[column], b.col[column]) >
            tolerance * (glms_vec3_norm(glms_vec3(a.col[column])) + 0.01F))
            return false;
    }
    return true;
}

static bool is_keyed_to_move(const RgsDocument *document, RgsId node)
{
    bool moves = false;
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_CLIP); slot++) {
        for (RgsProperty property = 0; property <= RGS_PROPERTY_SCALE; property++) {
            const RgsTrack *track = rgs_clip_find_track(rgs_clip_at(document, slot), node, property);
            moves |= track && track->key_count > 2;
        }
    }
    return moves;
}

// A skinned mesh whose place at binding is unknown was bound where it stands. Maya alone adds a later move of
// the mesh to that of its joints.
static void place_mesh(RgsImport *import, RgsId id)
{
    RgsImportNode *node = rgs_import_node(import, id);
    mat4s world = glms_scale_uni(glms_mat4_identity(), node->factor);
    for (RgsId at = id; at; at = rgs_node_get(import->document, at)->parent)
        world = glms_mat4_mul(local_of(import, at), world);
    if (!node->has_bind || !is_invertible(node->bind))
        node->bind = is_invertible(world) ? glms_mat4_mul(glms_mat4_inv(rgs_import_world(import)), world)
                                          : glms_mat4_identity();
    const bool stays = are_alike(world, glms_mat4_mul(rgs_import_world(import), node->bind), SAME_PLACE) &&
                       !is_keyed_to_move(import->document, id);
    if (!stays && import->is_from_maya)
        rgs_import_flag(import, RGS_FEATURE_MOVED_SKIN, rgs_import_name(import, id));
}

static mat4s bind_of(const RgsImport *import, const RgsImportNode *mesh, RgsImportBone bone)
{
    return converted(import, bone.joint, glms_mat4_mul(mesh->bind, glms_mat4_inv(bone.from_mesh)));
}

static bool agrees(const RgsImport *import, const Binding *binding, const RgsImportNode *mesh)
{
    for (uint32_t i = 0; i < mesh->bones->len; i++) {
        const uint32_t slot = rgs_id_slot(bone_at(mesh, i).joint);
        if (binding->is_bound[slot] &&
            !are_alike(bind_of(import, mesh, bone_at(mesh, i)), binding->binds[slot], SAME_BIND))
            return false;
    }
    return true;
}

// One for that skeleton and, unless it is NULL, that mesh.
static Binding *binding_for(const RgsImport *import, GArray *bindings, RgsId top, const RgsImportNode *mesh)
{
    for (uint32_t i = 0; i < bindings->len; i++) {
        Binding *binding = &g_array_index(bindings, Binding, i);
        if (binding->top == top && (!mesh || agrees(import, binding, mesh)))
            return binding;
    }
    const Binding binding = {top, rgs_skin_add(import->document, rgs_import_name(import, top))->object.id,
                             g_new(mat4s, import->nodes->len), g_new0(bool, import->nodes->len)};
    g_array_append_val(bindings, binding);
    return &g_array_index(bindings, Binding, bindings->len - 1);
}

static void bind_mesh(RgsImport *import, GArray *bindings, RgsId id)
{
    RgsImportNode *mesh = rgs_import_node(import, id);
    place_mesh(import, id);
    const Binding *binding =
        binding_for(import, bindings, top_of(import->document, bone_at(mesh, 0).joint), mesh);
    mesh->skin = binding->skin;
    for (uint32_t i = 0; i < mesh->bones->len; i++) {
        const uint32_t slot = rgs_id_slot(bone_at(mesh, i).joint);
        binding->binds[slot] = bind_of(import, mesh, bone_at(mesh, i));
        binding->is_bound[slot] = is_invertible(binding->binds[slot]);
    }
}

// A joint without weights is where the file's bind pose has it; else at rest against a bound joint above it,
// or failing that below it.
static void complete(const RgsImport *import, const Binding *binding, const GArray *order)
{
    g_autofree bool *follows = g_new0(bool, import->nodes->len);
    for (uint32_t i = 0; i < order->len; i++) {
        const RgsId id = rgs_ids_at(order, i), parent = rgs_node_get(import->document, id)->parent;
        const RgsImportNode *node = rgs_import_node(import, id);
        const uint32_t slot = rgs_id_slot(id);
        if (!binding->is_bound[slot] && node->has_bind && is_invertible(node->bind)) {
            binding->binds[slot] = converted(import, id, node->bind);
            binding->is_bound[slot] = true;
        }
        follows[slot] = binding->is_bound[slot] || (parent && follows[rgs_id_slot(parent)]);
    }
    for (uint32_t i = order->len; i-- > 1;) {
        const RgsId id = rgs_ids_at(order, i);
        const uint32_t slot = rgs_id_slot(id),
                       above = rgs_id_slot(rgs_node_get(import->document, id)->parent);
        if (!binding->is_bound[slot] || follows[above] || !is_invertible(local_of(import, id)))
            continue;
        binding->binds[above] = glms_mat4_mul(binding->binds[slot], glms_mat4_inv(local_of(import, id)));
        binding->is_bound[above] = true;
    }
    for (uint32_t i = 0; i < order->len; i++) {
        const RgsId id = rgs_ids_at(order, i), parent = rgs_node_get(import->document, id)->parent;
        if (!binding->is_bound[rgs_id_slot(id)])
            binding->binds[rgs_id_slot(id)] = glms_mat4_mul(
                parent ? binding->binds[rgs_id_slot(parent)] : glms_mat4_identity(), local_of(import, id));
    }
}

static void fill_skin(const RgsImport *import, const Binding *binding)
{
    g_autoptr(GArray) order = rgs_nodes_under(import->document, binding->top);
    complete(import, binding, order);
    RgsSkin *skin = rgs_skin_edit(import->document, binding->skin);
    GByteArray *inverses = g_byte_array_new();
    for (uint32_t i = 0; i < order->len; i++) {
        const RgsId id = rgs_ids_at(order, i);
        const mat4s bind = binding->binds[rgs_id_slot(id)];
        if (!rgs_import_node(import, id)->is_joint)
            continue;
        mat4s inverse = is_invertible(bind) ? glms_mat4_inv(bind) : glms_mat4_identity();
        inverse.m03 = inverse.m13 = inverse.m23 = 0;
        inverse.m33 = 1;
        g_array_append_val(skin->joints, id);
        g_byte_array_append(inverses, (const guint8 *)&inverse, sizeof inverse);
    }
    skin->inverse_binds = g_byte_array_free_to_bytes(inverses);
}

void rgs_import_make_skins(RgsImport *import)
{
    g_autoptr(GArray) bindings = g_array_new(FALSE, FALSE, sizeof(Binding));
    for (uint32_t slot = 0; slot < import->nodes->len; slot++) {
        const RgsId id = rgs_id_make(RGS_KIND_NODE, slot);
        if (rgs_import_node(import, id)->bones->len > 0)
            bind_mesh(import, bindings, id);
    }
    for (uint32_t slot = 0; slot < import->nodes->len; slot++) {
        const RgsId id = rgs_id_make(RGS_KIND_NODE, slot);
        if (rgs_import_node(import, id)->is_joint)
            binding_for(import, bindings, top_of(import->document, id), NULL);
    }
    for (uint32_t i = 0; i < bindings->len; i++)
        fill_skin(import, &g_array_index(bindings, Binding, i));
}

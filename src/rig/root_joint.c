#include "rig/root_joint.h"

#include "document/accessor.h"
#include "document/mesh.h"
#include "document/names.h"
#include "document/namespace.h"
#include "rig/pose.h"
#include "rig/stir.h"

static bool set_pulls_on(const RgsAccessor *joints, const RgsAccessor *weights, uint32_t joint)
{
    g_autoptr(GBytes) joint_bytes = rgs_accessor_integers(joints);
    g_autoptr(GBytes) weight_bytes = rgs_accessor_floats(weights);
    const uint32_t *numbers = g_bytes_get_data(joint_bytes, NULL);
    const float *shares = g_bytes_get_data(weight_bytes, NULL);
    for (size_t i = 0; i < (size_t)joints->count * joints->width; i++) {
        if (numbers[i] == joint && shares[i] > 0)
            return true;
    }
    return false;
}

static bool primitive_pulls_on(const RgsDocument *document, const RgsPrimitive *primitive, uint32_t joint)
{
    for (uint32_t set = 0;; set++) {
        g_autofree char *joints_name = g_strdup_printf("JOINTS_%u", set);
        g_autofree char *weights_name = g_strdup_printf("WEIGHTS_%u", set);
        const RgsAccessor *joints =
            rgs_accessor_get(document, rgs_primitive_attribute(primitive, joints_name, 0));
        const RgsAccessor *weights =
            rgs_accessor_get(document, rgs_primitive_attribute(primitive, weights_name, 0));
        if (!joints || !weights)
            return false;
        if (set_pulls_on(joints, weights, joint))
            return true;
    }
}

bool rgs_joint_has_vertices(const RgsDocument *document, RgsId joint)
{
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_NODE); slot++) {
        const RgsNode *node = rgs_node_at(document, slot);
        if (!node || !node->mesh)
            continue;
        if (!node->skin && node->object.id == joint)
            return true;
        const int number = node->skin ? rgs_ids_find(rgs_skin_get(document, node->skin)->joints, joint) : -1;
        const GArray *primitives = rgs_mesh_get(document, node->mesh)->primitives;
        for (uint32_t i = 0; number >= 0 && i < primitives->len; i++) {
            if (primitive_pulls_on(document, &g_array_index(primitives, RgsPrimitive, i), (uint32_t)number))
                return true;
        }
    }
    return false;
}

static bool is_uneven(vec3s scale)
{
    const vec3s size = glms_vec3_abs(scale);
    return glms_vec3_min(size) < glms_vec3_max(size) * 0.9995F;
}

// A turn under an uneven scale can only be undone by a shear, which glTF cannot key.
static bool scales_unevenly(const RgsDocument *document, RgsId node)
{
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_CLIP); slot++) {
        const RgsClip *clip = rgs_clip_at(document, slot);
        const RgsTrack *track = clip ? rgs_clip_find_track(clip, node, RGS_PROPERTY_SCALE) : NULL;
        for (uint32_t key = 0; track && key < track->key_count; key++) {
            vec3s scale;
            rgs_track_sample(track, rgs_track_times(track)[key], scale.raw);
            if (is_uneven(scale))
                return true;
        }
    }
    return is_uneven(rgs_node_get(document, node)->rest.scale);
}

// By slot: the child of `parent` that each node is, or hangs from. RGS_NONE for the nodes outside.
static RgsId *find_branches(const RgsDocument *document, RgsId parent)
{
    RgsId *branches = g_new0(RgsId, rgs_document_slots(document, RGS_KIND_NODE));
    g_autoptr(GArray) order = rgs_nodes_in_order(document);
    for (uint32_t i = 0; i < order->len; i++) {
        const RgsNode *node = rgs_node_get(document, rgs_ids_at(order, i));
        const RgsId inherited = node->parent ? branches[rgs_id_slot(node->parent)] : RGS_NONE;
        branches[rgs_id_slot(node->object.id)] = node->parent == parent ? node->object.id : inherited;
    }
    return branches;
}

static bool skin_reaches(const RgsSkin *skin, const RgsId *branches, RgsId branch)
{
    for (uint32_t i = 0; skin && i < skin->joints->len; i++) {
        if (branches[rgs_id_slot(rgs_ids_at(skin->joints, i))] == branch)
            return true;
    }
    return false;
}

GArray *rgs_root_companions(const RgsDocument *document, RgsId top)
{
    g_autofree RgsId *branches = find_branches(document, rgs_node_get(document, top)->parent);
    g_autofree bool *listed = g_new0(bool, rgs_document_slots(document, RGS_KIND_NODE));
    GArray *companions = rgs_ids_new();
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_SKIN); slot++) {
        const RgsSkin *skin = rgs_skin_at(document, slot);
        const uint32_t count = skin_reaches(skin, branches, top) ? skin->joints->len : 0;
        for (uint32_t i = 0; i < count; i++) {
            const RgsId branch = branches[rgs_id_slot(rgs_ids_at(skin->joints, i))];
            if (branch && branch != top && !listed[rgs_id_slot(branch)]) {
                listed[rgs_id_slot(branch)] = true;
                g_array_append_val(companions, branch);
            }
        }
    }
    return companions;
}

static bool has_moving_companions(const RgsDocument *document, RgsId top)
{
    g_autoptr(GArray) companions = rgs_root_companions(document, top);
    g_autofree RgsStir *stirs = rgs_stir_measure(document, companions);
    for (uint32_t i = 0; i < companions->len; i++) {
        if (stirs[i].shift > 0)
            return true;
    }
    return false;
}

const char *rgs_root_obstacle(const RgsDocument *document, const RgsBody *body)
{
    if (rgs_joint_has_vertices(document, body->root))
        return "vertices are bound to it";
    if (scales_unevenly(document, body->root))
        return "its scale is uneven";
    return has_moving_companions(document, body->top) ? "joints move beside it" : NULL;
}

// Relative to the matrices' sizes; the translation only decides between equals.
static float difference(mat4s a, mat4s b, float size)
{
    float sum = 0.01F * glms_vec4_distance(a.col[3], b.col[3]) / size;
    for (int axis = 0; axis < 3; axis++)
        sum += glms_vec4_distance(a.col[axis], b.col[axis]) /
               (glms_vec4_norm(a.col[axis]) + glms_vec4_norm(b.col[axis]));
    return sum;
}

// From the skin's bind space to the world, if `joint` rests as it was bound.
static mat4s bind_space_by(const RgsPose *rest, const RgsSkin *skin, uint32_t joint)
{
    return glms_mat4_mul(rgs_pose_world(rest, rgs_ids_at(skin->joints, joint)),
                         rgs_skin_inverse_bind(skin, joint));
}

// Joints that rest as they were bound agree on it. In a posed rest they do not: then it is whichever of the
// spaces that exporters use fits best: the world's, the armature's or the mesh's.
static mat4s find_bind_space(const RgsDocument *document, const RgsPose *rest, const RgsSkin *skin,
                             const RgsBody *body)
{
    const mat4s guess = bind_space_by(rest, skin, 0);
    bool is_posed = false;
    for (uint32_t i = 1; i < skin->joints->len && !is_posed; i++)
        is_posed = difference(bind_space_by(rest, skin, i), guess, body->size) > 1e-3F;
    if (!is_posed)
        return guess;
    mat4s best = glms_mat4_identity();
    for (uint32_t slot = 0; slot < rest->slots; slot++) {
        const RgsNode *node = rgs_node_at(document, slot);
        if (node && (node->skin == skin->object.id || node->object.id == body->root) &&
            difference(rest->world[slot], guess, body->size) < difference(best, guess, body->size))
            best = rest->world[slot];
    }
    return best;
}

// No vertex uses it, but tools draw and mirror the joint by it.
static mat4s root_inverse_bind(const RgsDocument *document, const RgsPose *rest, const RgsSkin *skin,
                               const RgsBody *body)
{
    mat4s matrix = glms_mat4_mul(glms_mat4_inv(rgs_pose_world(rest, body->root)),
                                 find_bind_space(document, rest, skin, body));
    for (int column = 0; column < 4; column++) {
        if (!glms_vec4_isvalid(matrix.col[column]))
            return glms_mat4_identity();
        matrix.col[column].w = column == 3 ? 1 : 0;
    }
    return matrix;
}

static void join_skins(RgsDocument *document, const RgsBody *body)
{
    g_autofree RgsId *branches = find_branches(document, rgs_node_get(document, body->root)->parent);
    g_autoptr(RgsPose) rest = rgs_pose_new(document);
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_SKIN); slot++) {
        if (!skin_reaches(rgs_skin_at(document, slot), branches, body->root))
            continue;
        RgsSkin *skin = rgs_skin_edit(document, rgs_id_make(RGS_KIND_SKIN, slot));
        rgs_skin_append_joint(skin, body->root, root_inverse_bind(document, rest, skin, body));
        if (skin->skeleton && branches[rgs_id_slot(skin->skeleton)] == body->root)
            skin->skeleton = body->root;
    }
}

void rgs_root_add(RgsDocument *document, RgsBody *body)
{
    g_autoptr(GArray) companions = rgs_root_companions(document, body->top);
    const RgsNode *holder = rgs_node_get(document, rgs_namespace_of_node(document, body->top));
    g_autofree char *wanted = rgs_namespace_move("root", NULL, holder ? holder->loaded.character : NULL);
    g_autofree char *name = rgs_names_unused(document, RGS_KIND_NODE, wanted);
    body->top = body->root = rgs_node_insert_above(document, name, body->top)->object.id;
    for (uint32_t i = 0; i < companions->len; i++)
        rgs_node_set_parent(document, rgs_ids_at(companions, i), body->root);
    join_skins(document, body);
}

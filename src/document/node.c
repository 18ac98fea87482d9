#include "document/node.h"

#include "document/hierarchy.h"
#include "document/subtrees.h"

#include <string.h>

static RgsScene *edit_shown_scene(RgsDocument *document)
{
    const RgsId shown = rgs_document_shown_scene(document);
    return shown ? rgs_scene_edit(document, shown) : rgs_scene_add(document, NULL);
}

static void attach(RgsDocument *document, RgsNode *node, RgsId parent)
{
    GArray *siblings = parent ? rgs_node_edit(document, parent)->children : edit_shown_scene(document)->roots;
    g_array_append_val(siblings, node->object.id);
    node->parent = parent;
}

static void replace_in(GArray *ids, RgsId old, RgsId replacement)
{
    const int index = rgs_ids_find(ids, old);
    if (replacement)
        g_array_index(ids, RgsId, index) = replacement;
    else
        g_array_remove_index(ids, (guint)index);
}

// Puts `replacement`, or nothing, wherever `node` is listed as a child or a root.
static void replace_listing(RgsDocument *document, const RgsNode *node, RgsId replacement)
{
    const RgsId id = node->object.id;
    if (node->parent) {
        replace_in(rgs_node_edit(document, node->parent)->children, id, replacement);
        return;
    }
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_SCENE); slot++) {
        const RgsScene *scene = rgs_scene_at(document, slot);
        if (scene && rgs_ids_find(scene->roots, id) >= 0)
            replace_in(rgs_scene_edit(document, scene->object.id)->roots, id, replacement);
    }
}

RgsNode *rgs_node_create(RgsDocument *document, const char *name, RgsId parent)
{
    RgsNode *node = rgs_node_add(document, name);
    attach(document, node, parent);
    return node;
}

void rgs_node_set_parent(RgsDocument *document, RgsId node, RgsId parent)
{
    g_assert(!rgs_node_is_under(document, parent, node));
    RgsNode *moved = rgs_node_edit(document, node);
    replace_listing(document, moved, RGS_NONE);
    attach(document, moved, parent);
}

static GArray *without(const GArray *ids, GHashTable *gone)
{
    GArray *others = rgs_ids_new();
    for (uint32_t i = 0; i < ids->len; i++) {
        if (!g_hash_table_contains(gone, GUINT_TO_POINTER(rgs_ids_at(ids, i))))
            g_array_append_val(others, g_array_index(ids, RgsId, i));
    }
    return others;
}

static void replace_all(GArray *ids, const GArray *others)
{
    g_array_append_vals(g_array_set_size(ids, 0), others->data, others->len);
}

void rgs_nodes_set_parent(RgsDocument *document, const GArray *nodes, RgsId parent)
{
    g_autoptr(GHashTable) moved = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) left = g_hash_table_new(NULL, NULL);
    for (uint32_t i = 0; i < nodes->len; i++)
        g_hash_table_add(moved, GUINT_TO_POINTER(rgs_ids_at(nodes, i)));
    for (uint32_t i = 0; i < nodes->len; i++) {
        const RgsId old = rgs_node_get(document, rgs_ids_at(nodes, i))->parent;
        if (!old || !g_hash_table_add(left, GUINT_TO_POINTER(old)))
            continue;
        g_autoptr(GArray) others = without(rgs_node_get(document, old)->children, moved);
        replace_all(rgs_node_edit(document, old)->children, others);
    }
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_SCENE); slot++) {
        const RgsScene *scene = rgs_scene_at(document, slot);
        g_autoptr(GArray) others = scene ? without(scene->roots, moved) : NULL;
        if (scene && others->len < scene->roots->len)
            replace_all(rgs_scene_edit(document, scene->object.id)->roots, others);
    }
    for (uint32_t i = 0; i < nodes->len; i++)
        attach(document, rgs_node_edit(document, rgs_ids_at(nodes, i)), parent);
}

RgsNode *rgs_node_insert_above(RgsDocument *document, const char *name, RgsId child)
{
    RgsNode *below = rgs_node_edit(document, child);
    RgsNode *node = rgs_node_add(document, name);
    replace_listing(document, below, node->object.id);
    node->parent = below->parent;
    below->parent = node->object.id;
    g_array_append_val(node->children, child);
    return node;
}

bool rgs_node_is_under(const RgsDocument *document, RgsId node, RgsId ancestor)
{
    while (node && node != ancestor)
        node = rgs_node_get(document, node)->parent;
    return node != RGS_NONE;
}

void rgs_node_set_rest(RgsNode *node, const RgsTransform *rest)
{
    bool turned = false;
    for (int i = 0; i < 4; i++)
        turned = turned || rest->rotation.raw[i] != node->rest.rotation.raw[i];
    if (node->has_euler && turned)
        node->euler = rgs_rotation_to_euler(rest->rotation, node->order, node->euler);
    node->rest = *rest;
}

vec3s rgs_node_euler(const RgsNode *node)
{
    return node->has_euler ? node->euler
                           : rgs_rotation_to_euler(node->rest.rotation, node->order, (vec3s){0});
}

const RgsCustom *rgs_node_custom(const RgsNode *node, RgsProperty property)
{
    for (uint32_t i = 0; i < node->customs->len; i++) {
        if (g_array_index(node->customs, RgsCustom, i).property == property)
            return &g_array_index(node->customs, RgsCustom, i);
    }
    return NULL;
}

// With a stack of its own, since a hierarchy can be deeper than the call stack.
static void append_subtree(const RgsDocument *document, RgsId root, GArray *order, GArray *pending)
{
    g_array_append_val(pending, root);
    while (pending->len > 0) {
        const RgsId id = rgs_ids_at(pending, pending->len - 1);
        g_array_set_size(pending, pending->len - 1);
        g_array_append_val(order, id);
        const GArray *children = rgs_node_get(document, id)->children;
        for (uint32_t i = children->len; i-- > 0;)
            g_array_append_val(pending, g_array_index(children, RgsId, i));
    }
}

// Most nodes of a level are roots with no children. Those are told by one quick pass, and not visited again.
GArray *rgs_nodes_in_order(const RgsDocument *document)
{
    enum {
        IS_ROOT = 1,
        HAS_CHILDREN = 2
    };
    const uint32_t slots = rgs_document_slots(document, RGS_KIND_NODE);
    g_autofree uint8_t *marks = g_new0(uint8_t, slots + 1);
    for (uint32_t slot = 0; slot < slots; slot++) {
        const RgsNode *node = rgs_node_at(document, slot);
        if (node && node->parent)
            marks[rgs_id_slot(node->parent)] |= HAS_CHILDREN;
        else if (node)
            marks[slot] |= IS_ROOT;
    }
    GArray *order = rgs_ids_new();
    g_autoptr(GArray) pending = rgs_ids_new();
    for (uint32_t slot = 0; slot < slots; slot++) {
        const RgsId id = rgs_id_make(RGS_KIND_NODE, slot);
        if (marks[slot] == IS_ROOT)
            g_array_append_val(order, id);
        else if (marks[slot] & IS_ROOT)
            append_subtree(document, id, order, pending);
    }
    return order;
}

GArray *rgs_nodes_under_all(const RgsDocument *document, const GArray *roots)
{
    GArray *order = rgs_ids_new();
    g_autoptr(GArray) pending = rgs_ids_new();
    for (uint32_t i = 0; i < roots->len; i++)
        append_subtree(document, rgs_ids_at(roots, i), order, pending);
    return order;
}

GArray *rgs_nodes_under(const RgsDocument *document, RgsId root)
{
    GArray *order = rgs_ids_new();
    g_autoptr(GArray) pending = rgs_ids_new();
    append_subtree(document, root, order, pending);
    return order;
}

bool rgs_hierarchy_differs(RgsKind kind, const RgsObject *first, const RgsObject *second)
{
    if (kind != RGS_KIND_NODE)
        return kind == RGS_KIND_SKIN || kind == RGS_KIND_SCENE;
    const RgsNode *a = (const RgsNode *)first, *b = (const RgsNode *)second;
    return !a || !b || a->control || b->control || a->parent != b->parent || !a->mesh != !b->mesh ||
           a->weights->len != b->weights->len || a->children->len != b->children->len ||
           (a->children->len > 0 &&
            memcmp(a->children->data, b->children->data, a->children->len * sizeof(RgsId)) != 0);
}

mat4s rgs_skin_inverse_bind(const RgsSkin *skin, uint32_t joint)
{
    mat4s matrix = glms_mat4_identity();
    if (skin->inverse_binds) {
        const char *matrices = g_bytes_get_data(skin->inverse_binds, NULL);
        memcpy(&matrix, matrices + joint * sizeof matrix, sizeof matrix);
    }
    return matrix;
}

void rgs_skin_append_joint(RgsSkin *skin, RgsId joint, mat4s inverse_bind)
{
    const uint32_t count = skin->joints->len;
    mat4s *matrices = g_new(mat4s, count + 1);
    for (uint32_t i = 0; i < count; i++)
        matrices[i] = rgs_skin_inverse_bind(skin, i);
    matrices[count] = inverse_bind;
    g_bytes_unref(skin->inverse_binds);
    skin->inverse_binds = g_bytes_new_take(matrices, (count + 1) * sizeof *matrices);
    g_array_append_val(skin->joints, joint);
}

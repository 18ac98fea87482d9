// Pairs what has no position to go by: morph targets, and meshes whose nodes do not sit where they are drawn.
#include "rig/mirror_private.h"

#include "document/mesh.h"

static uint32_t rig_of(const RgsDocument *document, const RgsSymmetry *symmetry, const RgsNode *node)
{
    const RgsSkin *skin = rgs_skin_get(document, node->skin);
    return rgs_symmetry_of(symmetry,
                           skin && skin->joints->len > 0 ? rgs_ids_at(skin->joints, 0) : node->object.id)
        ->rig;
}

// Two characters in one file may use the same names.
static char *name_key(uint32_t rig, const char *name)
{
    return g_strdup_printf("%u/%s", rig, name);
}

static void pair_by_name(const RgsDocument *document, const RgsSymmetry *symmetry, RgsLookMirror *looks)
{
    g_autoptr(GHashTable) waiting = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (uint32_t slot = 0; slot < symmetry->slots; slot++) {
        const RgsNode *node = rgs_node_at(document, slot);
        if (!node || looks[slot].partner != node->object.id ||
            (symmetry->nodes[slot].is_joint && !node->mesh))
            continue;
        g_autofree char *opposite = rgs_side_swap_name(node->object.name);
        if (!opposite)
            continue;
        g_autofree char *key = name_key(looks[slot].rig, opposite);
        const RgsNode *other = g_hash_table_lookup(waiting, key);
        if (other) {
            looks[slot].partner = other->object.id;
            looks[rgs_id_slot(other->object.id)].partner = node->object.id;
            g_hash_table_remove(waiting, key);
        } else {
            g_hash_table_insert(waiting, name_key(looks[slot].rig, node->object.name), (void *)node);
        }
    }
}

static const char *target_name(const RgsDocument *document, const RgsNode *node, uint32_t target)
{
    const RgsMesh *mesh = rgs_mesh_get(document, node->mesh);
    return mesh && target < mesh->target_names->len ? mesh->target_names->pdata[target] : NULL;
}

// Each target takes that of `source` with the opposite name, else with its own name, else in its own place.
// False if a named target has no counterpart.
static bool map_targets(const RgsDocument *document, const RgsNode *node, const RgsNode *source,
                        uint32_t *targets)
{
    g_autoptr(GHashTable) places = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint32_t i = 0; i < source->weights->len; i++) {
        if (target_name(document, source, i))
            g_hash_table_insert(places, (char *)target_name(document, source, i), GUINT_TO_POINTER(i + 1));
    }
    for (uint32_t i = 0; i < node->weights->len; i++) {
        const char *name = target_name(document, node, i);
        g_autofree char *opposite = rgs_side_swap_name(name);
        uint32_t place = opposite ? GPOINTER_TO_UINT(g_hash_table_lookup(places, opposite)) : 0;
        if (!place && g_strcmp0(name, target_name(document, source, i)) == 0)
            place = i + 1;
        if (!place && name)
            place = GPOINTER_TO_UINT(g_hash_table_lookup(places, name));
        if (!place)
            return false;
        targets[i] = place - 1;
    }
    return true;
}

static void pair_targets(const RgsDocument *document, const RgsNode *node, RgsLookMirror *look)
{
    const RgsNode *partner = rgs_node_get(document, look->partner);
    const uint32_t count = node->weights->len;
    look->targets = g_new0(uint32_t, count);
    const bool correspond = partner->weights->len == count &&
                            map_targets(document, partner, node, look->targets) &&
                            map_targets(document, node, partner, look->targets);
    if (correspond)
        look->morphed = look->partner;
    else
        map_targets(document, node, node, look->targets);
    for (uint32_t i = 0; i < count; i++)
        look->is_sided = look->is_sided || look->targets[i] != i;
}

RgsChannel rgs_look_mirror_custom(const RgsDocument *document, const RgsLookMirror *look, RgsChannel source)
{
    const RgsProperty property =
        rgs_property_custom(rgs_side_mirror_name(rgs_property_name(source.property)));
    const RgsCustom *own = rgs_node_custom(rgs_node_get(document, source.object), source.property);
    const RgsCustom *other = rgs_node_custom(rgs_node_get(document, look->partner), property);
    return own && other && own->range.type == other->range.type ? (RgsChannel){look->partner, property, 0}
                                                                : source;
}

RgsLookMirror *rgs_look_mirrors_new(const RgsDocument *document, const RgsSymmetry *symmetry)
{
    RgsLookMirror *looks = g_new0(RgsLookMirror, symmetry->slots);
    for (uint32_t slot = 0; slot < symmetry->slots; slot++) {
        const RgsNode *node = rgs_node_at(document, slot);
        const RgsId partner = symmetry->nodes[slot].partner;
        if (node)
            looks[slot] = (RgsLookMirror){partner ? partner : node->object.id, node->object.id,
                                          .rig = rig_of(document, symmetry, node)};
    }
    pair_by_name(document, symmetry, looks);
    for (uint32_t slot = 0; slot < symmetry->slots; slot++) {
        const RgsNode *node = rgs_node_at(document, slot);
        looks[slot].is_sided = node && looks[slot].partner != node->object.id;
        if (node && node->weights->len > 0)
            pair_targets(document, node, &looks[slot]);
    }
    return looks;
}

#include "document/skin_joints.h"

#include "document/accessor.h"
#include "document/error.h"
#include "document/mesh.h"
#include "document/names.h"

#include <string.h>

#define NO_HEIR UINT32_MAX

enum {
    SET_WIDTH = 4
};

typedef struct Drop {
    RgsDocument *document;
    const RgsSkin *skin; // As it was.
    const bool *is_gone;
    uint32_t *heirs;  // For each joint, its new number or that of the joint that takes its place.
    GHashTable *done; // The accessors of a primitive, as text, to the array of those that replace them.
    RgsId user;       // The node whose mesh is being changed.
    uint64_t reweighted;
} Drop;

// The joints and weights of all sets, vertex by vertex.
typedef struct Influences {
    uint32_t count;
    uint32_t width;
    uint32_t *joints;
    float *weights;
    bool joints_changed;
    bool weights_changed;
} Influences;

static uint32_t *find_heirs(const RgsDocument *document, const RgsSkin *skin, const bool *is_gone)
{
    g_autofree uint32_t *numbers = g_new0(uint32_t, rgs_document_slots(document, RGS_KIND_NODE));
    uint32_t *heirs = g_new(uint32_t, skin->joints->len);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < skin->joints->len; i++) {
        const uint32_t slot = rgs_id_slot(rgs_ids_at(skin->joints, i));
        numbers[slot] = is_gone[slot] ? 0 : ++kept;
        heirs[i] = numbers[slot] - 1;
    }
    // Each node on a way up takes its heir's number, so that no way is walked twice.
    for (uint32_t i = 0; i < skin->joints->len; i++) {
        RgsId top = rgs_ids_at(skin->joints, i);
        while (top && numbers[rgs_id_slot(top)] == 0)
            top = rgs_node_get(document, top)->parent;
        const uint32_t number = top ? numbers[rgs_id_slot(top)] : NO_HEIR;
        for (RgsId id = rgs_ids_at(skin->joints, i); id != top; id = rgs_node_get(document, id)->parent)
            numbers[rgs_id_slot(id)] = number;
        if (heirs[i] == NO_HEIR && number != NO_HEIR)
            heirs[i] = number - 1;
    }
    return heirs;
}

// JOINTS_0, WEIGHTS_0, JOINTS_1 and so on.
static GPtrArray *find_sets(const RgsPrimitive *primitive)
{
    GPtrArray *sets = g_ptr_array_new();
    for (uint32_t wanted = 0; sets->len == wanted; wanted++) {
        g_autofree char *semantic = g_strdup_printf("%s_%u", wanted % 2 ? "WEIGHTS" : "JOINTS", wanted / 2);
        for (uint32_t i = 0; i < primitive->attributes->len && sets->len == wanted; i++) {
            RgsAttribute *attribute = &g_array_index(primitive->attributes, RgsAttribute, i);
            if (attribute->target == 0 && g_str_equal(attribute->semantic, semantic))
                g_ptr_array_add(sets, attribute);
        }
    }
    g_ptr_array_set_size(sets, (int)(sets->len & ~1U));
    return sets;
}

static const RgsAccessor *accessor_at(const Drop *drop, const GPtrArray *sets, uint32_t index)
{
    return rgs_accessor_get(drop->document, ((const RgsAttribute *)sets->pdata[index])->accessor);
}

static Influences gather(const Drop *drop, const GPtrArray *sets)
{
    Influences all = {accessor_at(drop, sets, 0)->count, .width = sets->len / 2 * SET_WIDTH};
    all.joints = g_new0(uint32_t, (size_t)all.count * all.width);
    all.weights = g_new0(float, (size_t)all.count *all.width);
    for (uint32_t set = 0; set < sets->len / 2; set++) {
        g_autoptr(GBytes) joint_bytes = rgs_accessor_integers(accessor_at(drop, sets, 2 * set));
        g_autoptr(GBytes) weight_bytes = rgs_accessor_floats(accessor_at(drop, sets, 2 * set + 1));
        const uint32_t *joints = g_bytes_get_data(joint_bytes, NULL);
        const float *weights = g_bytes_get_data(weight_bytes, NULL);
        for (size_t vertex = 0; vertex < all.count; vertex++) {
            const size_t place = vertex * all.width + (size_t)set * SET_WIDTH;
            memcpy(all.joints + place, joints + vertex * SET_WIDTH, SET_WIDTH * sizeof *joints);
            memcpy(all.weights + place, weights + vertex * SET_WIDTH, SET_WIDTH * sizeof *weights);
        }
    }
    return all;
}

static bool fail_orphaned(const Drop *drop, uint32_t joint, GError **error)
{
    g_autofree char *name = rgs_names_label(drop->document, rgs_ids_at(drop->skin->joints, joint));
    g_autofree char *user = rgs_names_label(drop->document, drop->user);
    return rgs_fail(
        error, RGS_ERROR_UNSUITABLE,
        "the joint '%s' moves the mesh of '%s', and no joint above it can take over; delete that node too",
        name, user);
}

// glTF lets a vertex name a joint only once, so weights that meet are summed.
static bool renumber_vertex(Drop *drop, Influences *all, size_t vertex, GError **error)
{
    uint32_t *joints = all->joints + vertex * all->width;
    float *weights = all->weights + vertex * all->width;
    bool is_reweighted = false;
    for (uint32_t i = 0; i < all->width; i++) {
        const uint32_t old = joints[i];
        joints[i] = weights[i] > 0 ? drop->heirs[old] : 0;
        if (joints[i] == NO_HEIR)
            return fail_orphaned(drop, old, error);
        is_reweighted |= weights[i] > 0 && drop->is_gone[rgs_id_slot(rgs_ids_at(drop->skin->joints, old))];
        for (uint32_t earlier = 0; earlier < i && weights[i] > 0; earlier++) {
            if (weights[earlier] <= 0 || joints[earlier] != joints[i])
                continue;
            weights[earlier] += weights[i];
            weights[i] = 0;
            joints[i] = 0;
            all->weights_changed = true;
        }
        all->joints_changed |= joints[i] != old;
    }
    drop->reweighted += is_reweighted;
    return true;
}

static RgsId store_joints(const Drop *drop, const Influences *all, size_t set)
{
    const size_t count = (size_t)all->count * SET_WIDTH;
    g_autofree uint16_t *wide = g_new(uint16_t, count);
    g_autofree uint8_t *narrow = g_new(uint8_t, count);
    for (size_t i = 0; i < count; i++) {
        wide[i] = (uint16_t)all->joints[i / SET_WIDTH * all->width + set * SET_WIDTH + i % SET_WIDTH];
        narrow[i] = (uint8_t)wide[i];
    }
    return drop->skin->joints->len > UINT8_MAX + 1
               ? rgs_accessor_create(drop->document, RGS_UINT16, SET_WIDTH, all->count, wide)
               : rgs_accessor_create(drop->document, RGS_UINT8, SET_WIDTH, all->count, narrow);
}

static RgsId store_weights(const Drop *drop, const Influences *all, size_t set)
{
    g_autofree float *weights = g_new(float, (size_t)all->count *SET_WIDTH);
    for (size_t vertex = 0; vertex < all->count; vertex++)
        memcpy(weights + vertex * SET_WIDTH, all->weights + vertex * all->width + set * SET_WIDTH,
               SET_WIDTH * sizeof *weights);
    return rgs_accessor_create(drop->document, RGS_FLOAT, SET_WIDTH, all->count, weights);
}

// The accessors that take the place of those in `sets`. NULL on an error.
static GArray *renumber_sets(Drop *drop, const GPtrArray *sets, GError **error)
{
    for (uint32_t i = 0; i < sets->len; i++) {
        if (!accessor_at(drop, sets, i)->undecoded && !accessor_at(drop, sets, i)->is_unpacked)
            continue;
        g_autofree char *user = rgs_names_label(drop->document, drop->user);
        g_set_error(
            error, RGS_ERROR, RGS_ERROR_UNSUITABLE,
            "the mesh of '%s' is compressed in a way that cannot be rewritten, so its skin must keep all joints",
            user);
        return NULL;
    }
    Influences all = gather(drop, sets);
    bool is_sound = true;
    for (size_t vertex = 0; vertex < all.count && is_sound; vertex++)
        is_sound = renumber_vertex(drop, &all, vertex, error);
    GArray *ids = is_sound ? rgs_ids_new() : NULL;
    for (uint32_t i = 0; i < sets->len && is_sound; i++) {
        RgsId id = accessor_at(drop, sets, i)->object.id;
        if (i % 2 ? all.weights_changed : all.joints_changed)
            id = (i % 2 ? store_weights : store_joints)(drop, &all, i / 2);
        g_array_append_val(ids, id);
    }
    g_free(all.joints);
    g_free(all.weights);
    return ids;
}

// Primitives that share their vertices go on sharing them.
static bool renumber_primitive(Drop *drop, const RgsPrimitive *primitive, GError **error)
{
    g_autoptr(GPtrArray) sets = find_sets(primitive);
    if (sets->len == 0)
        return true;
    g_autoptr(GString) key = g_string_new(NULL);
    for (uint32_t i = 0; i < sets->len; i++)
        g_string_append_printf(key, "%u ", accessor_at(drop, sets, i)->object.id);
    GArray *ids = g_hash_table_lookup(drop->done, key->str);
    if (!ids) {
        ids = renumber_sets(drop, sets, error);
        if (!ids)
            return false;
        g_hash_table_insert(drop->done, g_strdup(key->str), ids);
    }
    for (uint32_t i = 0; i < sets->len; i++)
        ((RgsAttribute *)sets->pdata[i])->accessor = rgs_ids_at(ids, i);
    return true;
}

static const RgsNode *staying_node(const Drop *drop, uint32_t slot)
{
    return drop->is_gone[slot] ? NULL : rgs_node_at(drop->document, slot);
}

// A mesh that another skin uses too keeps its numbers, and this skin's nodes get a copy.
static bool renumber_meshes(Drop *drop, GError **error)
{
    RgsDocument *document = drop->document;
    const RgsId skin = drop->skin->object.id;
    const uint32_t slots = rgs_document_slots(document, RGS_KIND_NODE);
    g_autofree bool *is_shared = g_new0(bool, rgs_document_slots(document, RGS_KIND_MESH) + 1);
    g_autofree RgsId *results = g_new0(RgsId, rgs_document_slots(document, RGS_KIND_MESH) + 1);
    for (uint32_t slot = 0; slot < slots; slot++) {
        const RgsNode *node = staying_node(drop, slot);
        if (node && node->mesh && node->skin && node->skin != skin)
            is_shared[rgs_id_slot(node->mesh)] = true;
    }
    for (uint32_t slot = 0; slot < slots; slot++) {
        const RgsNode *node = staying_node(drop, slot);
        if (!node || !node->mesh || node->skin != skin)
            continue;
        RgsId *result = &results[rgs_id_slot(node->mesh)];
        if (!*result) {
            const char *name = rgs_document_get(document, node->mesh)->name;
            *result = is_shared[rgs_id_slot(node->mesh)]
                          ? rgs_document_duplicate(document, node->mesh, name)->id
                          : node->mesh;
            drop->user = node->object.id;
            const GArray *primitives = rgs_mesh_edit(document, *result)->primitives;
            for (uint32_t i = 0; i < primitives->len; i++) {
                if (!renumber_primitive(drop, &g_array_index(primitives, RgsPrimitive, i), error))
                    return false;
            }
        }
        if (*result != node->mesh)
            rgs_node_edit(document, node->object.id)->mesh = *result;
    }
    return true;
}

static void shorten(RgsSkin *skin, const bool *is_gone)
{
    mat4s *matrices = g_new(mat4s, skin->joints->len);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < skin->joints->len; i++) {
        if (is_gone[rgs_id_slot(rgs_ids_at(skin->joints, i))])
            continue;
        matrices[kept] = rgs_skin_inverse_bind(skin, i);
        g_array_index(skin->joints, RgsId, kept++) = rgs_ids_at(skin->joints, i);
    }
    g_array_set_size(skin->joints, kept);
    g_autoptr(GBytes) old = skin->inverse_binds;
    skin->inverse_binds = old ? g_bytes_new(matrices, kept * sizeof *matrices) : NULL;
    g_free(matrices);
}

bool rgs_skin_drop_joints(RgsDocument *document, RgsId skin, const bool *is_gone, uint64_t *reweighted,
                          GError **error)
{
    RgsSkin *edited = rgs_skin_edit(document, skin);
    g_autofree uint32_t *heirs = find_heirs(document, edited, is_gone);
    g_autoptr(GHashTable) done =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    Drop drop = {document, edited, is_gone, heirs, .done = done};
    if (!renumber_meshes(&drop, error))
        return false;
    shorten(edited, is_gone);
    *reweighted += drop.reweighted;
    return true;
}

// Takes out what was deleted, and what only that, or replaced keys, referred to. What the file already held
// without using it stays.
#include "formats/gltf/writer.h"

#include "document/material.h"
#include "document/node.h"
#include "formats/bvh/take.h"
#include "formats/gltf/extensions.h"
#include "formats/gltf/references.h"

typedef struct Pruning {
    const char *name;
    const json_t *array;
    size_t count;
    size_t fixed; // Elements before this one may not move.
    bool *dropped;
    size_t *map;
} Pruning;

static bool is_made_by_us(const json_t *accessor)
{
    return json_is_true(rgs_json_at(accessor, "extras/rigstep/made"));
}

// An unknown extension may refer to anything that was in the file, but for the accessors we made, and their
// views.
static bool *find_removable(const RgsGltfWriter *writer, const char *name, size_t count)
{
    const json_t *root = writer->origin->root;
    if (!writer->origin->has_unknown_extension)
        return rgs_gltf_find_used(root, name, count);
    bool *removable = g_new0(bool, count + 1);
    const json_t *accessors = json_object_get(root, "accessors");
    for (size_t i = 0; i < json_array_size(accessors); i++) {
        const json_t *accessor = json_array_get(accessors, i);
        if (is_made_by_us(accessor) && g_str_equal(name, "accessors"))
            removable[i] = true;
        else if (is_made_by_us(accessor) && g_str_equal(name, "bufferViews"))
            removable[MIN(rgs_json_count(accessor, "bufferView"), count)] = true;
    }
    return removable;
}

// A BVH skeleton has no mesh, and its skin is all that tells other programs of its joints.
static bool is_kept_skin(const RgsGltfWriter *writer, uint32_t slot)
{
    const RgsSkin *skin = rgs_skin_at(writer->document, slot);
    const RgsNode *top = skin ? rgs_node_get(writer->document, skin->skeleton) : NULL;
    return writer->keeps_skins || (top && rgs_json_at(top->object.source, RGS_BVH_MARK));
}

static bool is_kept(const RgsGltfWriter *writer, const char *name, size_t index)
{
    const RgsMaterial *material =
        g_str_equal(name, "materials") ? rgs_material_at(writer->document, (uint32_t)index) : NULL;
    return (material && material->is_kept) ||
           (g_str_equal(name, "skins") && is_kept_skin(writer, (uint32_t)index));
}

static bool mark_dropped(const RgsGltfWriter *writer, Pruning *pruning, bool lives_by_use)
{
    const size_t original = json_array_size(json_object_get(writer->origin->root, pruning->name));
    g_autofree bool *used =
        lives_by_use ? rgs_gltf_find_used(writer->root, pruning->name, pruning->count) : NULL;
    g_autofree bool *removable = NULL;
    bool any = false;
    for (size_t i = 0; i < pruning->count; i++) {
        const bool is_unused = used && !used[i] && !is_kept(writer, pruning->name, i);
        if (is_unused && !removable)
            removable = find_removable(writer, pruning->name, pruning->count);
        const bool is_deleted = json_is_null(json_array_get(pruning->array, i));
        pruning->dropped[i] = is_deleted || (is_unused && (i >= original || removable[i]));
        pruning->map[i] = i;
        any |= pruning->dropped[i];
    }
    pruning->fixed = writer->origin->has_unknown_extension ? original : 0;
    return any;
}

// Gives the new length.
static size_t close_gaps(Pruning *pruning)
{
    size_t length = pruning->fixed;
    for (size_t i = 0; i < pruning->count; i++) {
        if (i < pruning->fixed)
            pruning->dropped[i] = false;
        else if (!pruning->dropped[i])
            pruning->map[i] = length++;
    }
    return length;
}

// The order of accessors and views means nothing, so the last ones fill the gaps and the others keep their
// numbers. A gap that nothing may fill keeps its element, for a later save to replace.
static size_t fill_gaps(Pruning *pruning)
{
    size_t length = pruning->count;
    for (size_t gap = 0; gap < length; gap++) {
        while (length > gap && pruning->dropped[length - 1])
            length--;
        if (gap >= length || !pruning->dropped[gap])
            continue;
        if (length > pruning->fixed)
            pruning->map[--length] = gap;
        else
            pruning->dropped[gap] = false;
    }
    return length;
}

static void rebuild(RgsGltfWriter *writer, const Pruning *pruning, size_t length)
{
    json_t *kept = length > 0 ? json_array() : NULL;
    for (size_t i = 0; i < length; i++)
        json_array_append_new(kept, json_null());
    for (size_t i = 0; i < pruning->count; i++) {
        if (!pruning->dropped[i])
            json_array_set(kept, pruning->map[i], json_array_get(pruning->array, i));
        else if (g_str_equal(pruning->name, "bufferViews"))
            json_array_append(writer->dropped_views, json_array_get(pruning->array, i));
    }
    rgs_json_put(writer->root, pruning->name, kept);
    rgs_gltf_renumber(writer->root, pruning->name, pruning->map, pruning->count);
}

void rgs_gltf_prune(RgsGltfWriter *writer)
{
    if (writer->origin->has_pointers)
        rgs_gltf_declare_extension(writer->root, "KHR_animation_pointer");
    // Whatever refers to another comes before it.
    static const struct {
        const char *name;
        bool lives_by_use;
        size_t (*arrange)(Pruning *pruning);
    } arrays[] = {
        {"animations", false, close_gaps}, {"nodes", false, close_gaps},     {"cameras", true, close_gaps},
        {"skins", true, close_gaps},       {"meshes", true, close_gaps},     {"materials", true, close_gaps},
        {"textures", true, close_gaps},    {"samplers", true, close_gaps},   {"images", true, close_gaps},
        {"accessors", true, fill_gaps},    {"bufferViews", true, fill_gaps},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++) {
        const json_t *array = json_object_get(writer->root, arrays[i].name);
        const size_t count = json_array_size(array);
        g_autofree bool *dropped = g_new(bool, count + 1);
        g_autofree size_t *map = g_new(size_t, count + 1);
        Pruning pruning = {arrays[i].name, array, count, .dropped = dropped, .map = map};
        if (count > 0 && mark_dropped(writer, &pruning, arrays[i].lives_by_use))
            rebuild(writer, &pruning, arrays[i].arrange(&pruning));
    }
}

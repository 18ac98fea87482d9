// Nodes, skins and clips.
#include "formats/gltf/copier.h"

#include "document/clip.h"
#include "document/error.h"
#include "document/names.h"
#include "document/placable.h"
#include "document/shot.h"
#include "formats/gltf/carried.h"
#include "formats/gltf/extensions.h"
#include "formats/gltf/pointers.h"
#include "formats/gltf/references.h"
#include "formats/types.h"
#include "formats/warnings.h"

static GHashTable *new_bytes_set(void)
{
    return g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
}

// Puts the set's equal of `*bytes` in its place. The writer knows a file's accessors by these pointers.
static void share(GHashTable *set, GBytes **bytes)
{
    GBytes *held = g_hash_table_lookup(set, *bytes);
    if (held) {
        g_bytes_unref(*bytes);
        *bytes = g_bytes_ref(held);
    }
}

static void hold(GHashTable *set, GBytes *bytes, GHashTable *seen)
{
    if (bytes && g_hash_table_add(seen, bytes) && !g_hash_table_contains(set, bytes))
        g_hash_table_add(set, g_bytes_ref(bytes));
}

static void survey_keys(RgsCopy *copy)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (uint32_t slot = 0; slot < rgs_document_slots(copy->to, RGS_KIND_CLIP); slot++) {
        const RgsClip *clip = rgs_clip_at(copy->to, slot);
        for (uint32_t i = 0; clip && i < clip->tracks->len; i++) {
            const RgsTrack *track = rgs_clip_track(clip, i);
            hold(copy->times, track->times, seen);
            if (track->property != RGS_PROPERTY_FOREIGN)
                hold(copy->values[MIN(track->property, RGS_PROPERTY_CUSTOM)], track->values, seen);
        }
    }
    for (uint32_t slot = 0; slot < rgs_document_slots(copy->to, RGS_KIND_SKIN); slot++) {
        if (rgs_skin_at(copy->to, slot))
            hold(copy->matrices, rgs_skin_at(copy->to, slot)->inverse_binds, seen);
    }
}

static void warn_of_extensions(const RgsCopy *copy)
{
    const RgsGltfOrigin *origin = rgs_document_origin(copy->from)->data;
    g_autoptr(json_t) names =
        origin && origin->has_unknown_extension ? rgs_gltf_extensions_within(origin->root) : NULL;
    for (void *at = json_object_iter(names); at; at = json_object_iter_next(names, at)) {
        if (!rgs_gltf_knows_extension(json_object_iter_key(at)))
            rgs_warn(copy->warnings,
                     "the unknown extension %s is left out, since it may count on the numbers of its file",
                     json_object_iter_key(at));
    }
    if (origin && rgs_json_at(origin->root, "asset/extensions/KHR_xmp_json_ld"))
        rgs_warn(copy->warnings, "the XMP metadata of the file as a whole is left out");
}

RgsCopy *rgs_copy_new(RgsDocument *to, const RgsDocument *from, GPtrArray *warnings)
{
    RgsCopy *copy = g_new(RgsCopy, 1);
    *copy = (RgsCopy){to,
                      from,
                      warnings,
                      g_hash_table_new(NULL, NULL),
                      g_hash_table_new_full(NULL, NULL, NULL, g_free),
                      g_hash_table_new(g_str_hash, g_str_equal),
                      .animated = g_hash_table_new(NULL, NULL),
                      .times = new_bytes_set(),
                      .matrices = new_bytes_set()};
    for (size_t i = 0; i < G_N_ELEMENTS(copy->values); i++)
        copy->values[i] = new_bytes_set();
    rgs_copy_survey_looks(copy);
    survey_keys(copy);
    warn_of_extensions(copy);
    return copy;
}

void rgs_copy_free(RgsCopy *copy)
{
    if (!copy)
        return;
    g_hash_table_unref(copy->copies);
    g_hash_table_unref(copy->held);
    g_hash_table_unref(copy->animated);
    g_hash_table_unref(copy->prints);
    g_hash_table_unref(copy->times);
    g_hash_table_unref(copy->matrices);
    for (size_t i = 0; i < G_N_ELEMENTS(copy->values); i++)
        g_hash_table_unref(copy->values[i]);
    g_free(copy);
}

RgsId rgs_copy_of(const RgsCopy *copy, RgsId id)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(copy->copies, GUINT_TO_POINTER(id)));
}

static void *take(RgsCopy *copy, RgsId id)
{
    RgsObject *object = rgs_document_take(copy->to, rgs_document_get(copy->from, id));
    g_hash_table_insert(copy->copies, GUINT_TO_POINTER(id), GUINT_TO_POINTER(object->id));
    rgs_copy_source(copy, object);
    return object;
}

static bool copy_skin(RgsCopy *copy, RgsId id, GError **error)
{
    RgsSkin *skin = take(copy, id);
    for (uint32_t i = 0; i < skin->joints->len; i++) {
        RgsId *joint = &g_array_index(skin->joints, RgsId, i);
        if (!rgs_copy_of(copy, *joint)) {
            g_autofree char *label = rgs_names_label(copy->from, *joint);
            return rgs_fail(error, RGS_ERROR_UNSUITABLE,
                            "a mesh follows the joint '%s', which lies elsewhere", label);
        }
        *joint = rgs_copy_of(copy, *joint);
    }
    skin->skeleton = rgs_copy_of(copy, skin->skeleton);
    if (skin->inverse_binds)
        share(copy->matrices, &skin->inverse_binds);
    return true;
}

static bool link_node(RgsCopy *copy, RgsNode *node, GError **error)
{
    for (uint32_t i = 0; i < node->children->len; i++)
        g_array_index(node->children, RgsId, i) = rgs_copy_of(copy, rgs_ids_at(node->children, i));
    node->parent = rgs_copy_of(copy, node->parent);
    node->mesh = rgs_copy_look(copy, node->mesh);
    if (node->skin && !rgs_copy_of(copy, node->skin) && !copy_skin(copy, node->skin, error))
        return false;
    node->skin = rgs_copy_of(copy, node->skin);
    return true;
}

static int compare_ids(const void *a, const void *b)
{
    const RgsId *ids[] = {a, b};
    return (*ids[0] > *ids[1]) - (*ids[0] < *ids[1]);
}

// A level has one placable for each id, and one definition for each type: `types` are those that it had.
static void admit_placables(const RgsCopy *copy, const GArray *nodes, uint32_t first_id,
                            const GPtrArray *types)
{
    g_autoptr(GArray) copies = rgs_ids_new();
    for (uint32_t i = 0; i < nodes->len; i++) {
        const RgsNode *node = rgs_node_get(copy->to, rgs_copy_of(copy, rgs_ids_at(nodes, i)));
        if (node->placable)
            g_array_append_val(copies, node->object.id);
    }
    rgs_placables_renumber(copy->to, copies, first_id, false);
    for (uint32_t i = 0; i < copies->len; i++) {
        const RgsNode *node = rgs_node_get(copy->to, rgs_ids_at(copies, i));
        const RgsType *own = rgs_types_find(types, rgs_placable_type_name(node));
        const RgsType *renamed = node->type ? rgs_type_beside(node->type, own) : NULL;
        if (own && own != node->type)
            rgs_placable_adopt(copy->to, node->object.id, renamed != node->type ? renamed : own);
    }
}

static void survey_animated_materials(const RgsCopy *copy)
{
    for (uint32_t slot = 0; slot < rgs_document_slots(copy->from, RGS_KIND_CLIP); slot++) {
        const RgsClip *clip = rgs_clip_at(copy->from, slot);
        for (uint32_t i = 0; clip && i < clip->tracks->len; i++) {
            const RgsId material = rgs_gltf_animated_material(rgs_clip_track(clip, i)).material;
            if (material)
                g_hash_table_add(copy->animated, GUINT_TO_POINTER(material));
        }
    }
}

bool rgs_copy_nodes(RgsCopy *copy, const GArray *roots, RgsId parent, GError **error)
{
    survey_animated_materials(copy);
    g_autoptr(GArray) nodes = rgs_ids_new();
    for (uint32_t i = 0; i < roots->len; i++) {
        g_autoptr(GArray) under = rgs_nodes_under(copy->from, rgs_ids_at(roots, i));
        g_array_append_vals(nodes, under->data, under->len);
    }
    // In the order of their file, which some engines show.
    g_array_sort(nodes, compare_ids);
    const uint32_t first_id = rgs_placable_next_id(copy->to);
    g_autoptr(GPtrArray) types = rgs_placable_types_in_use(copy->to);
    for (uint32_t i = 0; i < nodes->len; i++)
        take(copy, rgs_ids_at(nodes, i));
    for (uint32_t i = 0; i < nodes->len; i++) {
        if (!link_node(copy, rgs_node_edit(copy->to, rgs_copy_of(copy, rgs_ids_at(nodes, i))), error))
            return false;
    }
    g_autoptr(GArray) copied_roots = rgs_ids_new();
    for (uint32_t i = 0; i < roots->len; i++)
        g_array_append_vals(copied_roots, (const RgsId[]){rgs_copy_of(copy, rgs_ids_at(roots, i))}, 1);
    rgs_nodes_set_parent(copy->to, copied_roots, parent);
    admit_placables(copy, nodes, first_id, types);
    return !copy->met_undecoded ||
           rgs_fail(error, RGS_ERROR_UNSUITABLE,
                    "its meshes are packed in a way that cannot be read, so they cannot be copied");
}

// The channel of a track that we do not play, pointing at the copy of its target; NULL if there is none.
static json_t *repoint(const RgsCopy *copy, const RgsTrack *track)
{
    static const RgsKind kinds[] = {RGS_KIND_NODE, RGS_KIND_MESH, RGS_KIND_MATERIAL};
    const char *pointer = json_string_value(rgs_json_at(track->source_channel, RGS_GLTF_POINTER_PATH));
    for (size_t i = 0; i < G_N_ELEMENTS(kinds) && track->width > 0; i++) {
        size_t index = 0;
        const char *rest = rgs_gltf_split_pointer(pointer, rgs_gltf_arrays[kinds[i]], &index);
        const RgsId id = rest && index < rgs_document_slots(copy->from, kinds[i])
                             ? rgs_copy_of(copy, rgs_id_make(kinds[i], (uint32_t)index))
                             : RGS_NONE;
        if (!id)
            continue;
        json_t *channel = json_copy(track->source_channel);
        rgs_json_put(channel, RGS_GLTF_POINTER_PATH,
                     json_sprintf("/%s/%u%s", rgs_gltf_arrays[kinds[i]], rgs_id_slot(id), rest));
        return channel;
    }
    return NULL;
}

static void drop_unknown_extensions(json_t **json)
{
    g_autoptr(json_t) names = rgs_gltf_extensions_within(*json);
    if (json_object_size(names) == 0)
        return;
    g_autoptr(json_t) shared = *json;
    *json = json_deep_copy(shared);
    rgs_gltf_drop_unknown_extensions(*json);
}

// False if its target was not copied.
static bool copy_track(const RgsCopy *copy, const RgsTrack *source, RgsClip *clip)
{
    const bool is_foreign = source->property == RGS_PROPERTY_FOREIGN;
    json_t *channel = is_foreign ? repoint(copy, source) : NULL;
    if (is_foreign ? !channel : !rgs_copy_of(copy, source->object))
        return false;
    RgsTrack track = rgs_track_copy(source);
    track.object = rgs_copy_of(copy, source->object);
    if (channel) {
        json_decref(track.source_channel);
        track.source_channel = channel;
    }
    drop_unknown_extensions(&track.source_channel);
    drop_unknown_extensions(&track.source_sampler);
    share(copy->times, &track.times);
    share(copy->values[MIN(track.property, RGS_PROPERTY_CUSTOM)], &track.values);
    g_array_append_val(clip->tracks, track);
    return true;
}

RgsId rgs_copy_clip(RgsCopy *copy, RgsId clip, const char *name)
{
    const RgsClip *source = rgs_clip_get(copy->from, clip);
    RgsClip *taken = take(copy, clip);
    rgs_object_set_name(&taken->object, name);
    g_array_set_size(taken->tracks, 0);
    rgs_shot_unref(g_steal_pointer(&taken->shot));
    uint32_t lost = 0;
    for (uint32_t i = 0; i < source->tracks->len; i++) {
        const RgsTrack *track = rgs_clip_track(source, i);
        lost += !copy_track(copy, track, taken) && track->property == RGS_PROPERTY_FOREIGN;
    }
    if (lost > 0)
        rgs_warn(copy->warnings, "'%s' leaves out %u channels that animate no node or material of its own",
                 name, lost);
    return taken->object.id;
}

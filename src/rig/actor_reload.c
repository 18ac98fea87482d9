// The source is loaded again beside the old nodes. All that the scene added goes over to their successors,
// and then they are deleted.
#include "rig/actors_private.h"

#include "document/channel.h"
#include "document/error.h"
#include "document/names.h"
#include "document/namespace.h"
#include "document/subtrees.h"

enum {
    NAMES_SHOWN = 6
};

typedef struct Reload {
    RgsDocument *document;
    RgsId holder;
    GArray *old;       // RgsId, parents first.
    RgsId *successors; // By slot. An added node, which stays, is its own; RGS_NONE for one that is gone.
    GString *lost;     // The names of what had keys and is gone.
    uint32_t lost_count;
} Reload;

static RgsId successor(const Reload *reload, RgsId node)
{
    return rgs_id_kind(node) == RGS_KIND_NODE ? reload->successors[rgs_id_slot(node)] : node;
}

static void note_lost(Reload *reload, const char *name, GHashTable *noted)
{
    if (g_hash_table_add(noted, (char *)g_intern_string(name)) && reload->lost_count++ < NAMES_SHOWN)
        g_string_append_printf(reload->lost, "%s'%s'", reload->lost->len ? ", " : "", name);
}

// By key. An added node gives way to a new one with its name, such as a root joint that the source now has.
static void match(const Reload *reload, const GArray *fresh)
{
    for (uint32_t slot = 0; slot < rgs_document_slots(reload->document, RGS_KIND_NODE); slot++)
        reload->successors[slot] = rgs_id_make(RGS_KIND_NODE, slot);
    g_autoptr(GHashTable) by_key = g_hash_table_new(NULL, NULL);
    for (uint32_t i = 0; i < fresh->len; i++)
        g_hash_table_insert(by_key, (char *)rgs_node_get(reload->document, rgs_ids_at(fresh, i))->loaded.key,
                            GUINT_TO_POINTER(rgs_ids_at(fresh, i)));
    const char *character = rgs_node_get(reload->document, reload->holder)->loaded.character;
    for (int is_added = 0; is_added < 2; is_added++) {
        for (uint32_t i = 0; i < reload->old->len; i++) {
            const RgsNode *node = rgs_node_get(reload->document, rgs_ids_at(reload->old, i));
            if ((node->loaded.key == NULL) != is_added)
                continue;
            g_autofree char *name = rgs_namespace_move(node->object.name, character, NULL);
            void *found = NULL;
            if (g_hash_table_steal_extended(by_key, is_added ? g_intern_string(name) : node->loaded.key, NULL,
                                            &found) ||
                !is_added)
                reload->successors[rgs_id_slot(node->object.id)] = GPOINTER_TO_UINT(found);
        }
    }
}

static void pass_on_settings(RgsDocument *document, const RgsNode *old, RgsNode *node)
{
    rgs_object_set_name(&node->object, old->object.name);
    node->has_euler &= node->order == old->order;
    node->order = old->order;
    node->visible = old->visible;
    node->tags = old->tags ? old->tags : node->tags;
    node->pair = old->pair ? old->pair : node->pair;
    node->sets = old->sets ? old->sets : node->sets;
    for (uint32_t i = 0; i < old->customs->len && node->customs->len < RGS_MOST_CUSTOMS; i++) {
        const RgsCustom *custom = &g_array_index(old->customs, RgsCustom, i);
        if (!rgs_node_custom(node, custom->property))
            g_array_append_vals(node->customs, custom, 1);
    }
    for (uint32_t i = 0; i < old->flags->len; i++) {
        const RgsChannelFlags flags = g_array_index(old->flags, RgsChannelFlags, i);
        const char *name =
            rgs_channel_describe(document, (RgsChannel){old->object.id, flags.property, flags.component})
                .name;
        RgsChannel channel;
        if (rgs_channel_find(document, node->object.id, name, &channel, NULL))
            rgs_channel_set_flags(document, channel, flags.is_locked, flags.is_hidden);
    }
}

static RgsId surviving_parent(const Reload *reload, const RgsNode *node)
{
    while (!successor(reload, node->parent))
        node = rgs_node_get(reload->document, node->parent);
    return successor(reload, node->parent);
}

// An added node keeps its parent, and the children that it was put above.
static void keep_added(const Reload *reload)
{
    RgsDocument *document = reload->document;
    for (uint32_t i = 0; i < reload->old->len; i++) {
        const RgsNode *node = rgs_node_get(document, rgs_ids_at(reload->old, i));
        const RgsId next = successor(reload, node->object.id), parent = surviving_parent(reload, node);
        const bool is_under_added = parent == node->parent && parent != reload->holder;
        if (next && (next == node->object.id || is_under_added) &&
            rgs_node_get(document, next)->parent != parent && !rgs_node_is_under(document, parent, next))
            rgs_node_set_parent(document, next, parent);
    }
}

// So does an added joint its place in the skins, and an added mesh its joints.
static void pass_on_skin(const Reload *reload, const RgsNode *old)
{
    RgsDocument *document = reload->document;
    const RgsSkin *skin = rgs_skin_get(document, old->skin);
    const RgsNode *node = rgs_node_get(document, successor(reload, old->object.id));
    for (uint32_t i = 0; skin && node && node->skin && i < skin->joints->len; i++) {
        const RgsId joint = rgs_ids_at(skin->joints, i), next = successor(reload, joint);
        if (node == old && next && next != joint) {
            g_array_index(rgs_skin_edit(document, old->skin)->joints, RgsId, i) = next;
        } else if (node != old && next == joint &&
                   rgs_ids_find(rgs_skin_get(document, node->skin)->joints, joint) < 0) {
            RgsSkin *fresh = rgs_skin_edit(document, node->skin);
            rgs_skin_append_joint(fresh, joint, rgs_skin_inverse_bind(skin, i));
            fresh->skeleton = skin->skeleton == joint ? joint : fresh->skeleton;
        }
    }
}

// Morph targets go by name. False if none is left.
static bool reorder_weights(Reload *reload, RgsTrack *track, RgsId next, GHashTable *noted)
{
    const RgsDocument *document = reload->document;
    const GArray *rest = rgs_node_get(document, next)->weights;
    const size_t rows = (size_t)track->key_count * rgs_track_values_per_key(track);
    const float *old = g_bytes_get_data(track->values, NULL);
    g_autofree float *values = g_new(float, rows * rest->len + 1);
    for (size_t i = 0; i < rows * rest->len; i++)
        values[i] = track->interpolation == RGS_INTERPOLATION_CUBIC && i / rest->len % 3 != 1
                        ? 0
                        : g_array_index(rest, float, i % rest->len);
    uint32_t kept = 0, in_place = 0;
    for (uint32_t from = 0; from < track->width; from++) {
        const char *name =
            rgs_channel_describe(document, (RgsChannel){track->object, RGS_PROPERTY_WEIGHTS, from}).name;
        RgsChannel to;
        if (!rgs_channel_find(document, next, name, &to, NULL) || to.property != RGS_PROPERTY_WEIGHTS) {
            note_lost(reload, name, noted);
            continue;
        }
        for (size_t row = 0; row < rows; row++)
            values[row * rest->len + to.component] = old[row * track->width + from];
        kept++;
        in_place += to.component == from;
    }
    if (kept > 0 && (in_place != track->width || rest->len != track->width)) {
        rgs_track_replace_values(track, g_bytes_new(values, rows * rest->len * sizeof(float)));
        track->width = rest->len;
    }
    return kept > 0;
}

// Tracks that are left on an old node go with it.
static void pass_on_tracks(Reload *reload, const RgsClip *clip, GHashTable *noted)
{
    for (uint32_t i = 0; clip && i < clip->tracks->len; i++) {
        const RgsId node = rgs_clip_track(clip, i)->object, next = successor(reload, node);
        if (next == node)
            continue;
        clip = rgs_clip_edit(reload->document, clip->object.id);
        RgsTrack *track = &g_array_index(clip->tracks, RgsTrack, i);
        g_autofree char *label = rgs_names_label(reload->document, node);
        if (!next || track->property == RGS_PROPERTY_FOREIGN)
            note_lost(reload, label, noted);
        else if (track->property != RGS_PROPERTY_WEIGHTS || reorder_weights(reload, track, next, noted))
            track->object = next;
    }
}

static bool replace_nodes(Reload *reload, GError **error)
{
    RgsDocument *document = reload->document;
    g_autoptr(GArray) gone = rgs_ids_new();
    for (uint32_t i = 0; i < reload->old->len; i++) {
        const RgsNode *old = rgs_node_get(document, rgs_ids_at(reload->old, i));
        const RgsId next = successor(reload, old->object.id);
        if (next != old->object.id)
            g_array_append_val(gone, old->object.id);
        if (next && next != old->object.id)
            pass_on_settings(document, old, rgs_node_edit(document, next));
        pass_on_skin(reload, old);
    }
    keep_added(reload);
    g_autoptr(GHashTable) noted = g_hash_table_new(NULL, NULL);
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_CLIP); slot++)
        pass_on_tracks(reload, rgs_clip_at(document, slot), noted);
    RgsDeletion deletion;
    return rgs_subtrees_delete(document, gone, &deletion, error);
}

bool rgs_actor_reload(RgsDocument *document, RgsId holder, RgsActorSource source, GPtrArray *warnings,
                      GError **error)
{
    g_autoptr(GArray) old = g_array_remove_index(rgs_nodes_under(document, holder), 0);
    g_autoptr(GArray) fresh = rgs_actor_import(document, holder, source, warnings, error);
    if (!fresh)
        return false;
    g_autofree RgsId *successors = g_new(RgsId, rgs_document_slots(document, RGS_KIND_NODE));
    g_autoptr(GString) lost = g_string_new(NULL);
    Reload reload = {document, holder, old, successors, lost, 0};
    match(&reload, fresh);
    uint32_t matched = 0, loaded = 0;
    for (uint32_t i = 0; i < old->len; i++) {
        const bool has_key = rgs_node_get(document, rgs_ids_at(old, i))->loaded.key != NULL;
        loaded += has_key;
        matched += has_key && successor(&reload, rgs_ids_at(old, i));
    }
    if (loaded > 0 && matched == 0)
        return rgs_fail(error, RGS_ERROR_UNSUITABLE,
                        "none of its nodes is one of this character's, so all keys would be lost");
    if (!replace_nodes(&reload, error))
        return false;
    if (reload.lost_count > 0 && warnings)
        g_ptr_array_add(warnings,
                        g_strdup_printf("keys were dropped for what it no longer has: %s%s", lost->str,
                                        reload.lost_count > NAMES_SHOWN ? " and more" : ""));
    return true;
}

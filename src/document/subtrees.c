#include "document/subtrees.h"

#include "document/clip.h"
#include "document/labels.h"
#include "document/placable.h"
#include "document/skin_joints.h"

// A flag for each node slot.
static bool *mark_subtrees(const RgsDocument *document, const GArray *roots, const GArray *order)
{
    bool *marks = g_new0(bool, rgs_document_slots(document, RGS_KIND_NODE) + 1);
    for (uint32_t i = 0; i < roots->len; i++)
        marks[rgs_id_slot(rgs_ids_at(roots, i))] = true;
    for (uint32_t i = 0; i < order->len; i++) {
        const RgsNode *node = rgs_node_get(document, rgs_ids_at(order, i));
        marks[rgs_id_slot(node->object.id)] |= node->parent && marks[rgs_id_slot(node->parent)];
    }
    return marks;
}

static bool is_marked(const bool *marks, RgsId node)
{
    return node && marks[rgs_id_slot(node)];
}

static uint32_t count_marked(const bool *marks, const GArray *nodes)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < nodes->len; i++)
        count += is_marked(marks, rgs_ids_at(nodes, i));
    return count;
}

static void remove_marked(const bool *marks, GArray *nodes)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < nodes->len; i++) {
        if (!is_marked(marks, rgs_ids_at(nodes, i)))
            g_array_index(nodes, RgsId, kept++) = rgs_ids_at(nodes, i);
    }
    g_array_set_size(nodes, kept);
}

// Of the nodes that use a skin.
typedef struct Users {
    bool any_goes;
    bool any_stays;
} Users;

static bool mend_skin(RgsDocument *document, RgsId id, Users users, const bool *is_gone,
                      RgsDeletion *deletion, GError **error)
{
    const bool is_abandoned = users.any_goes && !users.any_stays;
    if (!is_abandoned && count_marked(is_gone, rgs_skin_get(document, id)->joints) > 0 &&
        !rgs_skin_drop_joints(document, id, is_gone, &deletion->reweighted, error))
        return false;
    if (is_abandoned || rgs_skin_get(document, id)->joints->len == 0)
        rgs_document_delete(document, id);
    else if (is_marked(is_gone, rgs_skin_get(document, id)->skeleton))
        rgs_skin_edit(document, id)->skeleton = RGS_NONE;
    return true;
}

static bool mend_skins(RgsDocument *document, const GArray *order, const bool *is_gone, RgsDeletion *deletion,
                       GError **error)
{
    const uint32_t slots = rgs_document_slots(document, RGS_KIND_SKIN);
    g_autofree Users *users = g_new0(Users, slots + 1);
    for (uint32_t i = 0; i < order->len; i++) {
        const RgsNode *node = rgs_node_get(document, rgs_ids_at(order, i));
        Users *own = &users[node->skin ? rgs_id_slot(node->skin) : slots];
        *(is_marked(is_gone, node->object.id) ? &own->any_goes : &own->any_stays) = true;
    }
    for (uint32_t slot = 0; slot < slots; slot++) {
        if (rgs_skin_at(document, slot) &&
            !mend_skin(document, rgs_id_make(RGS_KIND_SKIN, slot), users[slot], is_gone, deletion, error))
            return false;
    }
    return true;
}

static void remove_tracks(RgsDocument *document, const RgsClip *clip, const bool *is_gone)
{
    for (uint32_t i = clip->tracks->len; i-- > 0;) {
        if (!is_marked(is_gone, rgs_clip_track(clip, i)->object))
            continue;
        clip = rgs_clip_edit(document, clip->object.id);
        g_array_remove_index(clip->tracks, i);
    }
}

static void remove_from_clips_and_scenes(RgsDocument *document, const bool *is_gone)
{
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_CLIP); slot++) {
        if (rgs_clip_at(document, slot))
            remove_tracks(document, rgs_clip_at(document, slot), is_gone);
    }
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_SCENE); slot++) {
        const RgsScene *scene = rgs_scene_at(document, slot);
        if (scene && count_marked(is_gone, scene->roots) > 0)
            remove_marked(is_gone, rgs_scene_edit(document, scene->object.id)->roots);
    }
}

bool rgs_subtrees_delete(RgsDocument *document, const GArray *roots, RgsDeletion *deletion, GError **error)
{
    g_autoptr(GArray) order = rgs_nodes_in_order(document);
    g_autofree bool *is_gone = mark_subtrees(document, roots, order);
    *deletion = (RgsDeletion){.nodes = count_marked(is_gone, order)};
    if (!mend_skins(document, order, is_gone, deletion, error))
        return false;
    remove_from_clips_and_scenes(document, is_gone);
    rgs_placables_drop_links(document, is_gone);
    for (uint32_t i = 0; i < order->len; i++) {
        const RgsId id = rgs_ids_at(order, i);
        const RgsNode *node = rgs_node_get(document, id);
        if (node->skin && !rgs_skin_get(document, node->skin))
            rgs_node_edit(document, id)->skin = RGS_NONE;
        if (is_marked(is_gone, id))
            rgs_document_delete(document, id);
        else if (count_marked(is_gone, rgs_node_get(document, id)->children) > 0)
            remove_marked(is_gone, rgs_node_edit(document, id)->children);
    }
    return true;
}

static RgsId copy_or_self(const RgsId *copies, RgsId node)
{
    return node && copies[rgs_id_slot(node)] ? copies[rgs_id_slot(node)] : node;
}

static RgsId copy_node(RgsDocument *document, RgsId id, const RgsId *copies, uint32_t first_slot)
{
    RgsNode *copy = (RgsNode *)rgs_document_duplicate(document, id, rgs_document_get(document, id)->name);
    g_array_set_size(copy->children, 0);
    copy->loaded = (RgsLoaded){0};
    // Copies of two partners pair with each other, and not with the originals.
    if (copy->pair && !g_str_equal(copy->pair, RGS_PAIR_SELF)) {
        g_autofree char *pair = g_strdup_printf("%s.%u", copy->pair, first_slot);
        copy->pair = g_intern_string(pair);
    }
    copy->parent = copy_or_self(copies, copy->parent);
    if (copy->parent)
        g_array_append_val(rgs_node_edit(document, copy->parent)->children, copy->object.id);
    return copy->object.id;
}

static void copy_roots(RgsDocument *document, const RgsScene *scene, const RgsId *copies)
{
    for (uint32_t i = 0, count = scene->roots->len; i < count; i++) {
        const RgsId copy = copies[rgs_id_slot(rgs_ids_at(scene->roots, i))];
        if (!copy)
            continue;
        scene = rgs_scene_edit(document, scene->object.id);
        g_array_append_val(scene->roots, copy);
    }
}

static RgsId copy_skin(RgsDocument *document, RgsId id, const bool *marks, const RgsId *copies)
{
    const RgsSkin *skin = rgs_skin_get(document, id);
    if (count_marked(marks, skin->joints) < skin->joints->len)
        return id;
    RgsSkin *copy = (RgsSkin *)rgs_document_duplicate(document, id, skin->object.name);
    for (uint32_t i = 0; i < copy->joints->len; i++)
        g_array_index(copy->joints, RgsId, i) = copy_or_self(copies, rgs_ids_at(copy->joints, i));
    copy->skeleton = copy_or_self(copies, copy->skeleton);
    return copy->object.id;
}

static void copy_skins(RgsDocument *document, const GArray *order, const bool *marks, const RgsId *copies)
{
    g_autofree RgsId *skins = g_new0(RgsId, rgs_document_slots(document, RGS_KIND_SKIN) + 1);
    for (uint32_t i = 0; i < order->len; i++) {
        const RgsNode *copy = rgs_node_get(document, copies[rgs_id_slot(rgs_ids_at(order, i))]);
        if (!copy || !copy->skin)
            continue;
        RgsId *skin = &skins[rgs_id_slot(copy->skin)];
        *skin = *skin ? *skin : copy_skin(document, copy->skin, marks, copies);
        rgs_node_edit(document, copy->object.id)->skin = *skin;
    }
}

// A foreign track names its target in a way that only its file knows.
static void copy_tracks(RgsDocument *document, const RgsClip *clip, const RgsId *copies)
{
    for (uint32_t i = 0, count = clip->tracks->len; i < count; i++) {
        const RgsTrack *track = rgs_clip_track(clip, i);
        if (track->property == RGS_PROPERTY_FOREIGN || !copies[rgs_id_slot(track->object)])
            continue;
        RgsTrack copy = rgs_track_copy(track);
        copy.object = copies[rgs_id_slot(track->object)];
        clip = rgs_clip_edit(document, clip->object.id);
        g_array_append_val(clip->tracks, copy);
    }
}

RgsId *rgs_subtrees_duplicate(RgsDocument *document, const GArray *roots, bool with_keys)
{
    g_autoptr(GArray) order = rgs_nodes_in_order(document);
    g_autofree bool *marks = mark_subtrees(document, roots, order);
    const uint32_t slots = rgs_document_slots(document, RGS_KIND_NODE);
    RgsId *copies = g_new0(RgsId, slots + 1);
    const uint32_t first_id = rgs_placable_next_id(document);
    g_autoptr(GArray) made = rgs_ids_new();
    for (uint32_t i = 0; i < order->len; i++) {
        if (!is_marked(marks, rgs_ids_at(order, i)))
            continue;
        const RgsId copy = copy_node(document, rgs_ids_at(order, i), copies, slots);
        copies[rgs_id_slot(rgs_ids_at(order, i))] = copy;
        g_array_append_val(made, copy);
    }
    rgs_placables_renumber(document, made, first_id, true);
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_SCENE); slot++) {
        if (rgs_scene_at(document, slot))
            copy_roots(document, rgs_scene_at(document, slot), copies);
    }
    copy_skins(document, order, marks, copies);
    for (uint32_t slot = 0; with_keys && slot < rgs_document_slots(document, RGS_KIND_CLIP); slot++) {
        if (rgs_clip_at(document, slot))
            copy_tracks(document, rgs_clip_at(document, slot), copies);
    }
    return copies;
}

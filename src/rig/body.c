// The trunk is the line of nodes that runs from the top of the hierarchy into the child with the most bones,
// again and again. The hips and the root lie on it.
#include "rig/body_private.h"

#include <string.h>

bool rgs_search_is_named(const RgsBodySearch *search, RgsId node, const char *word)
{
    const char *name = rgs_node_get(search->document, node)->object.name;
    g_autofree char *lower = g_ascii_strdown(name ? name : "", -1);
    return strstr(lower, word) != NULL;
}

static void mark_joints_and_keys(RgsBodySearch *search)
{
    for (uint32_t slot = 0; slot < rgs_document_slots(search->document, RGS_KIND_SKIN); slot++) {
        const RgsSkin *skin = rgs_skin_at(search->document, slot);
        for (uint32_t i = 0; skin && i < skin->joints->len; i++)
            rgs_search_facts(search, rgs_ids_at(skin->joints, i))->is_bone = search->has_skin = true;
        if (skin && skin->joints->len > 0)
            rgs_search_facts(search, rgs_ids_at(skin->joints, skin->joints->len - 1))->is_last = true;
    }
    for (uint32_t slot = 0; slot < rgs_document_slots(search->document, RGS_KIND_CLIP); slot++) {
        const RgsClip *clip = rgs_clip_at(search->document, slot);
        for (uint32_t i = 0; clip && i < clip->tracks->len; i++) {
            const RgsTrack *track = rgs_clip_track(clip, i);
            if (track->property == RGS_PROPERTY_TRANSLATION || track->property == RGS_PROPERTY_ROTATION)
                rgs_search_facts(search, track->object)->is_keyed = true;
        }
    }
}

static void count_bones(RgsBodySearch *search)
{
    const GArray *order = search->rest->order;
    for (uint32_t i = 0; i < order->len && !search->has_skin; i++) {
        const RgsId parent = search->rest->parents[rgs_id_slot(rgs_ids_at(order, i))];
        RgsNodeFacts *node = rgs_search_facts(search, rgs_ids_at(order, i));
        node->is_bone = !rgs_node_get(search->document, rgs_ids_at(order, i))->control &&
                        (node->is_keyed || (parent && rgs_search_facts(search, parent)->is_bone));
    }
    for (uint32_t i = order->len; i-- > 0;) {
        const RgsId parent = search->rest->parents[rgs_id_slot(rgs_ids_at(order, i))];
        RgsNodeFacts *node = rgs_search_facts(search, rgs_ids_at(order, i));
        node->bones += node->is_bone;
        node->is_live |= node->is_keyed;
        if (parent) {
            rgs_search_facts(search, parent)->bones += node->bones;
            rgs_search_facts(search, parent)->is_live |= node->is_live;
        }
    }
}

// Of two siblings, the one more likely to hold the body. `best` may be RGS_NONE.
static RgsId heavier(const RgsBodySearch *search, RgsId best, RgsId other)
{
    const RgsNodeFacts *rival = rgs_search_facts(search, other);
    if (!best || rival->bones == 0)
        return rival->bones > 0 ? other : best;
    const RgsNodeFacts *holder = rgs_search_facts(search, best);
    const RgsId parent = search->rest->parents[rgs_id_slot(other)];
    const bool are_characters = !parent || !rgs_search_facts(search, parent)->is_bone;
    if (are_characters && rival->is_live != holder->is_live)
        return rival->is_live ? other : best;
    if (rival->bones != holder->bones)
        return rival->bones > holder->bones ? other : best;
    const bool is_hips = rgs_search_is_named(search, other, "hip") ||
                         rgs_search_is_named(search, other, "pelvis") ||
                         rgs_search_is_named(search, other, "body");
    return is_hips ? other : best;
}

// It passes through `hips`, if they are given.
static void find_trunk(RgsBodySearch *search, RgsId hips)
{
    g_autoptr(GArray) above = rgs_ids_new();
    for (RgsId node = hips; node; node = search->rest->parents[rgs_id_slot(node)])
        g_array_append_val(above, node);
    for (uint32_t i = above->len; i-- > 1;)
        g_array_append_val(search->trunk, g_array_index(above, RgsId, i));
    RgsId next = hips;
    for (uint32_t i = 0; i < search->rest->order->len && !hips; i++) {
        const RgsId node = rgs_ids_at(search->rest->order, i);
        next = search->rest->parents[rgs_id_slot(node)] ? next : heavier(search, next, node);
    }
    while (next) {
        g_array_append_val(search->trunk, next);
        const GArray *children = rgs_node_get(search->document, next)->children;
        next = RGS_NONE;
        for (uint32_t i = 0; i < children->len; i++)
            next = heavier(search, next, rgs_ids_at(children, i));
    }
}

static RgsBodySearch start_search(const RgsDocument *document)
{
    RgsBodySearch search = {.document = document, .rest = rgs_pose_new(document), .trunk = rgs_ids_new()};
    search.nodes = g_new0(RgsNodeFacts, search.rest->slots + 1);
    mark_joints_and_keys(&search);
    count_bones(&search);
    return search;
}

static void end_search(RgsBodySearch *search)
{
    rgs_pose_free(search->rest);
    g_array_unref(search->trunk);
    g_free(search->nodes);
    g_free(search->stirs);
}

RgsBody rgs_body_find(const RgsDocument *document, RgsId hips)
{
    RgsBodySearch search = start_search(document);
    find_trunk(&search, hips);
    const RgsBody body = search.trunk->len > 0 ? rgs_search_read_trunk(&search, hips) : (RgsBody){.size = 1};
    end_search(&search);
    return body;
}

RgsBody *rgs_bodies_find(const RgsDocument *document, const GPtrArray *skeletons)
{
    RgsBody *bodies = g_new(RgsBody, skeletons->len + 1);
    RgsBodySearch search = start_search(document);
    for (uint32_t i = 0; i < skeletons->len; i++) {
        const GArray *joints = skeletons->pdata[i];
        RgsId top = rgs_ids_at(joints, 0);
        for (uint32_t k = 1; k < joints->len; k++)
            top = rgs_search_facts(&search, rgs_ids_at(joints, k))->bones >
                          rgs_search_facts(&search, top)->bones
                      ? rgs_ids_at(joints, k)
                      : top;
        g_array_set_size(search.trunk, 0);
        g_clear_pointer(&search.stirs, g_free);
        find_trunk(&search, top);
        // A node that holds other characters too is no part of this one.
        while (rgs_ids_at(search.trunk, 0) != top &&
               rgs_search_facts(&search, rgs_ids_at(search.trunk, 0))->bones > joints->len)
            g_array_remove_index(search.trunk, 0);
        bodies[i] = rgs_search_read_trunk(&search, RGS_NONE);
    }
    end_search(&search);
    return bodies;
}

// The trunk is the line of nodes that runs from the top of the hierarchy into the child with the most bones,
// again and again. Its first fork into limbs is the pelvis. The hips are that fork, or a node just above it
// that moves it; whatever lies higher stands outside the body, and the root is among those.
#include "rig/body.h"

#include "rig/pose.h"
#include "rig/root_keys.h"
#include "rig/stir.h"

#include <string.h>

// Shares of the skeleton's size.
#define FAR_SHARE 0.15F
#define FLOOR_SHARE 0.1F
#define SHIFT_SHARE 0.005F
// In degrees.
#define LEAST_TURN 1.0F
#define ROCKING_TURN 30.0F

typedef struct NodeFacts {
    bool is_bone; // A skin's joint; with no skin, a node that is keyed or hangs from one.
    bool
        is_last; // The last of a skin's joints. Exporters list parents first, so up here it is an added root.
    bool is_keyed;
    bool is_live;   // It or a descendant is keyed.
    uint32_t bones; // Among it and its descendants.
} NodeFacts;

typedef struct Search {
    const RgsDocument *document;
    RgsPose *rest;
    NodeFacts *nodes; // By slot.
    bool has_skin;
    GArray *trunk;  // RgsId, from the top down.
    RgsStir *stirs; // One for each node of the trunk.
    float size;
    float floor; // The height of the lowest bone.
} Search;

static NodeFacts *facts(const Search *search, RgsId node)
{
    return &search->nodes[rgs_id_slot(node)];
}

static bool is_named(const Search *search, RgsId node, const char *word)
{
    const char *name = rgs_node_get(search->document, node)->object.name;
    g_autofree char *lower = g_ascii_strdown(name ? name : "", -1);
    return strstr(lower, word) != NULL;
}

static void mark_joints_and_keys(Search *search)
{
    for (uint32_t slot = 0; slot < rgs_document_slots(search->document, RGS_KIND_SKIN); slot++) {
        const RgsSkin *skin = rgs_skin_at(search->document, slot);
        for (uint32_t i = 0; skin && i < skin->joints->len; i++)
            facts(search, rgs_ids_at(skin->joints, i))->is_bone = search->has_skin = true;
        if (skin && skin->joints->len > 0)
            facts(search, rgs_ids_at(skin->joints, skin->joints->len - 1))->is_last = true;
    }
    for (uint32_t slot = 0; slot < rgs_document_slots(search->document, RGS_KIND_CLIP); slot++) {
        const RgsClip *clip = rgs_clip_at(search->document, slot);
        for (uint32_t i = 0; clip && i < clip->tracks->len; i++) {
            const RgsTrack *track = rgs_clip_track(clip, i);
            if (track->property == RGS_PROPERTY_TRANSLATION || track->property == RGS_PROPERTY_ROTATION)
                facts(search, track->object)->is_keyed = true;
        }
    }
}

static void count_bones(Search *search)
{
    const GArray *order = search->rest->order;
    for (uint32_t i = 0; i < order->len && !search->has_skin; i++) {
        const RgsId parent = search->rest->parents[rgs_id_slot(rgs_ids_at(order, i))];
        NodeFacts *node = facts(search, rgs_ids_at(order, i));
        node->is_bone = !rgs_node_get(search->document, rgs_ids_at(order, i))->control &&
                        (node->is_keyed || (parent && facts(search, parent)->is_bone));
    }
    for (uint32_t i = order->len; i-- > 0;) {
        const RgsId parent = search->rest->parents[rgs_id_slot(rgs_ids_at(order, i))];
        NodeFacts *node = facts(search, rgs_ids_at(order, i));
        node->bones += node->is_bone;
        node->is_live |= node->is_keyed;
        if (parent) {
            facts(search, parent)->bones += node->bones;
            facts(search, parent)->is_live |= node->is_live;
        }
    }
}

// Of two siblings, the one more likely to hold the body. `best` may be RGS_NONE.
static RgsId heavier(const Search *search, RgsId best, RgsId other)
{
    const NodeFacts *rival = facts(search, other);
    if (!best || rival->bones == 0)
        return rival->bones > 0 ? other : best;
    const NodeFacts *holder = facts(search, best);
    const RgsId parent = search->rest->parents[rgs_id_slot(other)];
    const bool are_characters = !parent || !facts(search, parent)->is_bone;
    if (are_characters && rival->is_live != holder->is_live)
        return rival->is_live ? other : best;
    if (rival->bones != holder->bones)
        return rival->bones > holder->bones ? other : best;
    const bool is_hips = is_named(search, other, "hip") || is_named(search, other, "pelvis") ||
                         is_named(search, other, "body");
    return is_hips ? other : best;
}

// It passes through `hips`, if they are given.
static void find_trunk(Search *search, RgsId hips)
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

static RgsId trunk_at(const Search *search, uint32_t index)
{
    return rgs_ids_at(search->trunk, index);
}

static bool is_bone(const Search *search, uint32_t index)
{
    return facts(search, trunk_at(search, index))->is_bone;
}

static vec3s position(const Search *search, uint32_t index)
{
    return rgs_pose_position(search->rest, trunk_at(search, index));
}

static float distance(const Search *search, uint32_t from, uint32_t to)
{
    return glms_vec3_distance(position(search, from), position(search, to));
}

static float largest_scale(mat4s matrix)
{
    return glms_vec3_max(glms_decompose_scalev(matrix));
}

static void measure_skeleton(Search *search)
{
    uint32_t first = 0;
    while (first + 1 < search->trunk->len && !is_bone(search, first))
        first++;
    vec3s low = position(search, first);
    vec3s high = low;
    g_autoptr(GArray) nodes = rgs_nodes_under(search->document, trunk_at(search, first));
    for (uint32_t i = 0; i < nodes->len; i++) {
        if (facts(search, rgs_ids_at(nodes, i))->is_bone) {
            low = glms_vec3_minv(low, rgs_pose_position(search->rest, rgs_ids_at(nodes, i)));
            high = glms_vec3_maxv(high, rgs_pose_position(search->rest, rgs_ids_at(nodes, i)));
        }
    }
    const float extent = glms_vec3_max(glms_vec3_sub(high, low));
    search->size = extent > 0 ? extent : 1;
    search->floor = low.y;
}

static bool shifts(const Search *search, uint32_t index)
{
    const RgsId parent = search->rest->parents[rgs_id_slot(trunk_at(search, index))];
    return search->stirs[index].shift * largest_scale(rgs_pose_world(search->rest, parent)) >
           SHIFT_SHARE * search->size;
}

static bool moves(const Search *search, uint32_t index)
{
    return shifts(search, index) || search->stirs[index].angle > LEAST_TURN;
}

static bool is_at_origin(const Search *search, uint32_t index)
{
    return glms_vec3_norm(position(search, index)) < SHIFT_SHARE * search->size;
}

static bool has_limbs(const Search *search, uint32_t index)
{
    const GArray *children = rgs_node_get(search->document, trunk_at(search, index))->children;
    uint32_t limbs = 0;
    uint32_t branches = 0;
    for (uint32_t i = 0; i < children->len; i++) {
        limbs += facts(search, rgs_ids_at(children, i))->bones > 1;
        branches += facts(search, rgs_ids_at(children, i))->bones > 0;
    }
    return limbs >= 2 || branches >= 3;
}

// A root with IK controls, or with loose feet, forks as a pelvis does. But the body stands off from it, and
// slides against it as no spine does.
static bool holds_controls(const Search *search, uint32_t index)
{
    const bool is_level = !search->stirs[index].tilts;
    if (distance(search, index, index + 1) > FAR_SHARE * search->size) {
        const bool is_on_floor = position(search, index).y < search->floor + FLOOR_SHARE * search->size;
        return (is_on_floor && is_level) || shifts(search, index + 1) ||
               is_named(search, trunk_at(search, index), "root");
    }
    return is_level && is_at_origin(search, index) && shifts(search, index + 1);
}

// Looks from `*first` down, and moves it past the forks that only hold controls. A body without limbs, such
// as a snake, gives the trunk's length.
static uint32_t find_pelvis(const Search *search, uint32_t *first)
{
    for (uint32_t index = *first; index + 1 < search->trunk->len; index++) {
        if (!has_limbs(search, index))
            continue;
        if (is_bone(search, index) && !holds_controls(search, index))
            return index;
        *first = index + 1;
    }
    return search->trunk->len;
}

// For a node above the pelvis. `body_shifts` says that a node between them, or the pelvis, does.
static bool is_outside_body(const Search *search, uint32_t index, uint32_t pelvis, bool body_shifts)
{
    const bool has_pelvis = pelvis < search->trunk->len;
    if (!is_bone(search, index) && !moves(search, index))
        return true;
    if (has_pelvis && distance(search, index, pelvis) > FAR_SHARE * search->size)
        return true;
    if (search->stirs[index].tilts)
        return false;
    return body_shifts || (has_pelvis && is_at_origin(search, index) && !is_at_origin(search, pelvis)) ||
           facts(search, trunk_at(search, index))->is_last ||
           is_named(search, trunk_at(search, index), "root");
}

static uint32_t find_hips(const Search *search)
{
    uint32_t hips = 0;
    const uint32_t pelvis = find_pelvis(search, &hips);
    const uint32_t last = MIN(pelvis, search->trunk->len - 1);
    uint32_t lowest_shifting = last;
    while (lowest_shifting > 0 && !shifts(search, lowest_shifting))
        lowest_shifting--;
    while (hips < last && is_outside_body(search, hips, pelvis, lowest_shifting > hips))
        hips++;
    return hips;
}

// Without a skin nothing marks a still node as a joint, so there its name has to.
static bool can_be_root(const Search *search, uint32_t index, uint32_t hips)
{
    return is_bone(search, index) ||
           (!search->has_skin && index + 1 == hips && is_named(search, trunk_at(search, index), "root"));
}

// The highest joint, unless something moves above it. Of two roots in a chain, the one that the clips use.
static RgsId find_root(const Search *search, uint32_t top, uint32_t hips)
{
    if (top == hips || !can_be_root(search, top, hips))
        return RGS_NONE;
    uint32_t mover = top;
    while (mover < hips && !moves(search, mover))
        mover++;
    const bool is_second_root = !facts(search, trunk_at(search, top))->is_last && is_bone(search, mover) &&
                                distance(search, mover, top) < distance(search, mover, hips);
    return trunk_at(search, is_second_root ? mover : top);
}

static RgsBody read_trunk(Search *search, RgsId given_hips)
{
    search->stirs = rgs_stir_measure(search->document, search->trunk);
    measure_skeleton(search);
    const uint32_t hips = given_hips ? (uint32_t)rgs_ids_find(search->trunk, given_hips) : find_hips(search);
    uint32_t top = 0;
    while (top < hips && !can_be_root(search, top, hips) && !moves(search, top))
        top++;
    return (RgsBody){trunk_at(search, hips), find_root(search, top, hips), trunk_at(search, top),
                     search->size};
}

static Search start_search(const RgsDocument *document)
{
    Search search = {.document = document, .rest = rgs_pose_new(document), .trunk = rgs_ids_new()};
    search.nodes = g_new0(NodeFacts, search.rest->slots + 1);
    mark_joints_and_keys(&search);
    count_bones(&search);
    return search;
}

static void end_search(Search *search)
{
    rgs_pose_free(search->rest);
    g_array_unref(search->trunk);
    g_free(search->nodes);
    g_free(search->stirs);
}

RgsBody rgs_body_find(const RgsDocument *document, RgsId hips)
{
    Search search = start_search(document);
    find_trunk(&search, hips);
    const RgsBody body = search.trunk->len > 0 ? read_trunk(&search, hips) : (RgsBody){.size = 1};
    end_search(&search);
    return body;
}

RgsBody *rgs_bodies_find(const RgsDocument *document, const GPtrArray *skeletons)
{
    RgsBody *bodies = g_new(RgsBody, skeletons->len + 1);
    Search search = start_search(document);
    for (uint32_t i = 0; i < skeletons->len; i++) {
        const GArray *joints = skeletons->pdata[i];
        RgsId top = rgs_ids_at(joints, 0);
        for (uint32_t k = 1; k < joints->len; k++)
            top = facts(&search, rgs_ids_at(joints, k))->bones > facts(&search, top)->bones
                      ? rgs_ids_at(joints, k)
                      : top;
        g_array_set_size(search.trunk, 0);
        g_clear_pointer(&search.stirs, g_free);
        find_trunk(&search, top);
        // A node that holds other characters too is no part of this one.
        while (trunk_at(&search, 0) != top && facts(&search, trunk_at(&search, 0))->bones > joints->len)
            g_array_remove_index(search.trunk, 0);
        bodies[i] = read_trunk(&search, RGS_NONE);
    }
    end_search(&search);
    return bodies;
}

static float net_distance(const RgsDocument *document, const RgsClip *clip, RgsId node)
{
    g_autoptr(GArray) chain = rgs_node_keys_chain(document, clip, node);
    return glms_vec4_distance(rgs_node_keys_world(chain, 0, -INFINITY).col[3],
                              rgs_node_keys_world(chain, 0, INFINITY).col[3]);
}

// Some roots bob or rock on the spot while the hips walk off.
static bool is_left_behind(const RgsDocument *document, const RgsBody *body, const RgsClip *clip,
                           RgsStir stir)
{
    return stir.angle < ROCKING_TURN && net_distance(document, clip, body->root) < SHIFT_SHARE * body->size &&
           net_distance(document, clip, body->hips) > body->size / 2;
}

RgsId rgs_body_carrier(const RgsDocument *document, const RgsBody *body, const RgsClip *clip)
{
    if (!body->root)
        return body->hips;
    RgsStir stir = {0};
    for (uint32_t i = 0; i < clip->tracks->len; i++) {
        if (rgs_clip_track(clip, i)->object == body->root)
            rgs_stir_add_track(&stir, rgs_clip_track(clip, i));
    }
    for (const RgsNode *node = rgs_node_get(document, body->root); node->parent;) {
        node = rgs_node_get(document, node->parent);
        stir.shift *= glms_vec3_max(glms_vec3_abs(node->rest.scale));
    }
    const bool root_moves = stir.shift > SHIFT_SHARE * body->size || stir.angle > LEAST_TURN;
    return root_moves && !is_left_behind(document, body, clip, stir) ? body->root : body->hips;
}

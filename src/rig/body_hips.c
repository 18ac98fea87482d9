// The trunk's first fork into limbs is the pelvis. The hips are that fork, or a node just above it that moves
// it; whatever lies higher stands outside the body, and the root is among those.
#include "rig/body_private.h"

// Shares of the skeleton's size.
#define FAR_SHARE 0.15F
#define FLOOR_SHARE 0.1F

static RgsId trunk_at(const RgsBodySearch *search, uint32_t index)
{
    return rgs_ids_at(search->trunk, index);
}

static bool is_bone(const RgsBodySearch *search, uint32_t index)
{
    return rgs_search_facts(search, trunk_at(search, index))->is_bone;
}

static vec3s position(const RgsBodySearch *search, uint32_t index)
{
    return rgs_pose_position(search->rest, trunk_at(search, index));
}

static float distance(const RgsBodySearch *search, uint32_t from, uint32_t to)
{
    return glms_vec3_distance(position(search, from), position(search, to));
}

static void measure_skeleton(RgsBodySearch *search)
{
    uint32_t first = 0;
    while (first + 1 < search->trunk->len && !is_bone(search, first))
        first++;
    vec3s low = position(search, first);
    vec3s high = low;
    g_autoptr(GArray) nodes = rgs_nodes_under(search->document, trunk_at(search, first));
    for (uint32_t i = 0; i < nodes->len; i++) {
        if (rgs_search_facts(search, rgs_ids_at(nodes, i))->is_bone) {
            low = glms_vec3_minv(low, rgs_pose_position(search->rest, rgs_ids_at(nodes, i)));
            high = glms_vec3_maxv(high, rgs_pose_position(search->rest, rgs_ids_at(nodes, i)));
        }
    }
    const float extent = glms_vec3_max(glms_vec3_sub(high, low));
    search->size = extent > 0 ? extent : 1;
    search->floor = low.y;
}

static bool shifts(const RgsBodySearch *search, uint32_t index)
{
    const RgsId parent = search->rest->parents[rgs_id_slot(trunk_at(search, index))];
    return search->stirs[index].shift * rgs_largest_scale(rgs_pose_world(search->rest, parent)) >
           RGS_SHIFT_SHARE * search->size;
}

static bool moves(const RgsBodySearch *search, uint32_t index)
{
    return shifts(search, index) || search->stirs[index].angle > RGS_LEAST_TURN;
}

static bool is_at_origin(const RgsBodySearch *search, uint32_t index)
{
    return glms_vec3_norm(position(search, index)) < RGS_SHIFT_SHARE * search->size;
}

static bool has_limbs(const RgsBodySearch *search, uint32_t index)
{
    const GArray *children = rgs_node_get(search->document, trunk_at(search, index))->children;
    uint32_t limbs = 0;
    uint32_t branches = 0;
    for (uint32_t i = 0; i < children->len; i++) {
        limbs += rgs_search_facts(search, rgs_ids_at(children, i))->bones > 1;
        branches += rgs_search_facts(search, rgs_ids_at(children, i))->bones > 0;
    }
    return limbs >= 2 || branches >= 3;
}

// A root with IK controls, or with loose feet, forks as a pelvis does. But the body stands off from it, and
// slides against it as no spine does.
static bool holds_controls(const RgsBodySearch *search, uint32_t index)
{
    const bool is_level = !search->stirs[index].tilts;
    if (distance(search, index, index + 1) > FAR_SHARE * search->size) {
        const bool is_on_floor = position(search, index).y < search->floor + FLOOR_SHARE * search->size;
        return (is_on_floor && is_level) || shifts(search, index + 1) ||
               rgs_search_is_named(search, trunk_at(search, index), "root");
    }
    return is_level && is_at_origin(search, index) && shifts(search, index + 1);
}

// Looks from `*first` down, and moves it past the forks that only hold controls. A body without limbs, such
// as a snake, gives the trunk's length.
static uint32_t find_pelvis(const RgsBodySearch *search, uint32_t *first)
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
static bool is_outside_body(const RgsBodySearch *search, uint32_t index, uint32_t pelvis, bool body_shifts)
{
    const bool has_pelvis = pelvis < search->trunk->len;
    if (!is_bone(search, index) && !moves(search, index))
        return true;
    if (has_pelvis && distance(search, index, pelvis) > FAR_SHARE * search->size)
        return true;
    if (search->stirs[index].tilts)
        return false;
    return body_shifts || (has_pelvis && is_at_origin(search, index) && !is_at_origin(search, pelvis)) ||
           rgs_search_facts(search, trunk_at(search, index))->is_last ||
           rgs_search_is_named(search, trunk_at(search, index), "root");
}

static uint32_t find_hips(const RgsBodySearch *search)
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
static bool can_be_root(const RgsBodySearch *search, uint32_t index, uint32_t hips)
{
    return is_bone(search, index) || (!search->has_skin && index + 1 == hips &&
                                      rgs_search_is_named(search, trunk_at(search, index), "root"));
}

// The highest joint, unless something moves above it. Of two roots in a chain, the one that the clips use.
static RgsId find_root(const RgsBodySearch *search, uint32_t top, uint32_t hips)
{
    if (top == hips || !can_be_root(search, top, hips))
        return RGS_NONE;
    uint32_t mover = top;
    while (mover < hips && !moves(search, mover))
        mover++;
    const bool is_second_root = !rgs_search_facts(search, trunk_at(search, top))->is_last &&
                                is_bone(search, mover) &&
                                distance(search, mover, top) < distance(search, mover, hips);
    return trunk_at(search, is_second_root ? mover : top);
}

RgsBody rgs_search_read_trunk(RgsBodySearch *search, RgsId given_hips)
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

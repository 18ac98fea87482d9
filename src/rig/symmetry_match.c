// Pairs the points of a tree in a given plane, from the top down: partners are sought among the children of
// partners.
#include "rig/symmetry_private.h"

// As shares of the tree's size: how far a partner may lie from the mirror image, the differences that are
// only rounding, and what a matching name and a subtree of another size are worth.
#define TOLERANCE 0.04F
#define NOISE 1e-4F
#define NAME_BONUS 5e-4F
#define SHAPE_PENALTY 5e-3F

enum {
    NEIGHBOURS = 32, // Each candidate is tried against this many, so that wide trees take no quadratic time.
    SKIPPED_LEVELS = 3, // Partners are still found below this many joints in a row that have none.
};

static void link_points(RgsPointTree *tree)
{
    vec3s low = glms_vec3_broadcast(FLT_MAX);
    vec3s high = glms_vec3_broadcast(-FLT_MAX);
    for (uint32_t i = tree->count; i-- > 1;) {
        RgsPoint *point = &tree->points[i];
        RgsPoint *parent = &tree->points[point->parent];
        point->next_sibling = parent->first_child;
        parent->first_child = i;
        parent->weight += point->weight;
        parent->centroid =
            glms_vec3_lerp(parent->centroid, point->centroid, (float)point->weight / (float)parent->weight);
        low = glms_vec3_minv(low, point->position);
        high = glms_vec3_maxv(high, point->position);
    }
    tree->points[0].position = tree->points[0].centroid;
    const float extent = glms_vec3_max(glms_vec3_sub(high, low));
    tree->size = extent > 0 ? extent : 1;
}

RgsPointTree rgs_point_tree_make(const RgsSurvey *survey, const GArray *members, bool only_joints)
{
    RgsPointTree tree = {.points = g_new0(RgsPoint, members->len + 1), .count = 1};
    // For each member, the point that its children hang from.
    g_autoptr(GHashTable) holders = g_hash_table_new(NULL, NULL);
    for (uint32_t i = 0; i < members->len; i++) {
        const RgsNode *node = rgs_node_get(survey->document, rgs_ids_at(members, i));
        const RgsSurveyed *entry = rgs_surveyed(survey, node->object.id);
        uint32_t holder = GPOINTER_TO_UINT(g_hash_table_lookup(holders, GUINT_TO_POINTER(node->parent)));
        if (entry->skin || !only_joints) {
            tree.points[tree.count] = (RgsPoint){
                .node = node->object.id,
                .name = node->object.name,
                .opposite_name = rgs_side_swap_name(node->object.name),
                .position = glms_vec3(entry->bind.col[3]),
                .centroid = glms_vec3(entry->bind.col[3]),
                .weight = 1,
                .parent = holder,
                .partner = RGS_UNMATCHED,
            };
            holder = tree.count++;
        }
        g_hash_table_insert(holders, GUINT_TO_POINTER(node->object.id), GUINT_TO_POINTER(holder));
    }
    link_points(&tree);
    return tree;
}

void rgs_point_tree_clear(RgsPointTree *tree)
{
    for (uint32_t i = 0; i < tree->count; i++)
        g_free(tree->points[i].opposite_name);
    g_free(tree->points);
}

RgsId rgs_point_tree_main_top(const RgsPointTree *tree)
{
    uint32_t best = 1;
    for (uint32_t i = tree->points[0].first_child; i; i = tree->points[i].next_sibling)
        best = tree->points[i].weight > tree->points[best].weight ? i : best;
    return tree->points[best].node;
}

vec3s rgs_point_tree_gap(const RgsPointTree *tree, RgsPlane plane, uint32_t index)
{
    const RgsPoint *point = &tree->points[index];
    return glms_vec3_sub(point->position, rgs_plane_reflect(plane, tree->points[point->partner].position));
}

typedef struct Candidate {
    uint32_t point;
    RgsSide family; // Which of two parents it is under; the centre if the parent is its own partner.
    float key;      // The same for a point and its mirror image.
    bool is_opened; // Its children are candidates too.
} Candidate;

typedef struct Offer {
    float cost;
    uint32_t first;
    uint32_t second;
} Offer;

typedef struct Matching {
    RgsPointTree *tree;
    RgsPlane plane;
    GArray *candidates;
    GArray *offers;
} Matching;

static float fold_key(RgsPlane plane, vec3s point)
{
    const vec3s skew = {{0.5377F, 0.7431F, 0.3983F}};
    return glms_vec3_dot(skew,
                         rgs_plane_distance(plane, point) < 0 ? rgs_plane_reflect(plane, point) : point);
}

static void add_children(const Matching *matching, uint32_t parent, RgsSide family)
{
    const RgsPoint *points = matching->tree->points;
    for (uint32_t i = points[parent].first_child; i; i = points[i].next_sibling) {
        const float key =
            fold_key(matching->plane, points[i].position) + fold_key(matching->plane, points[i].centroid);
        const Candidate candidate = {i, family, key, false};
        if (points[i].partner == RGS_UNMATCHED)
            g_array_append_val(matching->candidates, candidate);
    }
}

static float mirror_gap(const Matching *matching, vec3s a, vec3s b)
{
    const float gap = glms_vec3_distance(a, rgs_plane_reflect(matching->plane, b)) / matching->tree->size;
    return gap < NOISE ? 0 : gap;
}

// Coincident joints are told apart by what hangs from them, then by name.
static void make_offer(const Matching *matching, uint32_t first, uint32_t second)
{
    const RgsPoint *a = &matching->tree->points[first];
    const RgsPoint *b = &matching->tree->points[second];
    const float gap = mirror_gap(matching, a->position, b->position);
    if (!(gap <= TOLERANCE))
        return;
    Offer offer = {gap + mirror_gap(matching, a->centroid, b->centroid), MIN(first, second),
                   MAX(first, second)};
    offer.cost += a->weight != b->weight ? SHAPE_PENALTY : 0;
    offer.cost += first != second ? NOISE : 0;
    offer.cost -= a->opposite_name && g_strcmp0(a->opposite_name, b->name) == 0 ? NAME_BONUS : 0;
    g_array_append_val(matching->offers, offer);
}

static int compare_candidates(const void *a, const void *b)
{
    const float first = ((const Candidate *)a)->key;
    const float second = ((const Candidate *)b)->key;
    return (first > second) - (first < second);
}

// Among equals, the first child of one side goes with the first of the other.
static int compare_offers(const void *a, const void *b)
{
    const Offer *first = a;
    const Offer *second = b;
    if (first->cost != second->cost)
        return first->cost < second->cost ? -1 : 1;
    return (int)(first->first + first->second) - (int)(second->first + second->second);
}

static void match_candidates(const Matching *matching)
{
    g_array_sort(matching->candidates, compare_candidates);
    g_array_set_size(matching->offers, 0);
    const Candidate *candidates = (const Candidate *)matching->candidates->data;
    for (uint32_t i = 0; i < matching->candidates->len; i++) {
        for (uint32_t k = i; k < MIN(matching->candidates->len, i + NEIGHBOURS); k++) {
            if (candidates[i].family == RGS_SIDE_CENTRE || candidates[i].family != candidates[k].family)
                make_offer(matching, candidates[i].point, candidates[k].point);
        }
    }
    g_array_sort(matching->offers, compare_offers);
    RgsPoint *points = matching->tree->points;
    for (uint32_t i = 0; i < matching->offers->len; i++) {
        const Offer offer = g_array_index(matching->offers, Offer, i);
        if (points[offer.first].partner == RGS_UNMATCHED && points[offer.second].partner == RGS_UNMATCHED) {
            points[offer.first].partner = offer.second;
            points[offer.second].partner = offer.first;
        }
    }
}

// Drops the matched candidates and lets the children of the others join. False if none joined.
static bool open_leftovers(const Matching *matching)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < matching->candidates->len; i++) {
        const Candidate candidate = g_array_index(matching->candidates, Candidate, i);
        if (matching->tree->points[candidate.point].partner == RGS_UNMATCHED)
            g_array_index(matching->candidates, Candidate, kept++) = candidate;
    }
    g_array_set_size(matching->candidates, kept);
    for (uint32_t i = 0; i < kept; i++) {
        const Candidate candidate = g_array_index(matching->candidates, Candidate, i);
        g_array_index(matching->candidates, Candidate, i).is_opened = true;
        if (!candidate.is_opened)
            add_children(matching, candidate.point, candidate.family);
    }
    return matching->candidates->len > kept;
}

void rgs_point_tree_match(RgsPointTree *tree, RgsPlane plane)
{
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    g_autoptr(GArray) offers = g_array_new(FALSE, FALSE, sizeof(Offer));
    const Matching matching = {tree, plane, candidates, offers};
    for (uint32_t i = 0; i < tree->count; i++) {
        const uint32_t partner = tree->points[i].partner;
        if (partner == RGS_UNMATCHED || partner < i)
            continue;
        g_array_set_size(candidates, 0);
        add_children(&matching, i, partner == i ? RGS_SIDE_CENTRE : RGS_SIDE_LEFT);
        if (partner != i)
            add_children(&matching, partner, RGS_SIDE_RIGHT);
        match_candidates(&matching);
        for (int level = 0; level < SKIPPED_LEVELS && open_leftovers(&matching); level++)
            match_candidates(&matching);
    }
}

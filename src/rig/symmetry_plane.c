// Finds the plane of symmetry in bind space: a few likely planes are each matched, fitted and scored.
#include "rig/symmetry_private.h"

enum {
    TWINS_TRIED = 12,
    TWIN_NEIGHBOURS = 3,
    CONVINCING_PAIRS = 8, // So many pairs are no accident, however many joints have no partner.
};

mat4s rgs_plane_reflection(RgsPlane plane)
{
    mat4s matrix;
    for (int axis = 0; axis < 3; axis++)
        matrix.col[axis] =
            glms_vec4(rgs_plane_reflect((RgsPlane){plane.normal, 0}, rgs_axis_vector(axis)), 0);
    matrix.col[3] = glms_vec4(glms_vec3_scale(plane.normal, 2 * plane.offset), 1);
    return matrix;
}

RgsPlane rgs_plane_transform(RgsPlane plane, mat4s matrix)
{
    const mat3s for_normals = glms_mat3_transpose(glms_mat3_inv(glms_mat4_pick3(matrix)));
    return rgs_plane_through(glms_mat4_mulv3(matrix, glms_vec3_scale(plane.normal, plane.offset), 1),
                             glms_mat3_mulv(for_normals, plane.normal));
}

vec3s rgs_axis_nearest(vec3s direction)
{
    int axis = fabsf(direction.y) > fabsf(direction.x) ? 1 : 0;
    axis = fabsf(direction.z) > fabsf(direction.raw[axis]) ? 2 : axis;
    return glms_vec3_scale(rgs_axis_vector(axis), copysignf(1, direction.raw[axis]));
}

// A subtree as seen from its parent. Mirror images look alike in this, whatever the plane.
typedef struct Limb {
    uint32_t parent;
    uint32_t weight;
    float reach;
    vec3s centroid;
} Limb;

// The plane between two limbs that look alike.
typedef struct Twins {
    float promise;
    RgsPlane plane;
} Twins;

static int compare_limbs(const void *a, const void *b)
{
    const Limb *first = a;
    const Limb *second = b;
    if (first->parent != second->parent)
        return first->parent < second->parent ? -1 : 1;
    if (first->weight != second->weight)
        return first->weight < second->weight ? -1 : 1;
    return (first->reach > second->reach) - (first->reach < second->reach);
}

static int compare_twins(const void *a, const void *b)
{
    const float first = ((const Twins *)a)->promise;
    const float second = ((const Twins *)b)->promise;
    return (first < second) - (first > second);
}

static void add_twins(GArray *all, const Limb *a, const Limb *b, float size)
{
    const vec3s across = glms_vec3_sub(a->centroid, b->centroid);
    const float width = glms_vec3_norm(across) / size;
    const float unlikeness = fabsf(a->reach - b->reach) / size + (a->weight != b->weight ? 0.05F : 1e-5F);
    const Twins twins = {(float)MIN(a->weight, b->weight) * width / unlikeness,
                         rgs_plane_through(glms_vec3_center(a->centroid, b->centroid), across)};
    if (width > 1e-3F)
        g_array_append_val(all, twins);
}

// The likeliest first.
static GArray *find_twins(const RgsPointTree *tree)
{
    const uint32_t count = tree->count - 1;
    g_autofree Limb *limbs = g_new(Limb, tree->count);
    for (uint32_t i = 0; i < count; i++) {
        const RgsPoint *point = &tree->points[i + 1];
        const float reach = glms_vec3_distance(point->centroid, tree->points[point->parent].position);
        limbs[i] = (Limb){point->parent, point->weight, reach, point->centroid};
    }
    qsort(limbs, count, sizeof *limbs, compare_limbs);
    GArray *twins = g_array_new(FALSE, FALSE, sizeof(Twins));
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t k = i + 1; k < count && k <= i + TWIN_NEIGHBOURS && limbs[k].parent == limbs[i].parent;
             k++)
            add_twins(twins, &limbs[i], &limbs[k], tree->size);
    }
    g_array_sort(twins, compare_twins);
    return twins;
}

typedef struct Trial {
    RgsPlane plane;
    uint32_t pairs;
    uint32_t unpaired;
    float worst_gap; // As a share of the size.
    float score;
} Trial;

// A flat rig lies wholly on one plane, so joints on the plane count for little.
static Trial try_plane(RgsPointTree *tree, RgsPlane plane)
{
    for (uint32_t i = 1; i < tree->count; i++)
        tree->points[i].partner = RGS_UNMATCHED;
    rgs_point_tree_match(tree, plane);
    Trial trial = {.plane = plane};
    for (uint32_t i = 1; i < tree->count; i++) {
        const uint32_t partner = tree->points[i].partner;
        if (partner == RGS_UNMATCHED) {
            trial.unpaired++;
            continue;
        }
        const float gap = glms_vec3_norm(rgs_point_tree_gap(tree, plane, i)) / tree->size;
        trial.pairs += partner > i;
        trial.worst_gap = MAX(trial.worst_gap, gap);
        trial.score += (partner == i ? 0.25F : 1) * (1 - 10 * gap);
    }
    return trial;
}

// The plane that best fits the present partners. It is put square to an axis if it is within `slack` of one.
static RgsPlane fit_plane(const RgsPointTree *tree, RgsPlane plane, float slack)
{
    vec3s across = {0};
    vec3s middle = {0};
    float matched = 0;
    for (uint32_t i = 1; i < tree->count; i++) {
        const RgsPoint *point = &tree->points[i];
        if (point->partner == RGS_UNMATCHED)
            continue;
        const vec3s span = glms_vec3_sub(point->position, tree->points[point->partner].position);
        across = glms_vec3_muladds(span, glms_vec3_dot(span, plane.normal) / tree->size / tree->size, across);
        middle = glms_vec3_lerp(middle, point->position, 1 / ++matched);
    }
    const bool has_width = glms_vec3_norm(across) > 1e-6F;
    const vec3s normal = has_width ? glms_vec3_normalize(across) : plane.normal;
    const bool is_square = glms_vec3_distance(normal, rgs_axis_nearest(normal)) <= slack;
    return matched > 0 ? rgs_plane_through(middle, is_square ? rgs_axis_nearest(normal) : normal) : plane;
}

static Trial try_near(RgsPointTree *tree, RgsPlane plane)
{
    const Trial rough = try_plane(tree, plane);
    return rough.pairs > 0 ? try_plane(tree, fit_plane(tree, plane, 0)) : rough;
}

static bool is_symmetric(const Trial *trial)
{
    return trial->pairs >= CONVINCING_PAIRS || (trial->pairs > 0 && 2 * trial->pairs > trial->unpaired);
}

static void improve(RgsPointTree *tree, RgsPlane plane, Trial *best)
{
    const bool is_known =
        glms_vec3_norm(glms_vec3_cross(plane.normal, best->plane.normal)) < 1e-3F &&
        fabsf(rgs_plane_distance(plane, glms_vec3_scale(best->plane.normal, best->plane.offset))) <
            1e-3F * tree->size;
    if (is_known)
        return;
    const Trial trial = try_near(tree, plane);
    if (is_symmetric(&trial) && (!is_symmetric(best) || trial.score > 1.001F * best->score))
        *best = trial;
}

bool rgs_point_tree_find_plane(RgsPointTree *tree, vec3s preferred, bool forced, RgsPlane *plane)
{
    const vec3s middle = tree->points[0].centroid;
    Trial best = try_near(tree, rgs_plane_through(middle, preferred));
    if (!forced || !is_symmetric(&best)) {
        for (int axis = 0; axis < 3; axis++)
            improve(tree, rgs_plane_through(middle, rgs_axis_vector(axis)), &best);
        g_autoptr(GArray) twins = find_twins(tree);
        for (uint32_t i = 0; i < MIN(twins->len, TWINS_TRIED); i++)
            improve(tree, g_array_index(twins, Twins, i).plane, &best);
    }
    if (!is_symmetric(&best)) {
        *plane = try_plane(tree, rgs_plane_through(tree->points[1].position, preferred)).plane;
        return forced;
    }
    // A tilt that the rig's own asymmetry can explain is not meant.
    try_plane(tree, best.plane);
    *plane = fit_plane(tree, best.plane, 1e-4F + 2 * best.worst_gap);
    return true;
}

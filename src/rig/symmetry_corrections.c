// Derives what every node takes from its partner.
//
// With R the reflection, B the bind matrices and m the partner of j, the correction C(j) is the linear part
// of B(m)⁻¹ · R · B(j), and L'(j) = C(parent)⁻¹ · L(m) · C(j). Nodes that carry the body, such as an armature
// or a root, are "carriers": the rest pose stands in for their bind pose, and their path is reflected
// exactly.
#include "rig/symmetry_private.h"

static mat4s product(mat4s a, mat4s b, mat4s c)
{
    return glms_mat4_mul(glms_mat4_mul(a, b), c);
}

static mat4s rest_correction(const RgsRigFrames *rig, RgsId node)
{
    const mat4s world = rgs_survey_world(rig->survey, node);
    return product(glms_mat4_inv(world), rig->reflection, world);
}

static mat4s bind_correction(const RgsRigFrames *rig, RgsId from, RgsId to)
{
    return product(glms_mat4_inv(rgs_surveyed(rig->survey, from)->bind), rig->bind_reflection,
                   rgs_surveyed(rig->survey, to)->bind);
}

// The `before` of a node whose parent is a carrier. A carrier that was reflected itself has taken the plane's
// offset with it.
static mat4s before_on_carrier(const RgsRigFrames *rig, RgsId node, RgsId source)
{
    const RgsId parent = rgs_survey_parent(rig->survey, node);
    const RgsId other = rgs_survey_parent(rig->survey, source);
    mat4s before = rest_correction(rig, parent);
    if (parent && rgs_symmetry_entry(rig->symmetry, parent)->source &&
        rgs_symmetry_entry(rig->symmetry, parent)->rig == rig->index)
        before.col[3] = (vec4s){{0, 0, 0, 1}};
    if (other == parent)
        return before;
    return product(before, glms_mat4_inv(rgs_survey_world(rig->survey, parent)),
                   rgs_survey_world(rig->survey, other));
}

// The translation is mirrored as its offset from the bind value, so that each side keeps its bone lengths.
static mat4s before_in_body(const RgsRigFrames *rig, RgsId node, RgsId source)
{
    const RgsId parent = rgs_survey_parent(rig->survey, node);
    mat4s before = bind_correction(rig, parent, rgs_survey_parent(rig->survey, source));
    const vec3s place = glms_vec3(rgs_surveyed(rig->survey, node)->bind.col[3]);
    const vec3s image =
        glms_mat4_mulv3(rig->bind_reflection, glms_vec3(rgs_surveyed(rig->survey, source)->bind.col[3]), 1);
    const mat4s to_parent = glms_mat4_inv(rgs_surveyed(rig->survey, parent)->bind);
    before.col[3] =
        glms_vec4_add(before.col[3], glms_mat4_mulv(to_parent, glms_vec4(glms_vec3_sub(place, image), 0)));
    return before;
}

void rgs_correct_carrier(const RgsRigFrames *rig, RgsId node)
{
    RgsNodeSymmetry *entry = rgs_symmetry_entry(rig->symmetry, node);
    entry->rig = rig->index;
    if (!rgs_surveyed(rig->survey, node)->moves)
        return;
    entry->source = node;
    entry->before = before_on_carrier(rig, node, node);
    entry->after = glms_mat4_pick3(rest_correction(rig, node));
}

// `node` and those above it, as far as they move and no rig has them yet.
static void claim_carriers(const RgsRigFrames *rig, RgsId node)
{
    g_autoptr(GArray) chain = rgs_ids_new();
    for (; node && rgs_surveyed(rig->survey, node)->moves &&
           rgs_symmetry_entry(rig->symmetry, node)->rig == RGS_NO_RIG;
         node = rgs_survey_parent(rig->survey, node))
        g_array_append_val(chain, node);
    for (uint32_t i = chain->len; i-- > 0;)
        rgs_correct_carrier(rig, rgs_ids_at(chain, i));
}

// A root that was added to a posed rig may be bound at the lean of the hips. It stands square to the plane
// all the same, and must stay level.
static bool is_level_root(const RgsRigFrames *rig, const RgsPointTree *tree, const RgsPoint *point)
{
    if (point->parent || !point->first_child || tree->points[point->first_child].next_sibling)
        return false;
    const mat4s correction = rest_correction(rig, point->node);
    return MIN(correction.m00, MIN(correction.m11, correction.m22)) < -1 + 1e-5F;
}

// Whether a top node with no partner has the body below it, or is an object that moves by itself.
static bool carries(const RgsRigFrames *rig, const RgsPointTree *tree, const RgsPoint *point)
{
    for (uint32_t i = point->first_child; i; i = tree->points[i].next_sibling) {
        if (tree->points[i].partner != RGS_UNMATCHED || 2 * tree->points[i].weight > tree->count)
            return true;
    }
    return rgs_surveyed(rig->survey, point->node)->is_keyed;
}

// A node with no partner mirrors its own motion if its parent does; on a limb it is left as it is.
static RgsId source_of(const RgsRigFrames *rig, const RgsPointTree *tree, const RgsPoint *point,
                       bool on_carrier)
{
    if (point->partner != RGS_UNMATCHED)
        return tree->points[point->partner].node;
    const RgsId parent = tree->points[point->parent].node;
    return !on_carrier && rgs_symmetry_entry(rig->symmetry, parent)->source == parent ? point->node
                                                                                      : RGS_NONE;
}

void rgs_correct_members(const RgsRigFrames *rig, const RgsPointTree *tree)
{
    g_autofree bool *is_carrier = g_new0(bool, tree->count);
    is_carrier[0] = true;
    for (uint32_t i = 1; i < tree->count; i++) {
        const RgsPoint *point = &tree->points[i];
        const bool is_matched = point->partner != RGS_UNMATCHED;
        if (!point->parent)
            claim_carriers(rig, rgs_survey_parent(rig->survey, point->node));
        is_carrier[i] =
            is_carrier[point->parent] &&
            (is_matched ? point->partner == i && is_level_root(rig, tree, point) : carries(rig, tree, point));
        if (is_carrier[i])
            rgs_correct_carrier(rig, point->node);
    }
    for (uint32_t i = 1; i < tree->count; i++) {
        const RgsPoint *point = &tree->points[i];
        RgsNodeSymmetry *entry = rgs_symmetry_entry(rig->symmetry, point->node);
        const bool on_carrier =
            is_carrier[point->parent] ||
            (point->partner != RGS_UNMATCHED && is_carrier[tree->points[point->partner].parent]);
        const RgsId source = is_carrier[i] ? RGS_NONE : source_of(rig, tree, point, on_carrier);
        if (!source)
            continue;
        entry->source = source;
        entry->before = (on_carrier ? before_on_carrier : before_in_body)(rig, point->node, source);
        entry->after = glms_mat4_pick3(bind_correction(rig, source, point->node));
    }
}

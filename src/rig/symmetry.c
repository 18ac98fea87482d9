// Finds the rigs of a document and the symmetry of each.
#include "rig/symmetry_private.h"

#include "document/control.h"
#include "document/labels.h"

typedef struct Analysis {
    RgsSurvey survey;
    RgsSymmetry *symmetry;
    int axis;
    RgsId *stored;          // Partners, by slot.
    mat4s first_reflection; // The first rig's, which loose objects follow.
} Analysis;

// Coincident partners, such as two collar bones that start at the spine, differ in what hangs from them.
static float leftness(const RgsPointTree *tree, RgsPlane plane, const RgsPoint *point)
{
    return glms_vec3_dot(plane.normal, glms_vec3_sub(point->centroid, tree->points[point->partner].centroid));
}

static RgsPlane facing_left(const RgsPointTree *tree, RgsPlane plane, mat4s to_world)
{
    const vec3s normal = rgs_plane_transform(plane, to_world).normal;
    float votes = 0.5F * (fabsf(normal.x) > 0.01F ? normal.x : -normal.z);
    for (uint32_t i = 1; i < tree->count; i++) {
        const RgsPoint *point = &tree->points[i];
        if (point->partner != RGS_UNMATCHED && rgs_side_of_name(point->name) == RGS_SIDE_LEFT)
            votes += glm_signf(leftness(tree, plane, point));
    }
    return votes < 0 ? (RgsPlane){glms_vec3_negate(plane.normal), -plane.offset} : plane;
}

static void record_partners(const RgsRigFrames *rig, const RgsPointTree *tree, RgsPlane plane)
{
    for (uint32_t i = 1; i < tree->count; i++) {
        const RgsPoint *point = &tree->points[i];
        RgsNodeSymmetry *entry = rgs_symmetry_entry(rig->symmetry, point->node);
        entry->rig = rig->index;
        if (point->partner == RGS_UNMATCHED)
            continue;
        entry->partner = tree->points[point->partner].node;
        const float left = leftness(tree, plane, point);
        if (point->partner != i)
            entry->side = left > 0 || (left == 0 && i < point->partner) ? RGS_SIDE_LEFT : RGS_SIDE_RIGHT;
    }
}

// Nodes between the joints and hanging from them find partners once the joints have theirs.
static void match_members(const RgsRigFrames *rig, const RgsPointTree *joints, const GArray *members,
                          RgsPlane plane, const RgsId *stored)
{
    g_auto(RgsPointTree) all = rgs_point_tree_make(rig->survey, members, false);
    all.size = joints->size;
    g_autofree uint32_t *places = g_new0(uint32_t, joints->count);
    for (uint32_t i = 1, joint = 1; i < all.count && joint < joints->count; i++) {
        if (all.points[i].node == joints->points[joint].node)
            places[joint++] = i;
    }
    for (uint32_t i = 1; i < joints->count; i++) {
        rgs_symmetry_entry(rig->symmetry, joints->points[i].node)->is_joint = true;
        if (joints->points[i].partner != RGS_UNMATCHED)
            all.points[places[i]].partner = places[joints->points[i].partner];
    }
    rgs_point_tree_apply_stored(&all, stored);
    rgs_point_tree_match(&all, plane);
    record_partners(rig, &all, plane);
    rgs_correct_members(rig, &all);
}

static RgsSymmetricRig measure(const RgsPointTree *joints, RgsPlane plane, mat4s to_world)
{
    RgsSymmetricRig rig = {.size = joints->size * glms_vec3_norm(glms_mat4_mulv3(to_world, plane.normal, 0))};
    for (uint32_t i = 1; i < joints->count; i++) {
        if (joints->points[i].partner == RGS_UNMATCHED)
            continue;
        const vec3s gap = glms_mat4_mulv3(to_world, rgs_point_tree_gap(joints, plane, i), 0);
        rig.asymmetry = MAX(rig.asymmetry, glms_vec3_norm(gap));
    }
    return rig;
}

static void record_skeleton(const Analysis *analysis, const GArray *members, bool is_skinned, mat4s to_world)
{
    for (uint32_t i = 0; i < members->len; i++) {
        const RgsSurveyed *surveyed = rgs_surveyed(&analysis->survey, rgs_ids_at(members, i));
        RgsNodeSymmetry *entry = rgs_symmetry_entry(analysis->symmetry, rgs_ids_at(members, i));
        entry->skeleton = analysis->symmetry->skeletons;
        entry->is_bone = !is_skinned || surveyed->skin;
        entry->place = glms_mat4_mulv3(to_world, glms_vec3(surveyed->bind.col[3]), 1);
    }
    analysis->symmetry->skeletons++;
}

// What hangs from a stored pair is matched anew, below it.
static void match_stored(const Analysis *analysis, RgsPointTree *joints, RgsPlane plane)
{
    for (uint32_t i = 1; i < joints->count; i++)
        joints->points[i].partner = RGS_UNMATCHED;
    rgs_point_tree_apply_stored(joints, analysis->stored);
    rgs_point_tree_match(joints, plane);
}

static bool has_stored_partner(const Analysis *analysis, const RgsPointTree *joints)
{
    for (uint32_t i = 1; i < joints->count; i++) {
        if (analysis->stored[rgs_id_slot(joints->points[i].node)])
            return true;
    }
    return false;
}

// False if the members have no symmetry.
static bool add_rig(Analysis *analysis, const GArray *members, bool is_skinned)
{
    const RgsSurvey *survey = &analysis->survey;
    GArray *rigs = analysis->symmetry->rigs;
    rgs_survey_bind(survey, members, is_skinned);
    g_auto(RgsPointTree) joints = rgs_point_tree_make(survey, members, is_skinned);
    const mat4s to_world = rgs_stance_to_world(survey, &joints);
    const RgsPlane preferred = {rgs_axis_vector(MAX(analysis->axis, 0)), 0};
    const bool has_stored = has_stored_partner(analysis, &joints);
    const bool forced = has_stored || (analysis->axis != RGS_ANY_AXIS && (is_skinned || rigs->len == 0));
    RgsPlane plane;
    const bool is_symmetric =
        isnormal(glms_mat4_det(to_world)) &&
        rgs_point_tree_find_plane(&joints, rgs_plane_transform(preferred, glms_mat4_inv(to_world)).normal,
                                  forced, &plane);
    if (is_symmetric || is_skinned)
        record_skeleton(analysis, members, is_skinned, to_world);
    if (!is_symmetric)
        return false;
    if (has_stored)
        match_stored(analysis, &joints, plane);
    plane = facing_left(&joints, plane, to_world);
    RgsSymmetricRig found = measure(&joints, plane, to_world);
    const RgsRigFrames rig = {survey, analysis->symmetry, rigs->len, rgs_plane_reflection(plane),
                              rgs_stance_reflection(survey, &joints, plane, analysis->axis, &found.plane)};
    if (rigs->len == 0)
        analysis->first_reflection = rig.reflection;
    g_array_append_val(rigs, found);
    match_members(&rig, &joints, members, plane, analysis->stored);
    return true;
}

// The nodes of a root's tree, less the still ones that only lead down to it. NULL if nothing in it moves, or
// if it holds a rig already.
static GArray *hierarchy_under(const Analysis *analysis, RgsId root)
{
    g_autoptr(GArray) nodes =
        rgs_nodes_drop_controls(analysis->survey.document, rgs_nodes_under(analysis->survey.document, root));
    bool moves = false;
    for (uint32_t i = 0; i < nodes->len; i++) {
        if (rgs_symmetry_entry(analysis->symmetry, rgs_ids_at(nodes, i))->rig != RGS_NO_RIG)
            return NULL;
        moves = moves || rgs_surveyed(&analysis->survey, rgs_ids_at(nodes, i))->moves;
    }
    uint32_t still = 0;
    while (moves && !rgs_surveyed(&analysis->survey, rgs_ids_at(nodes, still))->moves) {
        if (rgs_node_get(analysis->survey.document, rgs_ids_at(nodes, still++))->children->len > 1)
            break;
    }
    return moves ? g_array_remove_range(g_steal_pointer(&nodes), 0, still) : NULL;
}

// The nodes from a topmost moving one down, if no rig has it and no skin is in it; else NULL.
static GArray *loose_nodes(const Analysis *analysis, RgsId top)
{
    const RgsSurvey *survey = &analysis->survey;
    const RgsId parent = rgs_survey_parent(survey, top);
    if (!rgs_surveyed(survey, top)->moves || (parent && rgs_surveyed(survey, parent)->moves) ||
        rgs_symmetry_entry(analysis->symmetry, top)->rig != RGS_NO_RIG)
        return NULL;
    g_autoptr(GArray) nodes =
        rgs_nodes_drop_controls(survey->document, rgs_nodes_under(survey->document, top));
    for (uint32_t i = 0; i < nodes->len; i++) {
        if (rgs_surveyed(survey, rgs_ids_at(nodes, i))->skin)
            return NULL;
    }
    return g_steal_pointer(&nodes);
}

// Whole hierarchies first, since a wave may key one arm only; then each moving part by itself.
static void add_skinless_rigs(Analysis *analysis)
{
    const GArray *order = analysis->survey.order;
    for (uint32_t i = 0; i < order->len; i++) {
        const RgsId node = rgs_ids_at(order, i);
        g_autoptr(GArray) whole =
            rgs_survey_parent(&analysis->survey, node) ? NULL : hierarchy_under(analysis, node);
        if (whole && add_rig(analysis, whole, false))
            continue;
        g_autoptr(GArray) part = loose_nodes(analysis, node);
        if (part)
            add_rig(analysis, part, false);
    }
}

// A ball or a camera that moves beside the character is reflected with it.
static void follow_first_rig(const Analysis *analysis)
{
    const RgsRigFrames rig = {&analysis->survey, analysis->symmetry, 0,
                              .reflection = analysis->first_reflection};
    for (uint32_t i = 0; i < analysis->survey.order->len; i++) {
        const RgsId node = rgs_ids_at(analysis->survey.order, i);
        g_autoptr(GArray) part = loose_nodes(analysis, node);
        if (part)
            rgs_correct_carrier(&rig, node);
    }
}

RgsSymmetry *rgs_symmetry_new(const RgsDocument *document, int axis)
{
    RgsSymmetry *symmetry = g_new0(RgsSymmetry, 1);
    symmetry->rigs = g_array_new(FALSE, FALSE, sizeof(RgsSymmetricRig));
    symmetry->slots = rgs_document_slots(document, RGS_KIND_NODE);
    symmetry->nodes = g_new(RgsNodeSymmetry, symmetry->slots);
    for (uint32_t slot = 0; slot < symmetry->slots; slot++)
        symmetry->nodes[slot] = (RgsNodeSymmetry){.rig = RGS_NO_RIG, .skeleton = RGS_NO_RIG};

    g_autofree RgsId *stored = rgs_partners_stored(document);
    Analysis analysis = {
        .survey = rgs_survey_make(document), .symmetry = symmetry, .axis = axis, .stored = stored};
    g_autoptr(GPtrArray) skinned = rgs_survey_skinned_rigs(&analysis.survey);
    rgs_survey_adopt_paired(&analysis.survey, stored, skinned);
    for (uint32_t i = 0; i < skinned->len; i++)
        add_rig(&analysis, skinned->pdata[i], true);
    add_skinless_rigs(&analysis);
    if (symmetry->rigs->len > 0)
        follow_first_rig(&analysis);
    rgs_correct_controls(document, symmetry);
    rgs_survey_clear(&analysis.survey);
    return symmetry;
}

void rgs_symmetry_free(RgsSymmetry *symmetry)
{
    if (!symmetry)
        return;
    g_array_unref(symmetry->rigs);
    g_free(symmetry->nodes);
    g_free(symmetry);
}

// The steps of the symmetry analysis.
#pragma once

#include "rig/symmetry.h"

// What the analysis knows of one node.
typedef struct RgsSurveyed {
    mat4s world;   // At rest.
    mat4s bind;    // In its rig's bind space, once rgs_survey_bind has been there.
    bool is_keyed; // Some clip keys its transform.
    bool moves;    // It or an ancestor is keyed.
    RgsId skin;    // The largest skin that has it as a joint.
    uint32_t joint;
} RgsSurveyed;

typedef struct RgsSurvey {
    const RgsDocument *document;
    GArray *order;      // RgsId: every node, parents first.
    RgsSurveyed *nodes; // By slot.
} RgsSurvey;

RgsSurvey rgs_survey_make(const RgsDocument *document);
void rgs_survey_clear(RgsSurvey *survey);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RgsSurvey, rgs_survey_clear)

static inline RgsSurveyed *rgs_surveyed(const RgsSurvey *survey, RgsId node)
{
    return &survey->nodes[rgs_id_slot(node)];
}

static inline RgsId rgs_survey_parent(const RgsSurvey *survey, RgsId node)
{
    return rgs_node_get(survey->document, node)->parent;
}

// The identity for RGS_NONE.
mat4s rgs_survey_world(const RgsSurvey *survey, RgsId node);

// For each skinned rig, an array of its topmost joints and all their descendants, parents first.
GPtrArray *rgs_survey_skinned_rigs(const RgsSurvey *survey);

// Gives each of `members` its `bind`: from the skins where they say, else from the rest pose.
void rgs_survey_bind(const RgsSurvey *survey, const GArray *members, bool use_skins);

#define RGS_UNMATCHED UINT32_MAX

// A node of a tree of points. Other nodes are named by their index; 0 is a root that stands for no node.
typedef struct RgsPoint {
    RgsId node;
    const char *name;
    char *opposite_name;
    vec3s position;
    vec3s centroid;  // Of it and its descendants.
    uint32_t weight; // Their number.
    uint32_t parent;
    uint32_t first_child; // 0 for none.
    uint32_t next_sibling;
    uint32_t partner; // Or RGS_UNMATCHED.
} RgsPoint;

typedef struct RgsPointTree {
    RgsPoint *points; // Parents first.
    uint32_t count;
    float size; // The largest extent; never 0.
} RgsPointTree;

// The bind positions of `members`, or only of those that are a skin's joints.
RgsPointTree rgs_point_tree_make(const RgsSurvey *survey, const GArray *members, bool only_joints);
void rgs_point_tree_clear(RgsPointTree *tree);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RgsPointTree, rgs_point_tree_clear)

// Finds partners for the points that have none yet.
void rgs_point_tree_match(RgsPointTree *tree, RgsPlane plane);

// Pairs the points that `stored` (by slot) does, and frees their former partners. False if there are none.
bool rgs_point_tree_apply_stored(RgsPointTree *tree, const RgsId *stored);

// Nodes with a stored partner that stand beside a skeleton, as controls do, join its members.
void rgs_survey_adopt_paired(const RgsSurvey *survey, const RgsId *stored, GPtrArray *rigs);

// From the mirror image of a matched point's partner to the point.
vec3s rgs_point_tree_gap(const RgsPointTree *tree, RgsPlane plane, uint32_t index);

// Finds the plane of best symmetry and leaves the tree matched in it. False if there is too little symmetry.
// `preferred` is the normal that wins a tie; if `forced`, it also serves when no plane is good enough.
bool rgs_point_tree_find_plane(RgsPointTree *tree, vec3s preferred, bool forced, RgsPlane *plane);

// The top joint with the most descendants, which says where the rig stands.
RgsId rgs_point_tree_main_top(const RgsPointTree *tree);

// Takes a matched tree's bind space to world space.
mat4s rgs_stance_to_world(const RgsSurvey *survey, const RgsPointTree *tree);

// The reflection, in world space, that mirrors the rig where it stands. `plane` gets its plane.
mat4s rgs_stance_reflection(const RgsSurvey *survey, const RgsPointTree *tree, RgsPlane bind_plane, int axis,
                            RgsPlane *plane);

static inline vec3s rgs_axis_vector(int axis)
{
    return glms_mat3_identity().col[axis];
}

// The coordinate axis nearest to `direction`, pointing its way.
vec3s rgs_axis_nearest(vec3s direction);

// A rig whose planes have been found.
typedef struct RgsRigFrames {
    const RgsSurvey *survey;
    RgsSymmetry *symmetry;
    uint32_t index;
    mat4s bind_reflection;
    mat4s reflection; // In world space.
} RgsRigFrames;

static inline RgsNodeSymmetry *rgs_symmetry_entry(const RgsSymmetry *symmetry, RgsId node)
{
    return &symmetry->nodes[rgs_id_slot(node)];
}

// Fills in `source`, `before` and `after` for a matched tree of all the rig's members, and for what carries
// it.
void rgs_correct_members(const RgsRigFrames *rig, const RgsPointTree *tree);

// The same for one node that is reflected as a whole, in the rig's world plane.
void rgs_correct_carrier(const RgsRigFrames *rig, RgsId node);

// Fills in the controls, once their joints are done.
void rgs_correct_controls(const RgsDocument *document, const RgsSymmetry *symmetry);

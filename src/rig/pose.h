// Evaluated values: where every node is at one moment. Evaluation never writes to the document.
#pragma once

#include "document/clip.h"
#include "document/node.h"

typedef struct RgsDrive RgsDrive;

// Arrays are indexed by a node's slot. A pose fits the nodes that the document had when it was made: make a
// new one after a change to nodes.
typedef struct RgsPose {
    uint32_t slots;
    GArray *order; // RgsId: every node, parents first.
    RgsId *parents;
    RgsTransform *local;
    mat4s *world;
    bool *visible; // The node's own switch.
    bool *shown;   // It and all its ancestors are visible.
    float *weights;
    uint32_t *weight_starts; // Where a slot's morph weights start in `weights`; they end at the next slot's.
    RgsDrive *drive;         // NULL if there are no controls. See drive.h.
} RgsPose;

// The rest pose of the joints themselves, as if all controls were at zero.
RgsPose *rgs_pose_new(const RgsDocument *document);
// The same with no values yet, for a caller that goes through the stages at once.
RgsPose *rgs_pose_new_blank(const RgsDocument *document);
void rgs_pose_free(RgsPose *pose);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RgsPose, rgs_pose_free)

// All stages in turn. `clip` may be RGS_NONE; `time` is the file's, in seconds.
void rgs_pose_evaluate(RgsPose *pose, const RgsDocument *document, RgsId clip, float time);

// The stages. The first two write local values; the last lets controls drive the joints, and derives `world`
// and `shown`. `local` keeps the joints' own values.
void rgs_pose_set_rest(RgsPose *pose, const RgsDocument *document);
void rgs_pose_apply_clip(RgsPose *pose, const RgsClip *clip, float time);
void rgs_pose_update_world(RgsPose *pose);

// Brings a pose that was evaluated at rest up to date, by looking only at the changed nodes and those below.
// `is_rearranged` says that the hierarchy has changed. False, with the pose untouched, if controls or a
// change in the number of morph weights call for a new one.
bool rgs_pose_follow_rest(RgsPose *pose, const RgsDocument *document, const RgsChangeSet *changes,
                          bool is_rearranged);

// The identity for RGS_NONE, which is the parent of a root.
mat4s rgs_pose_world(const RgsPose *pose, RgsId node);

// From the space in which the node's channels count to the world: its parent's, unless it is a control.
mat4s rgs_pose_frame(const RgsPose *pose, RgsId node);

// Gives the pose a custom channel's value, which counts only if that drives something.
void rgs_pose_set_custom(RgsPose *pose, RgsId node, RgsProperty property, float value);

// In world space.
vec3s rgs_pose_position(const RgsPose *pose, RgsId node);

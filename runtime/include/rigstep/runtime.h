// Rigstep's runtime: loads what `rigstep bake` wrote, and gives poses and root motion.
//
// Units are the file's: metres and seconds, +Y up. Angles are in radians and quaternions are (x, y, z, w).
// "Model space" is the glTF scene's space.
//
// There are no globals. A rig and its animations never change, so any number of threads may use them at once.
// Any other object may be read by many threads or written by one. Only calls that end in _load or _new
// allocate. A call that does not return RGS_OK has written nothing. A pointer may be NULL only where that is
// said, but a NULL animation, like RGS_NO_INDEX, is refused: the result of a search needs no check of its
// own.
//
// Code that compiles with this header compiles and works with every later one. Those may add calls, values of
// an enumeration, and members at the end of a structure, whose zero changes nothing. So start each structure
// from zeros or its defaults, and compile against the header of the library that you link. RgsMatrix,
// RgsJointTransform and RgsMotion never change.
#ifndef RIGSTEP_RUNTIME_H
#define RIGSTEP_RUNTIME_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// Goes up with each release that adds to this header. A binding compares it with the library's own.
#define RGS_RUNTIME_VERSION 1
uint32_t rgs_runtime_version(void);

// ---- Errors and memory

typedef enum RgsStatus {
    RGS_OK = 0,
    RGS_NO_MEMORY = 1,
    RGS_NOT_RGS = 2,       // The bytes are some other kind of file.
    RGS_NEWER_FORMAT = 3,  // A later Rigstep wrote them.
    RGS_CUT_SHORT = 4,     // Their end is missing.
    RGS_DAMAGED = 5,       // They were altered.
    RGS_NOT_FINITE = 6,    // A time, weight or position is NaN or infinite.
    RGS_OUT_OF_RANGE = 7,  // An index, flag or weight is outside its limits, or a required pointer is NULL.
    RGS_OTHER_RIG = 8,     // The arguments belong to different rigs.
    RGS_NOT_SYMMETRIC = 9, // Mirroring was asked of a rig that has no two sides.
    RGS_NOT_PLAYING = 10,  // The playback has stopped, or was never started.
    RGS_PLAYER_FULL = 11,  // The player has no room for another playback.
} RgsStatus;

// A static English sentence.
const char *rgs_status_text(RgsStatus status);

typedef struct RgsLoadError {
    RgsStatus status;
    const char *message; // Static.
    size_t offset;       // How far reading had come, in bytes.
} RgsLoadError;

// Memory needs no more alignment than malloc's. `allocate` may return NULL. With both NULL, malloc and free
// are used. They are called on the thread that makes or frees an object.
typedef struct RgsAllocator {
    void *(*allocate)(void *context, size_t size);
    void (*release)(void *context, void *memory);
    void *context;
} RgsAllocator;

// ---- Rigs

// One .rgs file: joints, values, skins and animations.
typedef struct RgsRig RgsRig;

// What a search gives if nothing has that name, and the parent of a joint at the top.
#define RGS_NO_INDEX UINT32_MAX

// Stands for a joint where a call says so. It is not RGS_NO_INDEX, so that a misspelt name is an error.
#define RGS_ALL_JOINTS (UINT32_MAX - 1)

// All zeros are the defaults.
typedef struct RgsLoadOptions {
    RgsAllocator allocator; // Also serves every object made for the rig.
    // The widest vectors to use, in floats; 0 for the widest that the processor has. Widths differ in their
    // rounding. 1 is plain C, which is slower.
    uint32_t most_lanes;
} RgsLoadOptions;

// Checks every byte and copies what it needs. NULL on an error. `options` and `error` may be NULL.
RgsRig *rgs_rig_load(const void *bytes, size_t size, const RgsLoadOptions *options, RgsLoadError *error);

// Free what was made for the rig first. Every _free takes NULL.
void rgs_rig_free(RgsRig *rig);

// 16 (AVX-512), 8 (AVX2), 4 (SSE2, NEON) or 1.
uint32_t rgs_rig_lanes(const RgsRig *rig);

bool rgs_rig_can_mirror(const RgsRig *rig);

// Every node of the glTF file is a joint. Each comes before its descendants, which follow it without a gap.
// Strings last as long as their rig, and are empty for what has no name.
typedef struct RgsJointInfo {
    const char *name;
    uint32_t parent;
    uint32_t node;    // Its index in the glTF file.
    uint32_t partner; // Whose motion it takes when mirrored; it may be the joint itself.
} RgsJointInfo;

// Here and below, an index out of range gives a NULL name, and a search gives the first match.
uint32_t rgs_rig_joint_count(const RgsRig *rig);
RgsJointInfo rgs_rig_joint(const RgsRig *rig, uint32_t joint);
uint32_t rgs_rig_find_joint(const RgsRig *rig, const char *name);

// The joint whose weight in a blend is also the weight of the root motion: the root, or else the top of the
// body. RGS_NO_INDEX if nothing can travel.
uint32_t rgs_rig_motion_joint(const RgsRig *rig);

// Switches and choices do not mix: a blend takes the one with the most weight.
typedef enum RgsValueKind {
    RGS_KIND_MORPH_WEIGHT = 0, // Those of one joint follow each other, in the mesh's order.
    RGS_KIND_NUMBER = 1,       // A custom channel.
    RGS_KIND_CHOICE = 2,       // A custom switch (0 or 1) or choice (its position).
    RGS_KIND_VISIBILITY = 3,   // The joint's own switch, named "visibility". A joint without one is visible.
} RgsValueKind;

typedef struct RgsValueInfo {
    const char *name;
    uint32_t joint;
    RgsValueKind kind;
} RgsValueInfo;

uint32_t rgs_rig_value_count(const RgsRig *rig);
RgsValueInfo rgs_rig_value(const RgsRig *rig, uint32_t value);
// `joint` may be RGS_ALL_JOINTS.
uint32_t rgs_rig_find_value(const RgsRig *rig, uint32_t joint, const char *name);

// Skins are in the glTF file's order, and so are their joints.
typedef struct RgsSkinInfo {
    const char *name;
    uint32_t joint_count;
    const uint32_t *joints;
} RgsSkinInfo;

uint32_t rgs_rig_skin_count(const RgsRig *rig);
RgsSkinInfo rgs_rig_skin(const RgsRig *rig, uint32_t skin);

// ---- Animations

// A baked clip. It lasts as long as its rig. Its time runs from 0 to its duration.
typedef struct RgsAnimation RgsAnimation;

typedef struct RgsAnimationInfo {
    const char *name;
    float duration; // 0 for a single pose.
    float start;    // The glTF file's time at the animation's time 0.
    uint32_t event_count;
    size_t bytes; // The memory that it takes.
} RgsAnimationInfo;

typedef struct RgsEvent {
    const char *name;
    const char *mirrored_name; // `foot_r` for `foot_l`; the name itself if that has no side.
    float time;
} RgsEvent;

// The two that give an animation give NULL if there is none such.
uint32_t rgs_rig_animation_count(const RgsRig *rig);
const RgsAnimation *rgs_rig_animation(const RgsRig *rig, uint32_t index);
const RgsAnimation *rgs_rig_find_animation(const RgsRig *rig, const char *name);

RgsAnimationInfo rgs_animation_info(const RgsAnimation *animation);

// In order of time.
RgsEvent rgs_animation_event(const RgsAnimation *animation, uint32_t index);

// How an animation is played; combine them with |. The parts of its travel that are named leave the pose and
// become root motion, and the others stay in the pose. With the turn, the axes are those of the character as
// it faces on the first frame.
enum {
    RGS_MOTION_X = 1,
    RGS_MOTION_Y = 2,
    RGS_MOTION_Z = 4,
    RGS_MOTION_TURN = 8,
    RGS_MOTION_GROUND = RGS_MOTION_X | RGS_MOTION_Z | RGS_MOTION_TURN,
    RGS_MOTION_ALL = RGS_MOTION_GROUND | RGS_MOTION_Y,
    RGS_MIRRORED = 16,
};

// ---- Poses

// Column by column, as in glTF and OpenGL. Arrays of them are fastest on a 64-byte boundary.
typedef struct RgsMatrix {
    float columns[4][4];
} RgsMatrix;

typedef struct RgsJointTransform {
    float translation[3];
    float rotation[4];
    float scale[3];
} RgsJointTransform;

// Each joint's transform in its parent's space, and the rig's values.
typedef struct RgsLocalPose RgsLocalPose;

// The rest pose; NULL if memory ran out.
RgsLocalPose *rgs_local_pose_new(const RgsRig *rig);
void rgs_local_pose_free(RgsLocalPose *pose);

void rgs_local_pose_reset(RgsLocalPose *pose);
RgsStatus rgs_local_pose_copy(RgsLocalPose *to, const RgsLocalPose *from);

RgsStatus rgs_local_pose_get(const RgsLocalPose *pose, uint32_t joint, RgsJointTransform *transform);
// The rotation is normalised.
RgsStatus rgs_local_pose_set(RgsLocalPose *pose, uint32_t joint, const RgsJointTransform *transform);

// rgs_rig_value_count floats, which last as long as the pose.
const float *rgs_local_pose_values(const RgsLocalPose *pose);
RgsStatus rgs_local_pose_set_value(RgsLocalPose *pose, uint32_t index, float value);

// Writes the whole pose. The first and last frames hold outside the animation's time.
RgsStatus rgs_animation_sample(const RgsAnimation *animation, float time, uint32_t flags, RgsLocalPose *pose);

// Reflects the pose in the rig's plane of symmetry.
RgsStatus rgs_local_pose_mirror(RgsLocalPose *pose);

// A weight from 0 to 1 for each joint and value.
typedef struct RgsMask RgsMask;

// All zeros; NULL if memory ran out.
RgsMask *rgs_mask_new(const RgsRig *rig);
void rgs_mask_free(RgsMask *mask);

// Setting a joint sets its values too. A branch is a joint and its descendants, or
// RGS_ALL_JOINTS.
RgsStatus rgs_mask_set_joint(RgsMask *mask, uint32_t joint, float weight);
RgsStatus rgs_mask_set_branch(RgsMask *mask, uint32_t joint, float weight);
RgsStatus rgs_mask_set_value(RgsMask *mask, uint32_t value, float weight);

// 1 if `mask` is NULL; otherwise 0 for a joint out of range.
float rgs_mask_joint(const RgsMask *mask, uint32_t joint);

#define RGS_LARGEST_WEIGHT 1e6F

typedef struct RgsWeightedPose {
    const RgsLocalPose *pose;
    float weight;        // From 0 to RGS_LARGEST_WEIGHT.
    const RgsMask *mask; // Multiplies the weight; NULL for all ones.
} RgsWeightedPose;

// Lays the mix of `inputs` over `base`, which is the rest pose if NULL. Where a joint's weights sum to less
// than 1, `base` fills the gap; where to more, they are scaled down to 1. So one input fades from `base` to
// it. `result` may be any of the poses.
RgsStatus rgs_local_pose_blend(RgsLocalPose *result, const RgsLocalPose *base, const RgsWeightedPose *inputs,
                               uint32_t count);

// Adds to `pose` how `input` differs from `reference`, which is the rest pose if NULL: translations and
// values as a difference, scales as a ratio, rotations in the joint's own frame. A weight over 1 exaggerates.
RgsStatus rgs_local_pose_add(RgsLocalPose *pose, const RgsWeightedPose *input, const RgsLocalPose *reference);

// Writes a matrix for each joint: in model space, or, given the object's matrix as `place`, in world space.
void rgs_local_pose_to_model(const RgsLocalPose *pose, const RgsMatrix *place, RgsMatrix *models);

// One joint's matrix in model space, at the cost of its ancestors alone.
RgsStatus rgs_local_pose_joint_to_model(const RgsLocalPose *pose, uint32_t joint, RgsMatrix *model);

// Writes a matrix for each joint of a skin, for the vertex shader. They take the mesh's vertices to the space
// of `models`; as in glTF, the mesh's own node has no say. The arrays may not overlap.
RgsStatus rgs_rig_skin_matrices(const RgsRig *rig, uint32_t skin, const RgsMatrix *models,
                                RgsMatrix *matrices);

// ---- Root motion

// A move and then a turn, both in the object's own frame and before its scale. Motions blend as vectors.
typedef struct RgsMotion {
    float translation[3];
    // The axis times the angle, whole turns included. An upright character has only turn[1], which is
    // positive from +Z to +X.
    float turn[3];
} RgsMotion;

// The motion from the time `from` to the time `to`, passing the animation's end `loops` times on the way, or
// its start if that is negative. It is exact for a step of any size, and takes the same time for all.
RgsStatus rgs_animation_motion(const RgsAnimation *animation, float from, float to, int64_t loops,
                               uint32_t flags, RgsMotion *motion);

// Multiply the object's matrix by it, on the right.
RgsMatrix rgs_motion_to_matrix(const RgsMotion *motion);

// Moves an object, as far as its scale makes the character step.
void rgs_motion_apply(const RgsMotion *motion, RgsJointTransform *object);

RgsMatrix rgs_joint_transform_to_matrix(const RgsJointTransform *transform);

// ---- The player

// Plays one character's animations, on layers that are laid over the rest pose in their order.
typedef struct RgsPlayer RgsPlayer;

// All zeros are the defaults.
typedef struct RgsPlayerOptions {
    uint32_t layer_count;    // 4.
    uint32_t most_playbacks; // At once, on all layers: 8. Each costs a pose's memory.
    uint32_t most_events;    // In one step: 32.
} RgsPlayerOptions;

// NULL if memory ran out. `options` may be NULL.
RgsPlayer *rgs_player_new(const RgsRig *rig, const RgsPlayerOptions *options);
void rgs_player_free(RgsPlayer *player);

typedef enum RgsLayerMode {
    RGS_LAYER_BLEND = 0,         // Mixes its playbacks as rgs_local_pose_blend does, over the layers below.
    RGS_LAYER_ADD = 1,           // Adds how each differs from its own first frame.
    RGS_LAYER_ADD_FROM_REST = 2, // Adds how each differs from the rest pose.
} RgsLayerMode;

// `weight`, from 0 to 1, multiplies all that the layer does. A new layer blends, at 1, on every joint.
RgsStatus rgs_player_set_layer(RgsPlayer *player, uint32_t layer, RgsLayerMode mode, float weight);

// Each replaces the layer's limits: with a joint and its descendants, or with a copy of a mask.
// RGS_ALL_JOINTS and NULL remove them.
RgsStatus rgs_player_limit_layer(RgsPlayer *player, uint32_t layer, uint32_t start_joint);
RgsStatus rgs_player_mask_layer(RgsPlayer *player, uint32_t layer, const RgsMask *mask);

// One playing of an animation, in one player. It is never 0, and is safe to use after it has stopped.
typedef uint32_t RgsPlayback;

typedef enum RgsEnding {
    RGS_END_LOOP = 0,
    RGS_END_HOLD = 1, // Plays once, and stays on the last frame.
    RGS_END_STOP = 2, // Plays once, and is gone.
} RgsEnding;

#define RGS_LARGEST_SPEED 1e6F

// Start from rgs_play_defaults. Fades are linear, in seconds of rgs_player_update at any speed.
typedef struct RgsPlayOptions {
    uint32_t layer;
    uint32_t flags; // RGS_MOTION_ and RGS_MIRRORED.
    float weight;
    float speed; // 0 pauses. A negative one plays backwards, from the end if `time` is 0.
    float time;  // Where it starts, as for rgs_player_seek.
    float fade_in;
    float fade_out; // With RGS_END_STOP: the weight reaches 0 as the animation ends.
    RgsEnding ending;
    // Loops with the same number, other than 0, share one phase, so their feet land together. Length and
    // speed are the members' weighted means. A newcomer takes the group's phase in place of `time`.
    uint32_t sync_group;
    bool is_exclusive; // The others on its layer fade out over `fade_in`, and stop.
} RgsPlayOptions;

// A loop on layer 0 with RGS_MOTION_GROUND, at weight 1 and speed 1.
RgsPlayOptions rgs_play_defaults(void);

// Every call starts a new playback. A full player makes room by dropping the faintest of those that are
// fading out to stop. `options` and `playback` may be NULL.
RgsStatus rgs_player_play(RgsPlayer *player, const RgsAnimation *animation, const RgsPlayOptions *options,
                          RgsPlayback *playback);

// The same with the defaults, exclusively.
RgsStatus rgs_player_cross_fade(RgsPlayer *player, uint32_t layer, const RgsAnimation *animation,
                                float seconds, RgsPlayback *playback);

// Both fade out over `seconds`, which may be 0.
RgsStatus rgs_player_stop(RgsPlayer *player, RgsPlayback playback, float seconds);
RgsStatus rgs_player_stop_layer(RgsPlayer *player, uint32_t layer, float seconds);

// Takes the place of any fade, and calls off a stop. Asking again for the same weight can only hasten it, so
// this may be called in every frame. At weight 0 a playback runs on, without events.
RgsStatus rgs_player_fade(RgsPlayer *player, RgsPlayback playback, float weight, float seconds);

RgsStatus rgs_player_set_speed(RgsPlayer *player, RgsPlayback playback, float speed);
RgsStatus rgs_player_set_flags(RgsPlayer *player, RgsPlayback playback, uint32_t flags);

// Gives no motion, and fires only events at that very time, in the next step. A time outside the animation
// wraps round in a loop, and otherwise stops at the end. A sync group goes along.
RgsStatus rgs_player_seek(RgsPlayer *player, RgsPlayback playback, float time);

typedef struct RgsPlaybackInfo {
    const RgsAnimation *animation; // NULL once it has stopped; all else is then 0, but for `has_ended`.
    uint32_t layer;
    uint32_t flags;
    float time;
    float weight;
    float speed;
    bool is_stopping;
    bool has_ended; // It holds its last frame, or has stopped.
} RgsPlaybackInfo;

RgsPlaybackInfo rgs_player_playback(const RgsPlayer *player, RgsPlayback playback);

// All that are playing, in the order in which they started; 0 past the last.
RgsPlayback rgs_player_playback_at(const RgsPlayer *player, uint32_t index);

typedef struct RgsFiredEvent {
    const char *name; // The mirrored name, if it is played mirrored.
    const RgsAnimation *animation;
    RgsPlayback playback;
    float weight; // The playback's, times its layer's. Tells which of two blended footsteps to heed.
    float delay;  // Seconds from the start of the step.
} RgsFiredEvent;

typedef struct RgsPlayerStep {
    RgsMotion motion;            // After all layers, masks and fades.
    const RgsFiredEvent *events; // In the order in which they were reached. They last until the next step.
    uint32_t event_count;
    uint32_t missed_event_count; // The later ones, past `most_events`.
} RgsPlayerStep;

// Moves time on, at a bounded cost for any step. Negative `seconds` take the animations backwards, while
// fades still go on. It samples no pose, so it is cheap for a character out of sight. `step` may be NULL.
RgsStatus rgs_player_update(RgsPlayer *player, float seconds, RgsPlayerStep *step);

// Writes the whole pose as it stands, with the root motion taken out.
RgsStatus rgs_player_pose(RgsPlayer *player, RgsLocalPose *pose);

// ---- Two-bone IK

// Each joint lies below the one before, not necessarily as its child. Points are in model space.
typedef struct RgsReach {
    uint32_t start;  // The shoulder or hip.
    uint32_t middle; // The elbow or knee.
    uint32_t end;    // The wrist or ankle.
    float target[3];
    float pole[3]; // With `has_pole`, the middle joint points towards it; without, the limb keeps its bend.
    bool has_pole;
    float weight; // From 0, which changes nothing, to 1.
} RgsReach;

// Turns `start` and `middle` so that `end` comes as near to the target as it can. `gap`, if not NULL, gets
// the distance that is left. It is exact unless a joint above `end` is scaled unevenly.
RgsStatus rgs_local_pose_reach(RgsLocalPose *pose, const RgsReach *reach, float *gap);

// ---- Crowds

typedef struct RgsCrowdClip {
    const RgsAnimation *animation;
    float time;
    float weight;
    uint32_t flags;
} RgsCrowdClip;

enum {
    RGS_MOST_CROWD_CLIPS = 4
};

typedef struct RgsCrowdMember {
    RgsCrowdClip clips[RGS_MOST_CROWD_CLIPS]; // Blended over the rest pose. Those with no weight are ignored.
    const RgsMatrix *place;                   // As in rgs_local_pose_to_model.
    RgsMatrix *models;                        // Gets a matrix for each joint.
    float *values;                            // Gets the rig's values, unless NULL.
} RgsCrowdMember;

// Working memory for one thread, whatever the number of members.
typedef struct RgsCrowd RgsCrowd;

// NULL if memory ran out.
RgsCrowd *rgs_crowd_new(const RgsRig *rig);
void rgs_crowd_free(RgsCrowd *crowd);

// Samples, blends and converts each member to matrices. A member's place may be one of an earlier member's
// matrices. It is quickest for one or two clips whose weights make a whole, with no flags and no values.
RgsStatus rgs_crowd_evaluate(RgsCrowd *crowd, const RgsCrowdMember *members, size_t count);

#ifdef __cplusplus
}
#endif

#endif

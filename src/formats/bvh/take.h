// What a BVH file holds, between its text and a document.
#pragma once

#include "document/transform.h"
#include "formats/bvh.h"

// A channel is 3 × its group + its axis.
enum {
    RGS_BVH_POSITION = 0,
    RGS_BVH_ROTATION = 3,
    RGS_BVH_SCALE = 6,
    RGS_BVH_CHANNEL_KINDS = 9,
};

extern const char *const rgs_bvh_channel_names[RGS_BVH_CHANNEL_KINDS];

typedef struct RgsBvhLayout {
    uint32_t count;
    uint8_t channels[RGS_BVH_CHANNEL_KINDS];
} RgsBvhLayout;

// Takes a name in any letter case. False if it is unknown, or there already.
bool rgs_bvh_layout_add(RgsBvhLayout *layout, const char *name, size_t length);

// The channel's place, or -1.
int rgs_bvh_layout_find(const RgsBvhLayout *layout, int channel);

// Whether it has any of the three channels from `group` on.
bool rgs_bvh_layout_has(const RgsBvhLayout *layout, int group);
RgsRotationOrder rgs_bvh_layout_order(const RgsBvhLayout *layout);

// The names, with blanks between them.
char *rgs_bvh_layout_text(const RgsBvhLayout *layout);

// On a node that was read from BVH: the text of its layout, or RGS_BVH_END_SITE.
#define RGS_BVH_MARK "extras/rigstep/bvh"
#define RGS_BVH_END_SITE "End Site"

#define RGS_BVH_NO_JOINT UINT32_MAX

typedef struct RgsBvhJoint {
    char *name; // NULL for an end site.
    uint32_t parent;
    vec3s offset;
    RgsBvhLayout layout;
    uint32_t column; // Of its first channel in a frame.
} RgsBvhJoint;

typedef struct RgsBvhTake {
    GArray *joints; // RgsBvhJoint, each followed by its descendants.
    uint32_t width; // Values a frame.
    uint32_t frames;
    double frame_time;
    GArray *values; // float, frame after frame.
} RgsBvhTake;

RgsBvhTake *rgs_bvh_take_new(void);
void rgs_bvh_take_free(RgsBvhTake *take);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RgsBvhTake, rgs_bvh_take_free)

static inline RgsBvhJoint *rgs_bvh_joint(const RgsBvhTake *take, uint32_t index)
{
    return &g_array_index(take->joints, RgsBvhJoint, index);
}

static inline float *rgs_bvh_values(const RgsBvhTake *take, const RgsBvhJoint *joint, uint32_t frame)
{
    return &g_array_index(take->values, float, (size_t)frame * take->width + joint->column);
}

// Stands for the pose of the offsets alone.
#define RGS_BVH_REST UINT32_MAX

// A joint's position, angles or scale. A position channel takes the place of the offset.
vec3s rgs_bvh_group(const RgsBvhTake *take, const RgsBvhJoint *joint, int group, uint32_t frame);
RgsTransform rgs_bvh_local(const RgsBvhTake *take, const RgsBvhJoint *joint, uint32_t frame);

// Writes a matrix for each joint.
void rgs_bvh_pose(const RgsBvhTake *take, uint32_t frame, mat4s *world);

// A zero byte follows `text`. An error's message starts with the line's number and a colon.
RgsBvhTake *rgs_bvh_parse(const char *text, size_t length, GPtrArray *warnings, GError **error);

typedef struct RgsBvhFigure {
    float height;   // 0 unless it is a humanoid.
    uint32_t stand; // The frame in which it stands upright; RGS_BVH_REST wherever that will do.
    vec3s up;       // From its feet to its chest, on average over the frames in which it is upright.
} RgsBvhFigure;

RgsBvhFigure rgs_bvh_find_figure(const RgsBvhTake *take);

// How many frames at the start belong to a pose to calibrate by, from which the motion jumps away.
uint32_t rgs_bvh_t_pose_frames(const RgsBvhTake *take);

// The nodes that BVH can hold, in the first clip. NULL on an error.
RgsBvhTake *rgs_bvh_sample(const RgsDocument *document, GPtrArray *warnings, GError **error);

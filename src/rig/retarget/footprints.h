// Legs that point as the source's do still miss its footprints if thighs, shins, feet or hips have other
// proportions. The whole clip is noted, then the least and smoothest tweaks that hold the feet are found, and
// then each frame gets its own. Lengths here are in the target's body space, in lengths of its leg.
#pragma once

#include "rig/retarget/solver.h"

#define RGS_BRIEFEST_TIME 0.002F

// A frame's tweaks: these of the hips, then those of each leg. Turns are in radians. All go with the body, so
// that a loop which travels or turns ends with the tweaks that it starts with.
enum {
    RGS_HIPS_LEFT,
    RGS_HIPS_UP,
    RGS_HIPS_AHEAD,
    RGS_HIPS_YAW,
    RGS_HIPS_ROLL,
    RGS_HIPS_TWEAKS,
};

enum {
    RGS_THIGH_PITCH,
    RGS_SHIN_PITCH,
    RGS_LEG_SPREAD,
    RGS_FOOT_PITCH,
    RGS_FOOT_ROLL,
    RGS_FOOT_YAW,
    RGS_LEG_TWEAKS,
};

// Where a foot touches the floor. It lands on the heel and leaves from the ball. The edge, beside the ball,
// only keeps a wide boot from tipping into the floor.
enum {
    RGS_HEEL,
    RGS_BALL,
    RGS_EDGE,
    RGS_CONTACTS,
};

typedef struct RgsContact {
    vec3s lever;  // From the target's ankle.
    vec3s mark;   // The source's.
    float height; // Of the mark, over where it is when the foot is flat on the floor.
    float speed;  // Of the mark over the ground, on the way to this frame.
} RgsContact;

// One leg on one frame, pointing as the source's does.
typedef struct RgsFootprint {
    vec3s hip; // From the pelvis.
    vec3s thigh;
    vec3s shin;
    vec3s hinge; // The knee's axis, and the thigh's forward one.
    vec3s ahead;
    versors foot; // Its bearing.
    RgsContact contacts[RGS_CONTACTS];
} RgsFootprint;

typedef struct RgsPelvis {
    vec3s place;
    versors bearing;
} RgsPelvis;

typedef struct RgsFootprints {
    uint32_t frames;
    const float *times;
    uint32_t legs; // How many are paired with the same leg.
    uint32_t limbs[RGS_MOST_LIMBS];
    bool turns_hips;
    RgsPelvis *pelvises;
    RgsFootprint *prints;
    float *tweaks;
} RgsFootprints;

RgsFootprints rgs_footprints_make(const RgsSolver *solver, const GArray *times, bool turns_hips);
void rgs_footprints_clear(RgsFootprints *prints);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RgsFootprints, rgs_footprints_clear)

// The steps, in order. For the first and the last, the solver has followed the source to that frame.
void rgs_footprints_note(const RgsFootprints *prints, const RgsSolver *solver, uint32_t frame);
void rgs_footprints_find_ground(const RgsFootprints *prints, bool is_uneven);
void rgs_footprints_find_tweaks(const RgsFootprints *prints);
void rgs_footprints_apply(const RgsFootprints *prints, const RgsSolver *solver, uint32_t frame);

static inline RgsFootprint *rgs_footprint(const RgsFootprints *prints, uint32_t leg, uint32_t frame)
{
    return &prints->prints[(size_t)frame * prints->legs + leg];
}

// Indices into `tweaks`. With the count of legs or frames, where those end.
static inline size_t rgs_leg_tweaks_at(uint32_t leg)
{
    return RGS_HIPS_TWEAKS + (size_t)leg * RGS_LEG_TWEAKS;
}

static inline size_t rgs_tweaks_at(const RgsFootprints *prints, uint32_t frame)
{
    return frame * rgs_leg_tweaks_at(prints->legs);
}

// How far the target's contact is from its mark with the tweaks as they are, and how each of them moves it.
typedef struct RgsMiss {
    vec3s offset;
    vec3s slopes[RGS_HIPS_TWEAKS + RGS_LEG_TWEAKS];
} RgsMiss;

void rgs_footprints_miss(const RgsFootprints *prints, uint32_t leg, uint32_t frame,
                         RgsMiss misses[RGS_CONTACTS]);

// Since the frame before. That of a step in the keys, which takes none, is RGS_BRIEFEST_TIME.
static inline float rgs_footprints_time_to(const RgsFootprints *prints, uint32_t frame)
{
    return fmaxf(prints->times[frame] - prints->times[frame - 1], RGS_BRIEFEST_TIME);
}

// The most that the legs, or the feet's heights, differ between two frames, wherever the body is then.
float rgs_footprints_change(const RgsFootprints *prints, uint32_t from, uint32_t to);

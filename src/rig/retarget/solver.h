// Poses the target as the source is posed, frame by frame.
#pragma once

#include "rig/retarget/stance.h"

typedef enum RgsLead {
    RGS_LEAD_NONE,    // It goes with its parent.
    RGS_LEAD_PARTNER, // It takes its partner's bearing.
    RGS_LEAD_BETWEEN, // A joint of the trunk: a share of the way from one bearing to another.
    RGS_LEAD_TWIST,   // A share of the hand's or foot's roll.
    RGS_LEAD_FLOOR,   // A toe: it goes with its foot, but not into the floor.
} RgsLead;

typedef struct RgsLed {
    RgsLead lead;
    uint32_t from;
    uint32_t to;
    float share;
    bool is_placed; // Its translation changes too.
} RgsLed;

typedef struct RgsSolver {
    const RgsMapping *mapping;
    const RgsStance *source;
    const RgsStance *target;
    float scale;
    RgsLed *leds;
    // Of the frame, in body space.
    RgsTransform *seen; // The source's nodes.
    RgsTransform *world;
    versors *bearings;
} RgsSolver;

// The factor on the source's distances.
float rgs_stance_scale(const RgsStance *source, const RgsStance *target);

// Appends the tracks (RgsTrack) that play `motion` on the target.
void rgs_solve(const RgsMapping *mapping, const RgsStance *source, const RgsStance *target,
               const RgsSourceMotion *motion, GArray *tracks);

void rgs_solver_find_leads(const RgsSolver *solver);

// Of all but twist joints, from `seen`.
void rgs_solver_find_bearings(const RgsSolver *solver);

// Where a point of the source belongs on the target.
vec3s rgs_solver_point(const RgsSolver *solver, vec3s point);

// Derives `world` for the node and all under it, from the bearings.
void rgs_solver_turn(const RgsSolver *solver, uint32_t top);

// Moves the node and all under it.
void rgs_solver_shift(const RgsSolver *solver, uint32_t top, vec3s offset);

// One foot on one frame, in the target's body space.
typedef struct RgsFootprint {
    vec3s mark;   // The ball of the source's foot.
    vec3s offset; // From there to the target's, along the floor, if the leg points as the source's does.
    vec3s miss;   // What the target's ankle must move by.
    float weight; // 1 while it stands, down to 0 in the air.
    float hold;   // Its say in where the hips go: less as it moves.
    float tiptoe; // 1 while the ball is its pivot.
} RgsFootprint;

typedef struct RgsFootprints {
    uint32_t frames;
    uint32_t legs; // How many are paired with the same leg.
    uint32_t limbs[RGS_MOST_LIMBS];
    RgsFootprint *prints; // All frames of one leg, then of the next.
} RgsFootprints;

// Note every frame, and then settle them.
RgsFootprints rgs_footprints_make(const RgsSolver *solver, uint32_t frames);
void rgs_footprints_note(const RgsFootprints *prints, const RgsSolver *solver, uint32_t frame);
void rgs_footprints_settle(const RgsFootprints *prints, const RgsSolver *solver, const float *times);
void rgs_footprints_clear(RgsFootprints *prints);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RgsFootprints, rgs_footprints_clear)

static inline RgsFootprint *rgs_footprint(const RgsFootprints *prints, uint32_t leg, uint32_t frame)
{
    return &prints->prints[(size_t)leg * prints->frames + frame];
}

void rgs_solver_plant_feet(const RgsSolver *solver, const RgsFootprints *prints, uint32_t frame);

// Appends the tracks of a clip on the same skeleton, which is `scale` times as large.
void rgs_bind_tracks(const RgsMapping *mapping, const RgsStance *source, const RgsStance *target,
                     const RgsSourceMotion *motion, float scale, GArray *tracks);

// Adds what is no joint's motion, by name: morph weights, visibility, custom channels and props.
void rgs_carry_extras(const RgsMapping *mapping, const RgsClip *clip, RgsCarried *carried);

// The track for another node, without what its own file said of it.
RgsTrack rgs_track_for(const RgsTrack *track, RgsId node);

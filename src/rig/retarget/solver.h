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

// Appends the tracks (RgsTrack) that play `motion` on the target. With `turns_hips`, the hips may turn a
// little under the trunk to keep the feet in place, and then the trunk's tracks are needed too.
void rgs_solve(const RgsMapping *mapping, const RgsStance *source, const RgsStance *target,
               const RgsSourceMotion *motion, bool turns_hips, GArray *tracks);

void rgs_solver_find_leads(const RgsSolver *solver);

// Of all but twist joints, from `seen`.
void rgs_solver_find_bearings(const RgsSolver *solver);

// Where a point of the source belongs on the target.
vec3s rgs_solver_point(const RgsSolver *solver, vec3s point);

// Derives `world` for the node and all under it, from the bearings.
void rgs_solver_turn(const RgsSolver *solver, uint32_t top);

// Moves the node and all under it.
void rgs_solver_shift(const RgsSolver *solver, uint32_t top, vec3s offset);

// Appends the tracks of a clip on the same skeleton, which is `scale` times as large.
void rgs_bind_tracks(const RgsMapping *mapping, const RgsStance *source, const RgsStance *target,
                     const RgsSourceMotion *motion, float scale, GArray *tracks);

// Adds what is no joint's motion, by name: morph weights, visibility, custom channels and props.
void rgs_carry_extras(const RgsMapping *mapping, const RgsClip *clip, RgsCarried *carried);

// The track for another node, without what its own file said of it.
RgsTrack rgs_track_for(const RgsTrack *track, RgsId node);

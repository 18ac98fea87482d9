// Where a node goes in a clip, and how far it turns. All in world space.
#pragma once

#include "rig/body.h"

typedef enum RgsTurnAxis {
    RGS_TURN_X,
    RGS_TURN_Y,
    RGS_TURN_Z,
    RGS_TURN_NONE,
} RgsTurnAxis;

// Which part of a motion counts as travel.
typedef struct RgsTravelAxes {
    bool along[3];
    RgsTurnAxis turn;
} RgsTravelAxes;

#define RGS_TRAVEL_ON_GROUND ((RgsTravelAxes){{true, false, true}, RGS_TURN_Y})

typedef struct RgsWaypoint {
    float time;
    vec3s position;
    float turn; // Degrees since the clip's start, whole turns included.
} RgsWaypoint;

// Waypoints (RgsWaypoint) from the clip's start to its end, close enough for straight lines between them.
// `size` is the body's. Free with g_array_unref.
GArray *rgs_path_trace(const RgsDocument *document, const RgsClip *clip, RgsId node, RgsTurnAxis axis,
                       float size);

static inline RgsWaypoint *rgs_path_at(const GArray *path, uint32_t index)
{
    return &g_array_index(path, RgsWaypoint, index);
}

// Of unit length; zero for RGS_TURN_NONE.
vec3s rgs_turn_direction(RgsTurnAxis axis);

// Averages the path over `window` seconds. Its two ends stay. A cycle is averaged across its seam.
void rgs_path_smooth(GArray *path, RgsTurnAxis axis, float window, bool is_cycle);

typedef struct RgsTravel {
    float distance; // Metres, straight from start to end.
    float turn;     // Degrees, signed.
    float speed;    // The distance over the clip's length; 0 for a single pose.
} RgsTravel;

RgsTravel rgs_path_travel(const GArray *path, RgsTravelAxes axes);

// The travel of rgs_body_carrier. A root has no sway, so all its motion counts, on whichever axis.
RgsTravel rgs_travel_measure(const RgsDocument *document, const RgsBody *body, const RgsClip *clip,
                             RgsTravelAxes axes);

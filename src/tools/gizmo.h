// The move, rotate and scale gizmos: where one stands, how it looks, and which handle is under the pointer.
#pragma once

#include "document/channel.h"
#include "tools/session.h"
#include "tools/sketch.h"

typedef enum RgsTool {
    RGS_TOOL_SELECT,
    RGS_TOOL_MOVE,
    RGS_TOOL_ROTATE,
    RGS_TOOL_SCALE,
} RgsTool;

typedef enum RgsHandle {
    RGS_HANDLE_NONE,
    RGS_HANDLE_X, // Arrows, rings or boxes.
    RGS_HANDLE_Y,
    RGS_HANDLE_Z,
    RGS_HANDLE_YZ, // Planes, in the order of the axes that they leave out.
    RGS_HANDLE_ZX,
    RGS_HANDLE_XY,
    RGS_HANDLE_VIEW, // The centre, which moves across the view or scales evenly; or the outer ring.
    RGS_HANDLE_BALL, // Inside the rings: it turns freely.
} RgsHandle;

// In pixels: the length of an axis that lies across the view, and the radius of a ring.
#define RGS_GIZMO_SIZE 84.0F

// It stands on the lead.
typedef struct RgsGizmo {
    RgsTool tool; // RGS_TOOL_SELECT if there is no gizmo.
    RgsLens lens;
    bool is_local;
    vec3s origin;
    vec2s center; // The origin's pixel.
    vec3s toward; // From the origin to the eye. This and the axes are of unit length, in world space.
    vec3s axes[3];
    bool is_locked[3];
    bool is_in_level; // It leaves out what is locked, and its centre slides things on the level.
    float step;       // What a move snaps to; 0 for the grid that shows.
    RgsChannel
        point; // The first channel of a placable's point, if that is what it moves. It is smaller then.
} RgsGizmo;

RgsGizmo rgs_gizmo_place(const RgsSession *session, RgsTool tool, const RgsLens *lens);

// The gizmo of the lead's point with that number. Past the last, `point` has no object.
RgsGizmo rgs_gizmo_place_on_point(const RgsSession *session, int number, const RgsLens *lens);

// The property that a tool other than RGS_TOOL_SELECT changes.
RgsProperty rgs_tool_property(RgsTool tool);

// glTF ignores the transform of a skinned mesh, so gizmos leave it alone, unless it has children to carry.
bool rgs_gizmo_can_hold(const RgsNode *node);

// The axis of X to Z, or the one that a plane leaves out; else -1.
int rgs_handle_axis(RgsHandle handle);

// The pixel at `offset` from the origin, which counts in the gizmo's size.
vec2s rgs_gizmo_pixel(const RgsGizmo *gizmo, vec3s offset);

// Of unit length: across a plane handle or a ring.
vec3s rgs_gizmo_normal(const RgsGizmo *gizmo, RgsHandle handle);

// False for a handle that the tool lacks, an axis that points at the eye, and a plane seen from its edge.
bool rgs_gizmo_shows(const RgsGizmo *gizmo, RgsHandle handle);

// False too if its channels are locked.
bool rgs_gizmo_offers(const RgsGizmo *gizmo, RgsHandle handle);

void rgs_gizmo_draw(const RgsGizmo *gizmo, RgsDrawList *list, RgsHandle lit);

// Only one that it offers.
RgsHandle rgs_gizmo_handle_at(const RgsGizmo *gizmo, vec2s pixel);

// All surfaces of a level, and the ways to change them. Nothing here touches the document until the layout is
// written, so a tool can show what a command would do. No change leaves two surfaces in the same place.
#pragma once

#include "level/surfaces.h"

// A layout is a GArray of RgsSurface: those of the document, and then new ones.
GArray *rgs_layout_read(const RgsDocument *document);

// Writes those that have changed. After an error, roll back.
bool rgs_layout_write(RgsDocument *document, GArray *layout, GError **error);

static inline RgsSurface *rgs_layout_at(const GArray *layout, uint32_t index)
{
    return &g_array_index(layout, RgsSurface, index);
}

// The index of that node's surface, or -1.
int rgs_layout_find(const GArray *layout, RgsId node);

// They are of one kind, and share a part of one plane.
bool rgs_surfaces_overlap(const RgsSurface *first, const RgsSurface *second);

// What to build. All is at the height of `from`.
typedef struct RgsBuilding {
    vec3s from; // Opposite corners, or the ends of a wall.
    vec3s to;
    float height; // Of walls.
    RgsId materials[RGS_SURFACE_KIND_COUNT];
    bool is_open; // A room gets no ceiling.
} RgsBuilding;

// A floor or a ceiling replaces what it covers. A wall is built only where there is none.
bool rgs_layout_add(GArray *layout, RgsSurfaceKind kind, const RgsBuilding *building, GError **error);

// It shares the walls that are there, and paints its own side of them.
bool rgs_layout_add_room(GArray *layout, const RgsBuilding *building, GError **error);

// Takes a rectangle, in the space of the surface at `index`, out of that and all of its kind in its plane.
void rgs_layout_erase(GArray *layout, uint32_t index, RgsExtent extent);

// The index of the wall that stands at that point, or -1.
int rgs_layout_wall_at(const GArray *layout, vec3s point);

// Cuts a doorway in the wall at `index`, and in every wall that continues it or stands against it.
bool rgs_layout_cut_doorway(GArray *layout, uint32_t index, RgsDoorway doorway, GError **error);

// Fills in the doorway at that place along it, in the same walls. False if there is none.
bool rgs_layout_fill_doorway(GArray *layout, uint32_t index, float place);

// Left and right are the ends of its own X, back and front those of a floor's or a ceiling's Z.
typedef enum RgsSurfaceSide {
    RGS_SURFACE_FACE,
    RGS_SURFACE_LEFT,
    RGS_SURFACE_RIGHT,
    RGS_SURFACE_BACK,
    RGS_SURFACE_FRONT,
    RGS_SURFACE_TOP,
    RGS_SURFACE_SIDE_COUNT,
} RgsSurfaceSide;

// Ended by NULL.
extern const char *const rgs_surface_side_names[RGS_SURFACE_SIDE_COUNT + 1];

// The way that a push of that side goes, in the surface's space: outward for an edge.
vec3s rgs_surface_side_direction(RgsSurfaceKind kind, RgsSurfaceSide side);

// Moves that side, and with it all that is joined to it, so that rooms stay closed. After an error the layout
// is of no use.
bool rgs_layout_push(GArray *layout, uint32_t index, RgsSurfaceSide side, float distance, GError **error);

// Before a pushed layout is written: moves the placables whose origins lie in or on a wall that has moved.
void rgs_layout_carry_fittings(RgsDocument *document, const GArray *layout);

// For the files that change layouts. The first leaves no overlap with the surface at `index`: a wall gives
// way to other walls, and a floor or a ceiling makes others give way. The second adds one and does the same.
void rgs_layout_settle(GArray *layout, uint32_t index);
void rgs_layout_append(GArray *layout, RgsSurface surface);

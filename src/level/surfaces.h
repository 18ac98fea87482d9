// Floors, walls and ceilings. Each is a placable whose mesh is made to its size, so that no texture is
// stretched and an engine gets plain geometry. Lengths are metres.
#pragma once

#include "document/node.h"

#define RGS_STOREY_HEIGHT 3.0F
#define RGS_WALL_THICKNESS 0.2F
#define RGS_SURFACE_SMALLEST 0.1F
#define RGS_SURFACE_LARGEST 1000.0F

// Unless told otherwise. Commands show these as they stand.
#define RGS_DOORWAY_WIDTH 2
#define RGS_DOORWAY_HEIGHT 2.4

// Lengths that differ by less are the same.
#define RGS_SURFACE_TOLERANCE 0.005F

enum {
    RGS_MOST_DOORWAYS = 32 // In one wall.
};

typedef enum RgsSurfaceKind {
    RGS_SURFACE_FLOOR,
    RGS_SURFACE_WALL,
    RGS_SURFACE_CEILING,
    RGS_SURFACE_KIND_COUNT,
} RgsSurfaceKind;

// Their placable types: "floor", "wall" and "ceiling", ended by NULL.
extern const char *const rgs_surface_kind_names[RGS_SURFACE_KIND_COUNT + 1];

typedef struct RgsDoorway {
    float start; // Along the wall.
    float end;
    float height;
} RgsDoorway;

// A rectangle from its origin to `size`: a wall's lies in X and Y, with its front towards +Z; the others' in
// X and Z.
typedef struct RgsSurface {
    mat4s world;
    vec3s size;
    RgsId node; // RGS_NONE until it is written.
    RgsSurfaceKind kind;
    RgsId materials[2]; // Front and back. Only a wall's can differ.
    bool is_changed;
    bool is_erased;
    uint32_t doorway_count;
    RgsDoorway doorways[RGS_MOST_DOORWAYS]; // In order, and apart.
} RgsSurface;

// A box along the axes of some space. A surface's is flat.
typedef struct RgsExtent {
    vec3s low;
    vec3s high;
} RgsExtent;

// An RgsSurfaceKind, or -1 if the node is NULL or no surface.
int rgs_surface_kind_of(const RgsNode *node);

// False if the node is no surface.
bool rgs_surface_read(const RgsDocument *document, RgsId id, RgsSurface *surface);

// In a transaction: makes a surface's mesh fit its properties. It passes over any other node.
void rgs_surface_renew(RgsDocument *document, RgsId node);

// The axis along which a kind is flat.
static inline int rgs_surface_normal_axis(RgsSurfaceKind kind)
{
    return kind == RGS_SURFACE_WALL ? 2 : 1;
}

RgsExtent rgs_extent_between(vec3s first, vec3s second);

// False if the matrix turns it askew.
bool rgs_extent_transform(RgsExtent *extent, mat4s matrix);

// How much of that axis they share. Negative for a gap.
float rgs_extent_overlap(RgsExtent first, RgsExtent second, int axis);

// Where it lies in a space, given the matrix from the world to that. False if it lies askew there.
bool rgs_surface_extent(const RgsSurface *surface, mat4s from_world, RgsExtent *extent);

// Gives it another rectangle of its own space. Doorways stay where they are in the world, as far as they fit.
void rgs_surface_reshape(RgsSurface *surface, RgsExtent extent);

// Adds as much of the doorway as is in the wall, joined to any that it touches. False if there are too many.
bool rgs_surface_open(RgsSurface *wall, RgsDoorway doorway);

// The number of the doorway at that place along the wall, or -1.
int rgs_surface_doorway_at(const RgsSurface *wall, float place);

// To a tenth of a millimetre, so that files do not show the noise of turned axes.
float rgs_surface_round(float length);

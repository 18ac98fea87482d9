// A material's textures as artists count them. Several slots may be parts of one of glTF's maps.
#pragma once

#include "document/material.h"

typedef enum RgsSlot {
    RGS_SLOT_BASE_COLOR,
    RGS_SLOT_METALLIC,
    RGS_SLOT_ROUGHNESS,
    RGS_SLOT_NORMAL,
    RGS_SLOT_OCCLUSION,
    RGS_SLOT_EMISSIVE,
    RGS_SLOT_OPACITY,
    RGS_SLOT_CLEARCOAT,
    RGS_SLOT_TRANSMISSION,
    RGS_SLOT_COUNT,
} RgsSlot;

// Where in a pixel a value lies.
typedef enum RgsPixelPlane {
    RGS_PLANE_RED,
    RGS_PLANE_GREEN,
    RGS_PLANE_BLUE,
    RGS_PLANE_ALPHA,
    RGS_PLANE_COLOR, // Red, green and blue.
} RgsPixelPlane;

// "base-color" and so on, ended by NULL.
extern const char *const rgs_slot_names[];

// Where glTF keeps the slot.
RgsMap rgs_slot_map(RgsSlot slot);
RgsPixelPlane rgs_slot_plane(RgsSlot slot);

// NULL if its map has none.
const RgsImage *rgs_slot_image(const RgsDocument *document, RgsId material, RgsSlot slot);

// An image with those bytes, and a texture that shows it as the map's last one did: those that are there, or
// new ones. NULL bytes take the map away. `name` is for a new image.
void rgs_map_put(RgsDocument *document, RgsId material, RgsMap map, GBytes *bytes, const char *name);

// The materials that come with Rigstep for surfaces. Each texture spans one metre.
#pragma once

#include "formats/image.h"
#include "level/surfaces.h"

typedef struct RgsFinish {
    const char *name; // NULL ends the palette.
    uint8_t color[3]; // sRGB
    float roughness;
    float metallic;
    float (*shade)(float u, float v); // How light each point is, about 1.
} RgsFinish;

extern const RgsFinish rgs_finishes[];

// What is built is of these unless told otherwise. A ceiling is like a wall.
#define RGS_FLOOR_FINISH "Tiles"
#define RGS_WALL_FINISH "Plaster"

// NULL if the palette has none of that name, in any case.
const RgsFinish *rgs_finish_find(const char *name);

// One metre of it, `side` pixels across.
RgsPixels rgs_finish_pixels(const RgsFinish *finish, uint32_t side);

// The document's material that `name` means, or else the palette's, which is added. RGS_NONE on an error.
RgsId rgs_surface_material(RgsDocument *document, const char *name, GError **error);

// That of the tops and ends of all walls.
RgsId rgs_surface_trim(RgsDocument *document);

// What the mannequin looks like: the parts of its middle and of its left side.
#pragma once

#include "demo/joints.h"
#include "demo/shape.h"

typedef enum RgsDemoFinish {
    RGS_FINISH_SHELL,
    RGS_FINISH_FRAME,
    RGS_FINISH_ACCENT,
    RGS_FINISH_COUNT,
} RgsDemoFinish;

// Another joint takes over, smoothly, between two heights of a loft. Unused if they are equal.
typedef struct RgsDemoBlend {
    RgsDemoJoint joint;
    float from;
    float to;
} RgsDemoBlend;

typedef struct RgsDemoPart {
    RgsDemoJoint joint;
    RgsDemoFinish finish;
    uint32_t sides; // Round it; a multiple of 4. 0 ends a list.
    uint32_t rows;
    const RgsLoft *loft;
    const RgsPlate *plate;  // If set, the part is this plate and not the loft under it.
    const RgsPlate *raised; // What the plate morphs into.
    vec3s offset;           // Millimetres, in the joint's space.
    vec3s angles;           // Degrees.
    RgsDemoBlend blends[2];
} RgsDemoPart;

extern const RgsDemoPart rgs_demo_body_parts[];
extern const RgsDemoPart rgs_demo_face_parts[];

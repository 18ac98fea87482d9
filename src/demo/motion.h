// The mannequin's clips, as functions of time.
#pragma once

#include "demo/demo.h"
#include "demo/skeleton.h"

enum {
    RGS_DEMO_FRAME_RATE = 30
};

typedef struct RgsDemoMotion {
    const char *name;
    uint32_t frames;
    RgsDemoPose (*pose)(float share); // From 0 at the start to 1 at the end.
} RgsDemoMotion;

extern const RgsDemoMotion rgs_demo_motions[RGS_DEMO_CLIP_COUNT];

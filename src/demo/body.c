#include "demo/body.h"

// A ring is {y, half width, half depth, z, side rise, front rise}, in millimetres from the part's joint.
static const RgsLoft pelvis = {
    0.4F,
    {
        {-122, 32, 48, -4, 0, 0},
        {-86, 74, 90, -8, 0, 0},
        {-24, 138, 110, -8, 0, 0},
        {26, 162, 106, -5, 0, -6},
        {70, 140, 94, 0, 0, -14},
        {88, 124, 86, 0, 0, -16},
    },
};

static const RgsLoft waist = {
    0.3F,
    {
        {-50, 116, 78, 0, 0, 0},
        {-10, 116, 80, 0, 0, 0},
        {35, 102, 74, 3, 0, 0},
        {85, 108, 76, 4, 0, 0},
        {180, 120, 80, 2, 0, 0},
    },
};

static const RgsLoft chest = {
    0.5F,
    {
        {-20, 120, 92, 6, 0, 18},
        {-8, 134, 102, 6, 0, 18},
        {70, 156, 116, 8, 0, 10},
        {150, 178, 130, 8, 0, 0},
        {220, 178, 102, -4, 0, 0},
        {262, 128, 72, -14, 0, -4},
        {296, 56, 52, -16, 0, -14},
    },
};

static const RgsLoft neck = {
    0,
    {
        {-20, 54, 52, 0, 0, 0},
        {15, 48, 48, 0, 0, 0},
        {50, 39, 41, 4, 0, 0},
        {90, 44, 46, 8, 0, 0},
        {125, 46, 48, 10, 0, 0},
    },
};

static const RgsLoft head = {
    0.15F,
    {
        {-36, 30, 32, 36, 0, 0},
        {-16, 66, 72, 20, 0, 0},
        {40, 90, 102, 8, 0, 0},
        {110, 98, 112, 2, 0, 0},
        {172, 86, 98, 0, 0, 0},
        {204, 48, 56, 0, 0, 0},
        {210, 16, 18, 0, 0, 0},
    },
};

static const RgsLoft shoulder = {
    0.1F,
    {
        {-84, 52, 56, 0, -20, 0},
        {-76, 59, 63, 0, -22, 0},
        {-14, 68, 70, 0, -8, 0},
        {36, 56, 58, 0, 0, 0},
        {56, 26, 28, 0, 0, 0},
    },
};

static const RgsLoft upper_arm = {
    0.1F,
    {
        {-272, 33, 36, 0, 0, 8},
        {-250, 38, 42, 0, 0, 6},
        {-170, 48, 54, 2, 0, 0},
        {-90, 48, 52, 0, 0, 0},
        {-30, 44, 48, 0, 0, 0},
    },
};

static const RgsLoft forearm = {
    0.1F,
    {
        {-240, 24, 29, 0, 0, 0},
        {-218, 26, 31, 0, 0, 0},
        {-150, 36, 40, 0, 0, 0},
        {-75, 48, 51, 0, 0, 0},
        {-20, 38, 41, 0, 0, -10},
    },
};

static const RgsLoft palm = {
    0.9F,
    {
        {-106, 14, 44, 0, 0, 0},
        {-88, 18, 48, 0, 0, 0},
        {-45, 23, 44, 0, 0, 0},
        {-12, 18, 28, 0, 0, 0},
    },
};

static const RgsLoft finger = {
    0.3F,
    {
        {-86, 9, 9, 0, 0, 0},
        {-70, 10.5F, 10.5F, 0, 0, 0},
        {12, 12, 11.5F, 0, 0, 0},
    },
};

static const RgsLoft thumb = {
    0.2F,
    {
        {-80, 10, 10, 0, 0, 0},
        {-62, 12, 12, 0, 0, 0},
        {8, 18, 19, 0, 0, 0},
    },
};

static const RgsLoft thigh = {
    0.1F,
    {
        {-404, 45, 48, 2, 0, -10},
        {-376, 53, 57, 2, 0, -8},
        {-270, 67, 75, 6, 0, 0},
        {-150, 82, 91, 6, 8, 0},
        {-62, 83, 92, 2, 40, 0},
        {-24, 74, 84, 0, 52, 0},
    },
};

static const RgsLoft shin = {
    0.1F,
    {
        {-406, 31, 35, 0, 0, 0},
        {-380, 32, 37, 0, 0, 0},
        {-285, 38, 43, -2, 0, 0},
        {-155, 62, 70, -14, 0, 0},
        {-65, 54, 58, -3, 0, 8},
        {-26, 46, 49, 0, 0, 16},
    },
};

// These two are turned to lie along +Z, from a point on the ground; a depth of −z keeps the sole flat.
static const RgsLoft foot = {
    0.9F,
    {
        {-74, 28, 30, -30, 0, 0},
        {-50, 41, 42, -42, 0, 0},
        {15, 43, 48, -48, 0, 0},
        {70, 49, 35, -35, 0, 0},
        {116, 53, 28, -28, 0, 0},
        {132, 52, 26, -26, 0, 0},
    },
};

static const RgsLoft toes = {
    0.9F,
    {
        {-4, 50, 25, -25, 0, 0},
        {12, 54, 26, -26, 0, 0},
        {52, 50, 22, -22, 0, 0},
        {78, 30, 16, -16, 0, 0},
    },
};

static const RgsPlate visor = {.y = 80, .width = 90, .height = 56, .squareness = 0.9F, .rise = 4};
static const RgsPlate ear = {.x = 152, .y = 82, .width = 27, .height = 30, .rise = 11};
static const RgsPlate eye = {.x = 31, .y = 72, .width = 9.5F, .height = 15, .squareness = 0.3F, .rise = 6};
static const RgsPlate brow = {
    .x = 32, .y = 103, .width = 14, .height = 3, .squareness = 1, .rise = 6, .slant = -0.1F, .arch = 3};
static const RgsPlate raised_brow = {
    .x = 32, .y = 119, .width = 14, .height = 3, .squareness = 1, .rise = 6, .slant = -0.1F, .arch = 6};
static const RgsPlate smile = {.y = 42, .width = 14, .height = 2.4F, .squareness = 1, .rise = 6, .arch = -5};
static const RgsPlate badge = {.y = 168, .width = 30, .height = 7, .squareness = 2, .rise = 4};

#define BALL(width, depth) (&(const RgsLoft){0, {{0, width, depth, 0, 0, 0}}})
#define FINGER(y, z, spread)                                                                                 \
    {                                                                                                        \
        RGS_DEMO_FINGERS_L, RGS_FINISH_FRAME, 8, 7, &finger, .offset = {{0, y, z}},                          \
                                                             .angles = {{spread, 0, 0}}, .blends = {         \
                                                                 {RGS_DEMO_FINGERTIPS_L, -24, -60},          \
                                                                 {RGS_DEMO_HAND_L, -14, 10}                  \
                                                             }                                               \
    }

const RgsDemoPart rgs_demo_body_parts[] = {
    {RGS_DEMO_HIPS, RGS_FINISH_SHELL, 32, 18, .loft = &pelvis},
    {RGS_DEMO_SPINE, RGS_FINISH_FRAME, 24, 10, &waist,
     .blends = {{RGS_DEMO_HIPS, 40, -30}, {RGS_DEMO_CHEST, 40, 130}}},
    {RGS_DEMO_CHEST, RGS_FINISH_SHELL, 32, 22, .loft = &chest},
    {RGS_DEMO_CHEST, RGS_FINISH_ACCENT, 24, 3, &chest, .plate = &badge},
    {RGS_DEMO_NECK, RGS_FINISH_FRAME, 16, 8, &neck,
     .blends = {{RGS_DEMO_CHEST, 45, 0}, {RGS_DEMO_HEAD, 45, 100}}},
    {RGS_DEMO_HEAD, RGS_FINISH_SHELL, 32, 22, .loft = &head},
    {RGS_DEMO_HEAD, RGS_FINISH_FRAME, 44, 8, &head, .plate = &visor},
    {RGS_DEMO_HEAD, RGS_FINISH_ACCENT, 20, 4, &head, .plate = &ear},
    {RGS_DEMO_UPPER_ARM_L, RGS_FINISH_ACCENT, 20, 14, .loft = &shoulder},
    {RGS_DEMO_UPPER_ARM_L, RGS_FINISH_SHELL, 20, 12, .loft = &upper_arm},
    {RGS_DEMO_FOREARM_L, RGS_FINISH_FRAME, 12, 8, .loft = BALL(36, 37)},
    {RGS_DEMO_FOREARM_L, RGS_FINISH_SHELL, 16, 12, .loft = &forearm},
    {RGS_DEMO_HAND_L, RGS_FINISH_FRAME, 12, 6, .loft = BALL(22, 26)},
    {RGS_DEMO_HAND_L, RGS_FINISH_SHELL, 12, 8, .loft = &palm},
    FINGER(4, 32, -2),
    FINGER(-2, 11, 0),
    FINGER(3, -11, 1),
    FINGER(16, -31, 4),
    {RGS_DEMO_THUMB_L, RGS_FINISH_FRAME, 8, 7, &thumb, .angles = {{-38, 0, -8}}},
    {RGS_DEMO_THIGH_L, RGS_FINISH_FRAME, 16, 8, .loft = BALL(66, 72)},
    {RGS_DEMO_THIGH_L, RGS_FINISH_SHELL, 20, 14, .loft = &thigh},
    {RGS_DEMO_SHIN_L, RGS_FINISH_FRAME, 16, 8, .loft = BALL(47, 49)},
    {RGS_DEMO_SHIN_L, RGS_FINISH_SHELL, 16, 14, .loft = &shin},
    {RGS_DEMO_FOOT_L, RGS_FINISH_FRAME, 12, 6, .loft = BALL(33, 37)},
    {RGS_DEMO_FOOT_L, RGS_FINISH_SHELL, 16, 12, &foot, .offset = {{0, -85, 0}}, .angles = {{90, 0, 0}}},
    {RGS_DEMO_TOES_L, RGS_FINISH_FRAME, 8, 6, .loft = BALL(46, 22)},
    {RGS_DEMO_TOES_L, RGS_FINISH_ACCENT, 16, 8, &toes, .offset = {{0, -25, 0}}, .angles = {{90, 0, 0}}},
    {0},
};

const RgsDemoPart rgs_demo_face_parts[] = {
    {RGS_DEMO_HEAD, RGS_FINISH_SHELL, 16, 2, &head, .plate = &eye},
    {RGS_DEMO_HEAD, RGS_FINISH_SHELL, 16, 2, &head, &brow, .raised = &raised_brow},
    {RGS_DEMO_HEAD, RGS_FINISH_SHELL, 24, 2, &head, .plate = &smile},
    {0},
};

#include "demo/body.h"

// A ring is {y, half width, half depth, z}, in millimetres from the part's joint.
static const RgsLoft pelvis = {0.4F,
                               {{-122, 26, 44, -4},
                                {-85, 56, 84, -8},
                                {-25, 118, 108, -10},
                                {25, 162, 104, -6},
                                {72, 142, 92, 0},
                                {88, 128, 84, 0}}};
static const RgsLoft waist = {0.3F,
                              {{-50, 112, 74, 0},
                               {-20, 118, 78, 0},
                               {20, 104, 72, 2},
                               {60, 102, 72, 4},
                               {100, 114, 80, 4},
                               {160, 118, 80, 2}}};
static const RgsLoft chest = {0.6F,
                              {{-36, 116, 84, 4},
                               {-20, 130, 94, 4},
                               {60, 150, 112, 8},
                               {150, 174, 126, 8},
                               {218, 172, 100, -4},
                               {258, 136, 70, -14},
                               {282, 58, 48, -16}}};
static const RgsLoft neck = {
    0, {{-20, 52, 48, 0}, {10, 44, 44, 0}, {50, 36, 38, 4}, {90, 40, 42, 10}, {125, 42, 44, 12}}};
static const RgsLoft head = {0.2F,
                             {{-32, 30, 30, 46},
                              {-10, 60, 66, 26},
                              {45, 79, 96, 10},
                              {110, 88, 108, 2},
                              {176, 80, 98, 0},
                              {210, 42, 54, 0}}};
static const RgsLoft shoulder_cap = {0, {{-2, 58, 60, 0}}};
static const RgsLoft upper_arm = {
    0.1F, {{-268, 32, 34, 0}, {-245, 37, 40, 0}, {-165, 46, 53, 2}, {-85, 51, 56, 0}, {-42, 46, 49, 0}}};
static const RgsLoft forearm = {
    0.1F, {{-238, 22, 27, 0}, {-215, 24, 29, 0}, {-145, 34, 38, 0}, {-70, 45, 48, 0}, {-22, 35, 37, 0}}};
static const RgsLoft palm = {0.9F, {{-104, 13, 42, 0}, {-85, 17, 46, 0}, {-45, 21, 42, 0}, {-14, 17, 26, 0}}};
static const RgsLoft long_finger = {
    0.3F, {{-88, 8, 8, 0}, {-76, 9.5F, 9.5F, 0}, {-42, 10, 10, 0}, {12, 11, 11, 0}}};
static const RgsLoft thumb = {0.2F, {{-82, 9, 9, 0}, {-68, 11, 11, 0}, {-34, 13, 13, 0}, {8, 17, 18, 0}}};
static const RgsLoft thigh = {0.1F,
                              {{-402, 44, 46, 2},
                               {-372, 52, 55, 2},
                               {-270, 66, 74, 6},
                               {-150, 82, 90, 6},
                               {-70, 82, 88, 2},
                               {-34, 70, 76, 0}}};
static const RgsLoft shin = {0.1F,
                             {{-402, 29, 32, 0},
                              {-375, 31, 35, 0},
                              {-280, 37, 42, -2},
                              {-150, 60, 68, -14},
                              {-65, 53, 57, -4},
                              {-28, 45, 47, 0}}};
// These two are turned to lie along +Z, from a point on the ground; a depth of −z keeps the sole flat.
static const RgsLoft foot = {1.2F,
                             {{-76, 28, 28, -28},
                              {-50, 39, 38, -38},
                              {10, 40, 42, -42},
                              {70, 47, 30, -30},
                              {112, 51, 25, -25},
                              {128, 50, 24, -24}}};
static const RgsLoft toes = {1.2F,
                             {{2, 49, 24, -24}, {16, 51, 23, -23}, {56, 47, 19, -19}, {80, 30, 14, -14}}};

#define BALL(width, depth) (&(const RgsLoft){0, {{0, width, depth, 0}}})
#define FINGER(y, z, spread)                                                                                 \
    {                                                                                                        \
        RGS_DEMO_FINGERS_L, RGS_FINISH_FRAME, 8, &long_finger, .offset = {{0, y, z}},                        \
                                                               .angles = {{spread, 0, 0}}, .blends = {       \
                                                                   {RGS_DEMO_FINGERTIPS_L, -24, -60},        \
                                                                   {RGS_DEMO_HAND_L, -14, 10}                \
                                                               }                                             \
    }

static const RgsPlate visor = {.y = 88, .width = 92, .height = 44, .squareness = 1.4F, .rise = 4};
static const RgsPlate eye = {.x = 29, .y = 78, .width = 9, .height = 13, .squareness = 0.5F, .rise = 6};
static const RgsPlate brow = {
    .x = 30, .y = 103, .width = 15, .height = 3.2F, .squareness = 1, .rise = 6, .arch = 2};
static const RgsPlate raised_brow = {
    .x = 31, .y = 118, .width = 15, .height = 3.2F, .squareness = 1, .rise = 6, .slant = 0.12F, .arch = 5};
static const RgsPlate badge = {.y = 150, .width = 18, .height = 22, .rise = 5};

const RgsDemoPart rgs_demo_body_parts[] = {
    {RGS_DEMO_HIPS, RGS_FINISH_SHELL, 28, .loft = &pelvis},
    {RGS_DEMO_SPINE, RGS_FINISH_FRAME, 20, &waist,
     .blends = {{RGS_DEMO_HIPS, 40, -30}, {RGS_DEMO_CHEST, 40, 120}}},
    {RGS_DEMO_CHEST, RGS_FINISH_SHELL, 32, .loft = &chest},
    {RGS_DEMO_CHEST, RGS_FINISH_ACCENT, 20, &chest, .plate = &badge},
    {RGS_DEMO_NECK, RGS_FINISH_FRAME, 16, &neck,
     .blends = {{RGS_DEMO_CHEST, 45, 0}, {RGS_DEMO_HEAD, 45, 100}}},
    {RGS_DEMO_HEAD, RGS_FINISH_SHELL, 32, .loft = &head},
    {RGS_DEMO_HEAD, RGS_FINISH_FRAME, 40, &head, .plate = &visor},
    {RGS_DEMO_UPPER_ARM_L, RGS_FINISH_ACCENT, 20, .loft = &shoulder_cap},
    {RGS_DEMO_UPPER_ARM_L, RGS_FINISH_SHELL, 16, .loft = &upper_arm},
    {RGS_DEMO_FOREARM_L, RGS_FINISH_FRAME, 12, .loft = BALL(35, 36)},
    {RGS_DEMO_FOREARM_L, RGS_FINISH_SHELL, 16, .loft = &forearm},
    {RGS_DEMO_HAND_L, RGS_FINISH_FRAME, 12, .loft = BALL(21, 25)},
    {RGS_DEMO_HAND_L, RGS_FINISH_SHELL, 12, .loft = &palm},
    FINGER(4, 31, -5),
    FINGER(-2, 10.5F, -1),
    FINGER(3, -10.5F, 3),
    FINGER(16, -30, 8),
    {RGS_DEMO_THUMB_L, RGS_FINISH_FRAME, 8, &thumb, .angles = {{-38, 0, -8}}},
    {RGS_DEMO_THIGH_L, RGS_FINISH_FRAME, 16, .loft = BALL(68, 72)},
    {RGS_DEMO_THIGH_L, RGS_FINISH_SHELL, 20, .loft = &thigh},
    {RGS_DEMO_SHIN_L, RGS_FINISH_FRAME, 16, .loft = BALL(47, 49)},
    {RGS_DEMO_SHIN_L, RGS_FINISH_SHELL, 20, .loft = &shin},
    {RGS_DEMO_FOOT_L, RGS_FINISH_FRAME, 12, .loft = BALL(31, 34)},
    {RGS_DEMO_FOOT_L, RGS_FINISH_SHELL, 16, &foot, .offset = {{0, -85, 0}}, .angles = {{90, 0, 0}}},
    {RGS_DEMO_TOES_L, RGS_FINISH_FRAME, 8, .loft = BALL(44, 21)},
    {RGS_DEMO_TOES_L, RGS_FINISH_ACCENT, 16, &toes, .offset = {{0, -25, 0}}, .angles = {{90, 0, 0}}},
    {0},
};

const RgsDemoPart rgs_demo_face_parts[] = {
    {RGS_DEMO_HEAD, RGS_FINISH_SHELL, 12, &head, .plate = &eye},
    {RGS_DEMO_HEAD, RGS_FINISH_SHELL, 12, &head, &brow, .raised = &raised_brow},
    {0},
};

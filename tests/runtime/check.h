// What the runtime's own tests share. They use libc alone, so that they run wherever the runtime does.
#pragma once

#include "rigstep/runtime.h"

#include <math.h>

// Each ends the program if it does not hold. A NaN is near nothing.
#define check(condition) check_at(__FILE__, __LINE__, #condition, condition)
#define check_near(got, want, tolerance) check_near_at(__FILE__, __LINE__, #got, got, want, tolerance)
#define check_ok(call) check((call) == RGS_OK)

void check_at(const char *file, int line, const char *text, bool holds);
void check_near_at(const char *file, int line, const char *text, double got, double want, double tolerance);

// Each number to `tolerance`, times its size if that is over 1.
void check_floats(const float *got, const float *want, size_t count, double tolerance);
void check_matrices(const RgsMatrix *got, const RgsMatrix *want, size_t count, double tolerance);
// q and −q are the same rotation.
void check_transforms(RgsJointTransform got, RgsJointTransform want, double tolerance);
void check_poses(const RgsRig *rig, const RgsLocalPose *got, const RgsLocalPose *want, double tolerance);

// Reports in TAP. main returns check_finish().
#define check_run(test) check_run_named(#test, test)
void check_run_named(const char *name, void (*test)(void));
int check_finish(void);

// The same numbers in every run.
float check_random(float low, float high);
void check_scramble(const RgsRig *rig, RgsLocalPose *pose);

typedef struct CheckFile {
    unsigned char *bytes; // Free with free.
    size_t size;
} CheckFile;

CheckFile check_read(const char *path);

// version_1.rgs, which is never baked anew, since every later runtime must play it. It is the demo character
// with three clips. Walk has the events foot_l, pass and foot_r at 0.25, 0.5 and 0.75 s. Turn is a short arc.
// Odd lasts 1 s and leaves the hips alone: forearm_L turns 120° in 0.3 s, head's X scale goes from 1 to 1.5,
// thumb_R's X from 0 to 50, hand_L's channel `grip` from 0 to 1; brow_L is 0.7; and at 0.5 s hand_L is hidden
// and head's choice `mood` goes from 0 to 2.
CheckFile check_fixture(void);
RgsRig *check_fixture_rig(void);

RgsJointTransform check_joint(const RgsLocalPose *pose, uint32_t joint);

// The player's tests need only libc, so that they run wherever the runtime does. Each program takes the rigs
// of bake_rigs.c as its arguments, runs every case on each with a new player, and reports in TAP.
#pragma once

#include "runtime/check.h"

#include <string.h>

typedef struct Scene {
    RgsRig *rig;
    RgsPlayer *player;
    RgsLocalPose *pose;
    RgsLocalPose *expected;
    RgsJointTransform object; // The steps so far have moved it.
    double turn;              // Their sum, in degrees.
    char fired[512];          // The names of their events, each followed by a blank.
    RgsPlayerStep step;       // The latest.
    // What the rig's allocator has done. It fails once `allocations` reaches `failing_allocation`, unless 0.
    size_t allocations;
    size_t releases;
    size_t failing_allocation;
} Scene;

typedef struct Case {
    const char *name;
    void (*run)(Scene *scene);
} Case;

// Each program defines it, ended by a NULL name.
extern const Case cases[];

#define check_fired(scene, names) check_text(__FILE__, __LINE__, (scene)->fired, names)
#define check_place(scene, x, y, z, tolerance) check_near(distance_from(scene, x, y, z), 0, tolerance)
// Empties `got`.
void check_text(const char *file, int line, char *got, const char *want);

const RgsAnimation *clip(const Scene *scene, const char *name);
uint32_t joint(const Scene *scene, const char *name);

// Plays with the defaults, but for the options that follow: play(scene, "walk", .weight = 0.5F).
#define play(scene, name, ...) play_clip(scene, name, play_options(__VA_ARGS__))
#define play_options(...)                                                                                    \
    (&(const RgsPlayOptions){.flags = RGS_MOTION_GROUND, .weight = 1, .speed = 1, __VA_ARGS__})
RgsPlayback play_clip(Scene *scene, const char *name, const RgsPlayOptions *options);

// Takes `count` steps, and gives how far they went along the object's own Z.
double advance(Scene *scene, float seconds, int count);

// A new player with these options, which may be NULL, and an object at the origin.
void start_again(Scene *scene, const RgsPlayerOptions *options);

double distance_from(const Scene *scene, double x, double y, double z);

// The largest difference between two poses at a joint, or in a value. Translations count in metres.
double pose_difference(const Scene *scene, const RgsLocalPose *first, const RgsLocalPose *second);

// Between the player's pose and the scene's `expected`.
double pose_error(Scene *scene);

// From 0 to 1; the same numbers in every run.
float next_random(uint32_t *state);

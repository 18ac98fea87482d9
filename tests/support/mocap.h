// BVH files for tests.
#pragma once

#include "support/scene.h"

typedef struct TestTake {
    bool has_t_pose;
    bool is_z_up;
} TestTake;

// A figure 170 units tall, with 3ds Max's names, that walks 100 units ahead in 31 frames of 1/30 s with its
// arms down. Gives the path of the scratch file.
const char *test_walk_bvh(const char *name, TestTake take);

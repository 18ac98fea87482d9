// The mannequin's skeleton in its own terms: metres, facing +Z. With no rotation it stands upright, with its
// arms hanging and its palms inward, and every joint has the world's axes.
#pragma once

#include "demo/joints.h"
#include "document/transform.h"

typedef struct RgsDemoPose {
    vec3s hips;
    versors rotations[RGS_DEMO_JOINT_COUNT]; // Each relative to its parent.
    float brows[2];                          // Left, right.
} RgsDemoPose;

// Free with g_free.
char *rgs_demo_joint_name(RgsDemoJoint joint);

// Not for the hips.
RgsDemoJoint rgs_demo_joint_parent(RgsDemoJoint joint);

// From its parent; for the hips, from the ground.
vec3s rgs_demo_joint_offset(RgsDemoJoint joint);

RgsDemoPose rgs_demo_pose_upright(void);
RgsDemoPose rgs_demo_pose_bind(void);

// Degrees about X, Y and Z, with the twist about Y applied first. They are given as for the left side, and
// mirrored for a joint on the right.
void rgs_demo_pose_turn(RgsDemoPose *pose, RgsDemoJoint joint, float pitch, float twist, float roll);

mat4s rgs_demo_pose_local(const RgsDemoPose *pose, RgsDemoJoint joint);
mat4s rgs_demo_pose_world(const RgsDemoPose *pose, RgsDemoJoint joint);

// Bends a leg so that its foot has the world matrix `foot`, or points there if it cannot reach.
void rgs_demo_pose_reach(RgsDemoPose *pose, RgsDemoJoint thigh, mat4s foot);

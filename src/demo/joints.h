// The demo character's joints.
#pragma once

// Parents come before their children, and the right side repeats the order of the left.
typedef enum RgsDemoJoint {
    RGS_DEMO_HIPS,
    RGS_DEMO_SPINE,
    RGS_DEMO_CHEST,
    RGS_DEMO_NECK,
    RGS_DEMO_HEAD,
    RGS_DEMO_SHOULDER_L,
    RGS_DEMO_UPPER_ARM_L,
    RGS_DEMO_FOREARM_L,
    RGS_DEMO_HAND_L,
    RGS_DEMO_FINGERS_L,
    RGS_DEMO_FINGERTIPS_L,
    RGS_DEMO_THUMB_L,
    RGS_DEMO_THIGH_L,
    RGS_DEMO_SHIN_L,
    RGS_DEMO_FOOT_L,
    RGS_DEMO_TOES_L,
    RGS_DEMO_SHOULDER_R,
    RGS_DEMO_UPPER_ARM_R,
    RGS_DEMO_FOREARM_R,
    RGS_DEMO_HAND_R,
    RGS_DEMO_FINGERS_R,
    RGS_DEMO_FINGERTIPS_R,
    RGS_DEMO_THUMB_R,
    RGS_DEMO_THIGH_R,
    RGS_DEMO_SHIN_R,
    RGS_DEMO_FOOT_R,
    RGS_DEMO_TOES_R,
    RGS_DEMO_JOINT_COUNT,
} RgsDemoJoint;

// The same joint on the other side; a joint in the middle is its own partner.
static inline RgsDemoJoint rgs_demo_partner(RgsDemoJoint joint)
{
    const RgsDemoJoint side = RGS_DEMO_SHOULDER_R - RGS_DEMO_SHOULDER_L;
    return joint < RGS_DEMO_SHOULDER_L ? joint : joint < RGS_DEMO_SHOULDER_R ? joint + side : joint - side;
}

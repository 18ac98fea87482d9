// The loops over all joints, once for each width of vector. Their arguments are already checked.
#pragma once

#include "runtime/rig.h"

struct RgsKernels {
    uint32_t lanes;
    void (*sample)(const RgsAnimation *animation, float time, float *pose);
    // Applies the mirror rules to joints that have changed places with their partners.
    void (*reflect)(RgsLocalPose *pose);
    void (*blend)(RgsLocalPose *result, const float *base, const RgsWeightedPose *inputs, uint32_t count);
    void (*add)(RgsLocalPose *pose, const RgsWeightedPose *input, const float *reference);
    // `upcoming`, if not NULL, is where the next call will write.
    void (*to_model)(const RgsLocalPose *pose, const RgsMatrix *place, RgsMatrix *models,
                     const RgsMatrix *upcoming);
    void (*skin)(const RgsRigSkin *skin, const RgsMatrix *models, RgsMatrix *matrices);
};

// A reference scale nearer to zero has no ratio, and adds nothing.
#define RGS_FLAT_SCALE 1e-12F

// Plain C: the reference for the others.
extern const RgsKernels rgs_kernels_1;

// The widest that the processor runs, up to `most_lanes` unless that is 0.
const RgsKernels *rgs_kernels_choose(uint32_t most_lanes);

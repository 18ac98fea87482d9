// The loops over all joints, once for each width of vector. Their arguments are already checked.
#pragma once

#include "runtime/squad.h"

// The wide kernels are written in GCC's and Clang's vector types.
#if defined(__GNUC__)
#define RGS_HAS_VECTORS 1
#else
#define RGS_HAS_VECTORS 0
#endif

// For Windows, GCC spills wide vectors to a stack that it has not aligned for them. A build that passes
// -Wa,-muse-unaligned-vector-move says so by defining RGS_UNALIGNED_MOVES.
#if defined(__GNUC__) && defined(__x86_64__) &&                                                              \
    (!defined(_WIN32) || defined(__clang__) || defined(RGS_UNALIGNED_MOVES))
#define RGS_HAS_X86_KERNELS 1
#else
#define RGS_HAS_X86_KERNELS 0
#endif

struct RgsKernels {
    uint32_t lanes;
    void (*sample)(const RgsAnimation *animation, float time, float *pose);
    // Applies each joint's mirror rule to its partner among `floats`, which are not the pose's own.
    void (*reflect)(const float *floats, RgsLocalPose *pose);
    void (*blend)(RgsLocalPose *result, const float *base, const RgsWeightedPose *inputs, uint32_t count);
    void (*add)(RgsLocalPose *pose, const RgsWeightedPose *input, const float *reference);
    void (*to_model)(const RgsLocalPose *pose, const RgsMatrix *place, RgsMatrix *models);
    void (*skin)(const RgsRigSkin *skin, const RgsMatrix *models, RgsMatrix *matrices);
    void (*evaluate_squad)(const RgsRig *rig, RgsSquad *squad); // NULL up to four lanes.
};

// Asks for matrices before they are written. Do it a few at a time between other work, since the processor
// waits once too many requests are open.
static inline void rgs_fetch_matrices(const RgsMatrix *first, size_t count)
{
#if RGS_HAS_VECTORS
    _Pragma("GCC unroll 8") for (size_t i = 0; i < count; i++) __builtin_prefetch(first + i, 1);
#else
    (void)first, (void)count;
#endif
}

// A reference scale nearer to zero has no ratio, and adds nothing.
#define RGS_FLAT_SCALE 1e-12F

// Plain C: the reference for the others.
extern const RgsKernels rgs_kernels_1;
extern const RgsKernels rgs_kernels_4, rgs_kernels_8, rgs_kernels_16;

// The widest that the processor runs, up to `most_lanes` unless that is 0.
const RgsKernels *rgs_kernels_choose(uint32_t most_lanes);

RgsRig *rgs_rig_load_for(const RgsKernels *kernels, const void *bytes, size_t size, RgsAllocator allocator,
                         RgsLoadError *error);

// The kernels for any width. Define RGS_LANES and include this, once in a file; RGS_WIDE_KERNELS then
// initialises an RgsKernels.
#pragma once

#include "runtime/wide/blend.h"
#include "runtime/wide/matrices.h"
#include "runtime/wide/reflect.h"
#include "runtime/wide/sample.h"

#if RGS_LANES > 4
#include "runtime/wide/squad.h"
#define SQUAD_KERNEL evaluate_squad
#else
#define SQUAD_KERNEL NULL
#endif

static LANES_TARGET void sample(const RgsAnimation *animation, float time, float *pose)
{
#if RGS_LANES == 16
    if (animation->fits_queue) {
        sample_gathering(animation, time, pose);
        return;
    }
#endif
    sample_placing(animation, time, pose);
}

#define RGS_WIDE_KERNELS                                                                                     \
    {                                                                                                        \
        RGS_LANES, sample, reflect, blend, add, to_model, skin_matrices, SQUAD_KERNEL                        \
    }

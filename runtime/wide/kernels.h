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

#define RGS_WIDE_KERNELS                                                                                     \
    {                                                                                                        \
        RGS_LANES, sample, reflect, blend, add, to_model, skin_matrices, SQUAD_KERNEL                        \
    }

#include "runtime/kernels.h"

#if RGS_HAS_VECTORS
#define RGS_LANES 4
#include "runtime/wide/kernels.h"

const RgsKernels rgs_kernels_4 = RGS_WIDE_KERNELS;
#endif

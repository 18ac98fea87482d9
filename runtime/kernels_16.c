#include "runtime/kernels.h"

#if RGS_HAS_X86_KERNELS
#define RGS_LANES 16
#include "runtime/wide/kernels.h"

const RgsKernels rgs_kernels_16 = RGS_WIDE_KERNELS;
#endif

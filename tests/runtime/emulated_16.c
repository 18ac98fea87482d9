// The kernels' own source at this width, on any processor.
#define RGS_LANES 16
#define RGS_PORTABLE_LANES
#include "runtime/wide/kernels.h"

const RgsKernels emulated_kernels_16 = RGS_WIDE_KERNELS;

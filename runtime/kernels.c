#include "runtime/kernels.h"

const RgsKernels *rgs_kernels_choose(uint32_t most_lanes)
{
    (void)most_lanes;
    return &rgs_kernels_1;
}

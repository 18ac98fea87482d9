#include "runtime/kernels.h"

const RgsKernels *rgs_kernels_choose(uint32_t most_lanes)
{
    const uint32_t most = most_lanes > 0 ? most_lanes : UINT32_MAX;
#if RGS_HAS_X86_KERNELS
    // A game may load a rig in a constructor that runs before the compiler's own.
    __builtin_cpu_init();
    const bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
    if (most >= 16 && has_avx2 && __builtin_cpu_supports("avx512f"))
        return &rgs_kernels_16;
    if (most >= 8 && has_avx2)
        return &rgs_kernels_8;
#endif
#if RGS_HAS_VECTORS
    if (most >= 4)
        return &rgs_kernels_4;
#endif
    (void)most;
    return &rgs_kernels_1;
}

// A vector of RGS_LANES floats. All intrinsics are in the headers that this one includes. Each defines:
//
//   LANES_TARGET        The attribute that lets a function use its instructions.
//   lanes_keys          Loads 16-bit keys as floats.
//   lanes_madd          a · b + c.
//   lanes_inverse_root  1 / √x, to about a float's last digit.
//   lanes_low, _high    In each group of four, interleaves the first or the last two of `a` and of `b`.
//   lanes_repeat        Loads four floats into every group.
//   lanes_spread        Fills each group with one of four floats. `part` says which vector of 16 floats it
//   is. lanes_route, _send  Past four lanes: moves values to other lanes, by an RgsPlacement's route.
#pragma once

#include <stdint.h>
#include <string.h>

typedef float Lanes __attribute__((vector_size(RGS_LANES * sizeof(float))));
typedef int32_t LaneBits __attribute__((vector_size(RGS_LANES * sizeof(float))));

#define LANES_INLINE static inline __attribute__((always_inline)) LANES_TARGET
#define UNROLLED _Pragma("GCC unroll 16")

#if defined(RGS_PORTABLE_LANES)
#include "runtime/wide/lanes_portable.h"
#elif RGS_LANES == 16
#include "runtime/wide/lanes_avx512.h"
#elif RGS_LANES == 8
#include "runtime/wide/lanes_avx2.h"
#elif defined(__SSE2__)
#include "runtime/wide/lanes_sse2.h"
#elif defined(__aarch64__)
#include "runtime/wide/lanes_neon.h"
#else
#include "runtime/wide/lanes_portable.h"
#endif

LANES_INLINE Lanes lanes_load(const float *floats)
{
    Lanes lanes;
    memcpy(&lanes, floats, sizeof lanes);
    return lanes;
}

LANES_INLINE void lanes_store(float *floats, Lanes lanes)
{
    memcpy(floats, &lanes, sizeof lanes);
}

LANES_INLINE Lanes lanes_all(float value)
{
    return value - (Lanes){0};
}

LANES_INLINE Lanes lanes_choose(LaneBits condition, Lanes yes, Lanes no)
{
    return (Lanes)((condition & (LaneBits)yes) | (~condition & (LaneBits)no));
}

// `value`, negated where `sign` is negative.
LANES_INLINE Lanes lanes_flip(Lanes value, Lanes sign)
{
    return lanes_choose(sign < 0, -value, value);
}

LANES_INLINE Lanes lanes_dot(const Lanes a[4], const Lanes b[4])
{
    return lanes_madd(a[0], b[0], a[1] * b[1]) + lanes_madd(a[2], b[2], a[3] * b[3]);
}

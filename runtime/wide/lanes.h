// A vector of RGS_LANES floats. All intrinsics are in the headers that this one includes. Each defines:
//
//   LANES_TARGET        The attribute that lets a function use its instructions.
//   lanes_keys          Loads 16-bit keys as floats.
//   lanes_madd          a · b + c.
//   lanes_msub          c − a · b.
//   lanes_inverse_root  1 / √x, to about a float's last digit.
//   lanes_low, _high    In each group of four, interleaves the first or the last two of `a` and of `b`.
//   lanes_repeat        Loads four floats into every group.
//   lanes_spread        Fills each group with one of four floats; `part` is which vector of a matrix it is.
//
// Past four lanes, they also define a LaneRoute, which moves values to other lanes:
//
//   lanes_route         The route of a placement.
//   lanes_route_from    Brings each lane the joint that it names, if that is in the vector from `first`.
//   lanes_permute       Moves the values. Lanes that the route does not set are undefined.
//   lanes_send          The same, with those lanes from `kept`.
#pragma once

#include <stdint.h>
#include <string.h>

typedef float Lanes __attribute__((vector_size(RGS_LANES * sizeof(float))));
typedef Lanes LooseLanes __attribute__((aligned(sizeof(float)), may_alias));
typedef int32_t LaneBits __attribute__((vector_size(RGS_LANES * sizeof(float))));

#define LANES_INLINE static inline __attribute__((always_inline)) LANES_TARGET
// For a stage that needs all the registers to itself.
#define LANES_APART static __attribute__((noinline)) LANES_TARGET
#define UNROLLED _Pragma("GCC unroll 16")
// Hides where a pointer came from, or GCC keeps a register for every address that it derives from it.
#define OPAQUE(pointer) __asm__("" : "+r"(pointer))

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
    return *(const LooseLanes *)floats;
}

LANES_INLINE void lanes_store(float *floats, Lanes lanes)
{
    *(LooseLanes *)floats = lanes;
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

// `least` keeps it from zero.
LANES_INLINE Lanes lanes_square(const Lanes a[4], float least)
{
    return lanes_madd(a[0], a[0], lanes_madd(a[1], a[1], lanes_all(least))) +
           lanes_madd(a[2], a[2], a[3] * a[3]);
}

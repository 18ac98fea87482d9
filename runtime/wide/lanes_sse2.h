#pragma once

#include <emmintrin.h>

#define LANES_TARGET

LANES_INLINE Lanes lanes_keys(const uint16_t *keys)
{
    return _mm_cvtepi32_ps(_mm_unpacklo_epi16(_mm_loadl_epi64((const void *)keys), _mm_setzero_si128()));
}

LANES_INLINE Lanes lanes_madd(Lanes a, Lanes b, Lanes c)
{
    return a * b + c;
}

LANES_INLINE Lanes lanes_msub(Lanes a, Lanes b, Lanes c)
{
    return c - a * b;
}

LANES_INLINE Lanes lanes_inverse_root(Lanes x)
{
    const Lanes guess = _mm_rsqrt_ps(x);
    return guess + (1 - x * guess * guess) * (0.5F * guess);
}

LANES_INLINE Lanes lanes_low(Lanes a, Lanes b)
{
    return _mm_unpacklo_ps(a, b);
}

LANES_INLINE Lanes lanes_high(Lanes a, Lanes b)
{
    return _mm_unpackhi_ps(a, b);
}

LANES_INLINE Lanes lanes_repeat(const float four[4])
{
    return _mm_loadu_ps(four);
}

LANES_INLINE Lanes lanes_spread(const float four[4], int part)
{
    // The shuffle of integers leaves its source as it is, which saves a copy.
    const LaneBits loaded = (LaneBits)lanes_repeat(four);
    return (Lanes)_mm_set1_epi32(loaded[part]);
}

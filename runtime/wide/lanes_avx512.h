#pragma once

#include <immintrin.h>

#define LANES_TARGET __attribute__((target("avx512f,avx2,fma,popcnt")))

LANES_INLINE Lanes lanes_keys(const uint16_t *keys)
{
    return _mm512_cvtepi32_ps(_mm512_cvtepu16_epi32(_mm256_loadu_si256((const void *)keys)));
}

LANES_INLINE Lanes lanes_madd(Lanes a, Lanes b, Lanes c)
{
    return _mm512_fmadd_ps(a, b, c);
}

LANES_INLINE Lanes lanes_inverse_root(Lanes x)
{
    const Lanes guess = _mm512_rsqrt14_ps(x);
    return lanes_madd(_mm512_fnmadd_ps(x * guess, guess, _mm512_set1_ps(1)), 0.5F * guess, guess);
}

LANES_INLINE Lanes lanes_low(Lanes a, Lanes b)
{
    return _mm512_unpacklo_ps(a, b);
}

LANES_INLINE Lanes lanes_high(Lanes a, Lanes b)
{
    return _mm512_unpackhi_ps(a, b);
}

LANES_INLINE Lanes lanes_repeat(const float four[4])
{
    return _mm512_broadcast_f32x4(_mm_loadu_ps(four));
}

LANES_INLINE Lanes lanes_spread(const float four[4], int part)
{
    (void)part;
    return _mm512_permutevar_ps(lanes_repeat(four),
                                _mm512_setr_epi32(0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3));
}

LANES_INLINE void lanes_place(float *floats, Lanes values, uint32_t bits)
{
    _mm512_storeu_ps(floats, _mm512_mask_expand_ps(_mm512_loadu_ps(floats), (__mmask16)bits, values));
}

LANES_INLINE uint32_t lanes_count(uint32_t bits)
{
    return (uint32_t)__builtin_popcount(bits);
}

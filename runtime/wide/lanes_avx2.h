#pragma once

#include <immintrin.h>

#define LANES_TARGET __attribute__((target("avx2,fma")))

LANES_INLINE Lanes lanes_keys(const uint16_t *keys)
{
    return _mm256_cvtepi32_ps(_mm256_cvtepu16_epi32(_mm_loadu_si128((const void *)keys)));
}

LANES_INLINE Lanes lanes_madd(Lanes a, Lanes b, Lanes c)
{
    return _mm256_fmadd_ps(a, b, c);
}

LANES_INLINE Lanes lanes_inverse_root(Lanes x)
{
    const Lanes guess = _mm256_rsqrt_ps(x);
    return lanes_madd(_mm256_fnmadd_ps(x * guess, guess, _mm256_set1_ps(1)), 0.5F * guess, guess);
}

LANES_INLINE Lanes lanes_low(Lanes a, Lanes b)
{
    return _mm256_unpacklo_ps(a, b);
}

LANES_INLINE Lanes lanes_high(Lanes a, Lanes b)
{
    return _mm256_unpackhi_ps(a, b);
}

LANES_INLINE Lanes lanes_repeat(const float four[4])
{
    return _mm256_broadcast_ps((const void *)four);
}

LANES_INLINE Lanes lanes_spread(const float four[4], int part)
{
    const LaneBits picks = (LaneBits){0, 0, 0, 0, 1, 1, 1, 1} + 2 * part;
    return _mm256_permutevar_ps(lanes_repeat(four), (__m256i)picks);
}

typedef struct LaneRoute {
    __m256i sources;
    __m256i is_set; // In the sign bits.
} LaneRoute;

LANES_INLINE LaneRoute lanes_route(uint32_t route)
{
    const __m256i sources =
        _mm256_srlv_epi32(_mm256_set1_epi32((int)route), _mm256_setr_epi32(0, 4, 8, 12, 16, 20, 24, 28));
    return (LaneRoute){sources, _mm256_slli_epi32(sources, 28)};
}

LANES_INLINE Lanes lanes_send(LaneRoute route, Lanes values, Lanes kept)
{
    return _mm256_blendv_ps(kept, _mm256_permutevar8x32_ps(values, route.sources), (Lanes)route.is_set);
}

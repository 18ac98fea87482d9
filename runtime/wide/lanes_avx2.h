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

LANES_INLINE Lanes lanes_msub(Lanes a, Lanes b, Lanes c)
{
    return _mm256_fnmadd_ps(a, b, c);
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

// Each lane's source, or a negative number.
typedef __m256i LaneRoute;

LANES_INLINE LaneRoute lanes_route(const uint32_t *route)
{
    return _mm256_cvtepi8_epi32(_mm_loadl_epi64((const void *)route));
}

LANES_INLINE LaneRoute lanes_route_from(const int32_t *joints, uint32_t first)
{
    const LaneBits sources = (LaneBits)_mm256_loadu_si256((const void *)joints) - (int32_t)first;
    return (LaneRoute)(sources | ((RGS_LANES - 1 - sources) & INT32_MIN));
}

LANES_INLINE Lanes lanes_permute(LaneRoute route, Lanes values)
{
    return _mm256_permutevar8x32_ps(values, route);
}

LANES_INLINE Lanes lanes_send(LaneRoute route, Lanes values, Lanes kept)
{
    return _mm256_blendv_ps(lanes_permute(route, values), kept, (Lanes)route);
}

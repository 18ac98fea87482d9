#pragma once

#include <immintrin.h>

#define LANES_TARGET __attribute__((target("avx512f,avx2,fma")))

LANES_INLINE Lanes lanes_keys(const uint16_t *keys)
{
    return _mm512_cvtepi32_ps(_mm512_cvtepu16_epi32(_mm256_loadu_si256((const void *)keys)));
}

LANES_INLINE Lanes lanes_madd(Lanes a, Lanes b, Lanes c)
{
    return _mm512_fmadd_ps(a, b, c);
}

LANES_INLINE Lanes lanes_msub(Lanes a, Lanes b, Lanes c)
{
    return _mm512_fnmadd_ps(a, b, c);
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

typedef struct LaneRoute {
    __m512i sources;
    __mmask16 bits;
} LaneRoute;

LANES_INLINE LaneRoute lanes_route(const uint32_t *route)
{
    const __mmask16 bits = (__mmask16)*route;
    static const int32_t counting[32] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return (LaneRoute){_mm512_maskz_expand_epi32(bits, _mm512_loadu_si512(counting + (*route >> 16))), bits};
}

LANES_INLINE LaneRoute lanes_route_from(const int32_t *joints, uint32_t first)
{
    const __m512i sources = _mm512_sub_epi32(_mm512_loadu_si512(joints), _mm512_set1_epi32((int)first));
    return (LaneRoute){sources, _mm512_cmplt_epu32_mask(sources, _mm512_set1_epi32(RGS_LANES))};
}

LANES_INLINE Lanes lanes_permute(LaneRoute route, Lanes values)
{
    return _mm512_permutexvar_ps(route.sources, values);
}

LANES_INLINE Lanes lanes_send(LaneRoute route, Lanes values, Lanes kept)
{
    return _mm512_mask_permutexvar_ps(kept, route.bits, route.sources, values);
}

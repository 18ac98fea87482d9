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

// A lane's source is as far past the first as there are set bits below its own.
LANES_INLINE LaneRoute lanes_route(uint16_t bits, uint8_t first)
{
    const LaneBits all = (LaneBits)_mm256_set1_epi32(bits);
    const __m256i counts =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    const __m256i low = _mm256_shuffle_epi8(counts, (__m256i)(all & (LaneBits){0, 1, 3, 7, 15, 15, 15, 15}));
    const __m256i high =
        _mm256_shuffle_epi8(counts, (__m256i)(all >> 4 & (LaneBits){0, 0, 0, 0, 0, 1, 3, 7}));
    return (LaneRoute){(__m256i)((LaneBits)low + (LaneBits)high + (int32_t)first),
                       _mm256_sllv_epi32((__m256i)all, _mm256_setr_epi32(31, 30, 29, 28, 27, 26, 25, 24))};
}

LANES_INLINE Lanes lanes_send(LaneRoute route, Lanes values, Lanes kept)
{
    return _mm256_blendv_ps(kept, _mm256_permutevar8x32_ps(values, route.sources), (Lanes)route.is_set);
}

#pragma once

#include <arm_neon.h>

#define LANES_TARGET

LANES_INLINE Lanes lanes_keys(const uint16_t *keys)
{
    return vcvtq_f32_u32(vmovl_u16(vld1_u16(keys)));
}

LANES_INLINE Lanes lanes_madd(Lanes a, Lanes b, Lanes c)
{
    return vfmaq_f32(c, a, b);
}

LANES_INLINE Lanes lanes_inverse_root(Lanes x)
{
    Lanes guess = vrsqrteq_f32(x);
    guess *= vrsqrtsq_f32(x * guess, guess);
    return guess * vrsqrtsq_f32(x * guess, guess);
}

LANES_INLINE Lanes lanes_low(Lanes a, Lanes b)
{
    return vzip1q_f32(a, b);
}

LANES_INLINE Lanes lanes_high(Lanes a, Lanes b)
{
    return vzip2q_f32(a, b);
}

LANES_INLINE Lanes lanes_repeat(const float four[4])
{
    return vld1q_f32(four);
}

LANES_INLINE Lanes lanes_spread(const float four[4], int part)
{
    const Lanes loaded = lanes_repeat(four);
    return vdupq_n_f32(loaded[part]);
}

// A lane takes the bytes of the value whose number is the count of set bits below its own. A byte number past
// the end leaves what was there.
LANES_INLINE void lanes_place(float *floats, Lanes values, uint32_t bits)
{
    const uint32x4_t all = vdupq_n_u32(bits);
    const uint32x4_t below =
        vreinterpretq_u32_u8(vcntq_u8(vreinterpretq_u8_u32(all & (uint32x4_t){0, 1, 3, 7})));
    const uint32x4_t picks = (below * 0x04040404U + 0x03020100U) | ~vtstq_u32(all, (uint32x4_t){1, 2, 4, 8});
    const uint8x16_t placed = vqtbx1q_u8(vreinterpretq_u8_f32(vld1q_f32(floats)),
                                         vreinterpretq_u8_f32(values), vreinterpretq_u8_u32(picks));
    vst1q_f32(floats, vreinterpretq_f32_u8(placed));
}

LANES_INLINE uint32_t lanes_count(uint32_t bits)
{
    return (uint32_t)__builtin_popcount(bits);
}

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

LANES_INLINE Lanes lanes_msub(Lanes a, Lanes b, Lanes c)
{
    return vfmsq_f32(c, a, b);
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

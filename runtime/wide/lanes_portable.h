// Any width on any processor, lane by lane. The tests run the widths that their processor lacks through this.
#pragma once

#include <math.h>

#define LANES_TARGET

// Evaluates an expression for each `lane`.
#define RETURN_LANES(expression)                                                                             \
    Lanes result = {0};                                                                                      \
    for (int lane = 0; lane < RGS_LANES; lane++)                                                             \
        result[lane] = (expression);                                                                         \
    return result

LANES_INLINE Lanes lanes_keys(const uint16_t *keys)
{
    RETURN_LANES(keys[lane]);
}

LANES_INLINE Lanes lanes_madd(Lanes a, Lanes b, Lanes c)
{
    return a * b + c;
}

LANES_INLINE Lanes lanes_inverse_root(Lanes x)
{
    RETURN_LANES(1 / sqrtf(x[lane]));
}

LANES_INLINE Lanes lanes_low(Lanes a, Lanes b)
{
    RETURN_LANES(lane & 1 ? b[(lane & ~3) + lane % 4 / 2] : a[(lane & ~3) + lane % 4 / 2]);
}

LANES_INLINE Lanes lanes_high(Lanes a, Lanes b)
{
    RETURN_LANES(lane & 1 ? b[(lane & ~3) + 2 + lane % 4 / 2] : a[(lane & ~3) + 2 + lane % 4 / 2]);
}

LANES_INLINE Lanes lanes_repeat(const float four[4])
{
    RETURN_LANES(four[lane % 4]);
}

LANES_INLINE Lanes lanes_spread(const float four[4], int part)
{
    RETURN_LANES(four[(part * RGS_LANES + lane) / 4]);
}

typedef uint32_t LaneRoute;

LANES_INLINE LaneRoute lanes_route(uint32_t route)
{
    return route;
}

LANES_INLINE Lanes lanes_send(LaneRoute route, Lanes values, Lanes kept)
{
#if RGS_LANES == 16
    uint32_t next = route >> 16;
    RETURN_LANES(route >> lane & 1 ? values[next++] : kept[lane]);
#else
    RETURN_LANES(route >> 4 * lane & 8 ? values[route >> 4 * lane & 7] : kept[lane]);
#endif
}

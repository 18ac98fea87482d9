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

LANES_INLINE Lanes lanes_msub(Lanes a, Lanes b, Lanes c)
{
    return c - a * b;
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

typedef struct LaneRoute {
    uint32_t sources[RGS_LANES]; // RGS_LANES or more for none.
} LaneRoute;

LANES_INLINE LaneRoute lanes_route(const uint32_t *route)
{
    LaneRoute result;
    for (uint32_t lane = 0, next = *route >> 16; lane < RGS_LANES; lane++) {
        if (RGS_LANES == 16)
            result.sources[lane] = *route >> lane & 1 ? next++ : RGS_LANES;
        else
            result.sources[lane] = ((const uint8_t *)route)[lane];
    }
    return result;
}

LANES_INLINE LaneRoute lanes_route_from(const int32_t *joints, uint32_t first)
{
    LaneRoute result;
    for (int lane = 0; lane < RGS_LANES; lane++)
        result.sources[lane] = (uint32_t)joints[lane] - first;
    return result;
}

LANES_INLINE Lanes lanes_permute(LaneRoute route, Lanes values)
{
    RETURN_LANES(values[route.sources[lane] % RGS_LANES]);
}

LANES_INLINE Lanes lanes_send(LaneRoute route, Lanes values, Lanes kept)
{
    RETURN_LANES(route.sources[lane] < RGS_LANES ? values[route.sources[lane]] : kept[lane]);
}

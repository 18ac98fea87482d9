#include "tools/value_axis.h"

#include <float.h>
#include <math.h>

#define MARGIN 0.1

static double finest_span(double value)
{
    return fmax(1e-5, fabs(value) * 100 * FLT_EPSILON);
}

RgsValueAxis rgs_value_axis_fit(double low, double high, double least_span)
{
    const double middle = (low + high) / 2;
    const double reach = fmax(high - low, fmax(least_span, finest_span(middle))) * (0.5 + MARGIN);
    return (RgsValueAxis){middle - reach, middle + reach};
}

RgsValueAxis rgs_value_axis_pan(RgsValueAxis axis, double share)
{
    const double offset = share * (axis.top - axis.bottom);
    return (RgsValueAxis){axis.bottom + offset, axis.top + offset};
}

RgsValueAxis rgs_value_axis_zoom(RgsValueAxis axis, double share, double factor)
{
    const double pivot = rgs_value_axis_value(axis, share);
    const double span = fmin(fmax((axis.top - axis.bottom) / factor, finest_span(pivot)), 4.0 * FLT_MAX);
    return (RgsValueAxis){pivot - (1 - share) * span, pivot + share * span};
}

double rgs_value_axis_step(RgsValueAxis axis, double gap)
{
    const double least = gap * (axis.top - axis.bottom);
    const double power = pow(10, floor(log10(least)));
    if (least <= 2 * power)
        return least <= power ? power : 2 * power;
    return least <= 5 * power ? 5 * power : 10 * power;
}

// The graph editor's upright axis, for the values of one unit.
#pragma once

// Places on it are shares of the height: 0 at the top, 1 at the bottom.
typedef struct RgsValueAxis {
    double bottom;
    double top;
} RgsValueAxis;

// Shows `low` to `high` with a margin, and at least `least_span`, so that a still curve's noise looks flat.
RgsValueAxis rgs_value_axis_fit(double low, double high, double least_span);

static inline double rgs_value_axis_share(RgsValueAxis axis, double value)
{
    return (axis.top - value) / (axis.top - axis.bottom);
}

static inline double rgs_value_axis_value(RgsValueAxis axis, double share)
{
    return axis.top - share * (axis.top - axis.bottom);
}

// Moves what is shown down by `share`.
RgsValueAxis rgs_value_axis_pan(RgsValueAxis axis, double share);

// Magnifies about the place `share`, but not beyond what a float can tell apart or hold.
RgsValueAxis rgs_value_axis_zoom(RgsValueAxis axis, double share, double factor);

// The least of ... 0.5, 1, 2, 5, 10 ... that keeps marks `gap` (a share) apart.
double rgs_value_axis_step(RgsValueAxis axis, double gap);

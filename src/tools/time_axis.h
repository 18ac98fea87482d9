// The stretch of time that a panel shows. Positions are pixels from the left of its keys' area.
#pragma once

#include "tools/frames.h"

typedef struct RgsTimeAxis {
    double start; // Seconds at 0 and at `width`.
    double end;
    double width; // The panel keeps it up to date.
} RgsTimeAxis;

double rgs_axis_position(const RgsTimeAxis *axis, double time);
double rgs_axis_time(const RgsTimeAxis *axis, double position);

// Shows the range with a margin; a second round it if it has no length.
void rgs_axis_fit(RgsTimeAxis *axis, RgsTimeRange range);

// What is shown moves right by `pixels`.
void rgs_axis_pan(RgsTimeAxis *axis, double pixels);

// Above 1 magnifies. The time at `position` stays.
void rgs_axis_zoom(RgsTimeAxis *axis, double position, double factor);

// The least of 1, 2, 5, 10, 20... frames that keeps marks `gap` pixels apart.
int rgs_axis_mark_step(const RgsTimeAxis *axis, const RgsFrames *frames, double gap);

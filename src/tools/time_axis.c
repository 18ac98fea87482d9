#include "tools/time_axis.h"

#include <math.h>

// In seconds. They keep the number of any frame in view within an int.
#define SHORTEST_VIEW 0.02
#define LONGEST_VIEW 2e5
#define FURTHEST_START 2e5

#define MARGIN 0.03

static void show(RgsTimeAxis *axis, double start, double length)
{
    axis->start = fmin(fmax(start, -FURTHEST_START), FURTHEST_START);
    axis->end = axis->start + fmin(fmax(length, SHORTEST_VIEW), LONGEST_VIEW);
}

static double seconds_a_pixel(const RgsTimeAxis *axis)
{
    return fmax(axis->end - axis->start, SHORTEST_VIEW) / fmax(axis->width, 1);
}

double rgs_axis_position(const RgsTimeAxis *axis, double time)
{
    return (time - axis->start) / seconds_a_pixel(axis);
}

double rgs_axis_time(const RgsTimeAxis *axis, double position)
{
    return axis->start + position * seconds_a_pixel(axis);
}

void rgs_axis_fit(RgsTimeAxis *axis, RgsTimeRange range)
{
    const double length = (double)range.end - range.start;
    const double margin = length > 0 ? length * MARGIN : 0.5;
    show(axis, range.start - margin, length + 2 * margin);
}

void rgs_axis_pan(RgsTimeAxis *axis, double pixels)
{
    show(axis, rgs_axis_time(axis, -pixels), axis->end - axis->start);
}

void rgs_axis_zoom(RgsTimeAxis *axis, double position, double factor)
{
    const double time = rgs_axis_time(axis, position);
    show(axis, 0, (axis->end - axis->start) / factor);
    show(axis, time - position * seconds_a_pixel(axis), axis->end);
}

int rgs_axis_mark_step(const RgsTimeAxis *axis, const RgsFrames *frames, double gap)
{
    return rgs_frames_round_step(gap * seconds_a_pixel(axis) * frames->rate);
}

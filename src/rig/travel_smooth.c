// A plain moving average, because it removes a sway whose period is the window completely.
#include "rig/travel.h"

enum {
    VALUES = 4, // A position and a turn.
    MOST_PIECES = 256,
};

// Walks along a path, with the integral of its values up to waypoint `index`.
typedef struct Integral {
    const GArray *path;
    uint32_t index;
    double sums[VALUES];
} Integral;

static vec4s values_of(const RgsWaypoint *waypoint)
{
    return glms_vec4(waypoint->position, waypoint->turn);
}

static RgsWaypoint between(const RgsWaypoint *from, const RgsWaypoint *to, float time)
{
    const float share = to->time > from->time ? (time - from->time) / (to->time - from->time) : 0;
    return (RgsWaypoint){time, glms_vec3_lerp(from->position, to->position, share),
                         glm_lerp(from->turn, to->turn, share)};
}

static vec3s turned(vec3s vector, RgsTurnAxis axis, float degrees)
{
    return axis == RGS_TURN_NONE ? vector
                                 : glms_vec3_rotate(vector, glm_rad(degrees), rgs_turn_direction(axis));
}

// An average bends between the source's waypoints, so sparse ones are filled in first.
static GArray *filled_in(const GArray *path, float longest)
{
    GArray *filled = g_array_new(FALSE, FALSE, sizeof(RgsWaypoint));
    g_array_append_vals(filled, path->data, 1);
    for (uint32_t i = 1; i < path->len; i++) {
        const RgsWaypoint *from = rgs_path_at(path, i - 1);
        const RgsWaypoint *to = rgs_path_at(path, i);
        const int pieces = (int)fminf(roundf((to->time - from->time) / longest), MOST_PIECES);
        for (int piece = 1; piece < pieces; piece++) {
            const RgsWaypoint added =
                between(from, to, glm_lerp(from->time, to->time, (float)piece / (float)pieces));
            if (added.time > rgs_path_at(filled, filled->len - 1)->time && added.time < to->time)
                g_array_append_val(filled, added);
        }
        g_array_append_vals(filled, to, 1);
    }
    return filled;
}

// Where `waypoint` lies in the cycle that begins, or ends, at `seam`; `other` is the path's other end.
static RgsWaypoint repeated(const RgsWaypoint *waypoint, const RgsWaypoint *seam, const RgsWaypoint *other,
                            RgsTurnAxis axis)
{
    const vec3s offset =
        turned(glms_vec3_sub(waypoint->position, other->position), axis, seam->turn - other->turn);
    return (RgsWaypoint){seam->time + (waypoint->time - other->time), glms_vec3_add(seam->position, offset),
                         seam->turn + (waypoint->turn - other->turn)};
}

// Through the point `end`, so that an average centred there gives that point.
static RgsWaypoint reflected(const RgsWaypoint *waypoint, const RgsWaypoint *end)
{
    return (RgsWaypoint){2 * end->time - waypoint->time,
                         glms_vec3_sub(glms_vec3_scale(end->position, 2), waypoint->position),
                         2 * end->turn - waypoint->turn};
}

// The path, with as much again before and after it.
static GArray *extended(const GArray *path, RgsTurnAxis axis, bool is_cycle)
{
    const uint32_t count = path->len;
    const RgsWaypoint *start = rgs_path_at(path, 0);
    const RgsWaypoint *end = rgs_path_at(path, count - 1);
    GArray *longer = g_array_new(FALSE, FALSE, sizeof(RgsWaypoint));
    g_array_set_size(longer, 3 * count);
    for (uint32_t i = 0; i < count; i++) {
        const RgsWaypoint *forward = rgs_path_at(path, i);
        const RgsWaypoint *backward = rgs_path_at(path, count - 1 - i);
        *rgs_path_at(longer, i) = is_cycle ? repeated(forward, start, end, axis) : reflected(backward, start);
        *rgs_path_at(longer, count + i) = *forward;
        *rgs_path_at(longer, 2 * count + i) =
            is_cycle ? repeated(forward, end, start, axis) : reflected(backward, end);
    }
    return longer;
}

static void add_area(double *sums, const RgsWaypoint *from, const RgsWaypoint *to, double until)
{
    const double width = until - from->time;
    const double share = to->time > from->time ? width / ((double)to->time - from->time) : 0;
    const vec4s first = values_of(from);
    const vec4s second = values_of(to);
    for (int i = 0; i < VALUES; i++)
        sums[i] += width * (first.raw[i] + share * ((double)second.raw[i] - first.raw[i]) / 2);
}

// `time` never decreases from one call to the next.
static void integrate(Integral *integral, double time, double *sums)
{
    const RgsWaypoint *from = rgs_path_at(integral->path, integral->index);
    for (; integral->index + 2 < integral->path->len && from[1].time <= time; integral->index++, from++)
        add_area(integral->sums, from, from + 1, from[1].time);
    for (int i = 0; i < VALUES; i++)
        sums[i] = integral->sums[i];
    add_area(sums, from, from + 1, time);
}

static void average(GArray *path, const GArray *longer, double window)
{
    Integral behind = {.path = longer};
    Integral ahead = {.path = longer};
    for (uint32_t i = 0; i < path->len; i++) {
        RgsWaypoint *waypoint = rgs_path_at(path, i);
        double low[VALUES];
        double high[VALUES];
        integrate(&behind, waypoint->time - window / 2, low);
        integrate(&ahead, waypoint->time + window / 2, high);
        for (int axis = 0; axis < 3; axis++)
            waypoint->position.raw[axis] = (float)((high[axis] - low[axis]) / window);
        waypoint->turn = (float)((high[3] - low[3]) / window);
    }
}

// A cycle's average is off both ends by the sway at its seam. Taking that off all along keeps it seamless.
static void pin_ends(GArray *path, RgsWaypoint start, RgsWaypoint end, RgsTurnAxis axis)
{
    const vec3s offset = glms_vec3_sub(rgs_path_at(path, 0)->position, start.position);
    const float turn = rgs_path_at(path, 0)->turn - start.turn;
    for (uint32_t i = 0; i < path->len; i++) {
        RgsWaypoint *waypoint = rgs_path_at(path, i);
        waypoint->turn -= turn;
        waypoint->position = glms_vec3_sub(waypoint->position, turned(offset, axis, waypoint->turn));
    }
    *rgs_path_at(path, 0) = start;
    *rgs_path_at(path, path->len - 1) = end;
}

void rgs_path_smooth(GArray *path, RgsTurnAxis axis, float window, bool is_cycle)
{
    const RgsWaypoint start = *rgs_path_at(path, 0);
    const RgsWaypoint end = *rgs_path_at(path, path->len - 1);
    window = fminf(window, (end.time - start.time) * (is_cycle ? 1.0F : 2.0F));
    // A millisecond holds no sway, and dividing by less would magnify rounding.
    if (window < 1e-3F)
        return;
    g_autoptr(GArray) longer = extended(path, axis, is_cycle);
    g_autoptr(GArray) filled = filled_in(path, fmaxf(window / 8, 1.0F / 30));
    g_array_set_size(path, 0);
    g_array_append_vals(path, filled->data, filled->len);
    average(path, longer, window);
    pin_ends(path, start, end, axis);
}

#include "rig/travel.h"

#include "formats/bvh.h"
#include "rig/root_keys.h"

// The squared cosine of half the body's tilt since the first frame: 90° and about 45°.
#define TIPPED_OVER 0.5F
#define UPRIGHT 0.85F
#define LONGEST_T_POSE 0.25F // Seconds.

// A sum of small steps follows a body through a somersault, but drifts. The direct swing-twist answer does
// not drift, but jumps when the body is upside down. So the sum is pulled to it as the body comes upright.
typedef struct Twist {
    vec3s axis;
    versors first;
    versors previous;
    double sum;
    double gap; // From the sum to the direct answer, kept continuous.
} Twist;

static double degrees_about(versors rotation, vec3s axis)
{
    return remainder(360 / G_PI * atan2(glms_vec3_dot(rotation.imag, axis), (double)rotation.w), 360);
}

static float twist_advance(Twist *twist, versors rotation)
{
    twist->sum += degrees_about(glms_quat_mul(rotation, glms_quat_conjugate(twist->previous)), twist->axis);
    twist->previous = rotation;
    const versors whole = glms_quat_mul(rotation, glms_quat_conjugate(twist->first));
    const float along = glms_vec3_dot(whole.imag, twist->axis);
    const float pull = glm_smoothstep(TIPPED_OVER, UPRIGHT, along * along + whole.w * whole.w);
    const double direct = degrees_about(whole, twist->axis);
    twist->gap = pull > 0 ? twist->gap + remainder(direct - twist->sum - twist->gap, 360) : 0;
    const double turn = twist->sum + pull * twist->gap;
    if (pull >= 1) {
        twist->sum = turn;
        twist->gap = 0;
    }
    return (float)turn;
}

vec3s rgs_turn_direction(RgsTurnAxis axis)
{
    return axis == RGS_TURN_NONE ? glms_vec3_zero() : glms_mat3_identity().col[axis];
}

// The jump from a T-pose that a capture starts with is no travel.
static float start_of_motion(const RgsClip *clip, float start)
{
    for (uint32_t i = 0; i < clip->events->len; i++) {
        const RgsClipEvent event = rgs_clip_event(clip, i);
        if (g_str_equal(event.name, RGS_BVH_T_POSE_ENDS) && event.time < start + LONGEST_T_POSE)
            return fmaxf(event.time, start);
    }
    return start;
}

typedef struct Tracing {
    const GArray *chain; // RgsNodeKeys
    float start;         // The node counts as standing still until then.
} Tracing;

static RgsSample sample_chain(const void *data, float time)
{
    const Tracing *tracing = data;
    const RgsTransform world = rgs_transform_from_matrix(
        rgs_node_keys_world(tracing->chain, 0, fmaxf(time, tracing->start)), glms_vec3_one());
    return (RgsSample){time, world.translation, world.rotation};
}

GArray *rgs_path_trace(const RgsDocument *document, const RgsClip *clip, RgsId node, RgsTurnAxis axis,
                       float size)
{
    g_autoptr(GArray) chain = rgs_node_keys_chain(document, clip, node);
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(float));
    const RgsTimeRange range = rgs_clip_range(clip);
    g_array_append_val(times, range.start);
    g_array_append_val(times, range.end);
    for (uint32_t i = 0; i < chain->len; i++)
        rgs_node_keys_add_times(rgs_node_keys_at(chain, i), times);
    const Tracing tracing = {chain, start_of_motion(clip, range.start)};
    const RgsSampler sampler = {sample_chain, &tracing, size * 5e-4F, .angle_tolerance = 0.25F,
                                .widest_step = 20};
    g_autoptr(GArray) samples = rgs_samples_take(&sampler, times);

    const versors first = rgs_samples_at(samples, 0)->rotation;
    Twist twist = {.axis = rgs_turn_direction(axis), .first = first, .previous = first};
    GArray *path = g_array_sized_new(FALSE, FALSE, sizeof(RgsWaypoint), samples->len);
    for (uint32_t i = 0; i < samples->len; i++) {
        const RgsSample *sample = rgs_samples_at(samples, i);
        const float turn = i > 0 && axis != RGS_TURN_NONE ? twist_advance(&twist, sample->rotation) : 0;
        const RgsWaypoint waypoint = {sample->time, sample->translation, turn};
        g_array_append_val(path, waypoint);
    }
    return path;
}

RgsTravel rgs_path_travel(const GArray *path, RgsTravelAxes axes)
{
    const RgsWaypoint *start = rgs_path_at(path, 0);
    const RgsWaypoint *end = rgs_path_at(path, path->len - 1);
    vec3s offset = glms_vec3_sub(end->position, start->position);
    for (int axis = 0; axis < 3; axis++)
        offset.raw[axis] = axes.along[axis] ? offset.raw[axis] : 0;
    const float distance = glms_vec3_norm(offset);
    return (RgsTravel){distance, end->turn,
                       end->time > start->time ? distance / (end->time - start->time) : 0};
}

RgsTravel rgs_travel_measure(const RgsDocument *document, const RgsBody *body, const RgsClip *clip,
                             RgsTravelAxes axes)
{
    const RgsId carrier = rgs_body_carrier(document, body, clip);
    g_autoptr(GArray) path = rgs_path_trace(document, clip, carrier, axes.turn, body->size);
    return rgs_path_travel(path,
                           carrier == body->root ? (RgsTravelAxes){{true, true, true}, axes.turn} : axes);
}

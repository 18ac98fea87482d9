#include "tools/grip.h"

#include "tools/values.h"

typedef struct Held {
    RgsId node;
    vec3s start; // The three channels of the tool's property.
    bool is_locked[3];
    RgsRotationOrder order;
    mat3s parent;   // From the parent's space to the world.
    vec3s place;    // In the world.
    uint32_t above; // One more than the index of the nearest ancestor that is held, or 0.
} Held;

struct RgsGrip {
    RgsProperty property;
    uint32_t first_component;
    float handedness;
    uint32_t count;
    Held held[]; // Parents first.
};

static Held hold(const RgsSession *session, const RgsNode *node, const RgsGrip *grip)
{
    Held held = {.node = node->object.id,
                 .order = node->order,
                 .parent = glms_mat4_pick3(rgs_pose_frame(session->pose, node->object.id)),
                 .place = rgs_pose_position(session->pose, node->object.id)};
    for (uint32_t i = 0; i < 3; i++) {
        const RgsChannel channel = {held.node, grip->property, grip->first_component + i};
        held.start.raw[i] = rgs_values_get(session, channel);
        held.is_locked[i] = rgs_channel_describe(session->document, channel).is_locked;
    }
    return held;
}

static float handedness_of(mat3s matrix)
{
    return glms_mat3_det(matrix) < 0 ? -1 : 1;
}

RgsGrip *rgs_grip_new(const RgsSession *session, RgsTool tool)
{
    const RgsPose *pose = session->pose;
    RgsGrip *grip = g_malloc0(sizeof *grip + session->selection->len * sizeof(Held));
    grip->property = rgs_tool_property(tool);
    g_autofree bool *is_held = g_new0(bool, pose->slots);
    g_autofree uint32_t *nearest = g_new0(uint32_t, pose->slots);
    for (uint32_t i = 0; i < session->selection->len; i++) {
        const RgsNode *node = rgs_node_get(session->document, rgs_ids_at(session->selection, i));
        if (!rgs_gizmo_can_hold(node))
            continue;
        is_held[rgs_id_slot(node->object.id)] = true;
        grip->handedness = handedness_of(glms_mat4_pick3(rgs_pose_frame(pose, node->object.id)));
    }
    for (uint32_t i = 0; i < pose->order->len; i++) {
        const uint32_t slot = rgs_id_slot(rgs_ids_at(pose->order, i));
        nearest[slot] = pose->parents[slot] ? nearest[rgs_id_slot(pose->parents[slot])] : 0;
        if (!is_held[slot])
            continue;
        grip->held[grip->count] = hold(session, rgs_node_at(session->document, slot), grip);
        grip->held[grip->count].above = nearest[slot];
        nearest[slot] = ++grip->count;
    }
    return grip;
}

RgsGrip *rgs_grip_of_point(const RgsSession *session, RgsChannel point)
{
    RgsGrip *grip = g_malloc0(sizeof *grip + sizeof(Held));
    grip->property = point.property;
    grip->first_component = point.component;
    grip->count = 1;
    grip->held[0] = hold(session, rgs_node_get(session->document, point.object), grip);
    grip->held[0].parent = glms_mat4_pick3(rgs_pose_world(session->pose, point.object));
    return grip;
}

void rgs_grip_free(RgsGrip *grip)
{
    g_free(grip);
}

float rgs_grip_handedness(const RgsGrip *grip)
{
    return grip->handedness;
}

// Rounding makes 0.99999994 of 1. What lies that close to a short number becomes it.
static float tidy(float start, float value)
{
    const double size = fmaxf(fabsf(start), fabsf(value));
    const double step = pow(10, floor(log10(size)) - 3), rounded = round(value / step) * step;
    return value != start && fabs(rounded - value) < 1e-6 * size ? (float)rounded + 0.0F : value;
}

static void add_values(GArray *values, const RgsGrip *grip, const Held *held, vec3s now)
{
    for (uint32_t i = 0; i < 3; i++) {
        const RgsChannelValue entry = {{held->node, grip->property, grip->first_component + i},
                                       tidy(held->start.raw[i], now.raw[i])};
        g_array_append_val(values, entry);
    }
}

GArray *rgs_grip_move(const RgsGrip *grip, vec3s offset)
{
    GArray *values = rgs_channel_values_new();
    g_autofree vec3s *gone = g_new0(vec3s, grip->count + 1);
    for (uint32_t i = 0; i < grip->count; i++) {
        const Held *held = &grip->held[i];
        vec3s step = glms_mat3_mulv(glms_mat3_inv(held->parent), glms_vec3_sub(offset, gone[held->above]));
        for (int axis = 0; axis < 3; axis++) {
            // A channel that only rounding would change must not get a key.
            const float length = fabsf(step.raw[axis]) * glms_vec3_norm(held->parent.col[axis]);
            if (held->is_locked[axis] || !isfinite(length) || length < 1e-5F * glms_vec3_norm(offset))
                step.raw[axis] = 0;
        }
        gone[i + 1] = glms_vec3_add(gone[held->above], glms_mat3_mulv(held->parent, step));
        add_values(values, grip, held, glms_vec3_add(held->start, step));
    }
    return values;
}

GArray *rgs_grip_swing(const RgsGrip *grip, vec3s pivot, vec3s world_axis, float degrees)
{
    GArray *values = rgs_channel_values_new();
    for (const Held *held = grip->held; held < grip->held + grip->count; held++) {
        const vec3s arm = glms_vec3_sub(held->place, pivot);
        const vec3s offset = glms_vec3_sub(glms_vec3_rotate(arm, glm_rad(degrees), world_axis), arm);
        if (!held->above)
            add_values(values, grip, held,
                       glms_vec3_add(held->start, glms_mat3_mulv(glms_mat3_inv(held->parent), offset)));
    }
    return values;
}

// Each angle turns about its axis as the later ones have left it. A turn about that changes it alone.
static bool turn_one_angle(const Held *held, vec3s axis, float degrees, vec3s *angles)
{
    vec3s later = held->start;
    for (int step = 0; step < 3; step++) {
        const int index = rgs_rotation_order_names[held->order][step] - 'x';
        later.raw[index] = 0;
        const vec3s gimbal =
            glms_quat_rotatev(rgs_rotation_from_euler(later, held->order), glms_mat3_identity().col[index]);
        if (glms_vec3_norm(glms_vec3_cross(gimbal, axis)) < 2e-5F) {
            angles->raw[index] += glms_vec3_dot(gimbal, axis) < 0 ? -degrees : degrees;
            return true;
        }
    }
    return false;
}

// `axis` is in the parent's space. Short steps keep each set of angles next to the one before. Those near
// gimbal lock are stepped over: the outer angles swing by half a turn there, and should come out as they went
// in.
static vec3s turned(const Held *held, vec3s axis, float degrees)
{
    vec3s angles = held->start;
    if (degrees == 0 || !(glms_vec3_norm(axis) > 0.5F) || turn_one_angle(held, axis, degrees, &angles))
        return angles;
    const versors start = rgs_rotation_from_euler(held->start, held->order);
    const int middle = rgs_rotation_order_names[held->order][1] - 'x';
    const float stride = copysignf(fmaxf(5, fabsf(degrees) / 400), degrees);
    for (int step = 1; (float)step < degrees / stride; step++) {
        const versors turn = glms_quatv(glm_rad(stride * (float)step), axis);
        const vec3s next = rgs_rotation_to_euler(glms_quat_mul(turn, start), held->order, angles);
        if (fabsf(cosf(glm_rad(next.raw[middle]))) > 0.3F)
            angles = next;
    }
    angles =
        rgs_rotation_to_euler(glms_quat_mul(glms_quatv(glm_rad(degrees), axis), start), held->order, angles);
    for (int i = 0; i < 3; i++)
        angles.raw[i] =
            fabsf(angles.raw[i] - held->start.raw[i]) < 1e-4F ? held->start.raw[i] : angles.raw[i];
    return angles;
}

GArray *rgs_grip_turn(const RgsGrip *grip, vec3s world_axis, float degrees)
{
    GArray *values = rgs_channel_values_new();
    for (const Held *held = grip->held; held < grip->held + grip->count; held++) {
        // The plane of the turn is taken into the parent's space, and its normal goes by the transpose.
        const vec3s axis = glms_mat3_mulv(glms_mat3_transpose(held->parent), world_axis);
        add_values(
            values, grip, held,
            turned(held, glms_vec3_divs(axis, glms_vec3_norm(axis)), degrees * handedness_of(held->parent)));
    }
    return values;
}

GArray *rgs_grip_turn_locally(const RgsGrip *grip, int axis, float degrees)
{
    GArray *values = rgs_channel_values_new();
    for (const Held *held = grip->held; held < grip->held + grip->count; held++) {
        const versors start = rgs_rotation_from_euler(held->start, held->order);
        add_values(values, grip, held,
                   turned(held, glms_quat_rotatev(start, glms_mat3_identity().col[axis]), degrees));
    }
    return values;
}

GArray *rgs_grip_scale(const RgsGrip *grip, vec3s factors)
{
    GArray *values = rgs_channel_values_new();
    for (const Held *held = grip->held; held < grip->held + grip->count; held++) {
        vec3s scale = glms_vec3_mul(held->start, factors);
        // No factor brings back what was scaled to nothing.
        for (int axis = 0; axis < 3; axis++)
            scale.raw[axis] = held->start.raw[axis] == 0 ? fmaxf(factors.raw[axis] - 1, 0) : scale.raw[axis];
        add_values(values, grip, held, scale);
    }
    return values;
}

#include "rig/retarget/place.h"

#include "rig/symmetry_private.h"

versors rgs_turn_between(vec3s from, vec3s to)
{
    const float lengths = glms_vec3_norm(from) * glms_vec3_norm(to);
    if (!isnormal(lengths))
        return RGS_NO_TURN;
    const float w = 1 + glms_vec3_dot(from, to) / lengths;
    const vec3s axis = w > 1e-6F ? glms_vec3_divs(glms_vec3_cross(from, to), lengths)
                                 : glms_vec3_cross(from, fabsf(from.z) > fabsf(from.x) ? GLMS_XUP : GLMS_ZUP);
    return rgs_rotation_normalize((versors){{axis.x, axis.y, axis.z, w > 1e-6F ? w : 0}});
}

versors rgs_turn_aim(versors frame, vec3s axis, vec3s direction)
{
    return glms_quat_mul(rgs_turn_between(rgs_turn_vector(frame, axis), direction), frame);
}

versors rgs_turn_roll(versors frame, vec3s axis, vec3s side, vec3s direction)
{
    const vec3s within = rgs_turn_vector(glms_quat_conjugate(frame), direction);
    const float angle =
        atan2f(glms_vec3_dot(glms_vec3_cross(axis, side), within), glms_vec3_dot(side, within));
    return glms_quat_mul(frame, glms_quatv(angle, axis));
}

versors rgs_turn_about(versors turn, vec3s axis)
{
    const vec3s part = glms_vec3_scale(axis, glms_vec3_dot(axis, (vec3s){{turn.x, turn.y, turn.z}}));
    return rgs_rotation_normalize((versors){{part.x, part.y, part.z, turn.w}});
}

versors rgs_turn_square(versors frame, versors axes)
{
    const versors within = rgs_turn_within(axes, frame);
    const vec3s up = rgs_axis_nearest(rgs_turn_vector(within, GLMS_YUP));
    const versors upright = rgs_turn_aim(within, GLMS_YUP, up);
    const vec3s left = rgs_axis_nearest(rgs_turn_vector(upright, GLMS_XUP));
    return glms_quat_mul(axes, rgs_turn_roll(upright, GLMS_YUP, GLMS_XUP, left));
}

float rgs_degrees_between(vec3s first, vec3s second)
{
    return glm_deg(atan2f(glms_vec3_norm(glms_vec3_cross(first, second)), glms_vec3_dot(first, second)));
}

#include "render/camera.h"

RgsCamera rgs_camera_default(void)
{
    return (RgsCamera){
        .target = {{0, 0.9F, 0}}, .distance = 4.5F, .yaw = 30, .pitch = 15, .field_of_view = 30};
}

mat3s rgs_camera_axes(const RgsCamera *camera)
{
    const float yaw = glm_rad(camera->yaw), pitch = glm_rad(camera->pitch);
    const vec3s right = {{cosf(yaw), 0, -sinf(yaw)}};
    const vec3s back = {{sinf(yaw) * cosf(pitch), sinf(pitch), cosf(yaw) * cosf(pitch)}};
    return (mat3s){.col = {right, glms_vec3_cross(back, right), back}};
}

vec3s rgs_camera_eye(const RgsCamera *camera)
{
    return glms_vec3_add(camera->target, glms_vec3_scale(rgs_camera_axes(camera).col[2], camera->distance));
}

static float half_height_slope(const RgsCamera *camera)
{
    return tanf(glm_rad(camera->field_of_view) / 2);
}

float rgs_camera_span(const RgsCamera *camera)
{
    return 2 * camera->distance * half_height_slope(camera);
}

// From the world to a space with the eye at its origin, looking along -Z.
static mat4s view_matrix(const RgsCamera *camera)
{
    mat3s to_view = glms_mat3_transpose(rgs_camera_axes(camera));
    mat4s turn = glms_mat4_identity();
    glm_mat4_ins3(to_view.raw, turn.raw);
    return glms_translate(turn, glms_vec3_negate(rgs_camera_eye(camera)));
}

mat4s rgs_camera_matrix(const RgsCamera *camera, float aspect, RgsBounds bounds)
{
    const mat4s view = view_matrix(camera);
    rgs_bounds_add_point(&bounds, camera->target);
    const RgsBounds seen = rgs_bounds_transform(bounds, view);
    const float slack = 0.05F * camera->distance;
    const float nearest = -seen.high.z - slack, farthest = -seen.low.z * 1.01F + slack;
    const float half = rgs_camera_span(camera) / 2;
    if (camera->orthographic)
        return glms_mat4_mul(glms_ortho(-half * aspect, half * aspect, -half, half, nearest, farthest), view);
    const float front = fmaxf(nearest, 0.01F * camera->distance);
    return glms_mat4_mul(glms_perspective(glm_rad(camera->field_of_view), aspect, front, farthest), view);
}

void rgs_camera_frame(RgsCamera *camera, RgsBounds bounds, float aspect)
{
    const float fill = 0.92F;
    const float slope = half_height_slope(camera) * fill;
    const mat3s to_view = glms_mat3_transpose(rgs_camera_axes(camera));
    camera->target = rgs_bounds_center(bounds);
    float distance = 0;
    for (int i = 0; i < 8 && !rgs_bounds_is_empty(bounds); i++) {
        const vec3s corner =
            glms_mat3_mulv(to_view, glms_vec3_sub(rgs_bounds_corner(bounds, i), camera->target));
        const float reach = fmaxf(fabsf(corner.x) / aspect, fabsf(corner.y)) / slope;
        distance = fmaxf(distance, camera->orthographic ? reach : reach + corner.z);
    }
    // A point, or nothing at all, has no size to go by.
    camera->distance = isnormal(distance) ? distance : rgs_camera_default().distance;
}

#include "tools/lens.h"

static float pixel_at_target(const RgsLens *lens)
{
    return rgs_camera_span(&lens->camera) / lens->size.y;
}

RgsLens rgs_lens_make(RgsCamera camera, vec2s size)
{
    RgsLens lens = {.camera = camera, .size = size};
    const mat3s axes = rgs_camera_axes(&camera);
    const float pixel = pixel_at_target(&lens);
    const vec4s depth = glms_vec4(glms_vec3_negate(axes.col[2]), camera.distance);
    const vec4s w = camera.orthographic ? (vec4s){{0, 0, 0, 1}} : glms_vec4_divs(depth, camera.distance);
    const mat4s rows = {
        .col = {glms_vec4_muladds(w, size.x / 2, glms_vec4(glms_vec3_divs(axes.col[0], pixel), 0)),
                glms_vec4_muladds(w, size.y / 2, glms_vec4(glms_vec3_divs(axes.col[1], -pixel), 0)), depth,
                w}};
    lens.to_pixels = glms_translate(glms_mat4_transpose(rows), glms_vec3_negate(camera.target));
    return lens;
}

bool rgs_lens_project(const RgsLens *lens, vec3s point, vec2s *pixel)
{
    const vec4s seen = glms_mat4_mulv(lens->to_pixels, glms_vec4(point, 1));
    *pixel = (vec2s){{seen.x / seen.w, seen.y / seen.w}};
    return seen.w > RGS_LENS_NEAR && isfinite(pixel->x + pixel->y);
}

RgsRay rgs_lens_ray(const RgsLens *lens, vec2s pixel)
{
    const RgsCamera *camera = &lens->camera;
    const mat3s axes = rgs_camera_axes(camera);
    const vec3s across = {{pixel.x - lens->size.x / 2, lens->size.y / 2 - pixel.y, 0}};
    const vec3s offset = glms_mat3_mulv(axes, glms_vec3_scale(across, pixel_at_target(lens)));
    const float spread = camera->orthographic ? 0 : 1 / camera->distance;
    return (RgsRay){glms_vec3_add(camera->target, offset),
                    glms_vec3_normalize(glms_vec3_muladds(offset, spread, glms_vec3_negate(axes.col[2])))};
}

float rgs_lens_pixel_size(const RgsLens *lens, vec3s point)
{
    return pixel_at_target(lens) * glms_mat4_mulv(lens->to_pixels, glms_vec4(point, 1)).w;
}

vec2s rgs_lens_flatten(const RgsLens *lens, vec2s pixel, vec3s direction)
{
    const vec4s seen = glms_mat4_mulv(lens->to_pixels, glms_vec4(direction, 0));
    return glms_vec2_scale((vec2s){{seen.x - pixel.x * seen.w, seen.y - pixel.y * seen.w}},
                           pixel_at_target(lens));
}

float rgs_lens_grid_step(const RgsLens *lens)
{
    // The backdrop fades its finest lines out as the span grows from 25 to 100 of them.
    return powf(10, floorf(log10f(rgs_camera_span(&lens->camera) / 5)));
}

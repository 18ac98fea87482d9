#include "tools/implement.h"

// The sine of the flattest angle at which a plane is still hit.
static const float least_slant = 0.02F;

bool rgs_aim_at_height(const RgsAim *aim, float height, vec3s *point)
{
    const RgsRay ray = rgs_lens_ray(&aim->lens, aim->pixel);
    if (fabsf(ray.direction.y) < least_slant)
        return false;
    *point = glms_vec3_muladds(ray.direction, (height - ray.origin.y) / ray.direction.y, ray.origin);
    point->y = height;
    vec2s pixel;
    return rgs_lens_project(&aim->lens, *point, &pixel);
}

float rgs_snap(float value, float step)
{
    return step > 0 ? roundf(value / step) * step + 0.0F : value;
}

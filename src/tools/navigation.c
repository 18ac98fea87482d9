#include "tools/navigation.h"

static const float degrees_per_pixel = 0.4F;
static const float zoom_per_step = 1.15F;
static const float pixels_per_step = 25;

RgsNavigation rgs_navigation_for(RgsButton button, RgsModifiers modifiers)
{
    if (modifiers.alt && button == RGS_BUTTON_LEFT)
        return RGS_NAVIGATE_ORBIT;
    if (button == RGS_BUTTON_RIGHT)
        return modifiers.alt ? RGS_NAVIGATE_ZOOM : RGS_NAVIGATE_PAN;
    if (button != RGS_BUTTON_MIDDLE)
        return RGS_NAVIGATE_NONE;
    if (modifiers.alt || modifiers.shift)
        return RGS_NAVIGATE_PAN;
    return modifiers.control ? RGS_NAVIGATE_ZOOM : RGS_NAVIGATE_ORBIT;
}

RgsNavigation rgs_navigation_in_flight(RgsButton button, RgsModifiers modifiers)
{
    const RgsNavigation usual = rgs_navigation_for(button, modifiers);
    const bool is_plain_right = button == RGS_BUTTON_RIGHT && !modifiers.alt && !modifiers.shift;
    return usual == RGS_NAVIGATE_ORBIT || is_plain_right ? RGS_NAVIGATE_LOOK : usual;
}

vec3s rgs_navigation_flight(const RgsCamera *camera, vec3s way)
{
    const vec3s along = glms_mat3_mulv(rgs_camera_axes(camera), (vec3s){{way.x, 0, way.z}});
    return glms_vec3_scale(glms_vec3_add(along, (vec3s){{0, way.y, 0}}), fmaxf(camera->distance / 20, 0.25F));
}

static RgsCamera orbit(RgsCamera camera, vec2s offset)
{
    camera.yaw = remainderf(camera.yaw - offset.x * degrees_per_pixel, 360);
    camera.pitch = glm_clamp(camera.pitch + offset.y * degrees_per_pixel, -90, 90);
    camera.orthographic = false;
    return camera;
}

static RgsCamera look(RgsCamera start, vec2s offset)
{
    RgsCamera camera = orbit(start, glms_vec2_scale(offset, 0.4F));
    camera.target =
        glms_vec3_add(camera.target, glms_vec3_sub(rgs_camera_eye(&start), rgs_camera_eye(&camera)));
    return camera;
}

// What lies as far away as the target stays under the pointer.
static RgsCamera pan(RgsCamera camera, vec2s offset, float height)
{
    const float pixel = rgs_camera_span(&camera) / fmaxf(height, 1);
    const vec3s move = {{-offset.x * pixel, offset.y * pixel, 0}};
    camera.target = glms_vec3_add(camera.target, glms_mat3_mulv(rgs_camera_axes(&camera), move));
    return camera;
}

RgsCamera rgs_navigation_zoom(RgsCamera camera, float steps)
{
    // Any nearer, and a float could not tell the eye from the target.
    const float nearest = fmaxf(glms_vec3_norm(camera.target) * 1e-4F, 1e-9F);
    camera.distance = glm_clamp(camera.distance * powf(zoom_per_step, steps), nearest, 1e12F);
    return camera;
}

RgsCamera rgs_navigation_drag(RgsCamera start, RgsNavigation navigation, vec2s offset, float height)
{
    switch (navigation) {
    case RGS_NAVIGATE_ORBIT:
        return orbit(start, offset);
    case RGS_NAVIGATE_LOOK:
        return look(start, offset);
    case RGS_NAVIGATE_PAN:
        return pan(start, offset, height);
    case RGS_NAVIGATE_ZOOM:
        return rgs_navigation_zoom(start, -(offset.x + offset.y) / pixels_per_step);
    default:
        return start;
    }
}

RgsCamera rgs_navigation_look_from(RgsCamera camera, RgsViewpoint viewpoint)
{
    camera.orthographic = viewpoint != RGS_VIEWPOINT_PERSPECTIVE;
    if (camera.orthographic) {
        camera.yaw = viewpoint == RGS_VIEWPOINT_SIDE ? 90 : 0;
        camera.pitch = viewpoint == RGS_VIEWPOINT_TOP ? 90 : 0;
    }
    return camera;
}

RgsViewpoint rgs_navigation_viewpoint(RgsCamera camera)
{
    if (!camera.orthographic)
        return RGS_VIEWPOINT_PERSPECTIVE;
    if (camera.pitch != 0)
        return RGS_VIEWPOINT_TOP;
    return camera.yaw == 0 ? RGS_VIEWPOINT_FRONT : RGS_VIEWPOINT_SIDE;
}

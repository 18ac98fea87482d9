// A camera that orbits a target, with +Y up.
#pragma once

#include "render/bounds.h"

typedef struct RgsCamera {
    vec3s target;
    float distance;      // From the eye to the target; above zero.
    float yaw;           // Degrees. At 0 the eye is on the target's +Z side, at 90 on its +X side.
    float pitch;         // Degrees above the horizon, -90 to 90.
    float field_of_view; // Degrees, from bottom to top.
    bool orthographic;   // Things at the target keep the size that they have in perspective.
} RgsCamera;

// A three-quarter view of a person who stands at the origin and faces +Z.
RgsCamera rgs_camera_default(void);

// Columns: the camera's right, up and backward directions in the world.
mat3s rgs_camera_axes(const RgsCamera *camera);
vec3s rgs_camera_eye(const RgsCamera *camera);

// How much of the world the picture spans from bottom to top, at the target.
float rgs_camera_span(const RgsCamera *camera);

// From the world to clip space, with a depth range that holds `bounds`. `aspect` is width over height.
mat4s rgs_camera_matrix(const RgsCamera *camera, float aspect, RgsBounds bounds);

// Sets target and distance so that `bounds` fills the picture, with a margin. The direction stays.
void rgs_camera_frame(RgsCamera *camera, RgsBounds bounds, float aspect);

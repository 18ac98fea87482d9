// Translation, rotation and scale, as glTF holds them. Quaternions are (x, y, z, w).
#pragma once

#include <cglm/struct.h>
#include <stdbool.h>

typedef struct RgsTransform {
    vec3s translation;
    versors rotation;
    vec3s scale;
} RgsTransform;

#define RGS_TRANSFORM_IDENTITY ((RgsTransform){.rotation = {{0, 0, 0, 1}}, .scale = {{1, 1, 1}}})

// The order in which Euler angles apply, named as Maya does: xyz is R = Rz · Ry · Rx.
typedef enum RgsRotationOrder {
    RGS_ORDER_XYZ,
    RGS_ORDER_YZX,
    RGS_ORDER_ZXY,
    RGS_ORDER_XZY,
    RGS_ORDER_YXZ,
    RGS_ORDER_ZYX,
    RGS_ORDER_COUNT,
} RgsRotationOrder;

// "xyz" and so on, ended by NULL.
extern const char *const rgs_rotation_order_names[RGS_ORDER_COUNT + 1];

// The rotation need not be of unit length.
mat4s rgs_transform_to_matrix(const RgsTransform *transform);

// Shear is lost. The scale takes the signs of `signs_like` if they give the matrix's handedness; if they do
// not, the sign of X is turned over.
RgsTransform rgs_transform_from_matrix(mat4s matrix, vec3s signs_like);

static inline float rgs_largest_scale(mat4s matrix)
{
    return glms_vec3_max(glms_decompose_scalev(matrix));
}

static inline versors rgs_rotation_at(const float *values)
{
    return (versors){{values[0], values[1], values[2], values[3]}};
}

// Of unit length; the identity for a zero quaternion.
versors rgs_rotation_normalize(versors rotation);

// glTF's LINEAR: spherical, the short way.
versors rgs_rotation_slerp(versors from, versors to, float share);

// Of `rotation` and its negative, the one nearer to `like`.
versors rgs_rotation_align(versors rotation, versors like);

// The angle between two orientations, in degrees from 0 to 180. Exact for small angles too.
float rgs_rotation_angle(versors from, versors to);

versors rgs_rotation_from_euler(vec3s degrees, RgsRotationOrder order);

// Of all the angles that give `rotation`, those nearest to `near`, so that a sequence has no flips.
vec3s rgs_rotation_to_euler(versors rotation, RgsRotationOrder order, vec3s near);

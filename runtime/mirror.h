// The mathematics of mirroring one joint. Internal to the runtime and the tools that are built with it.
#pragma once

// Turns the local transform of a joint's partner into the joint's own. Translation, rotation and scale each
// map by themselves and linearly, so keys and tangents map one to one and interpolation is kept.
// Matrices are lists of columns; quaternions are (x, y, z, w).
typedef struct RgsMirrorRule {
    float translation[3][3];
    float offset[3];
    float rotation_before[4];
    float rotation_after[4];
    float scale[3][3];
} RgsMirrorRule;

// `from` and `to` may not overlap. Safe on any thread.
void rgs_mirror_translation(const RgsMirrorRule *rule, const float from[3], float to[3]);

// For a translation's tangent, or a difference of translations: the offset does not apply.
void rgs_mirror_velocity(const RgsMirrorRule *rule, const float from[3], float to[3]);

// These two serve tangents as well, so nothing is normalised.
void rgs_mirror_rotation(const RgsMirrorRule *rule, const float from[4], float to[4]);
void rgs_mirror_scale(const RgsMirrorRule *rule, const float from[3], float to[3]);

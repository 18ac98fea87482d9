// Transforms composed without matrices, so that a joint has a rotation in the world even under a mirroring
// scale. Exact for scales that are even but for their signs.
#pragma once

#include "document/transform.h"

#define RGS_NO_TURN ((versors){{0, 0, 0, 1}})

// The same turn as seen through the signs of `scale`.
static inline versors rgs_turn_through(versors turn, vec3s scale)
{
    const float x = copysignf(1, scale.x);
    const float y = copysignf(1, scale.y);
    const float z = copysignf(1, scale.z);
    return (versors){{turn.x * y * z, turn.y * x * z, turn.z * x * y, turn.w}};
}

static inline vec3s rgs_turn_vector(versors turn, vec3s vector)
{
    const vec3s axis = {{turn.x, turn.y, turn.z}};
    const vec3s across = glms_vec3_scale(glms_vec3_cross(axis, vector), 2);
    return glms_vec3_add(glms_vec3_muladds(across, turn.w, vector), glms_vec3_cross(axis, across));
}

// `turn` in the axes of `frame`.
static inline versors rgs_turn_within(versors frame, versors turn)
{
    return glms_quat_mul(glms_quat_conjugate(frame), turn);
}

static inline RgsTransform rgs_place_under(const RgsTransform *parent, const RgsTransform *local)
{
    const vec3s offset = rgs_turn_vector(parent->rotation, glms_vec3_mul(parent->scale, local->translation));
    return (RgsTransform){glms_vec3_add(parent->translation, offset),
                          glms_quat_mul(parent->rotation, rgs_turn_through(local->rotation, parent->scale)),
                          glms_vec3_mul(parent->scale, local->scale)};
}

// The inverse of rgs_place_under. No scale of `parent` may be zero.
static inline RgsTransform rgs_place_within(const RgsTransform *parent, const RgsTransform *world)
{
    const vec3s offset = rgs_turn_vector(glms_quat_conjugate(parent->rotation),
                                         glms_vec3_sub(world->translation, parent->translation));
    return (RgsTransform){glms_vec3_div(offset, parent->scale),
                          rgs_turn_through(rgs_turn_within(parent->rotation, world->rotation), parent->scale),
                          glms_vec3_div(world->scale, parent->scale)};
}

static inline vec3s rgs_place_step(const RgsTransform *world, unsigned from, unsigned to)
{
    return glms_vec3_sub(world[to].translation, world[from].translation);
}

// The shortest turn from one direction to another, of any lengths. None if either is zero.
versors rgs_turn_between(vec3s from, vec3s to);

// `frame`, turned the shortest way so that its `axis` lies along `direction`.
versors rgs_turn_aim(versors frame, vec3s axis, vec3s direction);

// `frame`, rolled about its `axis` so that its `side` is as near to `direction` as can be.
versors rgs_turn_roll(versors frame, vec3s axis, vec3s side, vec3s direction);

// The part of `turn` that is about `axis`, which is of unit length.
versors rgs_turn_about(versors turn, vec3s axis);

// The frame nearest to `frame` whose axes all lie along those of `axes`.
versors rgs_turn_square(versors frame, versors axes);

// `vector` less its part along `axis`, which is of unit length.
static inline vec3s rgs_vector_across(vec3s vector, vec3s axis)
{
    return glms_vec3_muladds(axis, -glms_vec3_dot(vector, axis), vector);
}

// Exact for small angles too.
float rgs_degrees_between(vec3s first, vec3s second);

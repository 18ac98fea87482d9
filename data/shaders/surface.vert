// The program's maker defines each feature as 0 or 1. Positions are passed on relative to the eye, which keeps
// their derivatives precise far from the origin.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 tangent;
layout(location = 3) in vec4 color;
layout(location = 12) in mat3x4 from_eye; // Of the instance, transposed.
layout(location = 15) in vec4 instance_tint;

uniform mat4 eye_to_clip;
uniform float handedness;
uniform mat3 map_transforms[7];

out vec3 place;
out vec3 vertex_normal;
out vec4 vertex_tangent;
out vec4 vertex_color;
flat out vec4 tint;

#if BASE_COLOR_MAP
layout(location = 4) in vec2 base_color_in;
out vec2 base_color_uv;
#endif
#if METALLIC_ROUGHNESS_MAP
layout(location = 5) in vec2 metallic_roughness_in;
out vec2 metallic_roughness_uv;
#endif
#if NORMAL_MAP
layout(location = 6) in vec2 normal_in;
out vec2 normal_uv;
#endif
#if OCCLUSION_MAP
layout(location = 7) in vec2 occlusion_in;
out vec2 occlusion_uv;
#endif
#if EMISSIVE_MAP
layout(location = 8) in vec2 emissive_in;
out vec2 emissive_uv;
#endif
#if CLEARCOAT_MAP
layout(location = 9) in vec2 clearcoat_in;
out vec2 clearcoat_uv;
#endif
#if TRANSMISSION_MAP
layout(location = 10) in vec2 transmission_in;
out vec2 transmission_uv;
#endif
#if CUSTOM
layout(location = 11) in vec2 first_in;
out vec2 first_uv;
#endif

vec2 mapped(int map, vec2 coordinates)
{
    return (map_transforms[map] * vec3(coordinates, 1.0)).xy;
}

vec3 unit(vec3 vector)
{
    return vector * inversesqrt(max(dot(vector, vector), 1e-30));
}

// By the cofactors, which hold under uneven and negative scale too.
vec3 turned_normal(mat3 axes)
{
    float size = dot(axes[0], axes[0]) + dot(axes[1], axes[1]) + dot(axes[2], axes[2]) + 1e-30;
    mat3 cofactors = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    return unit(cofactors * normal * (handedness / size));
}

void main()
{
    mat3 axes = transpose(mat3(from_eye));
    place = vec4(position, 1.0) * from_eye;
    gl_Position = eye_to_clip * vec4(place, 1.0);
    vertex_normal = turned_normal(axes);
    vertex_tangent = vec4(unit(axes * tangent.xyz), tangent.w * handedness);
    tint = instance_tint;
    vertex_color = color;
#if CUSTOM
    first_uv = first_in;
#endif
#if BASE_COLOR_MAP
    base_color_uv = mapped(0, base_color_in);
#endif
#if METALLIC_ROUGHNESS_MAP
    metallic_roughness_uv = mapped(1, metallic_roughness_in);
#endif
#if NORMAL_MAP
    normal_uv = mapped(2, normal_in);
#endif
#if OCCLUSION_MAP
    occlusion_uv = mapped(3, occlusion_in);
#endif
#if EMISSIVE_MAP
    emissive_uv = mapped(4, emissive_in);
#endif
#if CLEARCOAT_MAP
    clearcoat_uv = mapped(5, clearcoat_in);
#endif
#if TRANSMISSION_MAP
    transmission_uv = mapped(6, transmission_in);
#endif
}

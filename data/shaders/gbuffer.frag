// A surface's values, with no lighting. Maps come unfiltered and as stored: a filter would invent values that
// no texel has, and drivers decode sRGB only roughly.
in vec3 place;
in vec3 vertex_normal;
in vec4 vertex_color;
#if BASE_COLOR_MAP
in vec2 base_color_uv;
#endif
#if METALLIC_ROUGHNESS_MAP
in vec2 metallic_roughness_uv;
#endif
#if NORMAL_MAP
in vec2 normal_uv;
#endif

uniform sampler2D maps[7];
uniform vec4 parallel_view;
uniform vec4 base_color;
uniform float metallic, roughness, alpha_cutoff;
uniform uint owner;

layout(location = 0) out vec4 color;  // And 2 where rules apply, else 1.
layout(location = 1) out vec4 finish; // Roughness, metalness, texels to the metre, and how squarely it is seen.
layout(location = 2) out vec4 texel;
layout(location = 3) out uvec4 vertex; // Its colour's bits, and the material.

vec3 to_linear(vec3 encoded)
{
    return mix(pow((encoded + 0.055) / 1.055, vec3(2.4)), encoded / 12.92, lessThanEqual(encoded, vec3(0.04045)));
}

// The texels under this pixel.
float texel_area(sampler2D map, vec2 uv)
{
    vec2 size = vec2(textureSize(map, 0));
    return abs(determinant(mat2(dFdx(uv) * size, dFdy(uv) * size)));
}

void main()
{
    vec3 face = cross(dFdx(place), dFdy(place));
    float area = max(length(face), 1e-30);
#if BASE_COLOR_MAP
    float texels = texel_area(maps[0], base_color_uv);
#elif METALLIC_ROUGHNESS_MAP
    float texels = texel_area(maps[1], metallic_roughness_uv);
#elif NORMAL_MAP
    float texels = texel_area(maps[2], normal_uv);
#else
    float texels = 0.0;
#endif
    vec3 normal = NORMALS == 1 && dot(vertex_normal, vertex_normal) > 1e-6 ? normalize(vertex_normal) : face / area;
    float facing = abs(dot(normal, mix(normalize(-place), parallel_view.xyz, parallel_view.w)));
    finish = vec4(roughness, metallic, sqrt(texels / area), facing);
    vec4 packed_finish = vec4(1.0);
#if METALLIC_ROUGHNESS_MAP
    packed_finish = texture(maps[1], metallic_roughness_uv);
#endif
    finish.xy *= packed_finish.gb;
    texel = vec4(1.0);
#if BASE_COLOR_MAP
    texel = texture(maps[0], base_color_uv);
    texel.rgb = to_linear(texel.rgb);
#endif
    vec4 painted = COLORS == 1 ? vertex_color : vec4(1.0);
    vec4 base = base_color * painted * texel;
    if (MASKED == 1 && base.a < alpha_cutoff || BLENDED == 1 && base.a <= 0.0)
        discard;
#if GLOSSY
    finish.xy = from_glossiness(base.rgb, vec4(to_linear(packed_finish.rgb), packed_finish.a));
#endif
    color = vec4(base.rgb, UNLIT == 1 ? 1.0 : 2.0);
    vertex = uvec4(floatBitsToUint(painted.rgb), owner);
}

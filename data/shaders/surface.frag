// glTF's metallic-roughness material under the studio. Follows studio.glsl.
in vec3 place;
in vec3 vertex_normal;
in vec4 vertex_tangent;
in vec4 vertex_color;
flat in vec4 tint;
#if BASE_COLOR_MAP
in vec2 base_color_uv;
#endif
#if METALLIC_ROUGHNESS_MAP
in vec2 metallic_roughness_uv;
#endif
#if NORMAL_MAP
in vec2 normal_uv;
#endif
#if OCCLUSION_MAP
in vec2 occlusion_uv;
#endif
#if EMISSIVE_MAP
in vec2 emissive_uv;
#endif
#if CLEARCOAT_MAP
in vec2 clearcoat_uv;
#endif
#if TRANSMISSION_MAP
in vec2 transmission_uv;
#endif

uniform sampler2D maps[7];
uniform vec4 parallel_view; // Towards an orthographic eye, and 1; zeros in perspective.
uniform vec4 base_color;
uniform vec3 emissive;
uniform vec3 dielectric_reflectance;
uniform vec3 sheen_color;
uniform float metallic, roughness, normal_scale, occlusion_strength, alpha_cutoff, specular;
uniform float clearcoat, clearcoat_roughness, sheen_roughness, transmission;

layout(location = 0, index = 0) out vec4 result;
#if BLENDED || TRANSMISSION
layout(location = 0, index = 1) out vec4 let_through; // What lies behind is multiplied by this.
#endif

vec3 unit(vec3 vector)
{
    return vector * inversesqrt(max(dot(vector, vector), 1e-30));
}

// Of the side that is seen.
vec3 geometric_normal()
{
    vec3 face = unit(cross(unit(dFdx(place)), unit(dFdy(place))));
#if NORMALS
    return dot(vertex_normal, vertex_normal) < 1e-6 ? face : unit(gl_FrontFacing ? vertex_normal : -vertex_normal);
#else
    return face;
#endif
}

vec3 shading_normal(vec3 normal)
{
#if NORMAL_MAP
    float side = gl_FrontFacing ? 1.0 : -1.0;
#if TANGENTS
    vec3 tangent = vertex_tangent.xyz;
    vec3 bitangent = cross(normal * side, tangent) * vertex_tangent.w;
#else
    vec2 across = dFdx(normal_uv), upward = dFdy(normal_uv);
    float winding = sign(across.x * upward.y - across.y * upward.x);
    vec3 tangent = (dFdx(place) * upward.y - dFdy(place) * across.y) * winding;
    // A map's green points up the image, against v.
    vec3 bitangent = (dFdx(place) * upward.x - dFdy(place) * across.x) * winding;
#endif
    tangent = unit(tangent - normal * dot(normal, tangent));
    bitangent = unit(bitangent - normal * dot(normal, bitangent));
    vec3 bump = texture(maps[2], normal_uv).xyz * 2.0 - 1.0;
    return unit((tangent * bump.x + bitangent * bump.y) * (normal_scale * side) + normal * bump.z);
#else
    return normal;
#endif
}

// The share of an even environment that GGX reflects: Karis's fit of the split sum, with the light that
// bounces more than once put back, so that rough metal is not dark.
vec3 reflected_share(vec3 head_on, float grazing, float rough, float facing)
{
    vec4 fit = rough * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
    float edge = min(fit.x * fit.x, exp2(-9.28 * facing)) * fit.x + fit.y;
    vec2 terms = vec2(-1.04, 1.04) * edge + fit.zw;
    return (head_on * terms.x + grazing * max(terms.y, 0.0)) * (1.0 + head_on * (1.0 / (terms.x + terms.y) - 1.0));
}

vec3 reflection(vec3 view, vec3 normal, float rough, vec3 irradiance)
{
    // A rough lobe leans from the mirror direction towards the normal.
    return studio_radiance(unit(mix(reflect(-view, normal), normal, rough * rough * rough)), rough, irradiance);
}

float ambient_occlusion()
{
#if OCCLUSION_MAP
    return mix(1.0, texture(maps[3], occlusion_uv).r, occlusion_strength);
#else
    return 1.0;
#endif
}

vec3 emitted_light()
{
#if EMISSIVE_MAP
    return emissive * texture(maps[4], emissive_uv).rgb;
#else
    return emissive;
#endif
}

vec3 under_sheen(vec3 light, inout vec3 passed, vec3 irradiance, float facing)
{
    float share = 0.12 * sheen_roughness + 0.65 * pow(1.0 - facing, mix(6.0, 2.0, sheen_roughness));
    float strongest = max(sheen_color.r, max(sheen_color.g, sheen_color.b));
    passed *= 1.0 - strongest * share;
    return light * (1.0 - strongest * share) + sheen_color * irradiance * share;
}

// The coat dims what glows beneath it too, and what passes through.
vec3 under_clearcoat(vec3 light, inout vec3 glow, inout vec3 passed, vec3 view, vec3 normal, vec3 irradiance)
{
    float amount = clearcoat;
#if CLEARCOAT_MAP
    amount *= texture(maps[5], clearcoat_uv).r;
#endif
    float facing = clamp(dot(normal, view), 0.0, 1.0);
    vec3 share = amount * reflected_share(vec3(0.04), 1.0, clearcoat_roughness, facing);
    glow *= 1.0 - share;
    passed *= 1.0 - share;
    return mix(light, reflection(view, normal, clearcoat_roughness, irradiance), share);
}

// Roughness and metalness. A diffuse colour becomes the base colour.
vec2 surface_finish(inout vec3 color)
{
    vec4 texel = vec4(1.0);
#if METALLIC_ROUGHNESS_MAP
    texel = texture(maps[1], metallic_roughness_uv);
#endif
#if GLOSSY
    return clamp(from_glossiness(color, texel), 0.0, 1.0);
#else
    return clamp(vec2(roughness, metallic) * texel.gb, 0.0, 1.0);
#endif
}

vec3 towards_eye()
{
    return mix(unit(-place), parallel_view.xyz, parallel_view.w);
}

// The light that leaves the surface. `passed` is the share of what lies behind that comes through it.
vec3 shade(vec3 albedo, vec2 finish, out vec3 passed)
{
    float rough = finish.x, metal = finish.y;
    vec3 view = towards_eye();
    vec3 smooth_normal = geometric_normal();
    vec3 normal = shading_normal(smooth_normal);
    float facing = clamp(abs(dot(normal, view)), 0.0, 1.0);
    vec3 irradiance = studio_irradiance(normal);
    vec3 coat = reflected_share(dielectric_reflectance, specular, rough, facing);
    vec3 mirrored = mix(coat, reflected_share(albedo, 1.0, rough, facing), metal);
    vec3 scattered = albedo * (1.0 - metal) * (1.0 - max(coat.r, max(coat.g, coat.b)));
    passed = vec3(0.0);
#if TRANSMISSION
    // Nothing is refracted or blurred: rough glass turns milky instead.
    float clear = transmission * (1.0 - 0.6 * rough * rough);
#if TRANSMISSION_MAP
    clear *= texture(maps[6], transmission_uv).r;
#endif
    passed = scattered * clear;
    scattered -= passed;
#endif
    vec3 light = scattered * irradiance + mirrored * reflection(view, normal, rough, irradiance);
    vec3 glow = emitted_light();
#if SHEEN
    light = under_sheen(light, passed, irradiance, facing);
#endif
#if CLEARCOAT
    light = under_clearcoat(light, glow, passed, view, smooth_normal, irradiance);
#endif
    return light * (EXPOSURE * ambient_occlusion()) + glow;
}

#if CUSTOM
in vec2 first_uv;
uniform vec3 eye;

// In custom.glsl.
vec4 rgs_custom(vec4 base, vec3 finish, vec3 glow, bool is_unlit, mat3 point, mat3 lighting, vec3 physical);

vec4 custom_color(vec4 base, vec2 finish, vec3 physical)
{
    vec3 normal = shading_normal(geometric_normal());
    return rgs_custom(base, vec3(finish, ambient_occlusion()), emitted_light(), UNLIT == 1,
                      mat3(place + eye, normal, vec3(first_uv, 0.0)),
                      mat3(towards_eye(), KEY.direction * to_studio, studio_irradiance(normal) * EXPOSURE),
                      physical);
}
#endif

void main()
{
    vec4 base = base_color;
#if COLORS
    base *= vertex_color;
#endif
#if BASE_COLOR_MAP
    base *= texture(maps[0], base_color_uv);
#endif
    vec2 finish = surface_finish(base.rgb);
    vec3 passed = vec3(0.0);
#if GLOW
    vec3 color = min(base.rgb + emitted_light(), 1.0);
#elif UNLIT
    vec3 color = base.rgb;
#else
    vec3 color = tone_map(max(shade(base.rgb, finish, passed), 0.0));
#endif
#if CUSTOM
    base = custom_color(base, finish, color);
    color = base.rgb;
#endif
    color = to_srgb(color);
#if MASKED
    // After shading, whose derivatives need the neighbouring pixels.
    if (base.a < alpha_cutoff)
        discard;
#endif
    color = mix(color, tint.rgb, tint.a);
#if BLENDED || TRANSMISSION
    float alpha = BLENDED == 1 ? clamp(base.a, 0.0, 1.0) : 1.0;
    // Blending works on sRGB values, where adding two lights overshoots; screening them does not.
    vec3 behind = mix(vec3(1.0), to_srgb(passed) * (1.0 - color), alpha);
    let_through = vec4(behind, min(behind.r, min(behind.g, behind.b)));
    result = vec4(color * alpha, 1.0 - let_through.a);
#else
    result = vec4(color, 1.0);
#endif
}

// Version 1 of what a user's shader sees. It follows surface.frag, whose own names are hidden by then.
struct Surface {
    vec3 color;
    float alpha;
    float metallic;
    float roughness;
    float occlusion;
    vec3 emissive;
    bool unlit;
    vec3 position;
    vec3 normal;
    vec2 uv;
    vec3 view;
    vec3 light;
    vec3 irradiance;
    vec3 pbr;
};

vec4 shade(Surface surface);

vec4 rgs_custom(vec4 base, vec3 finish, vec3 glow, bool is_unlit, mat3 point, mat3 lighting, vec3 physical)
{
    return shade(Surface(base.rgb, base.a, finish.y, finish.x, finish.z, glow, is_unlit, point[0], point[1],
                         point[2].xy, lighting[0], lighting[1], lighting[2], physical));
}

// Blinn-Phong under the studio's key light, with a headlight that keeps the shadowed side readable.
#pragma rigstep 1

vec4 shade(Surface surface)
{
    if (surface.unlit)
        return vec4(surface.color, surface.alpha);
    // The exponent whose highlight is about as wide as GGX's.
    float shininess = clamp(2.0 / max(pow(surface.roughness, 4.0), 1e-4) - 2.0, 2.0, 1024.0);
    float lit = max(dot(surface.normal, surface.light), 0.0);
    float facing = max(dot(surface.normal, surface.view), 0.0);
    float highlight = pow(max(dot(surface.normal, normalize(surface.light + surface.view)), 0.0), shininess);
    vec3 specular = mix(vec3(0.04), surface.color, surface.metallic) *
                    min((shininess + 8.0) / 16.0, mix(20.0, 2.0, surface.metallic));
    vec3 diffuse = surface.color * (1.0 - 0.5 * surface.metallic);
    return vec4(diffuse * ((0.1 + 0.15 * facing) * surface.occlusion + 0.7 * lit) +
                    specular * highlight * min(4.0 * lit, 1.0) + surface.emissive,
                surface.alpha);
}

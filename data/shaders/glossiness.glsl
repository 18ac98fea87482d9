// Specular and glossiness as roughness and metalness, by the reasoning in surface/glossiness.c.
#if GLOSSY
uniform vec4 specular_and_gloss;

// `color` comes as diffuse and leaves as the base colour. `texel` is linear.
vec2 from_glossiness(inout vec3 color, vec4 texel)
{
    const vec3 weights = vec3(0.2126, 0.7152, 0.0722);
    const float usual = 0.04;
    vec4 given = specular_and_gloss * texel;
    float mirrored = dot(given.rgb, weights);
    if (mirrored <= 0.08)
        return vec2(1.0 - given.a, 0.0);
    color *= (1.0 - max(given.r, max(given.g, given.b))) / (1.0 - usual);
    float middle = dot(color, weights) + mirrored - 2.0 * usual, excess = mirrored - usual;
    float metal = min(2.0 * excess / (middle + sqrt(middle * middle + 4.0 * usual * excess)), 1.0);
    color = clamp(color + given.rgb - usual * (1.0 - metal), 0.0, 1.0);
    return vec2(1.0 - given.a, metal);
}
#endif

// A toon shader: three flat tones, a hard highlight and an inked edge. Copy it to start your own:
//     rigstep render hero.glb --shader toon.glsl -o hero.png
// The editor (View, Shader File) reloads the file at each save. docs/rendering.md lists what a Surface holds.
#pragma rigstep 1

const vec3 SHADOW = vec3(0.26, 0.25, 0.40);
const vec3 HALF_LIGHT = vec3(0.62, 0.60, 0.70);
const vec3 INK = vec3(0.01, 0.01, 0.02);

// A step that is one pixel wide, so that it is not jagged.
float edge(float threshold, float value)
{
    return clamp((value - threshold) / max(fwidth(value), 1e-5) + 0.5, 0.0, 1.0);
}

vec4 shade(Surface surface)
{
    float lit = dot(surface.normal, surface.light);
    vec3 tone = mix(mix(SHADOW, HALF_LIGHT, edge(0.0, lit)), vec3(1.0), edge(0.35, lit));

    float glint = dot(surface.normal, normalize(surface.light + surface.view));
    float highlight = edge(0.985, glint) * (1.0 - surface.roughness);
    vec3 color = surface.color * tone + 0.6 * highlight + surface.emissive;

    float facing = abs(dot(surface.normal, surface.view));
    return vec4(mix(INK, color, edge(0.28, facing)), surface.alpha);
}

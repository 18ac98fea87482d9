// Shows the base colour if every member of a surface is there and sound, and magenta if not.
#pragma rigstep 1

bool is_unit(vec3 vector)
{
    return abs(length(vector) - 1.0) < 0.01;
}

vec4 shade(Surface s)
{
    bool factors = s.metallic >= 0.0 && s.roughness > 0.0 && s.occlusion == 1.0 && s.emissive == vec3(0.0) && !s.unlit;
    bool places = length(s.position) < 100.0 && length(s.uv) < 2.0 && is_unit(s.normal) && is_unit(s.view) && is_unit(s.light);
    bool lights = length(s.irradiance) > 0.0 && length(s.pbr) > 0.0;
    return vec4(factors && places && lights ? s.color : vec3(1.0, 0.0, 1.0), s.alpha);
}

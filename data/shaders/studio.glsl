// The environment: a grey room with five soft boxes, which turns with the camera. It is a formula rather than
// a prefiltered image, so it costs nothing at start and stays sharp in a mirror.
uniform mat3 to_studio;

struct SoftBox {
    vec3 direction;
    vec2 size;   // Half its width and height, as tangents of half the angle.
    vec3 power;  // What a white matt surface that faces it reflects.
};

const SoftBox KEY = SoftBox(normalize(vec3(-0.52, 0.66, 0.55)), vec2(0.19, 0.14), vec3(0.86, 0.84, 0.81));
const SoftBox FILL = SoftBox(normalize(vec3(0.88, 0.22, 0.42)), vec2(0.09, 0.24), vec3(0.25, 0.26, 0.28));
const SoftBox FRONT = SoftBox(normalize(vec3(0.08, 0.12, 1.0)), vec2(0.26, 0.13), vec3(0.12));
const SoftBox RIM = SoftBox(normalize(vec3(0.42, 0.60, -0.68)), vec2(0.26, 0.08), vec3(0.48, 0.49, 0.51));
const SoftBox SIDE = SoftBox(normalize(vec3(-0.82, 0.14, -0.55)), vec2(0.05, 0.24), vec3(0.26));
const float EXPOSURE = 0.88; // Leaves a white model room to show its form.
const float FLOOR_LIGHT = 0.17;
const float WALL_LIGHT = 0.36;

// The share of a GGX lobe of that width whose slope lies below `edge`, from -1 to 1.
vec4 lobe_below(vec4 edge, float width)
{
    return edge * inversesqrt(edge * edge + width * width);
}

// A soft box is a rectangle among the slopes of half vectors, where blurring it by GGX has a closed form.
vec3 box_radiance(SoftBox box, vec3 direction, float width)
{
    vec3 right = normalize(cross(vec3(0.0, 1.0, 0.0), box.direction));
    float facing = dot(direction, box.direction);
    vec2 slope = vec2(dot(direction, right), dot(direction, cross(box.direction, right))) / (1.001 + facing);
    vec4 below = lobe_below(vec4(slope + box.size, slope - box.size), width);
    vec2 covered = 0.5 * (below.xy - below.zw);
    float solid_angle = 16.0 * box.size.x * box.size.y;
    return box.power * (3.1416 / solid_angle * covered.x * covered.y * clamp(1.0 + 1.5 * facing, 0.0, 1.0));
}

// The cosine, with the soft edge that a wide light gives.
vec3 box_irradiance(SoftBox box, vec3 normal)
{
    float facing = dot(normal, box.direction);
    float edge = max(0.3 - abs(facing), 0.0);
    return box.power * (max(facing, 0.0) + edge * edge / 1.2);
}

// What a white matt surface reflects.
vec3 studio_irradiance(vec3 world_normal)
{
    vec3 normal = to_studio * world_normal;
    return mix(FLOOR_LIGHT, WALL_LIGHT, 0.5 + 0.5 * normal.y) + box_irradiance(KEY, normal) +
           box_irradiance(FILL, normal) + box_irradiance(FRONT, normal) + box_irradiance(RIM, normal) +
           box_irradiance(SIDE, normal);
}

// What a white metal reflects. As it gets rough, its lobe becomes the matt one, whose light is `irradiance`.
vec3 studio_radiance(vec3 world_direction, float roughness, vec3 irradiance)
{
    vec3 direction = to_studio * world_direction;
    float alpha = roughness * roughness;
    // Never narrower than a pixel, or small curved mirrors would sparkle.
    float width = max(0.8 * alpha, 0.004 + 0.15 * min(length(fwidth(direction)), 1.0));
    float horizon = lobe_below(vec4(direction.y + 0.08), 0.03 + 2.0 * width).x;
    vec3 sharp = mix(FLOOR_LIGHT, WALL_LIGHT, 0.5 + 0.5 * horizon) + box_radiance(KEY, direction, width) +
                 box_radiance(FILL, direction, width) + box_radiance(FRONT, direction, width) +
                 box_radiance(RIM, direction, width) + box_radiance(SIDE, direction, width);
    return mix(sharp, irradiance, alpha);
}

vec3 to_srgb(vec3 linear)
{
    vec3 color = clamp(linear, 0.0, 1.0);
    return mix(1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, 12.92 * color, lessThan(color, vec3(0.0031308)));
}

// Khronos PBR Neutral: base colours come out as they were painted, and only highlights are compressed.
vec3 tone_map(vec3 light)
{
    const float KNEE = 0.76;
    float darkest = min(min(light.r, min(light.g, light.b)), 0.08);
    vec3 color = light - darkest * (1.0 - 6.25 * darkest);
    float peak = max(max(color.r, color.g), max(color.b, KNEE));
    float squeezed = 1.0 - (1.0 - KNEE) * (1.0 - KNEE) / (peak + 1.0 - 2.0 * KNEE);
    return mix(vec3(squeezed), color * (squeezed / peak), 1.0 / (1.0 + 0.15 * (peak - squeezed)));
}

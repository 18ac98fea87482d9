// All that lies behind the meshes: a gradient, the grid and the shadow. Lengths are in cells of the finest
// grid, from a crossing of the coarsest near the camera's target.
in vec2 screen;

uniform mat3 ray_origin; // Both take (screen, 1).
uniform mat3 ray_direction;
uniform vec3 focus;       // The target's x and z, and how far from it the grid reaches.
uniform vec2 world_origin;
uniform vec3 across_color, along_color; // Of the lines through it.
uniform vec3 shadow_area; // The centre's x and z, and half the side.
uniform float fine_strength;
uniform float pixel_scale;
uniform float backdrop_opacity, grid_opacity, shadow_opacity;
uniform sampler2D shadow;

out vec4 result;

vec4 over(vec4 below, vec3 color, float opacity)
{
    return mix(below, vec4(color, 1.0), opacity);
}

vec2 line_cover(vec2 distance, vec2 pixel)
{
    return clamp(0.5 + 0.6 * pixel_scale - abs(distance) / pixel, 0.0, 1.0);
}

// Lines fade before they come close enough to shimmer.
float grid_cover(vec2 place, vec2 pixel, float cell)
{
    vec2 cover = line_cover((fract(place / cell + 0.5) - 0.5) * cell, pixel);
    cover *= 1.0 - smoothstep(0.04, 0.3, pixel * pixel_scale / cell);
    return max(cover.x, cover.y);
}

vec4 with_grid(vec4 color, vec2 place, float opacity)
{
    vec2 across = dFdx(place), upward = dFdy(place);
    vec2 pixel = max(sqrt(across * across + upward * upward), 1e-6);
    float fade = opacity * (1.0 - smoothstep(0.15, 1.0, distance(place, focus.xy) / focus.z));
    float lines = max(0.07 * fine_strength * grid_cover(place, pixel, 1.0),
                      max(mix(0.07, 0.17, fine_strength) * grid_cover(place, pixel, 10.0),
                          0.17 * grid_cover(place, pixel, 100.0)));
    vec2 axes = line_cover(place - world_origin, pixel) * fade * 0.5;
    color = over(color, vec3(0.85, 0.87, 0.92), lines * fade);
    color = over(color, along_color, axes.x);
    return over(color, across_color, axes.y);
}

float darkness(vec2 place)
{
    vec2 within = (place - shadow_area.xy) / shadow_area.z;
    vec2 shade = textureLod(shadow, within * 0.5 + 0.5, 0.0).rg;
    float inside = step(max(abs(within.x), abs(within.y)), 1.0);
    return inside * (1.0 - (1.0 - 0.5 * shade.r) * (1.0 - 0.55 * shade.g));
}

void main()
{
    vec3 origin = ray_origin * vec3(screen, 1.0), direction = ray_direction * vec3(screen, 1.0);
    bool is_level = abs(direction.y) < 1e-5;
    float along = is_level ? 0.0 : -origin.y / direction.y;
    vec2 place = origin.xz + direction.xz * along;
    // An orthographic camera sees behind itself too.
    bool is_parallel = ray_direction[1] == vec3(0.0);
    float hit = !is_level && (along > 0.0 || is_parallel) ? 1.0 : 0.0;

    vec2 from_glow = (screen - vec2(0.0, -0.1)) * vec2(0.6, 0.7);
    vec3 gradient = mix(vec3(0.335, 0.345, 0.375), vec3(0.195, 0.2, 0.225), min(dot(from_glow, from_glow), 1.0));
    // Half a step of noise hides the bands of eight bits.
    gradient += (fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5) / 255.0;
    vec4 color = with_grid(vec4(gradient, 1.0) * backdrop_opacity, place, grid_opacity * hit);
    float edge_on = line_cover(vec2(origin.y), vec2(max(fwidth(origin.y), 1e-6))).x;
    color = over(color, vec3(0.85, 0.87, 0.92), is_level && is_parallel ? 0.3 * grid_opacity * edge_on : 0.0);
    result = over(color, vec3(0.0), direction.y < 0.0 ? shadow_opacity * hit * darkness(place) : 0.0);
}

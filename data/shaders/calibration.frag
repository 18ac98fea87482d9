// Judges the G-buffer by the marks of render/calibration.h.
const int LUMINANCE = 0, ROUGHNESS = 1, METALLIC = 2, SATURATION_SRGB = 3, SATURATION_LINEAR = 4, DENSITY = 5;
const int MOST_MARKS = 12;

uniform sampler2D layers[3]; // Colour, finish and depth, as gbuffer.frag writes them.
uniform int count, raised, shown;
uniform int measures[MOST_MARKS];
uniform vec4 ranges[MOST_MARKS];
uniform vec3 colors[MOST_MARKS];
uniform uvec2 patterns[MOST_MARKS];
uniform float pattern_shade, pixel_scale;
uniform bool is_counting;

out vec4 result;

vec2 to_srgb(vec2 linear)
{
    return mix(1.055 * pow(linear, vec2(1.0 / 2.4)) - 0.055, 12.92 * linear, lessThanEqual(linear, vec2(0.0031308)));
}

float saturation(vec2 ends)
{
    return ends.y > ends.x ? 1.0 - ends.x / ends.y : 0.0;
}

bool is_shaded(uvec2 pattern, ivec2 pixel)
{
    ivec2 cell = ivec2(vec2(pixel.x, textureSize(layers[0], 0).y - 1 - pixel.y) / pixel_scale) & 7;
    return ((cell.y < 4 ? pattern.x : pattern.y) >> uint((cell.y & 3) * 8 + cell.x) & 1u) == 1u;
}

// Marks are flat, so that their colours are exact. Creases are drawn to keep a marked shape readable.
bool is_crease(ivec2 pixel, float facing)
{
    bool is_found = false;
    for (int axis = 0; axis < 2; axis++) {
        ivec2 beside = max(pixel - ivec2(axis, 1 - axis), 0);
        is_found = is_found || texelFetch(layers[0], beside, 0).a > 0.0 &&
                                   abs(texelFetch(layers[1], beside, 0).a - facing) > 0.15;
    }
    return is_found;
}

void main()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec4 color = texelFetch(layers[0], pixel, 0), finish = texelFetch(layers[1], pixel, 0);
    if (color.a == 0.0)
        discard;
    gl_FragDepth = texelFetch(layers[2], pixel, 0).r;
    vec2 ends = max(vec2(min(color.r, min(color.g, color.b)), max(color.r, max(color.g, color.b))), 0.0);
    float luminance = dot(color.rgb, vec3(0.2126, 0.7152, 0.0722));
    float values[6] = float[](luminance, finish.x, finish.y, saturation(to_srgb(ends)), saturation(ends), finish.z);
    bool is_judged = shown == DENSITY ? finish.z > 0.0 : color.a > 1.0;
    int bits = 0;
    float grey = shown == LUMINANCE ? to_srgb(vec2(max(luminance, 0.0))).x : values[shown];
    // Never black, which would hide the form. What is not judged is a dim chequer.
    vec3 seen = vec3(is_judged ? mix(0.14, 0.94, clamp(grey, 0.0, 1.0)) : ((pixel.x ^ pixel.y) & 4) == 0 ? 0.44 : 0.58);
    seen *= mix(0.6, 1.0, finish.a);
    for (int i = 0; i < count && is_judged; i++) {
        float value = values[measures[i]];
        if (value > ranges[i].x && value < ranges[i].y && finish.y >= ranges[i].z && finish.y < ranges[i].w) {
            if ((bits & raised) == 0)
                seen = colors[i] * (is_shaded(patterns[i], pixel) ? pattern_shade : 1.0);
            bits |= 1 << i;
        }
    }
    if (is_counting)
        result = vec4(bits & 255, bits >> 8, is_judged ? 255 : 0, 255) / 255.0;
    else
        result = vec4(seen * (is_crease(pixel, finish.a) ? 0.6 : 1.0), 1.0);
}

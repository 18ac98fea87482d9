// One direction of a Gaussian blur: a narrow one for red and a wide one for green.
in vec2 screen;

uniform sampler2D shadow;
uniform vec2 texel_step;

out vec4 result;

void main()
{
    const vec2 DEVIATION = vec2(1.3, 4.6);
    vec2 sum = vec2(0.0), total = vec2(0.0);
    for (int tap = -11; tap <= 11; tap++) {
        vec2 weight = exp(-0.5 * float(tap * tap) / (DEVIATION * DEVIATION));
        sum += weight * textureLod(shadow, screen * 0.5 + 0.5 + texel_step * float(tap), 0.0).rg;
        total += weight;
    }
    result = vec4(sum / total, 0.0, 0.0);
}

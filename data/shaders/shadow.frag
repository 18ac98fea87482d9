// Red is the tight shadow of what nearly touches the ground; green the wide one of all that is above it.
in float height;

uniform float opacity;

out vec4 result;

void main()
{
    float above = max(height, 0.0);
    result = vec4(exp(-14.0 * above), exp(-0.9 * above), 0.0, 0.0) * opacity * step(-0.05, height);
}

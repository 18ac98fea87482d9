flat in vec4 flat_color;
noperspective in vec2 across;

out vec4 result;

void main()
{
    result = vec4(flat_color.rgb, 1.0) * flat_color.a * clamp(across.y - abs(across.x), 0.0, 1.0);
}

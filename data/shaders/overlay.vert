layout(location = 0) in vec4 clip;
layout(location = 1) in vec4 color;
layout(location = 2) in vec2 edge;

flat out vec4 flat_color;
noperspective out vec2 across; // Pixels from a line's middle, and to where it has faded out.

void main()
{
    gl_Position = clip;
    flat_color = color;
    across = edge;
}

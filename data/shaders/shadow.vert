// Flattens a mesh onto the ground.
layout(location = 0) in vec3 position;

uniform mat4 to_shadow; // x and z: -1 to 1 across the shadow. y: height, in sizes of the model.

out float height;

void main()
{
    vec3 place = (to_shadow * vec4(position, 1.0)).xyz;
    height = place.y;
    gl_Position = vec4(place.xz, 0.0, 1.0);
}

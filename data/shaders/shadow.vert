// Flattens a mesh onto the ground.
layout(location = 0) in vec3 position;
layout(location = 12) in mat3x4 from_center; // Of the instance, transposed.

uniform vec3 to_shadow; // Scales. x and z: -1 to 1 across the shadow. y: height, in sizes of the model.

out float height;

void main()
{
    vec3 place = to_shadow * (vec4(position, 1.0) * from_center);
    height = place.y;
    gl_Position = vec4(place.xz, 0.0, 1.0);
}

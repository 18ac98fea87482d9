// Morphs and skinning. They are done on the processor, once for the picture, the shadow and the bounds alike,
// so that no number of joints, weights or targets meets a limit of the driver.
#pragma once

#include "render/draw_list.h"

// One offset for each vertex; any of the three may be NULL.
typedef struct RgsMorph {
    float weight;
    const vec3s *positions;
    const vec3s *normals;
    const vec3s *tangents;
} RgsMorph;

// Four joint numbers and four weights for each vertex.
typedef struct RgsInfluences {
    const uint32_t *joints;
    const float *weights;
} RgsInfluences;

typedef struct RgsDeformation {
    const RgsMorph *morphs;
    uint32_t morph_count;
    const RgsInfluences *influences;
    uint32_t influence_count;
    const mat4s *palette; // For each joint, from bind space to where it is now.
    uint32_t joint_count;
} RgsDeformation;

// A new mesh. Weights are normalised, and those of joints outside the palette are left out; a vertex with no
// weight follows the first joint.
RgsDrawMesh *rgs_deform(const RgsDrawMesh *mesh, const RgsDeformation *deformation);

// Takes normals along with `matrix`, under uneven and negative scale too. It does not keep their length.
mat3s rgs_normal_matrix(mat4s matrix);

// True if the matrix turns a right hand into a left one.
bool rgs_is_mirroring(mat4s matrix);

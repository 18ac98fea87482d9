// Turns the mannequin's parts into skinned meshes.
#pragma once

#include "demo/body.h"
#include "demo/demo.h"

typedef struct RgsDemoSurface {
    RgsDemoDetail detail;
    mat4s bind_space; // From the skeleton's own space.
    RgsId materials[RGS_FINISH_COUNT];
} RgsDemoSurface;

// Adds the materials.
RgsDemoSurface rgs_demo_surface_make(RgsDocument *document, RgsDemoDetail detail, mat4s bind_space);

// A mesh of the parts and their mirror images, whose joint numbers are RgsDemoJoint. If a part can be raised,
// the mesh has a morph target for each brow.
RgsId rgs_demo_surface_add_mesh(RgsDocument *document, const RgsDemoSurface *surface, const char *name,
                                const RgsDemoPart *parts);

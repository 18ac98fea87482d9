#include "document/material.h"

const RgsMaterial rgs_material_default = {
    .base_color = {1, 1, 1, 1},
    .metallic = 1,
    .roughness = 1,
    .normal_scale = 1,
    .occlusion_strength = 1,
    .emissive_strength = 1,
    .alpha_cutoff = 0.5F,
    .ior = 1.5F,
    .specular = 1,
    .specular_color = {1, 1, 1},
};

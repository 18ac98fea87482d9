// The asset checks, and a profile's limits for them. A limit of 0 is none.
#pragma once

#include <stdbool.h>

typedef enum RgsAssetCheck {
    RGS_ASSET_TEXEL_DENSITY,
    RGS_ASSET_VERTEX_BUDGET,
    RGS_ASSET_TRIANGLE_BUDGET,
    RGS_ASSET_DEGENERATE_TRIANGLES,
    RGS_ASSET_BAD_WEIGHTS,
    RGS_ASSET_TEXTURE_SIZE,
    RGS_ASSET_TEXTURE_FORMAT,
    RGS_ASSET_TEXTURE_MEMORY,
    RGS_ASSET_NEEDLESS_BLENDING,
    RGS_ASSET_NORMAL_MAP,
    RGS_ASSET_DEFAULT_METALNESS,
    RGS_ASSET_COUNT,
} RgsAssetCheck;

typedef struct RgsAssetLimits {
    bool is_on[RGS_ASSET_COUNT];
    bool warnings_fail;
    double least_density; // Texels to the metre.
    double most_density;
    double mesh_vertices;
    double mesh_triangles;
    double file_triangles; // Drawn, so each instance counts.
    double largest_side;
    double megabytes; // Of a file's textures on the GPU.
    bool needs_power_of_two;
    bool allows_png;
    bool allows_jpeg;
    bool allows_webp;
    bool allows_jpeg_normals;
} RgsAssetLimits;

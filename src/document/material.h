// Materials, textures and images, with glTF's meanings and defaults. Colours are linear.
#pragma once

#include "document/document.h"

typedef enum RgsMap {
    RGS_MAP_BASE_COLOR,
    RGS_MAP_METALLIC_ROUGHNESS,
    RGS_MAP_NORMAL,
    RGS_MAP_OCCLUSION,
    RGS_MAP_EMISSIVE,
    RGS_MAP_CLEARCOAT,
    RGS_MAP_TRANSMISSION,
    RGS_MAP_COUNT,
} RgsMap;

typedef enum RgsAlphaMode {
    RGS_ALPHA_OPAQUE,
    RGS_ALPHA_MASK,
    RGS_ALPHA_BLEND,
} RgsAlphaMode;

// How a material reads a texture, with KHR_texture_transform.
typedef struct RgsTextureUse {
    RgsId texture;
    uint32_t coordinate_set;
    float offset[2];
    float rotation; // Radians.
    float scale[2];
} RgsTextureUse;

typedef struct RgsMaterial {
    RgsObject object;
    float base_color[4];
    float metallic;
    float roughness;
    float normal_scale;
    float occlusion_strength;
    float emissive[3];
    float emissive_strength;
    float alpha_cutoff;
    float ior;
    float specular;
    float specular_color[3];
    float clearcoat;
    float clearcoat_roughness;
    float sheen_color[3];
    float sheen_roughness;
    float transmission;
    RgsAlphaMode alpha_mode;
    bool double_sided;
    bool unlit;
    bool is_kept; // Made by the user, so a save keeps it though nothing uses it yet.
    RgsTextureUse maps[RGS_MAP_COUNT];
} RgsMaterial;

// What a primitive without a material is drawn with.
extern const RgsMaterial rgs_material_default;

// Filters and wrap modes are glTF's numbers, which are OpenGL's too. A filter of 0 is the viewer's choice.
typedef struct RgsTexture {
    RgsObject object;
    RgsId image; // One that we can decode, if the texture offers any.
    uint32_t magnification;
    uint32_t minification;
    uint32_t wrap[2];
} RgsTexture;

typedef struct RgsImage {
    RgsObject object;
    GBytes *bytes; // Still encoded. NULL for an image on a network, which is never fetched.
} RgsImage;

RGS_DECLARE_KIND(RgsMaterial, material, RGS_KIND_MATERIAL)
RGS_DECLARE_KIND(RgsTexture, texture, RGS_KIND_TEXTURE)
RGS_DECLARE_KIND(RgsImage, image, RGS_KIND_IMAGE)

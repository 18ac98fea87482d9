// What one picture shows. Plain data: making a list needs no OpenGL.
#pragma once

#include "render/bounds.h"

#include <glib.h>
#include <stdint.h>

enum {
    RGS_DRAW_COORDINATE_SETS = 8
};

// Vertices as they are drawn: morphs and skin are applied already (see render/deform.h). It is counted, and
// owns its bytes. The renderer uploads each GBytes once, for as long as lists keep showing it.
typedef struct RgsDrawMesh {
    uint32_t mode; // glTF's number, which is OpenGL's too.
    uint32_t vertex_count;
    GBytes *positions;                             // vec3s. All other bytes may be NULL.
    GBytes *normals;                               // vec3s
    GBytes *tangents;                              // vec4s
    GBytes *colors;                                // vec3s or vec4s, linear.
    GBytes *coordinates[RGS_DRAW_COORDINATE_SETS]; // vec2s
    GBytes *indices;                               // uint32_t, each below `vertex_count`.
    RgsBounds bounds;                              // Of the positions.
} RgsDrawMesh;

typedef enum RgsDrawMapRole {
    RGS_DRAW_MAP_BASE_COLOR,
    RGS_DRAW_MAP_METALLIC_ROUGHNESS,
    RGS_DRAW_MAP_NORMAL,
    RGS_DRAW_MAP_OCCLUSION,
    RGS_DRAW_MAP_EMISSIVE,
    RGS_DRAW_MAP_CLEARCOAT,
    RGS_DRAW_MAP_TRANSMISSION,
    RGS_DRAW_MAP_COUNT,
} RgsDrawMapRole;

typedef struct RgsDrawMap {
    GBytes *pixels; // RGBA8, top row first. NULL for no map.
    uint32_t width;
    uint32_t height;
    uint32_t magnification; // OpenGL's numbers.
    uint32_t minification;
    uint32_t wrap[2];
    uint32_t coordinate_set;
    mat3s transform; // Of the coordinates.
} RgsDrawMap;

// glTF's meanings; colours are linear. It is counted, and owns its pixels.
typedef struct RgsDrawMaterial {
    vec4s base_color;
    float metallic;
    float roughness;
    float normal_scale;
    float occlusion_strength;
    vec3s emissive;
    float alpha_cutoff;
    float ior;
    float specular;
    vec3s specular_color;
    float clearcoat;
    float clearcoat_roughness;
    vec3s sheen_color;
    float sheen_roughness;
    float transmission;
    vec4s specular_and_gloss;
    bool is_glossy; // Those, and the metallic-roughness map as their texture, replace metallic and roughness.
    bool masked;
    bool blended;
    bool double_sided;
    bool unlit;
    bool lacks_map; // Its base colour or metallic-roughness map could not be decoded.
    uint32_t owner; // For the list's maker: the id of the material.
    RgsDrawMap maps[RGS_DRAW_MAP_COUNT];
} RgsDrawMaterial;

typedef struct RgsDrawItem {
    const RgsDrawMesh *mesh;
    const RgsDrawMaterial *material;
    mat4s world;
    vec4s tint;     // An sRGB colour laid over the item, and how strongly. Zeros for none.
    uint32_t owner; // For the list's maker: the id of the node.
} RgsDrawItem;

typedef enum RgsDrawDepth {
    RGS_DRAW_TESTED,  // Meshes hide it.
    RGS_DRAW_THROUGH, // It shows through meshes.
    RGS_DRAW_FLAT,    // Over all else. Its points are pixels, as a line's width is, from the top left.
} RgsDrawDepth;

// Lines and triangles are unlit, and in world space unless flat. Their colours are sRGB, with opacity.
typedef struct RgsDrawLine {
    vec3s ends[2];
    vec4s color;
    float width; // Pixels.
    RgsDrawDepth depth;
    uint32_t owner; // For the list's maker: what a click on it means, or 0.
} RgsDrawLine;

typedef struct RgsDrawTriangle {
    vec3s corners[3];
    vec4s color;
    RgsDrawDepth depth;
    uint32_t owner; // For the list's maker: what a click on it means, or 0.
} RgsDrawTriangle;

typedef struct RgsDrawList {
    GArray *items;     // RgsDrawItem. Add with rgs_draw_list_add_item.
    GArray *lines;     // RgsDrawLine
    GArray *triangles; // RgsDrawTriangle
} RgsDrawList;

RgsDrawList *rgs_draw_list_new(void);
RgsDrawList *rgs_draw_list_copy(const RgsDrawList *list);
void rgs_draw_list_free(RgsDrawList *list);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RgsDrawList, rgs_draw_list_free)

// The list takes references of its own to the mesh and the material.
void rgs_draw_list_add_item(RgsDrawList *list, RgsDrawItem item);

// Around all items, lines and triangles that are in world space.
RgsBounds rgs_draw_list_bounds(const RgsDrawList *list);

// In world space.
RgsBounds rgs_draw_item_bounds(const RgsDrawItem *item);

// Both start as zeros, with one reference. The unref calls take NULL too.
RgsDrawMesh *rgs_draw_mesh_new(void);
RgsDrawMaterial *rgs_draw_material_new(void);
void rgs_draw_mesh_unref(void *mesh);
void rgs_draw_material_unref(void *material);

// A new mesh that shares all bytes.
RgsDrawMesh *rgs_draw_mesh_copy(const RgsDrawMesh *mesh);

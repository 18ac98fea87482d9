// The programs for meshes: one for each set of features that has been drawn.
#pragma once

#include "render/draw_list.h"
#include "render/program.h"

// Bits of a program's key. Those below the first are the maps, by role.
typedef enum RgsFeature {
    RGS_FEATURE_NORMALS = RGS_DRAW_MAP_COUNT,
    RGS_FEATURE_TANGENTS,
    RGS_FEATURE_COLORS,
    RGS_FEATURE_MASKED,
    RGS_FEATURE_BLENDED,
    RGS_FEATURE_UNLIT,
    RGS_FEATURE_GLOW, // What is unlit emits light all the same.
    RGS_FEATURE_CLEARCOAT,
    RGS_FEATURE_SHEEN,
    RGS_FEATURE_TRANSMISSION,
    RGS_FEATURE_GLOSSY,
    RGS_FEATURE_CUSTOM,
    RGS_FEATURE_COUNT,
} RgsFeature;

// With the uniforms that place a batch.
typedef struct RgsSurfaceProgram {
    GLuint name;
    GLint eye_to_clip, handedness;
} RgsSurfaceProgram;

typedef struct RgsSurfacePrograms {
    GHashTable *by_features;
    char *shader; // A user's text, or one of ours like it. NULL for PBR.
    bool is_unlit;
    bool is_gbuffer; // They write values, not light, and nothing is translucent.
} RgsSurfacePrograms;

// `shader` is copied.
RgsSurfacePrograms *rgs_surface_programs_new(const char *shader, bool is_unlit);
void rgs_surface_programs_free(RgsSurfacePrograms *programs);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RgsSurfacePrograms, rgs_surface_programs_free)

// Compiles it the first time. NULL on an error.
const RgsSurfaceProgram *rgs_surface_program(RgsSurfacePrograms *programs, uint32_t features, GError **error);

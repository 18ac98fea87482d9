#include "render/surface_programs.h"

#include "gbuffer.frag.h"
#include "glossiness.glsl.h"
#include "render/custom.h"
#include "studio.glsl.h"
#include "surface.frag.h"
#include "surface.vert.h"

static const char *const feature_names[RGS_FEATURE_COUNT + 1] = {
    "BASE_COLOR_MAP",
    "METALLIC_ROUGHNESS_MAP",
    "NORMAL_MAP",
    "OCCLUSION_MAP",
    "EMISSIVE_MAP",
    "CLEARCOAT_MAP",
    "TRANSMISSION_MAP",
    "NORMALS",
    "TANGENTS",
    "COLORS",
    "MASKED",
    "BLENDED",
    "UNLIT",
    "GLOW",
    "CLEARCOAT",
    "SHEEN",
    "TRANSMISSION",
    "GLOSSY",
    "CUSTOM",
    NULL,
};

static void free_program(void *program)
{
    glDeleteProgram(((RgsSurfaceProgram *)program)->name);
    g_free(program);
}

RgsSurfacePrograms *rgs_surface_programs_new(const char *shader, bool is_unlit)
{
    RgsSurfacePrograms *programs = g_new(RgsSurfacePrograms, 1);
    *programs = (RgsSurfacePrograms){g_hash_table_new_full(NULL, NULL, NULL, free_program), g_strdup(shader),
                                     .is_unlit = is_unlit};
    return programs;
}

void rgs_surface_programs_free(RgsSurfacePrograms *programs)
{
    g_hash_table_unref(programs->by_features);
    g_free(programs->shader);
    g_free(programs);
}

static RgsSurfaceProgram *make_program(const RgsSurfacePrograms *programs, uint32_t features, GError **error)
{
    g_autoptr(GString) defines = g_string_new(NULL);
    for (int feature = 0; feature < RGS_FEATURE_COUNT; feature++)
        g_string_append_printf(defines, "#define %s %u\n", feature_names[feature], features >> feature & 1);
    g_autofree char *ours = programs->is_gbuffer
                                ? g_strconcat(glossiness_glsl, gbuffer_frag, NULL)
                                : g_strconcat(glossiness_glsl, studio_glsl, surface_frag, NULL);
    g_autofree char *joined =
        features >> RGS_FEATURE_CUSTOM & 1 ? rgs_custom_join(ours, feature_names, programs->shader) : NULL;
    const GLuint name = rgs_program_new(defines->str, surface_vert, joined ? joined : ours, error);
    if (!name)
        return NULL;
    glUseProgram(name);
    glUniform1iv(glGetUniformLocation(name, "maps"), RGS_DRAW_MAP_COUNT,
                 (const GLint[RGS_DRAW_MAP_COUNT]){0, 1, 2, 3, 4, 5, 6});
    RgsSurfaceProgram *program = g_new(RgsSurfaceProgram, 1);
    *program = (RgsSurfaceProgram){
        name,
        glGetUniformLocation(name, "eye_to_clip"),
        glGetUniformLocation(name, "handedness"),
    };
    return program;
}

const RgsSurfaceProgram *rgs_surface_program(RgsSurfacePrograms *programs, uint32_t features, GError **error)
{
    RgsSurfaceProgram *program = g_hash_table_lookup(programs->by_features, GUINT_TO_POINTER(features));
    if (!program && (program = make_program(programs, features, error)))
        g_hash_table_insert(programs->by_features, GUINT_TO_POINTER(features), program);
    return program;
}

#include "render/batches.h"
#include "render/passes.h"

enum {
    FIRST_MAP_LOCATION = 4,
    FIRST_SET_LOCATION = FIRST_MAP_LOCATION + RGS_DRAW_MAP_COUNT
};

typedef struct Draw {
    const RgsBatch *batch;
    uint32_t features;
} Draw;

static uint32_t bit(int feature, bool is_set)
{
    return (uint32_t)is_set << feature;
}

// The normal map counts only for its density, where there is no other map.
static uint32_t gbuffer_features(const RgsDrawItem *item)
{
    const RgsDrawMap *maps = item->material->maps;
    const bool has_finish = maps[RGS_DRAW_MAP_METALLIC_ROUGHNESS].pixels;
    return bit(RGS_DRAW_MAP_METALLIC_ROUGHNESS, has_finish) | bit(RGS_FEATURE_NORMALS, item->mesh->normals) |
           bit(RGS_DRAW_MAP_NORMAL,
               maps[RGS_DRAW_MAP_NORMAL].pixels && !has_finish && !maps[RGS_DRAW_MAP_BASE_COLOR].pixels) |
           bit(RGS_FEATURE_GLOSSY, item->material->is_glossy) |
           bit(RGS_FEATURE_UNLIT,
               item->material->unlit || item->material->lacks_map || item->mesh->mode < GL_TRIANGLES);
}

static uint32_t features_of(const RgsSurfacePrograms *programs, const RgsDrawItem *item)
{
    const RgsDrawMaterial *material = item->material;
    const RgsDrawMesh *mesh = item->mesh;
    uint32_t features = bit(RGS_FEATURE_COLORS, mesh->colors) | bit(RGS_FEATURE_MASKED, material->masked) |
                        bit(RGS_FEATURE_BLENDED, material->blended) |
                        bit(RGS_DRAW_MAP_BASE_COLOR, material->maps[RGS_DRAW_MAP_BASE_COLOR].pixels);
    if (programs->is_gbuffer)
        return features | gbuffer_features(item);
    // glTF asks that points and lines without normals show their base colour plus what they emit, and that
    // those without tangents have no normal map.
    const bool is_thin = mesh->mode < GL_TRIANGLES;
    if (programs->is_unlit || (is_thin && !mesh->normals)) {
        const bool glows = !programs->is_unlit && !material->unlit;
        return features | bit(RGS_FEATURE_UNLIT, true) | bit(RGS_FEATURE_GLOW, glows) |
               bit(RGS_DRAW_MAP_EMISSIVE, glows && material->maps[RGS_DRAW_MAP_EMISSIVE].pixels);
    }
    features |= bit(RGS_FEATURE_CUSTOM, programs->shader);
    if (material->unlit)
        return features | bit(RGS_FEATURE_UNLIT, true) |
               bit(RGS_FEATURE_NORMALS, programs->shader && mesh->normals);
    for (int role = 0; role < RGS_DRAW_MAP_COUNT; role++)
        features |= bit(role, material->maps[role].pixels);
    features &= ~bit(RGS_DRAW_MAP_NORMAL, is_thin && !mesh->tangents);
    return features | bit(RGS_FEATURE_NORMALS, mesh->normals) |
           bit(RGS_FEATURE_TANGENTS,
               mesh->normals && mesh->tangents && material->maps[RGS_DRAW_MAP_NORMAL].pixels) |
           bit(RGS_FEATURE_GLOSSY, material->is_glossy) |
           bit(RGS_FEATURE_CLEARCOAT, material->clearcoat > 0) |
           bit(RGS_FEATURE_SHEEN, glms_vec3_max(material->sheen_color) > 0) |
           bit(RGS_FEATURE_TRANSMISSION, material->transmission > 0);
}

static const RgsSurfaceProgram *use_program(RgsSurfacePrograms *programs, uint32_t features,
                                            const RgsFrame *frame, GError **error)
{
    const RgsCamera *camera = &frame->view->camera;
    const RgsSurfaceProgram *program = rgs_surface_program(programs, features, error);
    if (!program)
        return NULL;
    glUseProgram(program->name);
    const RgsCamera level = {.yaw = camera->yaw};
    rgs_program_set_mat3(program->name, "to_studio", glms_mat3_transpose(rgs_camera_axes(&level)));
    rgs_program_set_vec4(program->name, "parallel_view",
                         camera->orthographic ? glms_vec4(rgs_camera_axes(camera).col[2], 1)
                                              : glms_vec4_zero());
    rgs_program_set_vec3(program->name, "eye", rgs_camera_eye(camera));
    const mat4s eye_to_clip = glms_translate(frame->to_clip, rgs_camera_eye(camera));
    glUniformMatrix4fv(program->eye_to_clip, 1, GL_FALSE, eye_to_clip.raw[0]);
    return program;
}

static void set_factors(GLuint program, const RgsDrawMaterial *material)
{
    const float amplitude = (material->ior - 1) / (material->ior + 1);
    const vec3s head_on =
        glms_vec3_clamp(glms_vec3_scale(material->specular_color, amplitude * amplitude), 0, 1);
    rgs_program_set_vec3(program, "dielectric_reflectance", glms_vec3_scale(head_on, material->specular));
    rgs_program_set_vec4(program, "base_color", material->base_color);
    if (material->is_glossy)
        rgs_program_set_vec4(program, "specular_and_gloss", material->specular_and_gloss);
    rgs_program_set_vec3(program, "emissive", material->emissive);
    rgs_program_set_vec3(program, "sheen_color", material->sheen_color);
    rgs_program_set_float(program, "metallic", material->metallic);
    rgs_program_set_float(program, "roughness", material->roughness);
    rgs_program_set_float(program, "normal_scale", material->normal_scale);
    rgs_program_set_float(program, "occlusion_strength", material->occlusion_strength);
    rgs_program_set_float(program, "alpha_cutoff", material->alpha_cutoff);
    rgs_program_set_float(program, "specular", material->specular);
    rgs_program_set_float(program, "clearcoat", material->clearcoat);
    rgs_program_set_float(program, "clearcoat_roughness", material->clearcoat_roughness);
    rgs_program_set_float(program, "sheen_roughness", material->sheen_roughness);
    rgs_program_set_float(program, "transmission", material->transmission);
    glUniform1ui(glGetUniformLocation(program, "owner"), material->owner);
}

static void set_maps(GLuint program, RgsUploads *uploads, const RgsDrawMaterial *material, bool as_stored)
{
    mat3s transforms[RGS_DRAW_MAP_COUNT];
    for (GLuint role = 0; role < RGS_DRAW_MAP_COUNT; role++) {
        RgsDrawMap map = material->maps[role];
        transforms[role] = map.transform;
        if (as_stored)
            map.magnification = map.minification = GL_NEAREST;
        const bool is_color = role == RGS_DRAW_MAP_BASE_COLOR || role == RGS_DRAW_MAP_EMISSIVE ||
                              (role == RGS_DRAW_MAP_METALLIC_ROUGHNESS && material->is_glossy);
        if (map.pixels)
            rgs_uploads_bind_map(uploads, role, &map, is_color && !as_stored);
    }
    glUniformMatrix3fv(glGetUniformLocation(program, "map_transforms"), RGS_DRAW_MAP_COUNT, GL_FALSE,
                       transforms[0].raw[0]);
}

static void bind_vertices(RgsUploads *uploads, const RgsDrawItem *item, bool is_custom)
{
    const RgsDrawMesh *mesh = item->mesh;
    GBytes *const attributes[FIRST_MAP_LOCATION] = {mesh->positions, mesh->normals, mesh->tangents,
                                                    mesh->colors};
    for (GLuint location = 0; location < FIRST_MAP_LOCATION; location++)
        rgs_uploads_bind_attribute(uploads, location, attributes[location], mesh->vertex_count);
    for (GLuint role = 0; role < RGS_DRAW_MAP_COUNT; role++) {
        const RgsDrawMap *map = &item->material->maps[role];
        const bool is_read = map->pixels && map->coordinate_set < RGS_DRAW_COORDINATE_SETS;
        rgs_uploads_bind_attribute(uploads, FIRST_MAP_LOCATION + role,
                                   is_read ? mesh->coordinates[map->coordinate_set] : NULL,
                                   mesh->vertex_count);
    }
    rgs_uploads_bind_attribute(uploads, FIRST_SET_LOCATION, is_custom ? mesh->coordinates[0] : NULL,
                               mesh->vertex_count);
}

static bool is_translucent(uint32_t features)
{
    return features & (bit(RGS_FEATURE_BLENDED, true) | bit(RGS_FEATURE_TRANSMISSION, true));
}

static void draw_sides(RgsUploads *uploads, const RgsBatches *batches, const Draw *draw)
{
    const RgsDrawItem *item = draw->batch->item;
    const bool has_back = item->material->double_sided && item->mesh->mode >= GL_TRIANGLES;
    glEnable(GL_CULL_FACE);
    if (has_back && is_translucent(draw->features)) {
        // The far side of a closed shape first.
        glCullFace(GL_FRONT);
        rgs_batches_draw(batches, draw->batch, uploads);
    } else if (has_back) {
        glDisable(GL_CULL_FACE);
    }
    glCullFace(GL_BACK);
    rgs_batches_draw(batches, draw->batch, uploads);
}

static bool draw_all(RgsSurfacePrograms *programs, const RgsFrame *frame, const RgsBatches *batches,
                     const GArray *draws, GError **error)
{
    const RgsSurfaceProgram *program = NULL;
    for (uint32_t i = 0; i < draws->len; i++) {
        const Draw *draw = &g_array_index(draws, Draw, i);
        const RgsDrawItem *item = draw->batch->item;
        const bool is_new_program = i == 0 || draw->features != draw[-1].features;
        if (is_new_program)
            program = use_program(programs, draw->features, frame, error);
        if (!program)
            return false;
        if (is_new_program || item->material != draw[-1].batch->item->material) {
            set_factors(program->name, item->material);
            set_maps(program->name, frame->uploads, item->material, programs->is_gbuffer);
        }
        bind_vertices(frame->uploads, item, programs->shader != NULL);
        glUniform1f(program->handedness, draw->batch->is_mirrored ? -1 : 1);
        draw_sides(frame->uploads, batches, draw);
    }
    return true;
}

static int by_program(const void *first, const void *second)
{
    return (int)((const Draw *)first)->features - (int)((const Draw *)second)->features;
}

static bool draw_pass(RgsSurfacePrograms *programs, const RgsFrame *frame, bool translucent, GError **error)
{
    g_autoptr(GPtrArray) items = g_ptr_array_new();
    for (uint32_t i = 0; i < frame->list->items->len; i++) {
        RgsDrawItem *item = &g_array_index(frame->list->items, RgsDrawItem, i);
        if (programs->is_gbuffer || is_translucent(features_of(programs, item)) == translucent)
            g_ptr_array_add(items, item);
    }
    g_autoptr(RgsBatches) batches = rgs_batches_new(
        items, &frame->view->camera, translucent ? RGS_BATCH_FARTHEST_FIRST : RGS_BATCH_NEAREST_FIRST);
    g_autoptr(GArray) draws = g_array_new(FALSE, FALSE, sizeof(Draw));
    for (uint32_t i = 0; i < batches->all->len; i++) {
        const RgsBatch *batch = &g_array_index(batches->all, RgsBatch, i);
        const Draw draw = {batch, features_of(programs, batch->item)};
        g_array_append_val(draws, draw);
    }
    // Few changes of program. The sort is stable, so hidden pixels still fail the depth test unshaded.
    if (!translucent)
        g_array_sort(draws, by_program);
    return draw_all(programs, frame, batches, draws, error);
}

bool rgs_surface_draw_opaque(RgsSurfacePrograms *programs, const RgsFrame *frame, GError **error)
{
    glDisable(GL_BLEND);
    glDepthMask(GL_TRUE);
    glPointSize(3 * frame->view->pixel_scale);
    return draw_pass(programs, frame, false, error);
}

bool rgs_surface_draw_translucent(RgsSurfacePrograms *programs, const RgsFrame *frame, GError **error)
{
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_ONE, GL_SRC1_COLOR, GL_ONE, GL_SRC1_ALPHA);
    glDepthMask(GL_FALSE);
    return draw_pass(programs, frame, true, error);
}

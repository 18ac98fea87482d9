#include "render/renderer.h"

#include "blinn_phong.glsl.h"
#include "render/custom.h"
#include "render/gbuffer.h"
#include "render/shading.h"
#include "render/target.h"
#include "toon.glsl.h"

#include <string.h>

enum {
    SAMPLES = 4 // Every OpenGL 3.3 has as many.
};

struct RgsRenderer {
    bool is_software;
    RgsUploads *uploads;
    RgsSurfacePrograms *surface_programs;
    GLuint backdrop_program;
    RgsShadow shadow;
    RgsOverlayPass overlay;
    RgsTarget plain;
    RgsTarget multisampled;
    RgsGbuffer *gbuffer; // Only while pictures have a calibration.
    RgsMarkCounts counts;
};

RgsView rgs_view_default(int width, int height)
{
    return (RgsView){rgs_camera_default(), width,        height,        .pixel_scale = 1,
                     .multisample = true,  .grid = true, .shadow = true};
}

float rgs_ground_height(RgsBounds bounds)
{
    if (rgs_bounds_is_empty(bounds))
        return 0;
    // Feet sink a little into the ground, and a jump leaves it.
    const bool stands =
        bounds.low.y > -0.08F * (bounds.high.y - bounds.low.y) && bounds.low.y < rgs_bounds_diagonal(bounds);
    return stands ? 0 : bounds.low.y;
}

bool rgs_context_is_software(void)
{
    static const char *const names[] = {"llvmpipe", "softpipe", "SwiftShader", "Software", "Basic Render"};
    const char *renderer = (const char *)glGetString(GL_RENDERER);
    for (size_t i = 0; renderer && i < G_N_ELEMENTS(names); i++) {
        if (strstr(renderer, names[i]))
            return true;
    }
    return false;
}

static GLuint bound_framebuffer(void)
{
    GLint framebuffer = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &framebuffer);
    return (GLuint)framebuffer;
}

RgsRenderer *rgs_renderer_new(GError **error)
{
    if (!epoxy_is_desktop_gl() || epoxy_gl_version() < 33) {
        g_set_error(error, RGS_RENDER_ERROR, 0, "drawing needs OpenGL 3.3, and the graphics driver gives %s",
                    (const char *)glGetString(GL_VERSION));
        return NULL;
    }
    const GLuint framebuffer = bound_framebuffer();
    g_autoptr(RgsRenderer) renderer = g_new0(RgsRenderer, 1);
    renderer->is_software = rgs_context_is_software();
    const bool sharpens =
        !renderer->is_software && epoxy_has_gl_extension("GL_EXT_texture_filter_anisotropic");
    renderer->uploads = rgs_uploads_new(sharpens ? 8 : 1);
    renderer->surface_programs = rgs_surface_programs_new(NULL, false);
    renderer->backdrop_program = rgs_backdrop_program_new(error);
    const bool is_ready = renderer->backdrop_program && rgs_shadow_init(&renderer->shadow, error) &&
                          rgs_overlay_init(&renderer->overlay, error);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    return is_ready ? g_steal_pointer(&renderer) : NULL;
}

void rgs_renderer_free(RgsRenderer *renderer)
{
    if (!renderer)
        return;
    rgs_uploads_free(renderer->uploads);
    rgs_surface_programs_free(renderer->surface_programs);
    g_clear_pointer(&renderer->gbuffer, rgs_gbuffer_free);
    glDeleteProgram(renderer->backdrop_program);
    rgs_shadow_clear(&renderer->shadow);
    rgs_overlay_clear(&renderer->overlay);
    rgs_target_clear(&renderer->plain);
    rgs_target_clear(&renderer->multisampled);
    g_free(renderer);
}

bool rgs_renderer_is_software(const RgsRenderer *renderer)
{
    return renderer->is_software;
}

uint64_t rgs_renderer_draw_calls(const RgsRenderer *renderer)
{
    return rgs_uploads_draw_calls(renderer->uploads);
}

const char *const rgs_shading_names[] = {"pbr", "blinn-phong", "unlit", "toon", NULL};

void rgs_renderer_set_shading(RgsRenderer *renderer, RgsShading shading)
{
    static const char *const shaders[RGS_SHADING_COUNT] = {
        [RGS_SHADING_BLINN_PHONG] = blinn_phong_glsl, [RGS_SHADING_TOON] = toon_glsl};
    rgs_surface_programs_free(renderer->surface_programs);
    renderer->surface_programs = rgs_surface_programs_new(shaders[shading], shading == RGS_SHADING_UNLIT);
}

// The user's text sees nothing of the features, so one program that compiles speaks for all.
bool rgs_renderer_set_shader(RgsRenderer *renderer, const char *name, const char *text, GError **error)
{
    if (!rgs_custom_check_version(name, text, error))
        return false;
    g_autoptr(RgsSurfacePrograms) programs = rgs_surface_programs_new(text, false);
    g_autoptr(GError) refusal = NULL;
    if (!rgs_surface_program(programs, 1U << RGS_FEATURE_CUSTOM | 1U << RGS_FEATURE_NORMALS, &refusal)) {
        g_autofree char *message = rgs_custom_explain(refusal->message, name, text);
        g_set_error_literal(error, RGS_RENDER_ERROR, 0, message);
        return false;
    }
    rgs_surface_programs_free(renderer->surface_programs);
    renderer->surface_programs = g_steal_pointer(&programs);
    return true;
}

RgsMarkCounts rgs_renderer_counts(const RgsRenderer *renderer)
{
    return renderer->counts;
}

bool rgs_renderer_probe(const RgsRenderer *renderer, int x, int y, RgsProbe *probe)
{
    return renderer->gbuffer && rgs_gbuffer_probe(renderer->gbuffer, x, y, probe);
}

static bool draw_opaque(RgsRenderer *renderer, const RgsFrame *frame, GError **error)
{
    renderer->counts = (RgsMarkCounts){0};
    if (!frame->view->calibration) {
        g_clear_pointer(&renderer->gbuffer, rgs_gbuffer_free);
        return rgs_surface_draw_opaque(renderer->surface_programs, frame, error);
    }
    if (!renderer->gbuffer)
        renderer->gbuffer = rgs_gbuffer_new(error);
    return renderer->gbuffer && rgs_gbuffer_draw(renderer->gbuffer, frame, &renderer->counts, error);
}

static bool draw_passes(RgsRenderer *renderer, const RgsFrame *frame, GError **error)
{
    const RgsView *view = frame->view;
    // A pixel has one verdict.
    const bool multisample = view->multisample && !view->calibration;
    glDisable(GL_SCISSOR_TEST);
    glClearColor(0, 0, 0, 0);
    rgs_shadow_update(&renderer->shadow, frame);
    if (!rgs_target_bind(&renderer->plain, view->width, view->height, 0, error) ||
        (multisample && !rgs_target_bind(&renderer->multisampled, view->width, view->height, SAMPLES, error)))
        return false;
    glViewport(0, 0, view->width, view->height);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_TRUE);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    if (!draw_opaque(renderer, frame, error))
        return false;
    rgs_backdrop_draw(renderer->backdrop_program, frame, &renderer->shadow);
    if (!view->calibration && !rgs_surface_draw_translucent(renderer->surface_programs, frame, error))
        return false;
    rgs_overlay_draw(&renderer->overlay, frame);
    // Samples can be resolved only into the same format, which the caller's framebuffer need not have.
    if (multisample)
        rgs_target_copy_to(&renderer->multisampled, renderer->plain.framebuffer);
    return true;
}

bool rgs_renderer_draw(RgsRenderer *renderer, const RgsDrawList *list, const RgsView *view, GError **error)
{
    const GLuint framebuffer = bound_framebuffer();
    const float aspect = (float)view->width / (float)view->height;
    const RgsFrame frame = {list, view, renderer->uploads,
                            rgs_camera_matrix(&view->camera, aspect, rgs_draw_list_bounds(list))};
    // One that lasted would keep dropped buffers alive, and feed them to passes that set no attributes.
    GLuint vertex_array = 0;
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    const bool is_drawn = draw_passes(renderer, &frame, error);
    if (is_drawn)
        rgs_target_copy_to(&renderer->plain, framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glDeleteVertexArrays(1, &vertex_array);
    rgs_uploads_end_frame(renderer->uploads);
    return is_drawn;
}

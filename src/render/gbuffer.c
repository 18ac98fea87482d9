#include "render/gbuffer.h"

#include "calibration.frag.h"
#include "screen.vert.h"

#include <string.h>

// In the order of gbuffer.frag's outputs.
typedef enum Layer {
    COLOR,
    FINISH,
    TEXEL,
    VERTEX,
    DEPTH,
    LAYER_COUNT,
} Layer;

static const struct {
    GLint storage;
    GLenum format;
    GLenum type;
} layers[LAYER_COUNT] = {
    [COLOR] = {GL_RGBA32F, GL_RGBA, GL_FLOAT},
    [FINISH] = {GL_RGBA32F, GL_RGBA, GL_FLOAT},
    [TEXEL] = {GL_RGBA16F, GL_RGBA, GL_FLOAT},
    [VERTEX] = {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT},
    [DEPTH] = {GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT},
};

struct RgsGbuffer {
    RgsSurfacePrograms *programs;
    GLuint judge;
    GLuint framebuffer;
    GLuint textures[LAYER_COUNT];
    int width;
    int height;
};

RgsGbuffer *rgs_gbuffer_new(GError **error)
{
    const GLuint judge = rgs_program_new("", screen_vert, calibration_frag, error);
    if (!judge)
        return NULL;
    RgsGbuffer *gbuffer = g_new0(RgsGbuffer, 1);
    gbuffer->judge = judge;
    gbuffer->programs = rgs_surface_programs_new(NULL, false);
    gbuffer->programs->is_gbuffer = true;
    glGenFramebuffers(1, &gbuffer->framebuffer);
    glGenTextures(LAYER_COUNT, gbuffer->textures);
    return gbuffer;
}

void rgs_gbuffer_free(RgsGbuffer *gbuffer)
{
    rgs_surface_programs_free(gbuffer->programs);
    glDeleteProgram(gbuffer->judge);
    glDeleteFramebuffers(1, &gbuffer->framebuffer);
    glDeleteTextures(LAYER_COUNT, gbuffer->textures);
    g_free(gbuffer);
}

static bool bind(RgsGbuffer *gbuffer, int width, int height, GError **error)
{
    glBindFramebuffer(GL_FRAMEBUFFER, gbuffer->framebuffer);
    if (gbuffer->width == width && gbuffer->height == height)
        return true;
    GLenum attachments[LAYER_COUNT];
    for (Layer layer = 0; layer < LAYER_COUNT; layer++) {
        attachments[layer] = layer == DEPTH ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0 + layer;
        glBindTexture(GL_TEXTURE_2D, gbuffer->textures[layer]);
        glTexImage2D(GL_TEXTURE_2D, 0, layers[layer].storage, width, height, 0, layers[layer].format,
                     layers[layer].type, NULL);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glFramebufferTexture(GL_FRAMEBUFFER, attachments[layer], gbuffer->textures[layer], 0);
    }
    glDrawBuffers(DEPTH, attachments);
    const bool is_complete = glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    gbuffer->width = is_complete ? width : 0;
    gbuffer->height = height;
    if (!is_complete)
        g_set_error(error, RGS_RENDER_ERROR, 0,
                    "the graphics driver cannot make an overlay of %d by %d pixels", width, height);
    return is_complete;
}

static void set_marks(GLuint program, const RgsCalibration *calibration)
{
    GLint measures[RGS_MOST_MARKS];
    vec4s ranges[RGS_MOST_MARKS];
    vec3s colors[RGS_MOST_MARKS];
    GLuint patterns[RGS_MOST_MARKS][2];
    for (uint32_t i = 0; i < RGS_MOST_MARKS; i++) {
        const RgsMark *mark = &calibration->marks[i];
        measures[i] = (GLint)mark->measure;
        ranges[i] = (vec4s){{mark->above, mark->below, mark->metallic[0], mark->metallic[1]}};
        colors[i] = glms_vec3_divs((vec3s){{mark->color[0], mark->color[1], mark->color[2]}}, 255);
        patterns[i][0] = (GLuint)mark->pattern;
        patterns[i][1] = (GLuint)(mark->pattern >> 32);
    }
    glUniform1iv(glGetUniformLocation(program, "measures"), RGS_MOST_MARKS, measures);
    glUniform4fv(glGetUniformLocation(program, "ranges"), RGS_MOST_MARKS, ranges[0].raw);
    glUniform3fv(glGetUniformLocation(program, "colors"), RGS_MOST_MARKS, colors[0].raw);
    glUniform2uiv(glGetUniformLocation(program, "patterns"), RGS_MOST_MARKS, patterns[0]);
    glUniform1i(glGetUniformLocation(program, "count"), (GLint)calibration->count);
    glUniform1i(glGetUniformLocation(program, "raised"), (GLint)calibration->raised);
    glUniform1i(glGetUniformLocation(program, "shown"), (GLint)calibration->shown);
    rgs_program_set_float(program, "pattern_shade", RGS_PATTERN_SHADE);
}

static void judge(const RgsGbuffer *gbuffer, bool is_counting)
{
    glUniform1i(glGetUniformLocation(gbuffer->judge, "is_counting"), is_counting);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

// A counting pass leaves the marks as bits in red and green, and blue where it has judged.
static RgsMarkCounts count(const RgsGbuffer *gbuffer)
{
    const size_t size = (size_t)gbuffer->width * (size_t)gbuffer->height * 4;
    g_autofree uint8_t *pixels = g_malloc(size);
    glReadPixels(0, 0, gbuffer->width, gbuffer->height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    RgsMarkCounts counts = {0};
    for (const uint8_t *pixel = pixels; pixel < pixels + size; pixel += 4) {
        counts.judged += pixel[2] != 0;
        for (int bits = pixel[0] | pixel[1] << 8, mark = 0; bits && mark < RGS_MOST_MARKS; bits >>= 1, mark++)
            counts.marked[mark] += bits & 1;
    }
    return counts;
}

bool rgs_gbuffer_draw(RgsGbuffer *gbuffer, const RgsFrame *frame, RgsMarkCounts *counts, GError **error)
{
    GLint target = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &target);
    if (!bind(gbuffer, frame->view->width, frame->view->height, error))
        return false;
    glClearBufferfv(GL_COLOR, COLOR, GLM_VEC4_ZERO);
    glClear(GL_DEPTH_BUFFER_BIT);
    if (!rgs_surface_draw_opaque(gbuffer->programs, frame, error))
        return false;
    glBindFramebuffer(GL_FRAMEBUFFER, (GLuint)target);
    glUseProgram(gbuffer->judge);
    static const Layer read[] = {COLOR, FINISH, DEPTH};
    for (GLuint unit = 0; unit < G_N_ELEMENTS(read); unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D, gbuffer->textures[read[unit]]);
        glBindSampler(unit, 0);
    }
    glUniform1iv(glGetUniformLocation(gbuffer->judge, "layers"), G_N_ELEMENTS(read),
                 (const GLint[]){0, 1, 2});
    rgs_program_set_float(gbuffer->judge, "pixel_scale", frame->view->pixel_scale);
    set_marks(gbuffer->judge, frame->view->calibration);
    glDisable(GL_CULL_FACE);
    glDisable(GL_DITHER);
    judge(gbuffer, true);
    *counts = count(gbuffer);
    judge(gbuffer, false);
    return true;
}

bool rgs_gbuffer_probe(const RgsGbuffer *gbuffer, int x, int y, RgsProbe *probe)
{
    if (x < 0 || y < 0 || x >= gbuffer->width || y >= gbuffer->height)
        return false;
    GLint before = 0;
    glGetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &before);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, gbuffer->framebuffer);
    vec4s values[DEPTH];
    for (Layer layer = 0; layer < DEPTH; layer++) {
        glReadBuffer(GL_COLOR_ATTACHMENT0 + layer);
        glReadPixels(x, gbuffer->height - 1 - y, 1, 1, layers[layer].format, layers[layer].type,
                     values[layer].raw);
    }
    glBindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)before);
    *probe = (RgsProbe){
        .is_judged = values[COLOR].w > 1,
        .color = glms_vec3(values[COLOR]),
        .roughness = values[FINISH].x,
        .metallic = values[FINISH].y,
        .density = values[FINISH].z,
        .texel = glms_vec3(values[TEXEL]),
        .vertex_color = glms_vec3(values[VERTEX]),
    };
    memcpy(&probe->material, &values[VERTEX].w, sizeof probe->material);
    return values[COLOR].w > 0;
}

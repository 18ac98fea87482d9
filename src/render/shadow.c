#include "render/passes.h"

#include "blur.frag.h"
#include "render/batches.h"
#include "screen.vert.h"
#include "shadow.frag.h"
#include "shadow.vert.h"

enum {
    SIDE = 128 // Texels. The blur leaves nothing finer.
};

bool rgs_shadow_init(RgsShadow *shadow, GError **error)
{
    glGenFramebuffers(2, shadow->framebuffers);
    glGenTextures(2, shadow->textures);
    for (int i = 0; i < 2; i++) {
        glBindTexture(GL_TEXTURE_2D, shadow->textures[i]);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, SIDE, SIDE, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
        glBindFramebuffer(GL_FRAMEBUFFER, shadow->framebuffers[i]);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, shadow->textures[i], 0);
    }
    shadow->flatten = rgs_program_new("", shadow_vert, shadow_frag, error);
    shadow->blur = shadow->flatten ? rgs_program_new("", screen_vert, blur_frag, error) : 0;
    return shadow->blur != 0;
}

void rgs_shadow_clear(RgsShadow *shadow)
{
    glDeleteProgram(shadow->flatten);
    glDeleteProgram(shadow->blur);
    glDeleteFramebuffers(2, shadow->framebuffers);
    glDeleteTextures(2, shadow->textures);
    g_bytes_unref(shadow->casters);
}

static float opacity(const RgsDrawItem *item)
{
    const RgsDrawMaterial *material = item->material;
    return (material->blended ? material->base_color.w : 1) * (1 - 0.6F * material->transmission);
}

// The uploads keep the last frame's bytes alive, so an equal pointer is the same mesh.
static GBytes *describe_casters(const RgsFrame *frame)
{
    GByteArray *casters = g_byte_array_new();
    g_byte_array_append(casters, (const uint8_t *)&frame->view->ground, sizeof(float));
    for (uint32_t i = 0; frame->view->shadow && i < frame->list->items->len; i++) {
        const RgsDrawItem *item = &g_array_index(frame->list->items, RgsDrawItem, i);
        const GBytes *shape[] = {item->mesh->positions, item->mesh->indices};
        const float strength = opacity(item);
        g_byte_array_append(casters, (const uint8_t *)shape, sizeof shape);
        g_byte_array_append(casters, (const uint8_t *)&item->world, sizeof item->world);
        g_byte_array_append(casters, (const uint8_t *)&strength, sizeof strength);
    }
    return g_byte_array_free_to_bytes(casters);
}

// Lays the shadow's square under the meshes, with room for the blur.
static void place(RgsShadow *shadow, const RgsFrame *frame)
{
    RgsBounds bounds = RGS_BOUNDS_EMPTY;
    for (uint32_t i = 0; frame->view->shadow && i < frame->list->items->len; i++)
        bounds = rgs_bounds_union(bounds,
                                  rgs_draw_item_bounds(&g_array_index(frame->list->items, RgsDrawItem, i)));
    shadow->center = rgs_bounds_center(bounds);
    shadow->center.y = frame->view->ground;
    shadow->half_side =
        rgs_bounds_is_empty(bounds) ? 0 : 0.7F * glms_vec3_max(glms_vec3_sub(bounds.high, bounds.low));
}

static void flatten(const RgsShadow *shadow, const RgsFrame *frame)
{
    g_autoptr(GPtrArray) items = g_ptr_array_new();
    for (uint32_t i = 0; i < frame->list->items->len; i++)
        g_ptr_array_add(items, &g_array_index(frame->list->items, RgsDrawItem, i));
    g_autoptr(RgsBatches) batches =
        rgs_batches_new(items, &(RgsCamera){.target = shadow->center}, RGS_BATCH_NEAREST_FIRST);
    glBindFramebuffer(GL_FRAMEBUFFER, shadow->framebuffers[0]);
    glClear(GL_COLOR_BUFFER_BIT);
    glUseProgram(shadow->flatten);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    glBlendEquation(GL_MAX);
    rgs_program_set_vec3(shadow->flatten, "to_shadow",
                         glms_vec3_divs((vec3s){{1, 0.7F, 1}}, shadow->half_side));
    const GLint strength = glGetUniformLocation(shadow->flatten, "opacity");
    for (uint32_t i = 0; i < batches->all->len; i++) {
        const RgsBatch *batch = &g_array_index(batches->all, RgsBatch, i);
        const RgsDrawMesh *mesh = batch->item->mesh;
        glUniform1f(strength, opacity(batch->item));
        rgs_uploads_bind_attribute(frame->uploads, 0, mesh->positions, mesh->vertex_count);
        rgs_batches_draw(batches, batch, frame->uploads);
    }
    glBlendEquation(GL_FUNC_ADD);
    glDisable(GL_BLEND);
}

static void blur(const RgsShadow *shadow)
{
    glUseProgram(shadow->blur);
    for (int from = 0; from < 2; from++) {
        glBindFramebuffer(GL_FRAMEBUFFER, shadow->framebuffers[1 - from]);
        glBindTexture(GL_TEXTURE_2D, shadow->textures[from]);
        rgs_program_set_vec2(shadow->blur, "texel_step", (float)from / SIDE, (float)(1 - from) / SIDE);
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }
}

void rgs_shadow_update(RgsShadow *shadow, const RgsFrame *frame)
{
    g_autoptr(GBytes) before = shadow->casters;
    shadow->casters = describe_casters(frame);
    if (before && g_bytes_equal(before, shadow->casters))
        return;
    place(shadow, frame);
    if (shadow->half_side == 0)
        return;
    glViewport(0, 0, SIDE, SIDE);
    glDisable(GL_CULL_FACE);
    flatten(shadow, frame);
    blur(shadow);
}

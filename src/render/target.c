#include "render/target.h"

#include "render/renderer.h"

void rgs_target_clear(RgsTarget *target)
{
    glDeleteFramebuffers(1, &target->framebuffer);
    glDeleteRenderbuffers(2, target->buffers);
    *target = (RgsTarget){0};
}

static void attach(const RgsTarget *target, GLuint buffer, GLenum format, GLenum attachment)
{
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, target->samples, format, target->width, target->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
}

bool rgs_target_bind(RgsTarget *target, int width, int height, int samples, GError **error)
{
    if (target->framebuffer && target->width == width && target->height == height &&
        target->samples == samples) {
        glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
        return true;
    }
    rgs_target_clear(target);
    *target = (RgsTarget){.width = width, .height = height, .samples = samples};
    glGenFramebuffers(1, &target->framebuffer);
    glGenRenderbuffers(2, target->buffers);
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    attach(target, target->buffers[0], GL_RGBA8, GL_COLOR_ATTACHMENT0);
    attach(target, target->buffers[1], GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE)
        return true;
    rgs_target_clear(target);
    g_set_error(error, RGS_RENDER_ERROR, 0, "the graphics driver cannot make a picture of %d by %d pixels",
                width, height);
    return false;
}

void rgs_target_copy_to(const RgsTarget *target, GLuint framebuffer)
{
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    glBlitFramebuffer(0, 0, target->width, target->height, 0, 0, target->width, target->height,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
}

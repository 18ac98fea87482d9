#include "render/offscreen.h"

#include "render/target.h"

#include <epoxy/egl.h>
#include <string.h>

struct RgsOffscreen {
    EGLDisplay display; // The process has one, so it is never terminated.
    EGLContext context;
    RgsRenderer *renderer;
    RgsTarget target;
};

// epoxy aborts on a call that no driver offers, so the extensions are asked for first.
static EGLDisplay open_display(void)
{
    if (!epoxy_has_egl() || !epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_EXT_platform_base"))
        return EGL_NO_DISPLAY;
    EGLDisplay display =
        epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless")
            ? eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL)
            : eglGetDisplay(EGL_DEFAULT_DISPLAY);
    return display && eglInitialize(display, NULL, NULL) ? display : EGL_NO_DISPLAY;
}

static EGLContext make_context(EGLDisplay display)
{
    static const EGLint attributes[] = {
        EGL_CONTEXT_MAJOR_VERSION,
        3,
        EGL_CONTEXT_MINOR_VERSION,
        3,
        EGL_CONTEXT_OPENGL_PROFILE_MASK,
        EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
        EGL_NONE,
    };
    return eglBindAPI(EGL_OPENGL_API)
               ? eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes)
               : EGL_NO_CONTEXT;
}

static bool make_current(const RgsOffscreen *offscreen)
{
    return offscreen->context &&
           eglMakeCurrent(offscreen->display, EGL_NO_SURFACE, EGL_NO_SURFACE, offscreen->context);
}

RgsOffscreen *rgs_offscreen_new(GError **error)
{
    g_autoptr(RgsOffscreen) offscreen = g_new0(RgsOffscreen, 1);
    offscreen->display = open_display();
    offscreen->context = offscreen->display ? make_context(offscreen->display) : EGL_NO_CONTEXT;
    if (!make_current(offscreen)) {
        g_set_error(error, RGS_RENDER_ERROR, 0,
                    "pictures need an EGL driver with OpenGL 3.3, and none was found; install Mesa's "
                    "(on Debian: libegl1, libegl-mesa0, libgl1 and libgl1-mesa-dri)");
        return NULL;
    }
    offscreen->renderer = rgs_renderer_new(error);
    return offscreen->renderer ? g_steal_pointer(&offscreen) : NULL;
}

void rgs_offscreen_free(RgsOffscreen *offscreen)
{
    if (!offscreen)
        return;
    if (make_current(offscreen)) {
        if (offscreen->renderer)
            rgs_target_clear(&offscreen->target);
        rgs_renderer_free(offscreen->renderer);
        eglMakeCurrent(offscreen->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    }
    if (offscreen->context)
        eglDestroyContext(offscreen->display, offscreen->context);
    g_free(offscreen);
}

RgsRenderer *rgs_offscreen_renderer(RgsOffscreen *offscreen)
{
    make_current(offscreen);
    return offscreen->renderer;
}

static void straighten_alpha(uint8_t *pixels, size_t size)
{
    for (uint8_t *pixel = pixels; pixel < pixels + size; pixel += 4) {
        const int alpha = pixel[3];
        for (int i = 0; i < 3 && alpha > 0 && alpha < 255; i++)
            pixel[i] = (uint8_t)MIN((pixel[i] * 255 + alpha / 2) / alpha, 255);
    }
}

bool rgs_offscreen_draw(RgsOffscreen *offscreen, const RgsDrawList *list, const RgsView *view,
                        uint8_t *pixels, size_t stride, GError **error)
{
    make_current(offscreen);
    if (!rgs_target_bind(&offscreen->target, view->width, view->height, 0, error) ||
        !rgs_renderer_draw(offscreen->renderer, list, view, error))
        return false;
    const size_t row_size = (size_t)view->width * 4, rows = (size_t)view->height;
    g_autofree uint8_t *bottom_up = g_malloc(row_size * rows);
    glReadPixels(0, 0, view->width, view->height, GL_RGBA, GL_UNSIGNED_BYTE, bottom_up);
    const GLenum fault = glGetError();
    if (fault != GL_NO_ERROR) {
        g_set_error(error, RGS_RENDER_ERROR, 0, "the graphics driver failed with error 0x%x%s", fault,
                    fault == GL_OUT_OF_MEMORY ? ": out of memory" : "");
        return false;
    }
    straighten_alpha(bottom_up, row_size * rows);
    for (size_t row = 0; row < rows; row++)
        memcpy(pixels + row * stride, bottom_up + (rows - 1 - row) * row_size, row_size);
    return true;
}

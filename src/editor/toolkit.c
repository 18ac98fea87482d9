#include "editor/toolkit.h"

#include "editor/dialogs.h"

#include <adwaita.h>
#include <epoxy/gl.h>
#include <locale.h>

static bool has_hardware_gl(void)
{
    g_autoptr(GdkGLContext) context = gdk_display_create_gl_context(gdk_display_get_default(), NULL);
    if (!context || !gdk_gl_context_realize(context, NULL))
        return false;
    gdk_gl_context_make_current(context);
    const bool is_software = rgs_context_is_software();
    gdk_gl_context_clear_current();
    return !is_software;
}

bool rgs_toolkit_start(void)
{
    if (!gtk_init_check())
        return false;
    // GTK has set the user's locale, in which printf may write 1,5.
    setlocale(LC_NUMERIC, "C");
    // Cairo repaints only what changed, which beats OpenGL on a processor.
    if (!has_hardware_gl())
        g_setenv("GSK_RENDERER", "cairo", FALSE);
    adw_init();
    adw_style_manager_set_color_scheme(adw_style_manager_get_default(), ADW_COLOR_SCHEME_FORCE_DARK);
    // Fades would redraw the viewport beneath them, and only delay the work.
    g_object_set(gtk_settings_get_default(), "gtk-enable-animations", FALSE, NULL);
    rgs_style_load();
    return true;
}

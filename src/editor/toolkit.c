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

// From 4.14, GTK takes OpenGL ES, which has no version 3.3. Asking for OpenGL in the viewport alone is not
// enough, since NVIDIA's driver cannot share between the two, and GTK has no call that asks for the whole
// display.
static void prefer_desktop_gl(void)
{
    if (gtk_get_minor_version() < 14)
        return;
    g_autofree char *flags = g_strjoin(",", "gl-prefer-gl", g_getenv("GDK_DEBUG"), NULL);
    g_setenv("GDK_DEBUG", flags, TRUE);
}

// Cairo repaints only what changed, which beats OpenGL on a processor.
static void draw_with_cairo(void)
{
    enum {
        FONT_RENDERING_MANUAL = 1 // Older headers lack GTK's name for it.
    };
    g_setenv("GSK_RENDERER", "cairo", FALSE);
    // From 4.16, letters reach past what GTK repaints, and leave specks, unless their metrics are hinted too.
    if (gtk_get_minor_version() >= 16)
        g_object_set(gtk_settings_get_default(), "gtk-font-rendering", FONT_RENDERING_MANUAL,
                     "gtk-hint-font-metrics", TRUE, NULL);
}

bool rgs_toolkit_start(void)
{
    prefer_desktop_gl();
    if (!gtk_init_check())
        return false;
    // GTK has set the user's locale, in which printf may write 1,5.
    setlocale(LC_NUMERIC, "C");
    // It would mirror the window in an Arabic or Hebrew locale, though its words and timelines run
    // rightwards.
    gtk_widget_set_default_direction(GTK_TEXT_DIR_LTR);
    if (!has_hardware_gl())
        draw_with_cairo();
    adw_init();
    adw_style_manager_set_color_scheme(adw_style_manager_get_default(), ADW_COLOR_SCHEME_FORCE_DARK);
    // Fades would redraw the viewport beneath them, and only delay the work.
    g_object_set(gtk_settings_get_default(), "gtk-enable-animations", FALSE, NULL);
    gtk_window_set_default_icon_name("rigstep");
    rgs_style_load();
    return true;
}

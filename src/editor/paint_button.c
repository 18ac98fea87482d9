// The palette of the Paint tool.
#include "editor/build_bar.h"

#include "editor/bar.h"
#include "editor/widgets.h"
#include "tools/building.h"
#include "tools/swatches.h"

enum {
    COLUMNS = 6
};

typedef struct Palette {
    RgsEditor *editor;
    GtkImage *picture;
    GtkLabel *name;
    GtkPopover *popover;
    GtkScrolledWindow *scroller;
} Palette;

static void show_swatch(GtkImage *image, const RgsDocument *document, const char *name)
{
    g_autoptr(GBytes) pixels = rgs_swatch_picture(document, name);
    g_autoptr(GdkTexture) texture = gdk_memory_texture_new(
        RGS_SWATCH_SIDE, RGS_SWATCH_SIDE, GDK_MEMORY_R8G8B8A8, pixels, (size_t)RGS_SWATCH_SIDE * 4);
    gtk_image_set_from_paintable(image, GDK_PAINTABLE(texture));
}

static void choose(GtkWidget *swatch, const Palette *palette)
{
    gtk_popover_popdown(palette->popover);
    if (!palette->editor->session->busy)
        rgs_building_choose_paint(palette->editor->session, palette->editor->stage,
                                  gtk_widget_get_tooltip_text(swatch));
}

static GtkWidget *new_swatch(Palette *palette, const char *name)
{
    const RgsSession *session = palette->editor->session;
    GtkWidget *image = g_object_new(GTK_TYPE_IMAGE, "pixel-size", RGS_SWATCH_SIDE, NULL);
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", name, "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                                    "width-chars", 8, "max-width-chars", 8, NULL);
    show_swatch(GTK_IMAGE(image), session->document, name);
    GtkWidget *swatch = g_object_new(GTK_TYPE_BUTTON, "child",
                                     rgs_box_new(GTK_ORIENTATION_VERTICAL, "swatch", image, label, NULL),
                                     "tooltip-text", name, NULL);
    if (g_str_equal(name, rgs_building_paint(session)))
        gtk_widget_add_css_class(swatch, "current");
    g_signal_connect(swatch, "clicked", G_CALLBACK(choose), palette);
    return swatch;
}

// Only when it opens, since the pictures take time.
static void fill(G_GNUC_UNUSED GtkMenuButton *button, void *data)
{
    Palette *palette = data;
    GtkWidget *box = rgs_box_new(GTK_ORIENTATION_VERTICAL, "swatches", NULL);
    for (int is_own = 0; is_own < 2; is_own++) {
        g_autoptr(GPtrArray) names = rgs_swatch_names(palette->editor->session->document, is_own);
        if (is_own && names->len > 0)
            gtk_box_append(GTK_BOX(box), rgs_label_new("In this level", "hint"));
        GtkWidget *grid = gtk_grid_new();
        for (int i = 0; i < (int)names->len; i++)
            gtk_grid_attach(GTK_GRID(grid), new_swatch(palette, names->pdata[i]), i % COLUMNS, i / COLUMNS, 1,
                            1);
        gtk_box_append(GTK_BOX(box), grid);
    }
    gtk_scrolled_window_set_child(palette->scroller, box);
}

static void show_paint(void *data, RgsChange changes)
{
    const Palette *palette = data;
    const RgsSession *session = palette->editor->session;
    const char *name = rgs_building_paint(session);
    if (!(changes & RGS_CHANGED_DOCUMENT) && g_str_equal(name, gtk_label_get_text(palette->name)))
        return;
    gtk_label_set_text(palette->name, name);
    show_swatch(palette->picture, session->document, name);
}

GtkWidget *rgs_paint_button_new(RgsEditor *editor)
{
    GtkWidget *picture = g_object_new(GTK_TYPE_IMAGE, "pixel-size", 16, NULL);
    GtkWidget *name = g_object_new(GTK_TYPE_LABEL, "name", "paint-name", "ellipsize", PANGO_ELLIPSIZE_END,
                                   "width-chars", 8, "max-width-chars", 8, "xalign", 0.0, NULL);
    GtkWidget *scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                                       "propagate-natural-height", TRUE, "max-content-height", 420, NULL);
    GtkWidget *popover = g_object_new(GTK_TYPE_POPOVER, "child", scroller, NULL);
    GtkWidget *button = rgs_bar_menu_new("paint-palette", popover);
    g_object_set(button, "child",
                 rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "paint-choice", picture, name, NULL),
                 "always-show-arrow", TRUE, "tooltip-text", "Choose what to paint with", NULL);
    Palette *palette = rgs_widget_new_state(button, sizeof *palette);
    *palette = (Palette){editor, GTK_IMAGE(picture), GTK_LABEL(name), GTK_POPOVER(popover),
                         GTK_SCROLLED_WINDOW(scroller)};
    gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(button), fill, palette, NULL);
    rgs_editor_follow(editor, button, RGS_CHANGED_TOOL | RGS_CHANGED_CONTENT | RGS_CHANGED_DOCUMENT,
                      show_paint, palette);
    return button;
}

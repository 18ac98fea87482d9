#include "editor/widgets.h"

void *rgs_widget_new_state(GtkWidget *widget, size_t size)
{
    void *state = g_malloc0(size);
    g_object_set_data_full(G_OBJECT(widget), "rgs-state", state, g_free);
    return state;
}

void *rgs_widget_state(GtkWidget *widget)
{
    return g_object_get_data(G_OBJECT(widget), "rgs-state");
}

void rgs_widget_set_style(GtkWidget *widget, const char *style, bool is_on)
{
    if (is_on)
        gtk_widget_add_css_class(widget, style);
    else
        gtk_widget_remove_css_class(widget, style);
}

GtkWidget *rgs_box_new(GtkOrientation orientation, const char *name, ...)
{
    GtkWidget *box = gtk_box_new(orientation, 0);
    gtk_widget_set_name(box, name);
    va_list children;
    va_start(children, name);
    for (GtkWidget *child; (child = va_arg(children, GtkWidget *));)
        gtk_box_append(GTK_BOX(box), child);
    va_end(children);
    return box;
}

GtkWidget *rgs_label_new(const char *text, const char *style)
{
    GtkWidget *label = gtk_label_new(text);
    gtk_label_set_xalign(GTK_LABEL(label), 0);
    if (style)
        gtk_widget_add_css_class(label, style);
    return label;
}

GtkWidget *rgs_paragraph_new(const char *text, const char *style, int characters)
{
    GtkWidget *label = rgs_label_new(text, style);
    g_object_set(label, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "max-width-chars", characters, NULL);
    return label;
}

GdkRectangle rgs_widget_place(GtkWidget *widget, GtkWidget *ancestor)
{
    graphene_rect_t bounds = GRAPHENE_RECT_INIT_ZERO;
    if (!gtk_widget_compute_bounds(widget, ancestor, &bounds))
        return (GdkRectangle){0};
    return (GdkRectangle){(int)bounds.origin.x, (int)bounds.origin.y, (int)bounds.size.width,
                          (int)bounds.size.height};
}

GtkWidget *rgs_button_new(const char *name, const char *label, const char *tooltip, GCallback clicked,
                          void *data)
{
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "name", name, "label", label, "tooltip-text", tooltip,
                                     "can-focus", FALSE, NULL);
    g_signal_connect_swapped(button, "clicked", clicked, data);
    return button;
}

void rgs_draw_fold_arrow(cairo_t *cairo, double x, double y, bool is_open)
{
    cairo_save(cairo);
    cairo_translate(cairo, x, y);
    cairo_rotate(cairo, is_open ? G_PI_2 : 0);
    cairo_move_to(cairo, -2, -4);
    cairo_line_to(cairo, 3, 0);
    cairo_line_to(cairo, -2, 4);
    cairo_set_source_rgb(cairo, 0.68, 0.69, 0.72);
    cairo_fill(cairo);
    cairo_restore(cairo);
}

void rgs_strings_put(GtkStringList *list, guint row, const char *text)
{
    const char *old = gtk_string_list_get_string(list, row);
    if (g_strcmp0(old, text) != 0)
        gtk_string_list_splice(list, row, old != NULL, (const char *[]){text, NULL});
}

void rgs_strings_cut(GtkStringList *list, guint count)
{
    gtk_string_list_splice(list, count, g_list_model_get_n_items(G_LIST_MODEL(list)) - count, NULL);
}

// Small pieces that panels are built from.
#pragma once

#include <gtk/gtk.h>
#include <stdbool.h>

// A panel's private state: `size` zeroed bytes that last as long as `widget`.
void *rgs_widget_new_state(GtkWidget *widget, size_t size);
void *rgs_widget_state(GtkWidget *widget);

// Adds or removes a CSS class.
void rgs_widget_set_style(GtkWidget *widget, const char *style, bool is_on);

// A box with that widget name. The children end with NULL.
GtkWidget *rgs_box_new(GtkOrientation orientation, const char *name, ...) G_GNUC_NULL_TERMINATED;

// Plain text, never markup, set to the left. `style` is a CSS class or NULL.
GtkWidget *rgs_label_new(const char *text, const char *style);

// The same, wrapped; it asks for a width of `characters` at most.
GtkWidget *rgs_paragraph_new(const char *text, const char *style, int characters);

// It never takes the keyboard. `clicked` is called with `data`.
GtkWidget *rgs_button_new(const char *name, const char *label, const char *tooltip, GCallback clicked,
                          void *data);

// Where `widget` is, in the pixels of `ancestor`.
GdkRectangle rgs_widget_place(GtkWidget *widget, GtkWidget *ancestor);

// For a row of a painted list, centred on the point.
void rgs_draw_fold_arrow(cairo_t *cairo, double x, double y, bool is_open);

// Put each row in order, then cut off the rest. A row that is the same is not replaced, so that the list
// stays scrolled where it was, and a row that was just clicked lives on.
void rgs_strings_put(GtkStringList *list, guint row, const char *text);
void rgs_strings_cut(GtkStringList *list, guint count);

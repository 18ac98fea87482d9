#include "editor/preview_panel.h"

#include "editor/widgets.h"

typedef struct Slider {
    RgsSlider definition;
    GtkRange *scale;
    GtkLabel *amount;
} Slider;

// GTK offers values past the ends, and rounds only after this.
static gboolean move(const Slider *slider, G_GNUC_UNUSED GtkScrollType kind, double value)
{
    const RgsSlider *definition = &slider->definition;
    const double steps = pow(10, definition->digits);
    value = round(CLAMP(value, definition->least, definition->most) * steps) / steps + 0.0;
    definition->set(definition->data, (float)value);
    return GDK_EVENT_STOP;
}

GtkWidget *rgs_slider_new(RgsSlider slider)
{
    GtkWidget *scale = gtk_scale_new_with_range(GTK_ORIENTATION_HORIZONTAL, slider.least, slider.most,
                                                pow(10, -slider.digits));
    gtk_range_set_increments(GTK_RANGE(scale), 0.1, 0.1);
    g_object_set(scale, "name", slider.name, "tooltip-text", slider.tooltip, "hexpand", TRUE, "focusable",
                 FALSE, "has-origin", slider.least == 0, NULL);
    GtkWidget *amount = rgs_label_new(NULL, "hint");
    gtk_widget_add_css_class(amount, "amount");
    gtk_label_set_xalign(GTK_LABEL(amount), 1);
    GtkWidget *box = rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "slider", scale, amount, NULL);
    Slider *state = rgs_widget_new_state(box, sizeof *state);
    *state = (Slider){slider, GTK_RANGE(scale), GTK_LABEL(amount)};
    g_signal_connect_swapped(scale, "change-value", G_CALLBACK(move), state);
    return box;
}

void rgs_slider_show(GtkWidget *widget, float value)
{
    const Slider *slider = rgs_widget_state(widget);
    g_autofree char *text =
        g_strdup_printf("%.*f%s", slider->definition.digits, (double)value, slider->definition.unit);
    gtk_range_set_value(slider->scale, value);
    if (!g_str_equal(text, gtk_label_get_text(slider->amount)))
        gtk_label_set_text(slider->amount, text);
}

#include "editor/input.h"

RgsModifiers rgs_input_modifiers(void *controller)
{
    const GdkModifierType state = gtk_event_controller_get_current_event_state(controller);
    return (RgsModifiers){
        .shift = state & GDK_SHIFT_MASK, .control = state & GDK_CONTROL_MASK, .alt = state & GDK_ALT_MASK};
}

static bool has_latin_letters(GdkDisplay *display, guint layout)
{
    g_autofree GdkKeymapKey *places = NULL;
    int count = 0;
    gdk_display_map_keyval(display, GDK_KEY_a, &places, &count);
    for (int i = 0; i < count; i++) {
        if (places[i].group == (int)layout)
            return true;
    }
    return false;
}

guint rgs_input_key(void *controller)
{
    GdkEvent *event = gtk_event_controller_get_current_event(controller);
    GdkDisplay *display = gdk_event_get_display(event);
    g_autofree guint *meanings = NULL;
    int count = 0;
    if (!has_latin_letters(display, gdk_key_event_get_layout(event)))
        gdk_display_map_keycode(display, gdk_key_event_get_keycode(event), NULL, &meanings, &count);
    for (int i = 0; i < count; i++) {
        if (meanings[i] >= GDK_KEY_a && meanings[i] <= GDK_KEY_z)
            return meanings[i];
    }
    return gdk_keyval_to_lower(gdk_key_event_get_keyval(event));
}

double rgs_input_scroll_pixels(GdkScrollUnit unit, int pixels_a_notch)
{
    return unit == GDK_SCROLL_UNIT_SURFACE ? 1 : pixels_a_notch;
}

static gboolean roll(GtkEventControllerScroll *wheel, G_GNUC_UNUSED double across, double down,
                     GtkAdjustment *scroll)
{
    const int notch = GPOINTER_TO_INT(g_object_get_data(G_OBJECT(wheel), "notch"));
    const double pixels = down * rgs_input_scroll_pixels(gtk_event_controller_scroll_get_unit(wheel), notch);
    gtk_adjustment_set_value(scroll, gtk_adjustment_get_value(scroll) + pixels);
    return GDK_EVENT_STOP;
}

void rgs_input_scroll_with(GtkWidget *area, GtkAdjustment *scroll, int pixels_a_notch)
{
    GtkEventController *wheel = gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL);
    g_object_set_data(G_OBJECT(wheel), "notch", GINT_TO_POINTER(pixels_a_notch));
    g_signal_connect_object(wheel, "scroll", G_CALLBACK(roll), scroll, 0);
    gtk_widget_add_controller(area, wheel);
    g_signal_connect_object(scroll, "value-changed", G_CALLBACK(gtk_widget_queue_draw), area,
                            G_CONNECT_SWAPPED);
}

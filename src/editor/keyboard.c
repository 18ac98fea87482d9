#include "editor/keyboard.h"

static const char home_key[] = "keyboard-home";

void rgs_keyboard_set_home(GtkWindow *window, GtkWidget *home)
{
    g_object_set_data(G_OBJECT(window), home_key, home);
}

void rgs_keyboard_go_home(GtkWidget *widget)
{
    GtkRoot *window = gtk_widget_get_root(widget);
    if (!window || !gtk_widget_get_mapped(GTK_WIDGET(window)))
        return;
    GtkWidget *home = g_object_get_data(G_OBJECT(window), home_key);
    gtk_root_set_focus(window, home && gtk_widget_get_mapped(home) ? home : NULL);
}

void rgs_keyboard_go_home_after(GtkWidget *popover)
{
    g_signal_connect(popover, "closed", G_CALLBACK(rgs_keyboard_go_home), NULL);
}

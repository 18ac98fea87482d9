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

// A field that the menu's action has opened keeps the keyboard.
static gboolean leave_opener(void *popover)
{
    GtkWidget *opener = gtk_widget_get_parent(popover);
    GtkRoot *window = gtk_widget_get_root(popover);
    GtkWidget *focus = window && !gtk_widget_get_visible(popover) ? gtk_root_get_focus(window) : NULL;
    if (focus && (focus == opener || gtk_widget_get_ancestor(focus, GTK_TYPE_MENU_BUTTON) == opener))
        rgs_keyboard_go_home(opener);
    return G_SOURCE_REMOVE;
}

// GTK 4.22 gives the keyboard to what opened a menu after it has said that the menu is closed.
static void go_home_now_and_later(GtkWidget *popover)
{
    rgs_keyboard_go_home(popover);
    g_idle_add_full(G_PRIORITY_HIGH, leave_opener, g_object_ref(popover), g_object_unref);
}

void rgs_keyboard_go_home_after(GtkWidget *popover)
{
    g_signal_connect(popover, "closed", G_CALLBACK(go_home_now_and_later), NULL);
}

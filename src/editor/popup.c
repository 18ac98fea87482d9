#include "editor/popup.h"

#include "editor/keyboard.h"
#include "editor/menus.h"

void rgs_popup_show(GtkWidget *parent, GdkRectangle place, GMenuModel *menu)
{
    GtkWidget *old = g_object_get_data(G_OBJECT(parent), "popup");
    if (old)
        gtk_widget_unparent(old);
    GtkWidget *popup = gtk_popover_menu_new_from_model(menu);
    g_object_set(popup, "name", "popup", "has-arrow", FALSE, "halign", GTK_ALIGN_START, "pointing-to", &place,
                 NULL);
    g_object_set_data(G_OBJECT(parent), "popup", popup);
    gtk_widget_set_parent(popup, parent);
    // GTK would otherwise hand the keyboard to the window's first field.
    GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(parent));
    if (focus)
        g_signal_connect_object(popup, "closed", G_CALLBACK(gtk_widget_grab_focus), focus, G_CONNECT_SWAPPED);
    else
        rgs_keyboard_go_home_after(popup);
    gtk_popover_popup(GTK_POPOVER(popup));
}

void rgs_popup_show_actions(GtkWidget *parent, GdkRectangle place, const char *title)
{
    g_autoptr(GMenuModel) menu = rgs_menu_of_actions(title);
    rgs_popup_show(parent, place, menu);
}

void rgs_popup_append(GMenu *menu, const char *label, const char *action, const char *target)
{
    g_autoptr(GString) escaped = g_string_new(label);
    g_string_replace(escaped, "_", "__", 0);
    g_autoptr(GMenuItem) item = g_menu_item_new(escaped->str, NULL);
    g_menu_item_set_action_and_target(item, action, "s", target);
    g_menu_append_item(menu, item);
}

void rgs_popup_add_pick(GtkWidget *widget, const char *prefix, void (*pick)(void *data, GVariant *text),
                        void *data)
{
    g_autoptr(GSimpleActionGroup) group = g_simple_action_group_new();
    g_autoptr(GSimpleAction) action = g_simple_action_new("pick", G_VARIANT_TYPE_STRING);
    g_signal_connect_swapped(action, "activate", G_CALLBACK(pick), data);
    g_action_map_add_action(G_ACTION_MAP(group), G_ACTION(action));
    gtk_widget_insert_action_group(widget, prefix, G_ACTION_GROUP(group));
}

void rgs_popup_append_action(GMenu *menu, const char *name)
{
    g_autoptr(GMenuItem) item = rgs_action_item_new(name);
    g_menu_append_item(menu, item);
}

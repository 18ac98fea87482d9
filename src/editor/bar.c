#include "editor/bar.h"

#include "editor/actions.h"
#include "editor/keyboard.h"
#include "editor/widgets.h"

GtkWidget *rgs_bar_menu_new(const char *name, GtkWidget *popover)
{
    gtk_popover_set_has_arrow(GTK_POPOVER(popover), FALSE);
    rgs_keyboard_go_home_after(popover);
    return g_object_new(GTK_TYPE_MENU_BUTTON, "name", name, "popover", popover, "focus-on-click", FALSE,
                        "valign", GTK_ALIGN_CENTER, NULL);
}

// `actions` ends with NULL.
static GtkWidget *new_menu_button(const char *name, const char *label, const char *const *actions)
{
    g_autoptr(GMenu) menu = g_menu_new();
    for (; *actions; actions++) {
        g_autoptr(GMenuItem) item = rgs_action_item_new(*actions);
        g_menu_append_item(menu, item);
    }
    GtkWidget *button = rgs_bar_menu_new(name, gtk_popover_menu_new_from_model(G_MENU_MODEL(menu)));
    gtk_menu_button_set_label(GTK_MENU_BUTTON(button), label);
    return button;
}

GtkWidget *rgs_bar_button_new(const char *action, const char *label, const char *tooltip)
{
    GtkWidget *button = rgs_action_button_new(action, NULL);
    gtk_button_set_label(GTK_BUTTON(button), label);
    if (tooltip)
        gtk_widget_set_tooltip_text(button, tooltip);
    return button;
}

static GtkWidget *new_item(const RgsBarItem *item)
{
    if (!item->name)
        return gtk_separator_new(GTK_ORIENTATION_VERTICAL);
    if (item->menu)
        return new_menu_button(item->name, item->label, item->menu);
    return rgs_bar_button_new(item->name, item->label, NULL);
}

void rgs_bar_append(GtkWidget *bar, const RgsBarItem *items, size_t count)
{
    for (size_t i = 0; i < count; i++)
        gtk_box_append(GTK_BOX(bar), new_item(&items[i]));
}

GtkWidget *rgs_bar_new(const char *name, const RgsBarItem *items, size_t count)
{
    GtkWidget *bar = rgs_box_new(GTK_ORIENTATION_HORIZONTAL, name, NULL);
    gtk_widget_add_css_class(bar, "strip");
    rgs_bar_append(bar, items, count);
    return bar;
}

GtkWidget *rgs_bar_scroller_new(GtkWidget *bar)
{
    return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", bar, "hscrollbar-policy", GTK_POLICY_EXTERNAL,
                        "vscrollbar-policy", GTK_POLICY_NEVER, NULL);
}

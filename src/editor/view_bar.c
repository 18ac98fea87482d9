// The strip above the viewport: its tools, its views and what it shows.
#include "editor/actions.h"
#include "editor/panels.h"
#include "editor/widgets.h"

// An action and a label that is shorter than its menu item's. With no action, a gap.
static const struct {
    const char *action;
    const char *label;
} buttons[] = {
    {"select-tool", "Select"},
    {"move-tool", "Move"},
    {"rotate-tool", "Rotate"},
    {"scale-tool", "Scale"},
    {0},
    {"world-space", "World"},
    {"snap", "Snap"},
    {"key-all", "Key"},
    {0},
    {"perspective-view", "Persp"},
    {"front-view", "Front"},
    {"side-view", "Side"},
    {"top-view", "Top"},
    {"frame", "Frame"},
    {0},
    {"bones", "Bones"},
    {"trail", "Trail"},
};

// GTK would hand the keyboard to the nearest button, which Space would then press.
static void drop_keyboard(GtkWidget *popover)
{
    if (gtk_widget_get_root(popover))
        gtk_root_set_focus(gtk_widget_get_root(popover), NULL);
}

// `actions` ends with NULL.
static GtkWidget *new_menu_button(const char *name, const char *label, const char *const *actions)
{
    g_autoptr(GMenu) menu = g_menu_new();
    for (; *actions; actions++) {
        g_autoptr(GMenuItem) item = rgs_action_item_new(*actions);
        g_menu_append_item(menu, item);
    }
    GtkWidget *popover = gtk_popover_menu_new_from_model(G_MENU_MODEL(menu));
    gtk_popover_set_has_arrow(GTK_POPOVER(popover), FALSE);
    g_signal_connect(popover, "closed", G_CALLBACK(drop_keyboard), NULL);
    return g_object_new(GTK_TYPE_MENU_BUTTON, "name", name, "label", label, "popover", popover,
                        "focus-on-click", FALSE, "valign", GTK_ALIGN_CENTER, NULL);
}

GtkWidget *rgs_view_bar_new(void)
{
    GtkBox *bar = GTK_BOX(rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "view-bar", NULL));
    gtk_widget_add_css_class(GTK_WIDGET(bar), "strip");
    for (size_t i = 0; i < G_N_ELEMENTS(buttons); i++) {
        GtkWidget *child = buttons[i].action ? rgs_action_button_new(buttons[i].action, NULL)
                                             : gtk_separator_new(GTK_ORIENTATION_VERTICAL);
        if (buttons[i].action)
            gtk_button_set_label(GTK_BUTTON(child), buttons[i].label);
        gtk_box_append(bar, child);
    }
    gtk_box_append(bar,
                   new_menu_button("show-menu", "Show",
                                   (const char *const[]){"root-path", "grid", "follow", "frame-all", NULL}));
    gtk_box_append(
        bar, new_menu_button("shading-menu", "Shading",
                             (const char *const[]){"pbr-shading", "blinn-phong-shading", "unlit-shading",
                                                   "toon-shading", "file-shading", "choose-shader", NULL}));
    gtk_box_append(
        bar, new_menu_button("node-menu", "Nodes",
                             (const char *const[]){"add-node", "duplicate-nodes", "delete-nodes", NULL}));
    // In a narrow pane it scrolls, rather than push the other panels aside.
    return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", bar, "hscrollbar-policy", GTK_POLICY_EXTERNAL,
                        "vscrollbar-policy", GTK_POLICY_NEVER, NULL);
}

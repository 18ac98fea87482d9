// The bar of menus, whose labels follow the session: "Undo Mirror Clip".
#include "editor/bar.h"
#include "editor/keyboard.h"
#include "editor/menus.h"
#include "editor/panels.h"
#include "editor/panes.h"
#include "editor/recent.h"
#include "editor/widgets.h"

typedef struct MenuBar {
    const RgsSession *session;
    GMenuModel *model; // The widget holds it.
} MenuBar;

static void update_labels(void *data, G_GNUC_UNUSED RgsChange changes)
{
    const MenuBar *bar = data;
    for (const RgsAction *action = rgs_actions; action->name; action++) {
        if (!action->subject)
            continue;
        // A step may be named after a file.
        g_autoptr(GString) subject = g_string_new(action->subject(bar->session));
        g_string_replace(subject, "_", "__", 0);
        g_autofree char *label = g_strjoin(" ", action->label, subject->len ? subject->str : NULL, NULL);
        rgs_menus_relabel(bar->model, action, label);
    }
}

// GtkPopoverMenuBar has no call for its menus.
static void send_keyboard_home(GtkWidget *widget)
{
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child)) {
        if (GTK_IS_POPOVER(child))
            rgs_keyboard_go_home_after(child);
        else
            send_keyboard_home(child);
    }
}

// The Level workspace leaves commands to the palette.
static GtkWidget *new_menus(RgsEditor *editor, bool is_level, GMenuModel *recent)
{
    static const RgsCommand *const no_commands[] = {NULL};
    GtkWidget *widget = g_object_new(GTK_TYPE_POPOVER_MENU_BAR, "hexpand", TRUE, NULL);
    g_autoptr(GMenu) model =
        rgs_menus_new(rgs_actions_of(is_level), is_level ? no_commands : rgs_commands, recent);
    gtk_popover_menu_bar_set_menu_model(GTK_POPOVER_MENU_BAR(widget), G_MENU_MODEL(model));
    send_keyboard_home(widget);
    MenuBar *bar = rgs_widget_new_state(widget, sizeof *bar);
    *bar = (MenuBar){editor->session, G_MENU_MODEL(model)};
    rgs_editor_follow(editor, widget, RGS_CHANGED_CONTENT | RGS_CHANGED_UNKEYED, update_labels, bar);
    return rgs_workspace_only(editor, is_level, widget);
}

GtkWidget *rgs_menu_bar_new(RgsEditor *editor)
{
    static const RgsBarItem workspaces[] = {{"animate-workspace", .label = "Animate"},
                                            {"level-workspace", .label = "Level"}};
    GtkWidget *row = rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "menu-row", NULL);
    GMenuModel *recent = rgs_recent_menu_new(editor, row);
    gtk_box_append(GTK_BOX(row), new_menus(editor, false, recent));
    gtk_box_append(GTK_BOX(row), new_menus(editor, true, recent));
    gtk_box_append(GTK_BOX(row), rgs_bar_new("workspaces", workspaces, G_N_ELEMENTS(workspaces)));
    return row;
}

// The menus, made from the table of actions and the table of commands.
#include "editor/actions.h"
#include "editor/panels.h"
#include "editor/widgets.h"

typedef struct MenuBar {
    const RgsSession *session;
    GMenu *model; // The widget holds it.
} MenuBar;

static char *item_text(GMenu *menu, int index, const char *attribute)
{
    char *text = NULL;
    g_menu_model_get_item_attribute(G_MENU_MODEL(menu), index, attribute, "s", &text);
    return text;
}

static int item_count(GMenu *menu)
{
    return g_menu_model_get_n_items(G_MENU_MODEL(menu));
}

// -1 if no item has that value.
static int find_item(GMenu *menu, const char *attribute, const char *value)
{
    for (int i = 0; i < item_count(menu); i++) {
        g_autofree char *text = item_text(menu, i, attribute);
        if (g_strcmp0(text, value) == 0)
            return i;
    }
    return -1;
}

// The menu with that title, which is added if it is new.
static GMenu *get_menu(GMenu *bar, const char *title)
{
    g_autofree char *label = g_strconcat("_", title, NULL);
    if (find_item(bar, "label", label) < 0) {
        g_autoptr(GMenu) menu = g_menu_new();
        g_menu_append_submenu(bar, label, G_MENU_MODEL(menu));
    }
    return G_MENU(g_menu_model_get_item_link(G_MENU_MODEL(bar), find_item(bar, "label", label), "submenu"));
}

static GMenu *get_section(GMenu *menu, int index)
{
    return G_MENU(g_menu_model_get_item_link(G_MENU_MODEL(menu), index, "section"));
}

static void append_item(GMenu *bar, const char *title, bool starts_section, GMenuItem *item)
{
    g_autoptr(GMenu) menu = get_menu(bar, title);
    if (starts_section || item_count(menu) == 0) {
        g_autoptr(GMenu) fresh = g_menu_new();
        g_menu_append_section(menu, NULL, G_MENU_MODEL(fresh));
    }
    g_autoptr(GMenu) section = get_section(menu, item_count(menu) - 1);
    g_menu_append_item(section, item);
}

static void add_action(GMenu *bar, const RgsAction *action)
{
    g_autofree char *name = g_strconcat("win.", action->name, NULL);
    g_autoptr(GMenuItem) item = g_menu_item_new(action->label, name);
    if (action->shortcut)
        g_menu_item_set_attribute(item, "accel", "s", action->shortcut);
    append_item(bar, action->menu, action->starts_section, item);
}

static void add_command(GMenu *bar, const RgsCommand *command)
{
    g_autofree char *label = g_strconcat(command->title, "…", NULL);
    g_autoptr(GMenuItem) item = g_menu_item_new(label, NULL);
    g_menu_item_set_action_and_target(item, "win." RGS_ACTION_COMMAND, "s", command->name);
    append_item(bar, command->menu, false, item);
}

// A menu's items cannot be changed, only replaced.
static void relabel(GMenu *bar, const RgsAction *action, const char *label)
{
    g_autofree char *name = g_strconcat("win.", action->name, NULL);
    g_autoptr(GMenu) menu = get_menu(bar, action->menu);
    for (int i = 0; i < item_count(menu); i++) {
        g_autoptr(GMenu) section = get_section(menu, i);
        const int index = find_item(section, "action", name);
        if (index < 0 || find_item(section, "label", label) == index)
            continue;
        g_autoptr(GMenuItem) item = g_menu_item_new_from_model(G_MENU_MODEL(section), index);
        g_menu_item_set_label(item, label);
        g_menu_remove(section, index);
        g_menu_insert_item(section, index, item);
    }
}

static void update_labels(void *data, G_GNUC_UNUSED RgsChange changes)
{
    const MenuBar *bar = data;
    for (const RgsAction *action = rgs_actions; action->name; action++) {
        if (!action->subject)
            continue;
        g_autofree char *label = g_strjoin(" ", action->label, action->subject(bar->session), NULL);
        relabel(bar->model, action, label);
    }
}

GtkWidget *rgs_menu_bar_new(RgsEditor *editor)
{
    g_autoptr(GMenu) model = g_menu_new();
    for (const RgsAction *action = rgs_actions; action->name; action++)
        add_action(model, action);
    for (const RgsCommand *const *command = rgs_commands; *command; command++) {
        if ((*command)->menu)
            add_command(model, *command);
    }
    GtkWidget *widget = gtk_popover_menu_bar_new_from_model(G_MENU_MODEL(model));
    MenuBar *bar = rgs_widget_new_state(widget, sizeof *bar);
    *bar = (MenuBar){editor->session, model};
    rgs_editor_follow(editor, widget, RGS_CHANGED_CONTENT | RGS_CHANGED_UNKEYED, update_labels, bar);
    return widget;
}

#include "editor/menus.h"

#include "commands/levels.h"
#include "editor/popup.h"

#include <string.h>

// From left to right. Titles that are not here come between the two lists, in the order of the tables.
static const char *const first_titles[] = {"File", "Edit", "Select", "View", NULL};
static const char *const last_titles[] = {"Playback", "Window", "Help", NULL};

typedef struct Tables {
    const RgsAction *actions;
    const RgsCommand *const *commands;
    GMenuModel *recent;
    bool omits_toggles;
} Tables;

static int item_count(void *menu)
{
    return g_menu_model_get_n_items(menu);
}

// The menu holds it.
static GMenu *add_section(GMenu *menu, const char *submenu_title)
{
    g_autoptr(GMenu) section = g_menu_new();
    if (submenu_title)
        g_menu_append_submenu(menu, submenu_title, G_MENU_MODEL(section));
    else
        g_menu_append_section(menu, NULL, G_MENU_MODEL(section));
    return section;
}

static void add_built_in_levels(GMenu *menu)
{
    for (const RgsBuiltInLevel *level = rgs_built_in_levels; level->name; level++)
        rgs_popup_append(menu, level->title, "win." RGS_ACTION_BUILT_IN, level->name);
}

// Returns how many items it added.
static int add_actions(GMenu *menu, const char *title, const Tables *tables)
{
    GMenu *section = NULL;
    int count = 0;
    for (const RgsAction *action = tables->actions; action->name; action++) {
        if (g_strcmp0(action->menu, title) != 0 || (action->toggle && tables->omits_toggles))
            continue;
        if (!section || action->starts_section)
            section = add_section(menu, NULL);
        g_autoptr(GMenuItem) item = rgs_action_item_new(action->name);
        if (!action->shortcut)
            g_menu_item_set_attribute_value(item, "accel", NULL);
        g_menu_append_item(section, item);
        if (g_str_equal(action->name, "open"))
            g_menu_append_submenu(section, "Open _Recent", tables->recent);
        if (g_str_equal(action->name, "new-level"))
            add_built_in_levels(add_section(section, "_Built-in Levels"));
        count++;
    }
    return count;
}

GMenuModel *rgs_menu_of_actions(const char *title)
{
    GMenu *menu = g_menu_new();
    add_actions(menu, title, &(Tables){.actions = rgs_actions, .omits_toggles = true});
    return G_MENU_MODEL(menu);
}

static void add_command(GMenu *section, const RgsCommand *command)
{
    g_autofree char *label = g_strconcat(command->title, "…", NULL);
    g_autoptr(GMenuItem) item = g_menu_item_new(label, NULL);
    g_menu_item_set_action_and_target(item, "win." RGS_ACTION_COMMAND, "s", command->name);
    g_menu_append_item(section, item);
}

// "Clip" for `clip new`; empty for a command in no group.
static char *group_title(const RgsCommand *command)
{
    const char *space = strchr(command->name, ' ');
    char *title = g_strndup(command->name, space ? (size_t)(space - command->name) : 0);
    title[0] = g_ascii_toupper(title[0]);
    return title;
}

static void add_commands(GMenu *menu, const char *title, const Tables *tables, int count)
{
    for (const RgsCommand *const *command = tables->commands; *command; command++)
        count += g_strcmp0((*command)->menu, title) == 0;
    g_autoptr(GHashTable) sections = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (const RgsCommand *const *command = tables->commands; *command; command++) {
        if (g_strcmp0((*command)->menu, title) != 0)
            continue;
        g_autofree char *group = group_title(*command);
        const bool folds = group[0] && count > RGS_LONGEST_MENU;
        if (!g_hash_table_contains(sections, group))
            g_hash_table_insert(sections, g_strdup(group), add_section(menu, folds ? group : NULL));
        add_command(g_hash_table_lookup(sections, group), *command);
    }
}

// Marks the first letter that no earlier menu has as its mnemonic.
static char *with_mnemonic(const char *title, GString *taken)
{
    const char *letter = title;
    while (*letter && strchr(taken->str, g_ascii_tolower(*letter)))
        letter++;
    if (!*letter)
        return g_strdup(title);
    g_string_append_c(taken, g_ascii_tolower(*letter));
    return g_strdup_printf("%.*s_%s", (int)(letter - title), title, letter);
}

static void add_title(GPtrArray *titles, const char *title)
{
    if (title && !g_strv_contains(last_titles, title) &&
        !g_ptr_array_find_with_equal_func(titles, title, g_str_equal, NULL))
        g_ptr_array_add(titles, (void *)title);
}

static GPtrArray *list_titles(const Tables *tables)
{
    GPtrArray *titles = g_ptr_array_new();
    for (const char *const *title = first_titles; *title; title++)
        add_title(titles, *title);
    for (const RgsAction *action = tables->actions; action->name; action++)
        add_title(titles, action->menu);
    for (const RgsCommand *const *command = tables->commands; *command; command++)
        add_title(titles, (*command)->menu);
    for (const char *const *title = last_titles; *title; title++)
        g_ptr_array_add(titles, (void *)*title);
    return titles;
}

GMenu *rgs_menus_new(const RgsAction *actions, const RgsCommand *const *commands, GMenuModel *recent)
{
    const Tables tables = {actions, commands, .recent = recent};
    g_autoptr(GPtrArray) titles = list_titles(&tables);
    g_autoptr(GString) taken = g_string_new(" ");
    GMenu *bar = g_menu_new();
    for (uint32_t i = 0; i < titles->len; i++) {
        g_autoptr(GMenu) menu = g_menu_new();
        add_commands(menu, titles->pdata[i], &tables, add_actions(menu, titles->pdata[i], &tables));
        g_autofree char *label = item_count(menu) > 0 ? with_mnemonic(titles->pdata[i], taken) : NULL;
        if (label)
            g_menu_append_submenu(bar, label, G_MENU_MODEL(menu));
    }
    return bar;
}

static bool item_has(GMenuModel *menu, int index, const char *attribute, const char *value)
{
    g_autofree char *text = NULL;
    g_menu_model_get_item_attribute(menu, index, attribute, "s", &text);
    return g_strcmp0(text, value) == 0;
}

// A menu's items cannot be changed, only replaced.
static void relabel_in(GMenuModel *section, const char *name, const char *label)
{
    for (int i = 0; section && i < item_count(section); i++) {
        if (!item_has(section, i, "action", name) || item_has(section, i, "label", label))
            continue;
        g_autoptr(GMenuItem) item = g_menu_item_new_from_model(section, i);
        g_menu_item_set_label(item, label);
        g_menu_remove(G_MENU(section), i);
        g_menu_insert_item(G_MENU(section), i, item);
    }
}

void rgs_menus_relabel(GMenuModel *menus, const RgsAction *action, const char *label)
{
    g_autofree char *name = g_strconcat("win.", action->name, NULL);
    for (int i = 0; i < item_count(menus); i++) {
        g_autoptr(GMenuModel) menu = g_menu_model_get_item_link(menus, i, "submenu");
        for (int j = 0; j < item_count(menu); j++) {
            g_autoptr(GMenuModel) section = g_menu_model_get_item_link(menu, j, "section");
            relabel_in(section, name, label);
        }
    }
}

// The tables of actions, as GTK's actions, shortcuts, buttons and menu items.
#include "editor/actions.h"

#include "editor/file_actions.h"
#include "editor/level_actions.h"
#include "editor/panels.h"

static const RgsAction *find_in(const RgsAction *table, const char *name)
{
    while (table->name && !g_str_equal(table->name, name))
        table++;
    return table->name ? table : NULL;
}

const RgsAction *rgs_actions_of(bool is_level)
{
    static GArray *level;
    if (!level) {
        level = g_array_new(TRUE, FALSE, sizeof(RgsAction));
        for (const RgsAction *entry = rgs_level_actions; entry->name; entry++) {
            RgsAction action = entry->label ? *entry : *find_in(rgs_actions, entry->name);
            action.starts_section = entry->starts_section;
            g_array_append_val(level, action);
        }
    }
    return is_level ? (const RgsAction *)level->data : rgs_actions;
}

const RgsAction *rgs_actions_all(void)
{
    static GArray *all;
    if (!all) {
        all = g_array_new(TRUE, FALSE, sizeof(RgsAction));
        for (const RgsAction *action = rgs_actions; action->name; action++)
            g_array_append_vals(all, action, 1);
        for (const RgsAction *entry = rgs_level_actions; entry->name; entry++)
            g_array_append_vals(all, entry, entry->label ? 1 : 0);
    }
    return (const RgsAction *)all->data;
}

static const RgsAction *find_action(const char *name)
{
    const RgsAction *action = find_in(rgs_actions_all(), name);
    g_assert(action);
    return action;
}

static void activate(GAction *source, G_GNUC_UNUSED GVariant *parameter, RgsEditor *editor)
{
    const RgsAction *action = find_action(g_action_get_name(source));
    if (editor->session->busy)
        return;
    if (action->toggle)
        rgs_session_set_toggle(editor->session, action->toggle, !editor->session->toggles[action->toggle]);
    else if (action->choice)
        action->choice->set(editor, action->index);
    else
        action->activate(editor);
}

static void activate_command(G_GNUC_UNUSED GAction *source, GVariant *name, RgsEditor *editor)
{
    rgs_command_form_show(editor, rgs_command_find(g_variant_get_string(name, NULL), NULL));
}

static void activate_file(G_GNUC_UNUSED GAction *source, GVariant *path, RgsEditor *editor)
{
    rgs_action_take_file(editor, g_variant_get_bytestring(path));
}

static void activate_built_in(G_GNUC_UNUSED GAction *source, GVariant *name, RgsEditor *editor)
{
    rgs_action_open_built_in(editor, g_variant_get_string(name, NULL));
}

static void update_states(void *data, G_GNUC_UNUSED RgsChange changes)
{
    const RgsEditor *editor = data;
    const RgsSession *session = editor->session;
    const RgsAction *present = rgs_actions_of(session->toggles[RGS_TOGGLE_LEVEL]);
    for (const RgsAction *action = rgs_actions_all(); action->name; action++) {
        GSimpleAction *target = G_SIMPLE_ACTION(g_action_map_lookup_action(editor->actions, action->name));
        g_simple_action_set_enabled(target, find_in(present, action->name) &&
                                                (!action->is_enabled || action->is_enabled(session)));
        if (action->toggle)
            g_simple_action_set_state(target, g_variant_new_boolean(session->toggles[action->toggle]));
        if (action->choice)
            g_simple_action_set_state(target,
                                      g_variant_new_boolean(action->choice->get(editor) == action->index));
    }
    g_simple_action_set_enabled(
        G_SIMPLE_ACTION(g_action_map_lookup_action(editor->actions, RGS_ACTION_COMMAND)), session->is_open);
}

static void add_action(RgsEditor *editor, GSimpleAction *action, GCallback handler)
{
    g_signal_connect(action, "activate", handler, editor);
    g_action_map_add_action(editor->actions, G_ACTION(action));
    g_object_unref(action);
}

static GtkShortcut *new_shortcut(const RgsAction *action)
{
    g_autofree char *name = g_strconcat("win.", action->name, NULL);
    return gtk_shortcut_new(gtk_shortcut_trigger_parse_string(action->shortcut), gtk_named_action_new(name));
}

typedef struct Shortcuts {
    const RgsSession *session;
    GtkEventController *keys;
    bool is_level;
} Shortcuts;

// They act in the bubble phase, so an entry that has the keyboard gets its keys first.
static void follow_workspace(void *data, G_GNUC_UNUSED RgsChange changes)
{
    const Shortcuts *shortcuts = data;
    const bool are_on = shortcuts->session->toggles[RGS_TOGGLE_LEVEL] == shortcuts->is_level;
    gtk_event_controller_set_propagation_phase(shortcuts->keys, are_on ? GTK_PHASE_BUBBLE : GTK_PHASE_NONE);
}

static void add_shortcuts(RgsEditor *editor, bool is_level)
{
    GtkEventController *keys = gtk_shortcut_controller_new();
    for (const RgsAction *action = rgs_actions_of(is_level); action->name; action++) {
        if (action->shortcut)
            gtk_shortcut_controller_add_shortcut(GTK_SHORTCUT_CONTROLLER(keys), new_shortcut(action));
    }
    Shortcuts *shortcuts = g_memdup2(&(Shortcuts){editor->session, keys, is_level}, sizeof *shortcuts);
    g_object_set_data_full(G_OBJECT(keys), "shortcuts", shortcuts, g_free);
    gtk_widget_add_controller(GTK_WIDGET(editor->window), keys);
    rgs_editor_follow(editor, GTK_WIDGET(editor->window), RGS_CHANGED_TOGGLES, follow_workspace, shortcuts);
}

// A pane that holds the keyboard would take F6 for itself.
static void add_workspace_keys(RgsEditor *editor)
{
    GtkEventController *keys = gtk_shortcut_controller_new();
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    for (const RgsAction *action = rgs_actions; action->name; action++) {
        if (action->choice == &rgs_workspace_choice)
            gtk_shortcut_controller_add_shortcut(GTK_SHORTCUT_CONTROLLER(keys), new_shortcut(action));
    }
    gtk_widget_add_controller(GTK_WIDGET(editor->window), keys);
}

void rgs_actions_install(RgsEditor *editor)
{
    for (const RgsAction *action = rgs_actions_all(); action->name; action++) {
        GVariant *state = action->toggle || action->choice ? g_variant_new_boolean(FALSE) : NULL;
        add_action(editor, g_simple_action_new_stateful(action->name, NULL, state), G_CALLBACK(activate));
    }
    add_action(editor, g_simple_action_new(RGS_ACTION_COMMAND, G_VARIANT_TYPE_STRING),
               G_CALLBACK(activate_command));
    add_action(editor, g_simple_action_new(RGS_ACTION_TAKE_FILE, G_VARIANT_TYPE_BYTESTRING),
               G_CALLBACK(activate_file));
    add_action(editor, g_simple_action_new(RGS_ACTION_BUILT_IN, G_VARIANT_TYPE_STRING),
               G_CALLBACK(activate_built_in));
    GtkWidget *window = GTK_WIDGET(editor->window);
    gtk_widget_insert_action_group(window, "win", G_ACTION_GROUP(editor->actions));
    add_shortcuts(editor, false);
    add_shortcuts(editor, true);
    add_workspace_keys(editor);
    rgs_editor_follow(editor, window,
                      ~(RgsChange)(RGS_CHANGED_POSE | RGS_CHANGED_PREVIEW | RGS_CHANGED_CAMERA),
                      update_states, editor);
}

char *rgs_action_title(const RgsAction *action)
{
    GString *title = g_string_new(action->label);
    g_string_replace(title, "_", "", 1);
    return g_string_free(title, FALSE);
}

char *rgs_action_keys(const RgsAction *action)
{
    guint key = 0;
    GdkModifierType modifiers = 0;
    if (!action->shortcut || !gtk_accelerator_parse(action->shortcut, &key, &modifiers))
        return NULL;
    return gtk_accelerator_get_label(key, modifiers);
}

GtkWidget *rgs_action_button_new(const char *name, const char *icon)
{
    const RgsAction *action = find_action(name);
    g_autofree char *title = rgs_action_title(action);
    g_autofree char *keys = rgs_action_keys(action);
    g_autofree char *tooltip = keys ? g_strdup_printf("%s (%s)", title, keys) : g_strdup(title);
    g_autofree char *full_name = g_strconcat("win.", name, NULL);
    return g_object_new(action->toggle || action->choice ? GTK_TYPE_TOGGLE_BUTTON : GTK_TYPE_BUTTON, "name",
                        name, icon ? "icon-name" : "label", icon ? icon : title, "action-name", full_name,
                        "tooltip-text", tooltip, "can-focus", FALSE, "valign", GTK_ALIGN_CENTER, NULL);
}

GMenuItem *rgs_action_item_new(const char *name)
{
    const RgsAction *action = find_action(name);
    g_autofree char *full_name = g_strconcat("win.", name, NULL);
    GMenuItem *item = g_menu_item_new(action->label, full_name);
    if (action->shortcut)
        g_menu_item_set_attribute(item, "accel", "s", action->shortcut);
    return item;
}

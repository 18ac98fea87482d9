#include "editor/preferences.h"

#include "editor/actions.h"

enum {
    FIRST_WIDTH = 1400,
    FIRST_HEIGHT = 900
};

// Toggles go by their actions' names, which do not change when one is added.
void rgs_preferences_recall(RgsEditor *editor)
{
    GKeyFile *settings = editor->settings;
    gtk_window_set_default_size(editor->window, rgs_settings_size(settings, "window", "width", FIRST_WIDTH),
                                rgs_settings_size(settings, "window", "height", FIRST_HEIGHT));
    if (g_key_file_get_boolean(settings, "window", "maximized", NULL))
        gtk_window_maximize(editor->window);
    for (const RgsAction *action = rgs_actions_all(); action->name; action++) {
        g_autoptr(GError) error = NULL;
        const bool is_on = g_key_file_get_boolean(settings, "toggles", action->name, &error);
        if (action->toggle && !error)
            rgs_session_set_toggle(editor->session, action->toggle, is_on);
    }
}

void rgs_preferences_remember(RgsEditor *editor)
{
    GKeyFile *settings = editor->settings;
    int width = 0;
    int height = 0;
    gtk_window_get_default_size(editor->window, &width, &height);
    g_key_file_set_integer(settings, "window", "width", width);
    g_key_file_set_integer(settings, "window", "height", height);
    g_key_file_set_boolean(settings, "window", "maximized", gtk_window_is_maximized(editor->window));
    for (const RgsAction *action = rgs_actions_all(); action->name; action++) {
        if (action->toggle)
            g_key_file_set_boolean(settings, "toggles", action->name,
                                   editor->session->toggles[action->toggle]);
    }
}

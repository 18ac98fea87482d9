#include "editor/editor.h"

#include "editor/calibration_parts.h"
#include "editor/panels.h"
#include "editor/preferences.h"
#include "tools/graph.h"

static const char resting_key[] = "rests-in-levels";

typedef struct Follower {
    RgsSession *session;
    GtkWidget *widget;
    RgsChange wanted;
    RgsSessionListener listener;
    void *data;
    RgsChange missed;
} Follower;

void rgs_editor_rest_in_levels(GtkWidget *widget)
{
    g_object_set_data(G_OBJECT(widget), resting_key, widget);
}

static bool is_resting(const Follower *follower)
{
    GtkWidget *widget = follower->session->toggles[RGS_TOGGLE_LEVEL] ? follower->widget : NULL;
    while (widget && !g_object_get_data(G_OBJECT(widget), resting_key))
        widget = gtk_widget_get_parent(widget);
    return widget != NULL;
}

static void relay(void *data, RgsChange changes)
{
    Follower *follower = data;
    changes |= follower->missed;
    const bool waits = !(changes & (RGS_CHANGED_DOCUMENT | RGS_CHANGED_TOGGLES)) && is_resting(follower);
    follower->missed = waits ? changes : 0;
    if (!waits && changes & follower->wanted)
        follower->listener(follower->data, changes);
}

static void stop_following(Follower *follower)
{
    rgs_session_unlisten(follower->session, relay, follower);
    rgs_session_unref(follower->session);
    g_free(follower);
}

void rgs_editor_follow(RgsEditor *editor, GtkWidget *widget, RgsChange wanted, RgsSessionListener listener,
                       void *data)
{
    Follower *follower = g_new(Follower, 1);
    *follower = (Follower){rgs_session_ref(editor->session), widget, wanted, listener, .data = data};
    g_signal_connect_swapped(widget, "destroy", G_CALLBACK(stop_following), follower);
    rgs_session_listen(editor->session, wanted | RGS_CHANGED_TOGGLES, relay, follower);
    listener(data, wanted);
}

static void forget_window(RgsEditor *editor)
{
    rgs_preferences_remember(editor);
    editor->window = NULL;
}

RgsEditor *rgs_editor_new(RgsReadOptions read_options, RgsFolders folders)
{
    RgsEditor *editor = g_new0(RgsEditor, 1);
    editor->session = rgs_session_new(read_options);
    editor->stage = rgs_stage_new(editor->session);
    editor->graph = rgs_graph_new(editor->session);
    editor->calibrator = rgs_calibrator_new(editor->session);
    editor->folders = folders;
    editor->settings = rgs_settings_load(folders);
    g_autofree char *drafts = rgs_drafts_folder(folders);
    editor->drafts = rgs_drafts_new(editor->session, drafts);
    editor->actions = G_ACTION_MAP(g_simple_action_group_new());
    editor->window = GTK_WINDOW(gtk_window_new());
    // Not "destroy", which waits for whoever still holds a reference.
    g_signal_connect_swapped(editor->window, "unrealize", G_CALLBACK(forget_window), editor);
    rgs_preferences_recall(editor);
    rgs_calibration_recall(editor);
    rgs_window_fill(editor);
    return editor;
}

void rgs_editor_free(RgsEditor *editor)
{
    if (editor->window)
        gtk_window_destroy(editor->window);
    g_autoptr(GError) error = NULL;
    if (!rgs_settings_save(editor->folders, editor->settings, &error))
        g_printerr("rigstep-editor: the layout was not saved: %s\n", error->message);
    g_key_file_unref(editor->settings);
    rgs_drafts_free(editor->drafts);
    g_free(editor->next_path);
    g_object_unref(editor->actions);
    rgs_calibrator_free(editor->calibrator);
    rgs_graph_free(editor->graph);
    rgs_stage_free(editor->stage);
    rgs_session_unref(editor->session);
    g_free(editor);
}

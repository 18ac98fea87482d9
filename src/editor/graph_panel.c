// The graph editor: its bar, the list of channels and the curves.
#include "editor/graph_actions.h"
#include "editor/graph_parts.h"
#include "editor/panel_keys.h"
#include "editor/panels.h"
#include "editor/widgets.h"
#include "tools/key_clipboard.h"

enum {
    LIST_WIDTH = 120
};

static void erase(void *editor)
{
    rgs_action_delete_curve_keys(editor);
}

static void copy(void *data)
{
    const RgsEditor *editor = data;
    g_autoptr(GArray) set = rgs_graph_selected_keys(editor->graph);
    rgs_keys_copy(editor->session, set);
}

static void paste(void *editor)
{
    rgs_keys_paste(((RgsEditor *)editor)->session);
}

static void select_all(void *editor)
{
    rgs_graph_select_all(((RgsEditor *)editor)->graph);
}

static void frame(void *editor)
{
    rgs_graph_frame(((RgsEditor *)editor)->graph, false);
}

static const RgsPanelKeys keys = {erase, copy, paste, select_all, frame};

GtkWidget *rgs_graph_panel_new(RgsEditor *editor)
{
    GtkWidget *body =
        g_object_new(GTK_TYPE_PANED, "start-child", rgs_graph_list_new(editor), "end-child",
                     rgs_graph_canvas_new(editor), "position", LIST_WIDTH, "resize-start-child", FALSE,
                     "shrink-end-child", FALSE, "wide-handle", TRUE, "vexpand", TRUE, NULL);
    GtkWidget *panel = rgs_box_new(GTK_ORIENTATION_VERTICAL, "graph", rgs_graph_bar_new(editor), body, NULL);
    rgs_panel_take_keys(editor, panel, &keys, editor);
    return panel;
}

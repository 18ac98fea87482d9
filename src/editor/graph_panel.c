// The graph editor: its bar, the list of channels and the curves.
#include "editor/graph_parts.h"
#include "editor/panels.h"
#include "editor/widgets.h"

enum {
    LIST_WIDTH = 120
};

GtkWidget *rgs_graph_panel_new(RgsEditor *editor)
{
    GtkWidget *body =
        g_object_new(GTK_TYPE_PANED, "start-child", rgs_graph_list_new(editor), "end-child",
                     rgs_graph_canvas_new(editor), "position", LIST_WIDTH, "resize-start-child", FALSE,
                     "shrink-end-child", FALSE, "wide-handle", TRUE, "vexpand", TRUE, NULL);
    return rgs_box_new(GTK_ORIENTATION_VERTICAL, "graph", rgs_graph_bar_new(editor), body, NULL);
}

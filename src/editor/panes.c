#include "editor/panes.h"

#include "editor/widgets.h"

typedef struct Showing {
    const RgsSession *session;
    RgsPanels panels;
    GtkWidget *bottom;
} Showing;

// Only the start, or only the end, grows with the window.
static GtkWidget *split(GtkOrientation orientation, GtkWidget *start, GtkWidget *end, int position,
                        bool start_grows)
{
    return g_object_new(GTK_TYPE_PANED, "orientation", orientation, "start-child", start, "end-child", end,
                        "position", position, "resize-start-child", start_grows, "resize-end-child",
                        !start_grows, "shrink-start-child", FALSE, "shrink-end-child", FALSE, "vexpand", TRUE,
                        NULL);
}

static void show_panels(void *data, G_GNUC_UNUSED RgsChange changes)
{
    const Showing *showing = data;
    const bool *toggles = showing->session->toggles;
    gtk_widget_set_visible(showing->panels.history, toggles[RGS_TOGGLE_HISTORY]);
    gtk_widget_set_visible(showing->panels.dope_sheet, toggles[RGS_TOGGLE_DOPE_SHEET]);
    gtk_widget_set_visible(showing->panels.graph, toggles[RGS_TOGGLE_GRAPH]);
    gtk_widget_set_visible(showing->bottom, toggles[RGS_TOGGLE_DOPE_SHEET] || toggles[RGS_TOGGLE_GRAPH]);
}

GtkWidget *rgs_panes_new(RgsEditor *editor, const RgsPanels *panels)
{
    GtkWidget *left = split(GTK_ORIENTATION_VERTICAL, panels->outliner, panels->clips, 340, true);
    GtkWidget *right = split(GTK_ORIENTATION_VERTICAL, panels->channel_box, panels->history, 620, true);
    GtkWidget *bottom = split(GTK_ORIENTATION_HORIZONTAL, panels->dope_sheet, panels->graph, 500, false);
    GtkWidget *top = split(GTK_ORIENTATION_HORIZONTAL, left, panels->view, 250, false);
    GtkWidget *middle = split(GTK_ORIENTATION_VERTICAL, top, bottom, 550, true);
    GtkWidget *all = split(GTK_ORIENTATION_HORIZONTAL, middle, right, 1130, true);

    Showing *showing = rgs_widget_new_state(all, sizeof *showing);
    *showing = (Showing){editor->session, *panels, bottom};
    rgs_editor_follow(editor, all, RGS_CHANGED_TOGGLES, show_panels, showing);
    return all;
}

// The strip above the viewport: what it shows, and a reminder of how to move in it.
#include "editor/actions.h"
#include "editor/panels.h"
#include "editor/widgets.h"

GtkWidget *rgs_view_bar_new(void)
{
    GtkWidget *hint =
        rgs_label_new("Orbit: Alt+drag or middle drag    Pan: Shift+middle    Zoom: wheel", "hint");
    g_object_set(hint, "hexpand", TRUE, "xalign", 1.0, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    GtkWidget *bar =
        rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "view-bar", rgs_action_button_new("frame", NULL),
                    rgs_action_button_new("follow", NULL), gtk_separator_new(GTK_ORIENTATION_VERTICAL),
                    rgs_action_button_new("bones", NULL), rgs_action_button_new("root-path", NULL),
                    rgs_action_button_new("grid", NULL), hint, NULL);
    gtk_widget_add_css_class(bar, "strip");
    return bar;
}

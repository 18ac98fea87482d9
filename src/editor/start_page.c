// What the window shows until a file is open.
#include "editor/actions.h"
#include "editor/panels.h"
#include "editor/recent.h"
#include "editor/widgets.h"

GtkWidget *rgs_start_page_new(RgsEditor *editor)
{
    GtkWidget *open = rgs_action_button_new("open", NULL);
    gtk_widget_add_css_class(open, "suggested-action");
    GtkWidget *buttons =
        rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "start-buttons", open,
                    rgs_action_button_new("open-demo", NULL), rgs_action_button_new("new-level", NULL), NULL);
    GtkWidget *about =
        rgs_paragraph_new("Open a glTF, FBX or DAE character, or drop one here, to pose and animate it. "
                          "A save changes only what you edited.",
                          "dim-label", 52);
    GtkWidget *page = rgs_box_new(GTK_ORIENTATION_VERTICAL, "start-page", rgs_label_new("Rigstep", "title-1"),
                                  about, buttons, rgs_recent_list_new(editor), NULL);
    g_object_set(page, "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER, NULL);
    return page;
}

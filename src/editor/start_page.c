// What the window shows until a file is open.
#include "editor/actions.h"
#include "editor/panels.h"
#include "editor/widgets.h"

GtkWidget *rgs_start_page_new(void)
{
    GtkWidget *open = rgs_action_button_new("open", NULL);
    gtk_widget_add_css_class(open, "suggested-action");
    GtkWidget *buttons = rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "start-buttons", open,
                                     rgs_action_button_new("open-demo", NULL), NULL);
    GtkWidget *about =
        rgs_paragraph_new("Open a .glb or .gltf character to play its clips, mirror them and give "
                          "them root motion. A save changes only what you edited.",
                          "dim-label", 52);
    GtkWidget *page = rgs_box_new(GTK_ORIENTATION_VERTICAL, "start-page", rgs_label_new("Rigstep", "title-1"),
                                  about, buttons, NULL);
    g_object_set(page, "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER, NULL);
    return page;
}

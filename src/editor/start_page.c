// What the window shows until a file is open.
#include "commands/levels.h"
#include "editor/actions.h"
#include "editor/panels.h"
#include "editor/recent.h"
#include "editor/widgets.h"

static GtkWidget *new_levels(void)
{
    GtkWidget *buttons = rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "start-level-buttons",
                                     rgs_action_button_new("new-level", NULL), NULL);
    gtk_widget_add_css_class(gtk_widget_get_first_child(buttons), "suggested-action");
    for (const RgsBuiltInLevel *level = rgs_built_in_levels; level->name; level++)
        gtk_box_append(GTK_BOX(buttons),
                       g_object_new(GTK_TYPE_BUTTON, "label", level->title, "tooltip-text", level->summary,
                                    "can-focus", FALSE, "action-target", g_variant_new_string(level->name),
                                    "action-name", "win." RGS_ACTION_BUILT_IN, NULL));
    return rgs_box_new(GTK_ORIENTATION_VERTICAL, "start-levels",
                       rgs_label_new("Or build a level, or look round a built-in one.", "dim-label"), buttons,
                       NULL);
}

GtkWidget *rgs_start_page_new(RgsEditor *editor)
{
    GtkWidget *open = rgs_action_button_new("open", NULL);
    gtk_widget_add_css_class(open, "suggested-action");
    GtkWidget *buttons = rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "start-buttons", open,
                                     rgs_action_button_new("open-demo", NULL), NULL);
    GtkWidget *about =
        rgs_paragraph_new("Open a glTF, FBX or DAE character, or drop one here, to pose and animate it. "
                          "A save changes only what you edited.",
                          "dim-label", 52);
    GtkWidget *page = rgs_box_new(GTK_ORIENTATION_VERTICAL, "start-page", rgs_label_new("Rigstep", "title-1"),
                                  about, buttons, new_levels(), rgs_recent_list_new(editor), NULL);
    g_object_set(page, "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER, NULL);
    return page;
}

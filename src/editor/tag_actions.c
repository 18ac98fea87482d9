#include "editor/tag_actions.h"

#include "tools/mirroring.h"
#include "tools/tagging.h"

void rgs_action_select_by_query(RgsEditor *editor)
{
    GtkWidget *field = g_object_get_data(G_OBJECT(editor->window), RGS_QUERY_FIELD);
    GtkNotebook *tabs = GTK_NOTEBOOK(gtk_widget_get_ancestor(field, GTK_TYPE_NOTEBOOK));
    rgs_session_set_toggle(editor->session, RGS_TOGGLE_HISTORY, true);
    for (int page = 0; page < gtk_notebook_get_n_pages(tabs); page++) {
        if (gtk_widget_is_ancestor(field, gtk_notebook_get_nth_page(tabs, page)))
            gtk_notebook_set_current_page(tabs, page);
    }
    gtk_widget_grab_focus(field);
}

void rgs_action_select_partners(RgsEditor *editor)
{
    rgs_tagging_select_partners(editor->session);
}

void rgs_action_pair_nodes(RgsEditor *editor)
{
    rgs_tagging_pair(editor->session);
}

void rgs_action_reset_tags(RgsEditor *editor)
{
    rgs_tagging_reset(editor->session);
}

void rgs_action_flip_pose(RgsEditor *editor)
{
    rgs_mirroring_apply(editor->session, RGS_MIRROR_FLIP, false);
}

void rgs_action_pose_to_right(RgsEditor *editor)
{
    rgs_mirroring_apply(editor->session, RGS_MIRROR_LEFT_TO_RIGHT, false);
}

void rgs_action_pose_to_left(RgsEditor *editor)
{
    rgs_mirroring_apply(editor->session, RGS_MIRROR_RIGHT_TO_LEFT, false);
}

void rgs_action_flip_selection(RgsEditor *editor)
{
    rgs_mirroring_apply(editor->session, RGS_MIRROR_FLIP, true);
}

void rgs_action_selection_to_right(RgsEditor *editor)
{
    rgs_mirroring_apply(editor->session, RGS_MIRROR_LEFT_TO_RIGHT, true);
}

void rgs_action_selection_to_left(RgsEditor *editor)
{
    rgs_mirroring_apply(editor->session, RGS_MIRROR_RIGHT_TO_LEFT, true);
}

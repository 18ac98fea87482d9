#include "editor/build_bar.h"

#include "editor/actions.h"
#include "editor/widgets.h"
#include "tools/building.h"

static int get_tool(const RgsEditor *editor)
{
    return rgs_building_tool(editor->stage);
}

static void set_tool(RgsEditor *editor, int tool)
{
    rgs_building_take_up(editor->session, editor->stage, (RgsBuildTool)tool);
}

const RgsActionChoice rgs_build_choice = {get_tool, set_tool};

void rgs_action_storey_up(RgsEditor *editor)
{
    rgs_building_go_to_storey(editor->stage, rgs_building_storey(editor->stage) + 1);
}

void rgs_action_storey_down(RgsEditor *editor)
{
    rgs_building_go_to_storey(editor->stage, rgs_building_storey(editor->stage) - 1);
}

typedef struct Storey {
    const RgsStage *stage;
    GtkLabel *label;
} Storey;

static void show_storey(void *data, G_GNUC_UNUSED RgsChange changes)
{
    const Storey *storey = data;
    g_autofree char *name = rgs_building_storey_name(rgs_building_storey(storey->stage));
    gtk_label_set_text(storey->label, name);
}

GtkWidget *rgs_storey_control_new(RgsEditor *editor)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "name", "storey-name", "width-chars", 11, NULL);
    GtkWidget *control = rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "storey",
                                     rgs_action_button_new("storey-down", "go-down-symbolic"), label,
                                     rgs_action_button_new("storey-up", "go-up-symbolic"), NULL);
    Storey *storey = rgs_widget_new_state(control, sizeof *storey);
    *storey = (Storey){editor->stage, GTK_LABEL(label)};
    rgs_editor_follow(editor, control, RGS_CHANGED_TOOL | RGS_CHANGED_DOCUMENT, show_storey, storey);
    return control;
}

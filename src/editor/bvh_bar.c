// What a BVH file does not say: the switches for it, and a bar that holds them while such a file is open.
#include "editor/merge_parts.h"

#include "editor/widgets.h"
#include "tools/opening.h"

typedef struct BvhBar {
    RgsSession *session;
    GtkWidget *bar;
    RgsBvhSwitches switches;
    bool is_updating;
} BvhBar;

static GtkCheckButton *new_switch(const char *label, const char *tooltip, bool is_on, GCallback toggled,
                                  void *data)
{
    GtkCheckButton *button = g_object_new(GTK_TYPE_CHECK_BUTTON, "label", label, "tooltip-text", tooltip,
                                          "active", is_on, "focus-on-click", FALSE, NULL);
    g_signal_connect_swapped(button, "toggled", toggled, data);
    return button;
}

RgsBvhSwitches rgs_bvh_switches_new(RgsBvhOptions choices, GCallback toggled, void *data)
{
    return (RgsBvhSwitches){
        new_switch("Drop T-pose", "Leave out the T-pose that a BVH file starts with, if it has one",
                   choices.drops_t_pose, toggled, data),
        new_switch("Z is up", "For BVH files whose figure lies on its back", choices.is_z_up, toggled, data)};
}

void rgs_bvh_switches_show(RgsBvhSwitches switches, RgsBvhOptions choices)
{
    gtk_check_button_set_active(switches.drops, choices.drops_t_pose);
    gtk_check_button_set_active(switches.z_up, choices.is_z_up);
}

bool rgs_bvh_switches_differ(RgsBvhSwitches switches, RgsBvhOptions present, RgsBvhOptions *wanted)
{
    *wanted = (RgsBvhOptions){.drops_t_pose = gtk_check_button_get_active(switches.drops),
                              .is_z_up = gtk_check_button_get_active(switches.z_up)};
    return wanted->drops_t_pose != present.drops_t_pose || wanted->is_z_up != present.is_z_up;
}

static void update(void *data, G_GNUC_UNUSED RgsChange changes)
{
    BvhBar *bar = data;
    const char *path = bar->session->path;
    gtk_widget_set_visible(bar->bar, path && rgs_model_format(path) == RGS_MODEL_BVH);
    bar->is_updating = true;
    rgs_bvh_switches_show(bar->switches, rgs_bvh_noted_options(bar->session->document));
    bar->is_updating = false;
}

static void read_again(BvhBar *bar)
{
    RgsBvhOptions wanted;
    if (!bar->is_updating &&
        rgs_bvh_switches_differ(bar->switches, rgs_bvh_noted_options(bar->session->document), &wanted) &&
        !rgs_job_reread_bvh(bar->session, wanted))
        update(bar, RGS_CHANGED_FILE);
}

GtkWidget *rgs_bvh_bar_new(RgsEditor *editor)
{
    GtkWidget *box = rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "bvh-bar",
                                 rgs_label_new("Read this BVH file with:", NULL), NULL);
    BvhBar *bar = rgs_widget_new_state(box, sizeof *bar);
    *bar = (BvhBar){editor->session, box,
                    rgs_bvh_switches_new((RgsBvhOptions){0}, G_CALLBACK(read_again), bar), false};
    gtk_box_append(GTK_BOX(box), GTK_WIDGET(bar->switches.drops));
    gtk_box_append(GTK_BOX(box), GTK_WIDGET(bar->switches.z_up));
    rgs_editor_follow(editor, box, RGS_CHANGED_FILE, update, bar);
    return box;
}

// A row for each limb with IK: which mode it is in at the playhead, and buttons to switch and to pin it.
#include "editor/actions.h"
#include "editor/panels.h"
#include "editor/widgets.h"
#include "tools/limbs.h"

typedef struct Row {
    RgsSession *session;
    RgsId handle;
    GtkLabel *title;
    GtkWidget *modes[2]; // By RgsLimbMode.
    GtkWidget *pin;
} Row;

typedef struct LimbPanel {
    RgsSession *session;
    GtkWidget *hint;
    GtkWidget *rows;
} LimbPanel;

static void switch_mode(const Row *row, const GtkWidget *button)
{
    rgs_limbs_switch(row->session, row->handle,
                     button == row->modes[RGS_LIMB_IK] ? RGS_LIMB_IK : RGS_LIMB_FK);
}

static void pin(const Row *row)
{
    rgs_limbs_pin(row->session, row->handle);
}

static GtkWidget *add_button(GtkWidget *box, Row *row, const char *label, const char *tooltip,
                             GCallback handler)
{
    GtkWidget *button =
        g_object_new(GTK_TYPE_BUTTON, "label", label, "tooltip-text", tooltip, "focusable", FALSE, NULL);
    g_signal_connect_swapped(button, "clicked", handler, row);
    gtk_box_append(GTK_BOX(box), button);
    return button;
}

static GtkWidget *new_row(RgsSession *session)
{
    GtkWidget *title = rgs_label_new(NULL, NULL);
    g_object_set(title, "hexpand", TRUE, "ellipsize", PANGO_ELLIPSIZE_START, NULL);
    GtkWidget *box = rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "limb-row", title, NULL);
    Row *row = rgs_widget_new_state(box, sizeof *row);
    *row = (Row){session, .title = GTK_LABEL(title)};
    row->modes[RGS_LIMB_FK] =
        add_button(box, row, "FK", "Pose it by its joints from here on", G_CALLBACK(switch_mode));
    row->modes[RGS_LIMB_IK] =
        add_button(box, row, "IK", "Pose it by its handle from here on", G_CALLBACK(switch_mode));
    row->pin = add_button(box, row, "Pin", "Hold it in place from here to the clip's end", G_CALLBACK(pin));
    return box;
}

static void name_row(Row *row, const RgsIkLimb *limb)
{
    g_autofree char *title = rgs_limb_title(row->session->document, limb);
    row->handle = limb->handle;
    gtk_label_set_text(row->title, title);
    GtkWidget *const buttons[] = {row->modes[RGS_LIMB_FK], row->modes[RGS_LIMB_IK], row->pin};
    for (size_t i = 0; i < G_N_ELEMENTS(buttons); i++) {
        g_autofree char *name = g_strdup_printf("%s %s", title, gtk_button_get_label(GTK_BUTTON(buttons[i])));
        gtk_widget_set_name(buttons[i], name);
    }
}

static void show_mode(const Row *row, float weight)
{
    const bool is_on[] = {weight<1, weight> 0};
    for (size_t i = 0; i < G_N_ELEMENTS(is_on); i++)
        rgs_widget_set_style(row->modes[i], "on", is_on[i]);
    gtk_widget_set_sensitive(row->pin, row->session->clip != RGS_NONE);
}

// Rows are used again, since a click on one of their buttons leads here.
static void update(void *data, RgsChange changes)
{
    const LimbPanel *panel = data;
    const RgsPose *pose = panel->session->pose;
    GtkWidget *box = gtk_widget_get_first_child(panel->rows);
    for (uint32_t i = 0; box || i < rgs_drive_limb_count(pose); i++, box = gtk_widget_get_next_sibling(box)) {
        if (!box) {
            box = new_row(panel->session);
            gtk_box_append(GTK_BOX(panel->rows), box);
        }
        gtk_widget_set_visible(box, i < rgs_drive_limb_count(pose));
        if (i >= rgs_drive_limb_count(pose))
            continue;
        Row *row = rgs_widget_state(box);
        if (changes & RGS_CHANGED_CONTENT)
            name_row(row, rgs_drive_limb(pose, i));
        show_mode(row, rgs_drive_weight(pose, rgs_drive_limb(pose, i)));
    }
    gtk_widget_set_visible(panel->hint, rgs_drive_limb_count(pose) == 0);
}

static GtkWidget *new_action_button(const char *action, const char *label)
{
    GtkWidget *button = rgs_action_button_new(action, NULL);
    g_object_set(button, "label", label, "hexpand", TRUE, NULL);
    return button;
}

GtkWidget *rgs_limb_panel_new(RgsEditor *editor)
{
    GtkWidget *hint = rgs_paragraph_new(
        "Controls pose a character on top of its clips, with IK on each arm and leg.", "dim-label", 20);
    GtkWidget *rows = rgs_box_new(GTK_ORIENTATION_VERTICAL, "limb-rows", NULL);
    GtkWidget *box = rgs_box_new(GTK_ORIENTATION_VERTICAL, "limb-panel",
                                 rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "limb-row",
                                             new_action_button("add-controls", "Add Controls"),
                                             new_action_button("remove-controls", "Bake and Remove"), NULL),
                                 hint,
                                 g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", rows, "vexpand", TRUE,
                                              "hscrollbar-policy", GTK_POLICY_NEVER, NULL),
                                 NULL);
    LimbPanel *panel = rgs_widget_new_state(box, sizeof *panel);
    *panel = (LimbPanel){editor->session, hint, rows};
    rgs_editor_follow(editor, box, RGS_CHANGED_CONTENT | RGS_CHANGED_POSE, update, panel);
    return box;
}

#include "editor/property_parts.h"

#include "document/names.h"
#include "editor/widgets.h"
#include "tools/linking.h"
#include "tools/selection.h"

enum {
    MOST_TARGETS = 40 // That are listed.
};

typedef struct Link {
    RgsEditor *editor;
    RgsId from;
    const RgsField *field;
    RgsId to;
} Link;

static void select_target(const Link *link)
{
    rgs_selection_change(link->editor->session, &link->to, 1, RGS_SELECT_REPLACE);
}

static void remove_link(const Link *link)
{
    rgs_linking_set(link->editor->session, link->from, link->field, link->to, false);
}

static void start_linking(const Link *link)
{
    rgs_linking_begin(link->editor->session, link->editor->stage, link->field);
}

static void press(const Link *link)
{
    rgs_pressing_press(link->editor->session, link->editor->stage, link->from);
}

// The row is built anew by what the button does, so the call gets a copy.
static void follow_click(GtkWidget *button, void (*const *act)(const Link *))
{
    const Link link = *(const Link *)rgs_widget_state(button);
    (*act)(&link);
}

typedef struct Deed {
    const char *name;
    const char *tooltip;
    void (*act)(const Link *link);
} Deed;

static GtkWidget *new_button(const Deed *deed, const char *label, const Link *link)
{
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "name", deed->name, "label", label, "tooltip-text",
                                     deed->tooltip, "can-focus", FALSE, NULL);
    *(Link *)rgs_widget_new_state(button, sizeof *link) = *link;
    g_signal_connect(button, "clicked", G_CALLBACK(follow_click), (void *)&deed->act);
    return button;
}

static GtkWidget *new_target(const Link *link)
{
    static const Deed selecting = {"link-target", "Select it", select_target};
    static const Deed removing = {"remove-link", "Remove this link", remove_link};
    g_autofree char *name = rgs_names_label(link->editor->session->document, link->to);
    GtkWidget *target = new_button(&selecting, name, link);
    gtk_widget_set_hexpand(target, TRUE);
    g_object_set(gtk_button_get_child(GTK_BUTTON(target)), "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "xalign", 0.0,
                 NULL);
    return rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "property-row", target, new_button(&removing, "×", link),
                       NULL);
}

GtkWidget *rgs_property_links_new(RgsEditor *editor, const RgsNode *node, const RgsField *field)
{
    static const Deed linking = {"add-link", "Then click what it should work, in the view", start_linking};
    static const Deed pressing = {"press-links", "See what it does; the level is not changed", press};
    GtkWidget *list = rgs_box_new(GTK_ORIENTATION_VERTICAL, "property-links", NULL);
    g_autoptr(GArray) targets = rgs_placable_targets(editor->session->document, node, field);
    Link link = {editor, node->object.id, .field = field};
    for (uint32_t i = 0; i < MIN(targets->len, MOST_TARGETS); i++) {
        link.to = rgs_ids_at(targets, i);
        gtk_box_append(GTK_BOX(list), new_target(&link));
    }
    g_autofree char *rest = g_strdup_printf("and %u more", targets->len - MIN(targets->len, MOST_TARGETS));
    if (targets->len > MOST_TARGETS)
        gtk_box_append(GTK_BOX(list), rgs_label_new(rest, "hint"));
    GtkWidget *test = new_button(&pressing, "Press", &link);
    gtk_widget_set_sensitive(test, targets->len > 0);
    GtkWidget *buttons = rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "property-row",
                                     new_button(&linking, "Link to…", &link), test, NULL);
    gtk_box_set_homogeneous(GTK_BOX(buttons), TRUE);
    gtk_box_append(GTK_BOX(list), buttons);
    return list;
}

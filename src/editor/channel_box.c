// The channel box: its toggles, the lead object's name, and the rows.
#include "document/names.h"
#include "editor/actions.h"
#include "editor/bar.h"
#include "editor/channel_list.h"
#include "editor/panel_keys.h"
#include "editor/panels.h"
#include "editor/popup.h"
#include "editor/widgets.h"
#include "tools/row_jobs.h"
#include "tools/selection.h"

typedef struct ChannelBox {
    RgsSession *session;
    GtkWidget *owner;
    GtkWidget *name;
    GtkWidget *others;
    GtkWidget *hidden; // A button that lists the hidden channels.
    GtkWidget *hint;
} ChannelBox;

static void update(void *data, G_GNUC_UNUSED RgsChange changes)
{
    const ChannelBox *box = data;
    const RgsId lead = rgs_selection_lead(box->session);
    gtk_widget_set_visible(box->hint, !lead);
    gtk_widget_set_visible(box->owner, lead != RGS_NONE);
    if (!lead || box->session->toggles[RGS_TOGGLE_LEVEL])
        return;
    g_autofree char *name = rgs_names_label(box->session->document, lead);
    g_autofree char *others = g_strdup_printf("and %u more", box->session->selection->len - 1);
    gtk_label_set_text(GTK_LABEL(box->name), name);
    gtk_label_set_text(GTK_LABEL(box->others), box->session->selection->len > 1 ? others : "");
    g_autoptr(GArray) hidden = rgs_rows_hidden(box->session);
    g_autofree char *count = g_strdup_printf("%u hidden", hidden->len);
    g_object_set(box->hidden, "label", count, "visible", hidden->len > 0, NULL);
}

static void list_hidden(const ChannelBox *box)
{
    g_autoptr(GArray) hidden = rgs_rows_hidden(box->session);
    g_autoptr(GMenu) menu = g_menu_new();
    g_menu_append(menu, "Show All", "win.show-channels");
    for (uint32_t i = 0; i < hidden->len; i++) {
        const RgsChannelInfo *info = &g_array_index(hidden, RgsChannelInfo, i);
        g_autofree char *label = g_strconcat("Show ", info->title, NULL);
        rgs_popup_append(menu, label, "hidden.pick", info->name);
    }
    rgs_popup_show(box->owner, rgs_widget_place(box->hidden, box->owner), G_MENU_MODEL(menu));
}

static void show_hidden(void *data, GVariant *name)
{
    rgs_rows_show(data, g_variant_get_string(name, NULL));
}

static void build_owner(ChannelBox *box)
{
    box->name = rgs_label_new(NULL, "heading");
    g_object_set(box->name, "name", "channel-name", "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "single-line-mode",
                 TRUE, NULL);
    box->others = rgs_label_new(NULL, "hint");
    g_object_set(box->others, "name", "channel-others", "hexpand", TRUE, NULL);
    box->hidden = g_object_new(GTK_TYPE_BUTTON, "name", "hidden-channels", "can-focus", FALSE, "valign",
                               GTK_ALIGN_CENTER, "tooltip-text", "Show hidden channels again", NULL);
    g_signal_connect_swapped(box->hidden, "clicked", G_CALLBACK(list_hidden), box);
    box->owner = rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "channel-owner", box->name, box->others, box->hidden,
                             rgs_action_button_new("add-channel", "list-add-symbolic"), NULL);
    rgs_popup_add_pick(box->owner, "hidden", show_hidden, box->session);
}

static GtkWidget *new_heading(void)
{
    GtkWidget *title = rgs_label_new("Channel Box", "caption-heading");
    g_object_set(title, "hexpand", TRUE, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    GtkWidget *heading = rgs_box_new(
        GTK_ORIENTATION_HORIZONTAL, "channel-heading", title,
        rgs_bar_button_new("relative", "Relative",
                           "Selected objects keep their differences; off sets all alike"),
        rgs_bar_button_new("auto-key", "Auto-key", "A change in a clip sets a key at the playhead"), NULL);
    gtk_widget_add_css_class(heading, "strip");
    return heading;
}

static GtkWidget *new_footer(void)
{
    GtkWidget *key = rgs_action_button_new("key-all", NULL);
    g_object_set(key, "hexpand", TRUE, "halign", GTK_ALIGN_END, NULL);
    GtkWidget *footer = rgs_box_new(
        GTK_ORIENTATION_HORIZONTAL, "channel-footer", rgs_label_new("Sync ", "hint"),
        rgs_bar_button_new("sync-timeline", "Timeline", "The timeline shows only the highlighted channels"),
        rgs_bar_button_new("sync-graph", "Graph", "The graph editor shows only the highlighted channels"),
        key, NULL);
    gtk_widget_add_css_class(footer, "strip");
    return footer;
}

// Left to the window, the key would delete the objects.
static void erase(void *data)
{
    RgsEditor *editor = data;
    if (rgs_rows_are_highlighted(editor->session))
        g_action_group_activate_action(G_ACTION_GROUP(editor->actions), "delete-channel-keys", NULL);
}

static void copy(void *data)
{
    const RgsEditor *editor = data;
    g_action_group_activate_action(G_ACTION_GROUP(editor->actions), "copy-values", NULL);
}

static void paste(void *data)
{
    const RgsEditor *editor = data;
    g_action_group_activate_action(G_ACTION_GROUP(editor->actions), "paste-values", NULL);
}

static void highlight_all(void *data)
{
    const RgsEditor *editor = data;
    g_autoptr(GArray) rows = rgs_rows_new(editor->session);
    rgs_rows_highlight(editor->session, rows, 0, rows->len, false);
}

GtkWidget *rgs_channel_box_new(RgsEditor *editor)
{
    GtkWidget *panel = rgs_box_new(GTK_ORIENTATION_VERTICAL, "channel-box", new_heading(), NULL);
    ChannelBox *box = rgs_widget_new_state(panel, sizeof *box);
    box->session = editor->session;
    build_owner(box);
    box->hint =
        rgs_paragraph_new("Select an object or a joint, in the viewport or the outliner.", "hint", 30);
    gtk_widget_set_name(box->hint, "channel-hint");
    gtk_box_append(GTK_BOX(panel), rgs_box_new(GTK_ORIENTATION_VERTICAL, "channel-body", box->owner,
                                               box->hint, rgs_channel_list_new(editor), NULL));
    gtk_box_append(GTK_BOX(panel), new_footer());
    static const RgsPanelKeys keys = {erase, copy, paste, .select_all = highlight_all};
    rgs_panel_take_keys(editor, panel, &keys, editor);
    rgs_editor_follow(editor, panel, RGS_CHANGED_SELECTION | RGS_CHANGED_CONTENT | RGS_CHANGED_TOGGLES,
                      update, box);
    return panel;
}

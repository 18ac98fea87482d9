// The chosen item: how it fits the character in hand, and how it is applied.
#include "editor/library_parts.h"

#include "editor/widgets.h"

enum {
    WIDTH = 236
};

typedef struct Details {
    RgsLibraryPanel *panel;
    GtkWidget *title;
    GtkWidget *facts;
    GtkWidget *match;
    GtkWidget *controls;
    GtkWidget *modes;
    GtkWidget *bar;
    GtkWidget *apply;
    double press_x;
    RgsItem *item; // The chosen one, as it was at `stamp`; or NULL.
    guint64 stamp;
} Details;

static Details *details_of(const RgsLibraryPanel *panel)
{
    return rgs_widget_state(panel->details);
}

void rgs_library_blend_begin(RgsLibraryPanel *panel)
{
    const RgsEntry *entry = rgs_shelf_chosen(panel->shelf);
    if (!entry || panel->applying)
        return;
    g_autoptr(GError) error = NULL;
    RgsItem *item = rgs_shelf_read(panel->shelf, entry, &error);
    if (!item)
        rgs_session_tell(panel->editor->session, RGS_NOTICE_ERROR, error->message);
    panel->applying = item ? rgs_applying_begin(panel->editor->session, item, panel->options) : NULL;
    panel->applied_name = panel->applying ? g_strdup(rgs_shelf_title(entry)) : NULL;
    panel->percent = 0;
}

void rgs_library_blend_to(RgsLibraryPanel *panel, int percent)
{
    if (!panel->applying || CLAMP(percent, 0, 100) == panel->percent)
        return;
    panel->percent = CLAMP(percent, 0, 100);
    if (!rgs_applying_show(panel->applying, panel->percent))
        rgs_library_blend_end(panel);
    rgs_library_details_show_blend(panel);
    gtk_widget_queue_draw(panel->grid);
}

void rgs_library_blend_end(RgsLibraryPanel *panel)
{
    if (!panel->applying)
        return;
    g_autofree char *name = g_steal_pointer(&panel->applied_name);
    rgs_applying_finish(g_steal_pointer(&panel->applying), name, panel->percent);
    rgs_library_panel_show(panel);
}

void rgs_library_blend_cancel(RgsLibraryPanel *panel)
{
    panel->percent = 0;
    rgs_library_blend_end(panel);
}

void rgs_library_apply(RgsLibraryPanel *panel)
{
    rgs_library_blend_begin(panel);
    panel->percent = 100;
    rgs_library_blend_end(panel);
}

void rgs_library_details_show_blend(const RgsLibraryPanel *panel)
{
    g_autofree char *text =
        panel->applying ? g_strdup_printf("%d%%", panel->percent) : g_strdup("Drag to blend");
    GtkWidget *bar = details_of(panel)->bar;
    gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(gtk_overlay_get_child(GTK_OVERLAY(bar))),
                                  panel->applying ? panel->percent / 100.0 : 0);
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_last_child(bar)), text);
}

static char *facts_of(const RgsItem *item)
{
    g_autofree char *kind = item->kind == RGS_ITEM_POSE
                                ? g_strdup("Pose")
                                : g_strdup_printf("Clip of %.2f s", (double)item->length);
    return g_strdup_printf("%s, %u node%s%s", kind, item->nodes->len, item->nodes->len == 1 ? "" : "s",
                           item->is_partial ? " from a selection" : "");
}

static void drop_item(Details *details)
{
    g_clear_pointer(&details->item, rgs_item_free);
}

void rgs_library_details_show(const RgsLibraryPanel *panel)
{
    Details *details = details_of(panel);
    const RgsEntry *entry = rgs_shelf_chosen(panel->shelf);
    g_autoptr(GError) error = NULL;
    if (!entry || entry->stamp != details->stamp)
        drop_item(details);
    if (entry && !details->item) {
        details->item = rgs_shelf_read(panel->shelf, entry, &error);
        details->stamp = entry->stamp;
    }
    const RgsItem *item = details->item;
    bool is_sound = !error;
    g_autofree char *match = item ? rgs_applying_describe(panel->editor->session, item, &is_sound)
                                  : g_strdup(error ? error->message : "");
    g_autofree char *facts = item    ? facts_of(item)
                             : entry ? g_strdup("Damaged")
                                     : g_strdup_printf("%u shown", panel->shelf->shown->len);
    const bool is_clip = item && item->kind == RGS_ITEM_CLIP;
    const bool has_clip = panel->editor->session->clip != RGS_NONE;
    gtk_label_set_text(GTK_LABEL(details->title), entry ? rgs_shelf_title(entry) : "Choose an item");
    gtk_label_set_text(GTK_LABEL(details->facts), facts);
    gtk_label_set_text(GTK_LABEL(details->match), match);
    gtk_widget_set_css_classes(details->match, (const char *[]){is_sound ? "hint" : "unmatched", NULL});
    gtk_widget_set_sensitive(details->controls, item != NULL);
    gtk_widget_set_visible(details->modes, is_clip && has_clip);
    gtk_button_set_label(GTK_BUTTON(details->apply), is_clip && !has_clip ? "Add as Clip" : "Apply");
    rgs_library_details_show_blend(panel);
}

static void drag_bar(const Details *details, double across)
{
    rgs_library_blend_to(details->panel, (int)round((details->press_x + across) * 100 /
                                                    MAX(gtk_widget_get_width(details->bar), 1)));
}

static void press_bar(Details *details, double x)
{
    details->press_x = x;
    rgs_library_blend_begin(details->panel);
    drag_bar(details, 0);
}

// GTK's own slider does not tell when it is let go.
static GtkWidget *new_bar(Details *details)
{
    details->bar = g_object_new(GTK_TYPE_OVERLAY, "name", "library-blend", "child", gtk_progress_bar_new(),
                                "hexpand", TRUE, "tooltip-text",
                                "Blend from what shows to the item. Let go to keep it; Escape cancels", NULL);
    gtk_overlay_add_overlay(GTK_OVERLAY(details->bar),
                            g_object_new(GTK_TYPE_LABEL, "name", "library-percent", NULL));
    gtk_widget_set_cursor_from_name(details->bar, "ew-resize");
    GtkGesture *drag = gtk_gesture_drag_new();
    g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(press_bar), details);
    g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(drag_bar), details);
    g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(rgs_library_blend_end), details->panel);
    g_signal_connect_swapped(drag, "cancel", G_CALLBACK(rgs_library_blend_cancel), details->panel);
    gtk_widget_add_controller(details->bar, GTK_EVENT_CONTROLLER(drag));
    return details->bar;
}

static void follow_check(GtkCheckButton *check, bool *option)
{
    *option = gtk_check_button_get_active(check);
}

static GtkWidget *new_check(const char *label, const char *tooltip, bool *option)
{
    GtkWidget *check = g_object_new(GTK_TYPE_CHECK_BUTTON, "label", label, "tooltip-text", tooltip, NULL);
    g_signal_connect(check, "toggled", G_CALLBACK(follow_check), option);
    return check;
}

static void follow_mode(GtkToggleButton *button, RgsLibraryPanel *panel)
{
    if (gtk_toggle_button_get_active(button))
        panel->options.mode = (RgsPasteMode)GPOINTER_TO_INT(g_object_get_data(G_OBJECT(button), "mode"));
}

static GtkWidget *new_modes(RgsLibraryPanel *panel)
{
    static const char *const modes[][2] = {
        {"Replace", "From the playhead on, remove the keys that the clip covers"},
        {"Insert", "Move the keys from the playhead on later, to make room"},
        {"Merge", "Keep the keys that the clip's own do not land on"}};
    GtkWidget *box = g_object_new(GTK_TYPE_BOX, "name", "library-modes", "homogeneous", TRUE, NULL);
    for (int i = 0; i < (int)G_N_ELEMENTS(modes); i++) {
        GtkWidget *button =
            g_object_new(GTK_TYPE_TOGGLE_BUTTON, "label", modes[i][0], "tooltip-text", modes[i][1], "active",
                         i == 0, "group", gtk_widget_get_first_child(box), NULL);
        g_object_set_data(G_OBJECT(button), "mode", GINT_TO_POINTER(i));
        g_signal_connect(button, "toggled", G_CALLBACK(follow_mode), panel);
        gtk_box_append(GTK_BOX(box), button);
    }
    return box;
}

static GtkWidget *new_controls(Details *details)
{
    RgsLibraryPanel *panel = details->panel;
    details->modes = new_modes(panel);
    details->apply = rgs_button_new("library-apply", "Apply", "Apply all of it (double-click the item)",
                                    G_CALLBACK(rgs_library_apply), panel);
    gtk_widget_add_css_class(details->apply, "suggested-action");
    return rgs_box_new(
        GTK_ORIENTATION_VERTICAL, "library-controls",
        rgs_box_new(
            GTK_ORIENTATION_HORIZONTAL, "library-checks",
            new_check("Mirror", "Apply the mirror image: a left hand goes to the right",
                      &panel->options.mirrors),
            new_check("Selection only", "Change only the selected nodes", &panel->options.only_selection),
            NULL),
        details->modes,
        rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "library-go", new_bar(details), details->apply, NULL), NULL);
}

static void open_menu(GtkWidget *button, RgsLibraryPanel *panel)
{
    (rgs_shelf_chosen(panel->shelf) ? rgs_library_item_menu_show : rgs_library_folder_menu_show)(
        panel, button, 0, gtk_widget_get_height(button));
}

GtkWidget *rgs_library_details_new(RgsLibraryPanel *panel)
{
    GtkWidget *box = panel->details = rgs_box_new(GTK_ORIENTATION_VERTICAL, "library-details", NULL);
    Details *details = rgs_widget_new_state(box, sizeof *details);
    *details = (Details){panel, rgs_label_new(NULL, "heading"), rgs_label_new(NULL, "hint"),
                         .match = rgs_paragraph_new(NULL, NULL, 1)};
    g_object_set(details->title, "name", "library-title", "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                 "max-width-chars", 1, "hexpand", TRUE, "single-line-mode", TRUE, NULL);
    g_object_set(details->facts, "name", "library-facts", "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars",
                 1, NULL);
    g_object_set(details->match, "name", "library-match", "valign", GTK_ALIGN_START, NULL);
    details->controls = new_controls(details);
    GtkWidget *more = g_object_new(GTK_TYPE_BUTTON, "name", "library-more", "icon-name", "open-menu-symbolic",
                                   "tooltip-text", "Update, rename, move, delete", NULL);
    g_signal_connect(more, "clicked", G_CALLBACK(open_menu), panel);
    gtk_box_append(GTK_BOX(box),
                   rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "library-name", details->title, more, NULL));
    gtk_box_append(GTK_BOX(box), details->facts);
    gtk_box_append(GTK_BOX(box), g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", details->match, "vexpand",
                                              TRUE, "hscrollbar-policy", GTK_POLICY_NEVER, NULL));
    gtk_box_append(GTK_BOX(box), details->controls);
    g_object_set(box, "can-focus", FALSE, "hexpand", FALSE, "width-request", WIDTH, NULL);
    g_signal_connect_swapped(box, "unmap", G_CALLBACK(drop_item), details);
    g_signal_connect_swapped(box, "destroy", G_CALLBACK(drop_item), details);
    return box;
}

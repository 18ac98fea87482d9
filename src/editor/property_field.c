#include "editor/property_parts.h"

#include "editor/widgets.h"
#include "tools/rows.h"
#include "tools/scrub.h"

enum {
    SLACK = 4 // Pixels that a click may move.
};

typedef struct Field {
    RgsPropertyPanel *panel;
    GtkWidget *widget;
    RgsChannelInfo info;
    RgsScrub *scrub;
    bool is_click;
} Field;

static void show(GtkWidget *widget, const RgsSession *session, RgsChannel channel)
{
    const RgsRow row = {channel, rgs_channel_describe(session->document, channel),
                        .value = rgs_values_get(session, channel)};
    g_autofree char *text = rgs_row_text(&row);
    gtk_inscription_set_text(GTK_INSCRIPTION(widget), text);
    gtk_widget_set_sensitive(widget, !row.info.is_locked);
}

static void press(Field *field)
{
    gtk_widget_grab_focus(field->panel->body);
    field->is_click = true;
}

static void move(GtkEventController *drag, double across, G_GNUC_UNUSED double down, Field *field)
{
    if (field->is_click && fabs(across) > SLACK && field->info.range.type == RGS_VALUE_NUMBER) {
        field->is_click = false;
        field->scrub = rgs_scrub_begin(field->panel->editor->session, field->info.name);
    }
    const GdkModifierType held = gtk_event_controller_get_current_event_state(drag);
    if (field->scrub)
        rgs_scrub_move(field->scrub, across,
                       rgs_scrub_pace_for(held & GDK_SHIFT_MASK, held & GDK_CONTROL_MASK));
}

static void release(Field *field)
{
    RgsPropertyPanel *panel = field->panel;
    g_clear_pointer(&field->scrub, rgs_scrub_finish);
    if (!field->is_click)
        return;
    field->is_click = false;
    panel->typed = field->info.name;
    const char *text = gtk_inscription_get_text(GTK_INSCRIPTION(field->widget));
    rgs_inline_entry_open(panel->entry, rgs_widget_place(field->widget, panel->body), text ? text : "");
}

static void abandon(Field *field)
{
    field->is_click = false;
    g_clear_pointer(&field->scrub, rgs_scrub_cancel);
}

GtkWidget *rgs_property_field_new(RgsPropertyPanel *panel, RgsChannel channel)
{
    const RgsChannelInfo info = rgs_channel_describe(panel->editor->session->document, channel);
    const bool is_number = info.range.type == RGS_VALUE_NUMBER;
    g_autofree char *name = g_strconcat("property-", info.name, NULL);
    g_autofree char *tooltip = g_strdup_printf(
        "%s: %s", info.title, is_number ? "drag sideways, or click and type" : "click and type");
    GtkWidget *widget = g_object_new(GTK_TYPE_INSCRIPTION, "name", name, "hexpand", TRUE, "tooltip-text",
                                     tooltip, "text-overflow", GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END, NULL);
    gtk_widget_add_css_class(widget, "property-field");
    gtk_widget_set_cursor_from_name(widget, is_number ? "ew-resize" : "text");
    Field *field = rgs_widget_new_state(widget, sizeof *field);
    *field = (Field){panel, widget, .info = info};
    GtkGesture *drag = gtk_gesture_drag_new();
    g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(press), field);
    g_signal_connect(drag, "drag-update", G_CALLBACK(move), field);
    g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(release), field);
    g_signal_connect_swapped(drag, "cancel", G_CALLBACK(abandon), field);
    gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(drag));
    g_array_append_vals(panel->controls, &(RgsPropertyControl){widget, channel, show}, 1);
    return widget;
}

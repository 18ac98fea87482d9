// One of the numbers beside the ruler. A click opens it for typing, and the wheel steps it.
#include "editor/time_field.h"

#include "editor/inline_entry.h"
#include "editor/widgets.h"

typedef struct Field {
    RgsSession *session;
    RgsTimeField kind;
    GtkWidget *overlay;
    GtkWidget *label;
    RgsInlineEntry *entry;
} Field;

static const struct {
    const char *name;
    const char *entry_name;
    const char *tooltip;
} kinds[RGS_TIME_FIELD_COUNT] = {
    {"time-frame", "time-frame-entry", "Current frame"},
    {"time-start", "time-start-entry", "First frame of the range"},
    {"time-end", "time-end-entry", "Last frame of the range"},
    {"time-rate", "time-rate-entry", "Frames a second. Keys keep their times."},
};

static bool accept(void *data, G_GNUC_UNUSED RgsGesture gesture, const char *text, GError **error)
{
    const Field *field = data;
    return rgs_timing_enter(field->session, field->kind, text, error);
}

static void open_entry(const Field *field)
{
    if (rgs_gesture_is_active(field->session, field->session->gesture))
        return;
    const GdkRectangle place = {0, 0, gtk_widget_get_width(field->overlay),
                                gtk_widget_get_height(field->overlay)};
    rgs_inline_entry_open(field->entry, place, gtk_label_get_text(GTK_LABEL(field->label)));
}

static gboolean roll(const Field *field, G_GNUC_UNUSED double across, double down)
{
    if (down != 0)
        rgs_timing_enter(field->session, field->kind, down < 0 ? "+=1" : "-=1", NULL);
    return GDK_EVENT_STOP;
}

static void update(void *data, G_GNUC_UNUSED RgsChange changes)
{
    const Field *field = data;
    g_autofree char *text = rgs_timing_text(field->session, field->kind);
    if (!g_str_equal(text, gtk_label_get_text(GTK_LABEL(field->label))))
        gtk_label_set_text(GTK_LABEL(field->label), text);
    gtk_widget_set_sensitive(field->overlay, field->session->clip != RGS_NONE);
}

GtkWidget *rgs_time_field_new(RgsEditor *editor, RgsTimeField kind, GtkWidget *home)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "name", kinds[kind].name, "xalign", 0.0, "tooltip-text",
                                    kinds[kind].tooltip, NULL);
    gtk_widget_add_css_class(label, "time-field");
    gtk_widget_set_cursor_from_name(label, "text");
    GtkWidget *overlay = g_object_new(GTK_TYPE_OVERLAY, "child", label, "valign", GTK_ALIGN_CENTER, NULL);
    Field *field = rgs_widget_new_state(overlay, sizeof *field);
    *field = (Field){editor->session, kind, overlay, label, NULL};
    field->entry =
        rgs_inline_entry_new(editor, (RgsInlineEntryOwner){kinds[kind].entry_name, GTK_OVERLAY(overlay), home,
                                                           accept, NULL, field});
    GtkGesture *click = gtk_gesture_click_new();
    g_signal_connect_swapped(click, "released", G_CALLBACK(open_entry), field);
    gtk_widget_add_controller(label, GTK_EVENT_CONTROLLER(click));
    GtkEventController *wheel = gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL |
                                                                GTK_EVENT_CONTROLLER_SCROLL_DISCRETE);
    g_signal_connect_swapped(wheel, "scroll", G_CALLBACK(roll), field);
    gtk_widget_add_controller(label, wheel);
    rgs_editor_follow(editor, overlay, RGS_CHANGED_POSE | RGS_CHANGED_CLIP, update, field);
    return overlay;
}

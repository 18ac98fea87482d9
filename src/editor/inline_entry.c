#include "editor/inline_entry.h"

#include "editor/input.h"
#include "editor/widgets.h"

enum {
    X_CLOCK_MICROSECONDS = 2000 // At least one tick of the X server's clock.
};

struct RgsInlineEntry {
    RgsSession *session;
    RgsInlineEntryOwner owner;
    GtkWidget *text;
    GdkRectangle place;
    RgsGesture gesture;   // 0 while it is closed.
    guint32 opening_time; // Of the latest click outside the text.
    bool is_edited;
    bool has_complained; // The notice is ours.
};

static void close_entry(RgsInlineEntry *entry)
{
    entry->gesture = 0;
    if (gtk_widget_is_focus(entry->text))
        gtk_widget_grab_focus(entry->owner.home);
    gtk_widget_set_visible(entry->text, FALSE);
}

static void withdraw_complaint(RgsInlineEntry *entry)
{
    gtk_widget_remove_css_class(entry->text, "refused");
    if (entry->has_complained)
        rgs_session_tell(entry->session, RGS_NOTICE_PASSING, NULL);
}

static void follow(void *data, RgsChange changes)
{
    RgsInlineEntry *entry = data;
    if (changes & RGS_CHANGED_NOTICE)
        entry->has_complained = false;
    if (entry->gesture && !rgs_gesture_is_active(entry->session, entry->gesture))
        close_entry(entry);
}

static void cancel(const RgsInlineEntry *entry)
{
    rgs_gesture_abandon(entry->session, entry->gesture);
}

// False if the text is refused, which leaves the entry open.
static bool accept(RgsInlineEntry *entry)
{
    g_autofree char *text = g_strdup(gtk_editable_get_text(GTK_EDITABLE(entry->text)));
    g_autoptr(GError) error = NULL;
    const bool has_news = entry->gesture && entry->is_edited && text[0];
    if (!has_news || entry->owner.accept(entry->owner.data, entry->gesture, text, &error)) {
        cancel(entry);
        return true;
    }
    rgs_session_tell(entry->session, RGS_NOTICE_ERROR, error->message);
    entry->has_complained = true;
    gtk_widget_add_css_class(entry->text, "refused");
    return false;
}

void rgs_inline_entry_leave(RgsInlineEntry *entry)
{
    if (!accept(entry))
        cancel(entry);
}

static void note_edit(RgsInlineEntry *entry)
{
    entry->is_edited = true;
    withdraw_complaint(entry);
}

static gboolean press_key(GtkEventController *keys, guint key, G_GNUC_UNUSED guint code, GdkModifierType held,
                          RgsInlineEntry *entry)
{
    // What is saved should be what the user sees.
    if ((held & GDK_CONTROL_MASK) && rgs_input_key(keys) == GDK_KEY_s)
        return !accept(entry);
    const bool goes_back = key == GDK_KEY_Up || key == GDK_KEY_ISO_Left_Tab;
    if (!goes_back && key != GDK_KEY_Down && key != GDK_KEY_Tab)
        return GDK_EVENT_PROPAGATE;
    if (accept(entry) && entry->owner.step)
        entry->owner.step(entry->owner.data, goes_back ? -1 : 1);
    return GDK_EVENT_STOP;
}

static bool is_on_text(GtkWidget *text, GdkEvent *event)
{
    GtkNative *window = gtk_widget_get_native(text);
    double point[2];
    double inset[2];
    gdk_event_get_position(event, &point[0], &point[1]);
    gtk_native_get_surface_transform(window, &inset[0], &inset[1]);
    // Another surface is the text's own menu.
    return gdk_event_get_surface(event) != gtk_native_get_surface(window) ||
           gtk_widget_pick(GTK_WIDGET(window), point[0] - inset[0], point[1] - inset[1], GTK_PICK_DEFAULT) ==
               text;
}

// Many panels never take the keyboard, so losing it would not tell of a click on them. This sees the click
// first, while the selection and the time are still those that the text was meant for.
static gboolean watch_window(GtkWidget *text, GdkEvent *event)
{
    RgsInlineEntry *entry = rgs_widget_state(text);
    const GdkEventType type = gdk_event_get_event_type(event);
    if (type != GDK_BUTTON_PRESS && type != GDK_TOUCH_BEGIN)
        return GDK_EVENT_PROPAGATE;
    if (!entry->gesture || !is_on_text(text, event)) {
        entry->opening_time = gdk_event_get_time(event);
        rgs_inline_entry_leave(entry);
        return GDK_EVENT_PROPAGATE;
    }
    // The second half of a double click would put a cursor in the text, and typing would add to it.
    int milliseconds = 0;
    g_object_get(gtk_widget_get_settings(text), "gtk-double-click-time", &milliseconds, NULL);
    return gdk_event_get_time(event) - entry->opening_time < (guint32)milliseconds;
}

static gboolean give_place(const RgsInlineEntry *entry, const GtkWidget *child, GdkRectangle *place)
{
    *place = entry->place;
    return child == entry->text;
}

static void add_controllers(RgsInlineEntry *entry, GtkWindow *window)
{
    GtkEventController *keys = gtk_event_controller_key_new();
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    g_signal_connect(keys, "key-pressed", G_CALLBACK(press_key), entry);
    gtk_widget_add_controller(entry->text, keys);
    GtkEventController *events = gtk_event_controller_legacy_new();
    gtk_event_controller_set_propagation_phase(events, GTK_PHASE_CAPTURE);
    g_signal_connect_object(events, "event", G_CALLBACK(watch_window), entry->text, G_CONNECT_SWAPPED);
    gtk_widget_add_controller(GTK_WIDGET(window), events);
}

RgsInlineEntry *rgs_inline_entry_new(RgsEditor *editor, RgsInlineEntryOwner owner)
{
    GtkWidget *text = g_object_new(GTK_TYPE_TEXT, "name", owner.name, "visible", FALSE, "width-chars", 1,
                                   "truncate-multiline", TRUE, NULL);
    gtk_widget_add_css_class(text, "inline-entry");
    RgsInlineEntry *entry = rgs_widget_new_state(text, sizeof *entry);
    *entry = (RgsInlineEntry){editor->session, owner, .text = text};
    gtk_overlay_add_overlay(owner.overlay, text);
    g_signal_connect_swapped(owner.overlay, "get-child-position", G_CALLBACK(give_place), entry);
    g_signal_connect_swapped(text, "changed", G_CALLBACK(note_edit), entry);
    g_signal_connect_swapped(text, "activate", G_CALLBACK(accept), entry);
    add_controllers(entry, editor->window);
    rgs_editor_follow(editor, text, RGS_CHANGED_POSE | RGS_CHANGED_NOTICE, follow, entry);
    return entry;
}

void rgs_inline_entry_open(RgsInlineEntry *entry, GdkRectangle place, const char *text)
{
    entry->gesture = rgs_gesture_begin(entry->session);
    entry->place = place;
    gtk_editable_set_text(GTK_EDITABLE(entry->text), text);
    withdraw_complaint(entry);
    entry->is_edited = false;
    gtk_widget_set_visible(entry->text, TRUE);
    gtk_widget_queue_resize(entry->text);
    gtk_text_grab_focus_without_selecting(GTK_TEXT(entry->text));
    // Replacing the text gave up X's primary selection, and the server tells of that later. If it is taken
    // again within the same millisecond, GTK takes that news for a fresh loss and unselects the text.
    g_usleep(X_CLOCK_MICROSECONDS);
    gtk_editable_select_region(GTK_EDITABLE(entry->text), 0, -1);
}

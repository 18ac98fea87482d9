// The playback buttons, the ruler and its numbers; and the clock that plays.
#include "editor/actions.h"
#include "editor/panels.h"
#include "editor/time_field.h"
#include "editor/widgets.h"

typedef struct Transport {
    RgsSession *session;
    GtkWidget *play;
    GtkWidget *seconds;
    guint tick;       // Only while playing, so that an idle window sleeps.
    gint64 last_time; // Of the frame clock, in microseconds; 0 before the first tick.
} Transport;

static gboolean advance(G_GNUC_UNUSED GtkWidget *widget, GdkFrameClock *clock, void *data)
{
    Transport *transport = data;
    const gint64 now = gdk_frame_clock_get_frame_time(clock);
    if (transport->last_time)
        rgs_session_advance(transport->session, (double)(now - transport->last_time) / G_USEC_PER_SEC);
    transport->last_time = now;
    return G_SOURCE_CONTINUE;
}

static void update_clock(Transport *transport)
{
    const bool is_playing = transport->session->is_playing;
    if (is_playing && !transport->tick) {
        transport->last_time = 0;
        transport->tick = gtk_widget_add_tick_callback(transport->play, advance, transport, NULL);
    } else if (!is_playing && transport->tick) {
        gtk_widget_remove_tick_callback(transport->play, transport->tick);
        transport->tick = 0;
    }
    gtk_button_set_icon_name(GTK_BUTTON(transport->play),
                             is_playing ? "media-playback-pause-symbolic" : "media-playback-start-symbolic");
}

static void update(void *data, RgsChange changes)
{
    Transport *transport = data;
    const RgsSession *session = transport->session;
    if (changes & RGS_CHANGED_PLAYING)
        update_clock(transport);
    g_autofree char *seconds = g_strdup_printf("%.2f s", session->time);
    gtk_label_set_text(GTK_LABEL(transport->seconds), session->clip ? seconds : "Rest pose");
}

static GtkWidget *new_key_button(const char *action, const char *icon)
{
    GtkWidget *button = rgs_action_button_new(action, icon);
    gtk_widget_add_css_class(button, "to-key");
    return button;
}

GtkWidget *rgs_transport_new(RgsEditor *editor)
{
    GtkWidget *play = rgs_action_button_new("play", "media-playback-start-symbolic");
    GtkWidget *buttons =
        rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "transport-buttons",
                    rgs_action_button_new("first-frame", "media-skip-backward-symbolic"),
                    new_key_button("previous-key", "media-seek-backward-symbolic"),
                    rgs_action_button_new("previous-frame", "pan-start-symbolic"), play,
                    rgs_action_button_new("next-frame", "pan-end-symbolic"),
                    new_key_button("next-key", "media-seek-forward-symbolic"),
                    rgs_action_button_new("last-frame", "media-skip-forward-symbolic"), NULL);
    GtkWidget *ruler = rgs_ruler_new(editor);
    GtkWidget *seconds = rgs_label_new(NULL, "hint");
    gtk_widget_set_name(seconds, "time-seconds");
    GtkWidget *time = rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "time",
                                  rgs_time_field_new(editor, RGS_TIME_FRAME, ruler), seconds, NULL);
    GtkWidget *range =
        rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "range", rgs_label_new("Range", "hint"),
                    rgs_time_field_new(editor, RGS_TIME_START, ruler), rgs_label_new("to", "hint"),
                    rgs_time_field_new(editor, RGS_TIME_END, ruler), rgs_label_new("at", "hint"),
                    rgs_time_field_new(editor, RGS_TIME_RATE, ruler), rgs_label_new("fps", "hint"), NULL);
    GtkWidget *panel = rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "transport", buttons, time,
                                   rgs_event_lane_new(editor, ruler), range, NULL);

    Transport *transport = rgs_widget_new_state(panel, sizeof *transport);
    *transport = (Transport){.session = editor->session, .play = play, .seconds = seconds};
    rgs_editor_follow(editor, panel, RGS_CHANGED_POSE | RGS_CHANGED_PLAYING, update, transport);
    return panel;
}

// The playback buttons, the ruler and the time; and the clock that plays.
#include "editor/actions.h"
#include "editor/panels.h"
#include "editor/widgets.h"

typedef struct Transport {
    RgsSession *session;
    GtkWidget *play;
    GtkWidget *frame;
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
    g_autofree char *frame = g_strdup_printf("%d / %d", rgs_session_frame(session), session->frames.last);
    g_autofree char *seconds = g_strdup_printf("%.2f s · %d fps", session->time, session->frames.rate);
    gtk_label_set_text(GTK_LABEL(transport->frame), session->clip ? frame : "Rest pose");
    gtk_label_set_text(GTK_LABEL(transport->seconds), session->clip ? seconds : "No clip is open");
}

GtkWidget *rgs_transport_new(RgsEditor *editor)
{
    GtkWidget *play = rgs_action_button_new("play", "media-playback-start-symbolic");
    GtkWidget *buttons =
        rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "transport-buttons",
                    rgs_action_button_new("first-frame", "media-skip-backward-symbolic"),
                    rgs_action_button_new("previous-frame", "pan-start-symbolic"), play,
                    rgs_action_button_new("next-frame", "pan-end-symbolic"),
                    rgs_action_button_new("last-frame", "media-skip-forward-symbolic"), NULL);
    GtkWidget *frame = rgs_label_new(NULL, "heading");
    GtkWidget *seconds = rgs_label_new(NULL, "hint");
    GtkWidget *time = rgs_box_new(GTK_ORIENTATION_VERTICAL, "time", frame, seconds, NULL);
    gtk_widget_set_valign(time, GTK_ALIGN_CENTER);
    GtkWidget *panel =
        rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "transport", buttons, time, rgs_ruler_new(editor), NULL);

    Transport *transport = rgs_widget_new_state(panel, sizeof *transport);
    *transport = (Transport){.session = editor->session, .play = play, .frame = frame, .seconds = seconds};
    rgs_editor_follow(editor, panel, RGS_CHANGED_POSE | RGS_CHANGED_PLAYING, update, transport);
    return panel;
}

// A card with the session's notice: a report, a warning or an error.
#include "editor/panels.h"
#include "editor/widgets.h"

enum {
    PASSING_SECONDS = 3
};

typedef struct Notice {
    RgsSession *session;
    GtkWidget *card;
    GtkWidget *text;
    guint timer;
} Notice;

static void dismiss(Notice *notice)
{
    rgs_session_tell(notice->session, RGS_NOTICE_PASSING, NULL);
}

static gboolean expire(void *data)
{
    Notice *notice = data;
    notice->timer = 0;
    dismiss(notice);
    return G_SOURCE_REMOVE;
}

static void stop_timer(Notice *notice)
{
    g_clear_handle_id(&notice->timer, g_source_remove);
}

static void update(void *data, G_GNUC_UNUSED RgsChange changes)
{
    static const char *const styles[] = {[RGS_NOTICE_PASSING] = "passing",
                                         [RGS_NOTICE_REPORT] = "report",
                                         [RGS_NOTICE_WARNING] = "warned",
                                         [RGS_NOTICE_ERROR] = "failed"};
    Notice *notice = data;
    const RgsSession *session = notice->session;
    stop_timer(notice);
    gtk_widget_set_visible(notice->card, session->notice != NULL);
    gtk_widget_set_css_classes(notice->card, (const char *[]){styles[session->notice_level], NULL});
    gtk_label_set_text(GTK_LABEL(notice->text), session->notice);
    if (session->notice && session->notice_level == RGS_NOTICE_PASSING)
        notice->timer = g_timeout_add_seconds(PASSING_SECONDS, expire, notice);
}

GtkWidget *rgs_notice_new(RgsEditor *editor)
{
    GtkWidget *text = rgs_paragraph_new(NULL, NULL, 100);
    g_object_set(text, "name", "notice-text", "selectable", TRUE, "can-focus", FALSE, NULL);
    GtkWidget *scroller =
        g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", text, "hscrollbar-policy", GTK_POLICY_NEVER,
                     "propagate-natural-height", TRUE, "max-content-height", 160, "hexpand", TRUE, NULL);
    GtkWidget *close = g_object_new(GTK_TYPE_BUTTON, "name", "dismiss", "icon-name", "window-close-symbolic",
                                    "tooltip-text", "Dismiss", "valign", GTK_ALIGN_START, NULL);
    GtkWidget *card = rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "notice", scroller, close, NULL);
    g_object_set(card, "valign", GTK_ALIGN_END, "can-focus", FALSE, NULL);

    Notice *notice = rgs_widget_new_state(card, sizeof *notice);
    *notice = (Notice){.session = editor->session, .card = card, .text = text};
    g_signal_connect_swapped(close, "clicked", G_CALLBACK(dismiss), notice);
    g_signal_connect_swapped(card, "destroy", G_CALLBACK(stop_timer), notice);
    rgs_editor_follow(editor, card, RGS_CHANGED_NOTICE, update, notice);
    return card;
}

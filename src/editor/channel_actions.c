#include "editor/channel_actions.h"

#include "tools/gesture.h"
#include "tools/row_clipboard.h"
#include "tools/row_jobs.h"

// The clipboard answers later, and another program may take long. A gesture sees to it that the values land
// on what was selected when they were asked for, or nowhere.
typedef struct Pasting {
    RgsSession *session;
    RgsGesture gesture;
} Pasting;

void rgs_action_key_selected(RgsEditor *editor)
{
    rgs_rows_key(editor->session, true);
}

void rgs_action_key_all(RgsEditor *editor)
{
    rgs_rows_key(editor->session, false);
}

static GdkClipboard *clipboard_of(const RgsEditor *editor)
{
    return gtk_widget_get_clipboard(GTK_WIDGET(editor->window));
}

void rgs_action_copy_values(RgsEditor *editor)
{
    g_autofree char *text = rgs_rows_copy(editor->session);
    gdk_clipboard_set_text(clipboard_of(editor), text);
}

static void paste(GObject *clipboard, GAsyncResult *result, void *data)
{
    g_autofree Pasting *pasting = data;
    g_autoptr(RgsSession) session = pasting->session;
    g_autofree char *text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);
    if (!rgs_gesture_is_active(session, pasting->gesture))
        return;
    rgs_gesture_cancel(session);
    g_autoptr(GError) error = NULL;
    if (!rgs_rows_paste(session, text ? text : "", &error))
        rgs_session_tell(session, RGS_NOTICE_ERROR, error->message);
}

void rgs_action_paste_values(RgsEditor *editor)
{
    const Pasting pasting = {rgs_session_ref(editor->session), rgs_gesture_begin(editor->session)};
    gdk_clipboard_read_text_async(clipboard_of(editor), NULL, paste, g_memdup2(&pasting, sizeof pasting));
}

void rgs_action_reset_values(RgsEditor *editor)
{
    rgs_rows_reset(editor->session);
}

void rgs_action_delete_channel_keys(RgsEditor *editor)
{
    rgs_rows_delete_keys(editor->session);
}

void rgs_action_lock_channels(RgsEditor *editor)
{
    rgs_rows_lock(editor->session, true);
}

void rgs_action_unlock_channels(RgsEditor *editor)
{
    rgs_rows_lock(editor->session, false);
}

void rgs_action_hide_channels(RgsEditor *editor)
{
    rgs_rows_hide(editor->session);
}

void rgs_action_show_channels(RgsEditor *editor)
{
    rgs_rows_show(editor->session, NULL);
}

void rgs_action_remove_channels(RgsEditor *editor)
{
    rgs_rows_remove(editor->session);
}

#include "editor/piece_actions.h"

#include "editor/dialogs.h"
#include "tools/level_jobs.h"
#include "tools/linking.h"
#include "tools/node_jobs.h"
#include "tools/placing.h"
#include "tools/stock.h"

static GdkClipboard *clipboard_of(const RgsEditor *editor)
{
    return gtk_widget_get_clipboard(GTK_WIDGET(editor->window));
}

static bool copy(const RgsEditor *editor)
{
    g_autofree char *text = rgs_level_job_copy(editor->session);
    if (text)
        gdk_clipboard_set_text(clipboard_of(editor), text);
    return text != NULL;
}

void rgs_action_copy_pieces(RgsEditor *editor)
{
    if (copy(editor))
        rgs_session_tell(editor->session, RGS_NOTICE_PASSING,
                         "Copied. Paste it here, or into another level.");
}

void rgs_action_cut_pieces(RgsEditor *editor)
{
    if (copy(editor))
        rgs_job_delete_nodes(editor->session);
}

// So that the copies can be dragged to their place at once.
static void hold_copies(RgsEditor *editor)
{
    rgs_stage_set_tool(editor->stage, RGS_TOOL_MOVE);
    rgs_stage_reveal(editor->stage);
}

// Another program may be slow to answer. If the window has closed meanwhile, the read was cancelled.
static void take_text(GObject *clipboard, GAsyncResult *result, void *data)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, &error);
    RgsEditor *editor = data;
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED) || editor->session->busy)
        return;
    if (rgs_level_job_paste(editor->session, text, rgs_stage_workplane(editor->stage).step))
        hold_copies(editor);
}

void rgs_action_paste_pieces(RgsEditor *editor)
{
    g_autoptr(GCancellable) closing = g_cancellable_new();
    g_signal_connect_object(editor->window, "unrealize", G_CALLBACK(g_cancellable_cancel), closing,
                            G_CONNECT_SWAPPED);
    gdk_clipboard_read_text_async(clipboard_of(editor), closing, take_text, editor);
}

void rgs_action_duplicate_pieces(RgsEditor *editor)
{
    rgs_level_job_duplicate(editor->session, rgs_stage_workplane(editor->stage).step);
    hold_copies(editor);
}

void rgs_action_select_all_pieces(RgsEditor *editor)
{
    rgs_level_job_select_all(editor->session);
}

void rgs_action_group_pieces(RgsEditor *editor)
{
    rgs_level_job_group(editor->session);
}

void rgs_action_ungroup_pieces(RgsEditor *editor)
{
    rgs_level_job_ungroup(editor->session);
}

static void turn(RgsEditor *editor, int degrees)
{
    if (!rgs_placing_turn(editor->stage, degrees))
        rgs_level_job_turn(editor->session, (float)degrees);
}

void rgs_action_turn_left(RgsEditor *editor)
{
    turn(editor, 90);
}

void rgs_action_turn_right(RgsEditor *editor)
{
    turn(editor, -90);
}

static void add_stock(void *data, const char *path)
{
    const RgsEditor *editor = data;
    rgs_stock_add(editor->session, editor->settings, path);
}

void rgs_action_add_kit(RgsEditor *editor)
{
    rgs_dialog_choose_for(editor, RGS_FILES_KIT, add_stock, editor);
}

void rgs_action_add_types(RgsEditor *editor)
{
    rgs_dialog_choose_for(editor, RGS_FILES_TYPES, add_stock, editor);
}

static int get_wiring(const RgsEditor *editor)
{
    if (rgs_linking_is_on(editor->stage))
        return RGS_WIRING_LINK;
    return rgs_pressing_is_on(editor->stage) ? RGS_WIRING_TEST : -1;
}

static void set_wiring(RgsEditor *editor, int tool)
{
    if (tool == RGS_WIRING_LINK)
        rgs_linking_begin(editor->session, editor->stage, NULL);
    else
        rgs_pressing_begin(editor->session, editor->stage);
}

const RgsActionChoice rgs_wiring_choice = {get_wiring, set_wiring};

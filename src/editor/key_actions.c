#include "editor/key_actions.h"

#include "tools/key_clipboard.h"
#include "tools/key_drag.h"
#include "tools/key_marks.h"

bool rgs_action_has_clip(const RgsSession *session)
{
    return session->clip != RGS_NONE;
}

bool rgs_action_has_keys(const RgsSession *session)
{
    return rgs_keys_marked(session)->len > 0;
}

bool rgs_action_can_paste_keys(const RgsSession *session)
{
    return session->clip && session->copied_keys;
}

static GArray *keys_in_sight(RgsSession *session)
{
    rgs_gesture_cancel(session);
    g_autoptr(GArray) set = rgs_keys_selected(session, RGS_VIEW_TIMELINE);
    if (!session->toggles[RGS_TOGGLE_GRAPH] || (set->len > 0 && session->toggles[RGS_TOGGLE_DOPE_SHEET]))
        return g_steal_pointer(&set);
    return rgs_keys_selected(session, RGS_VIEW_GRAPH);
}

void rgs_action_copy_keys(RgsEditor *editor)
{
    g_autoptr(GArray) set = keys_in_sight(editor->session);
    rgs_keys_copy(editor->session, set);
}

static void edit_keys(RgsEditor *editor, RgsKeyEditKind kind, RgsTangent tangent)
{
    g_autoptr(GArray) set = keys_in_sight(editor->session);
    rgs_keys_edit(editor->session, set, (RgsKeyEdit){kind, .tangent = {.type = tangent}});
}

void rgs_action_delete_keys(RgsEditor *editor)
{
    edit_keys(editor, RGS_KEYS_DELETE, RGS_TANGENT_AUTO);
}

void rgs_action_smooth_keys(RgsEditor *editor)
{
    edit_keys(editor, RGS_KEYS_TANGENT, RGS_TANGENT_AUTO);
}

void rgs_action_straighten_keys(RgsEditor *editor)
{
    edit_keys(editor, RGS_KEYS_TANGENT, RGS_TANGENT_LINEAR);
}

void rgs_action_hold_keys(RgsEditor *editor)
{
    edit_keys(editor, RGS_KEYS_TANGENT, RGS_TANGENT_STEP);
}

void rgs_action_paste_keys(RgsEditor *editor)
{
    rgs_keys_paste(editor->session);
}

void rgs_action_select_all_keys(RgsEditor *editor)
{
    rgs_keys_select_all(editor->session,
                        editor->session->toggles[RGS_TOGGLE_DOPE_SHEET] ? RGS_VIEW_TIMELINE : RGS_VIEW_GRAPH);
}

void rgs_action_previous_key(RgsEditor *editor)
{
    rgs_keys_step(editor->session, -1);
}

void rgs_action_next_key(RgsEditor *editor)
{
    rgs_keys_step(editor->session, 1);
}

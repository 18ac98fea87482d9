#include "editor/session_actions.h"

#include "tools/jobs.h"
#include "tools/node_jobs.h"

bool rgs_action_is_open(const RgsSession *session)
{
    return session->is_open;
}

bool rgs_action_has_file(const RgsSession *session)
{
    return session->path != NULL;
}

bool rgs_action_has_room_for_keys(const RgsSession *session)
{
    return !session->toggles[RGS_TOGGLE_LIBRARY];
}

bool rgs_action_has_steps(const RgsSession *session)
{
    return rgs_document_steps_done(session->document) > 0;
}

bool rgs_action_can_undo(const RgsSession *session)
{
    return rgs_job_undo_label(session) != NULL;
}

bool rgs_action_can_redo(const RgsSession *session)
{
    return rgs_job_redo_label(session) != NULL;
}

void rgs_action_undo(RgsEditor *editor)
{
    rgs_job_undo(editor->session);
}

void rgs_action_redo(RgsEditor *editor)
{
    rgs_job_redo(editor->session);
}

void rgs_action_select_hierarchy(RgsEditor *editor)
{
    rgs_job_select_hierarchy(editor->session);
}

void rgs_action_walk_parent(RgsEditor *editor)
{
    rgs_job_walk(editor->session, RGS_WALK_PARENT);
}

void rgs_action_walk_child(RgsEditor *editor)
{
    rgs_job_walk(editor->session, RGS_WALK_CHILD);
}

void rgs_action_walk_previous(RgsEditor *editor)
{
    rgs_job_walk(editor->session, RGS_WALK_PREVIOUS);
}

void rgs_action_walk_next(RgsEditor *editor)
{
    rgs_job_walk(editor->session, RGS_WALK_NEXT);
}

void rgs_action_frame(RgsEditor *editor)
{
    rgs_stage_frame(editor->stage);
}

void rgs_action_play(RgsEditor *editor)
{
    rgs_session_set_playing(editor->session, !editor->session->is_playing);
}

void rgs_action_previous_frame(RgsEditor *editor)
{
    rgs_session_step_frames(editor->session, -1);
}

void rgs_action_next_frame(RgsEditor *editor)
{
    rgs_session_step_frames(editor->session, 1);
}

void rgs_action_first_frame(RgsEditor *editor)
{
    rgs_session_go_to_frame(editor->session, editor->session->frames.first);
}

void rgs_action_last_frame(RgsEditor *editor)
{
    rgs_session_go_to_frame(editor->session, editor->session->frames.last);
}

void rgs_action_previous_clip(RgsEditor *editor)
{
    rgs_session_open_neighbour(editor->session, -1);
}

void rgs_action_next_clip(RgsEditor *editor)
{
    rgs_session_open_neighbour(editor->session, 1);
}

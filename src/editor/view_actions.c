#include "editor/view_actions.h"

#include "tools/node_jobs.h"

bool rgs_action_has_selection(const RgsSession *session)
{
    return session->selection->len > 0;
}

void rgs_action_add_node(RgsEditor *editor)
{
    rgs_job_add_node(editor->session);
}

void rgs_action_duplicate_nodes(RgsEditor *editor)
{
    rgs_job_duplicate_nodes(editor->session);
}

void rgs_action_delete_nodes(RgsEditor *editor)
{
    rgs_job_delete_nodes(editor->session);
}

void rgs_action_frame_all(RgsEditor *editor)
{
    rgs_stage_frame_all(editor->stage);
}

static int get_tool(const RgsEditor *editor)
{
    return rgs_stage_implement(editor->stage).calls ? -1 : (int)rgs_stage_tool(editor->stage);
}

static void set_tool(RgsEditor *editor, int tool)
{
    rgs_stage_set_tool(editor->stage, (RgsTool)tool);
}

static int get_viewpoint(const RgsEditor *editor)
{
    return (int)rgs_navigation_viewpoint(rgs_stage_camera(editor->stage));
}

static void set_viewpoint(RgsEditor *editor, int viewpoint)
{
    rgs_stage_look_from(editor->stage, (RgsViewpoint)viewpoint);
}

const RgsActionChoice rgs_tool_choice = {get_tool, set_tool};
const RgsActionChoice rgs_viewpoint_choice = {get_viewpoint, set_viewpoint};

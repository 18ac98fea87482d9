// The stage's tool, implement, workplane and gizmos.
#include "tools/stage_private.h"

#include "tools/gesture.h"

static void cancel_drag(RgsStage *stage)
{
    const bool was_dragging = stage->is_dragging;
    stage->is_dragging = false;
    if (was_dragging && stage->implement.calls->cancel)
        stage->implement.calls->cancel(stage->implement.state);
}

void rgs_stage_put_down(RgsStage *stage)
{
    cancel_drag(stage);
    const RgsImplement implement = stage->implement;
    stage->implement = (RgsImplement){0};
    if (implement.calls && implement.calls->free)
        implement.calls->free(implement.state);
}

RgsTool rgs_stage_tool(const RgsStage *stage)
{
    return stage->tool;
}

void rgs_stage_set_tool(RgsStage *stage, RgsTool tool)
{
    if (tool != stage->tool)
        rgs_gesture_cancel(stage->session);
    stage->tool = tool;
    rgs_stage_put_down(stage);
    rgs_session_announce(stage->session, RGS_CHANGED_TOOL);
}

void rgs_stage_take_up(RgsStage *stage, RgsImplement implement)
{
    rgs_stage_put_down(stage);
    rgs_gesture_cancel(stage->session);
    stage->implement = implement;
    rgs_session_announce(stage->session, RGS_CHANGED_TOOL);
}

RgsImplement rgs_stage_implement(const RgsStage *stage)
{
    return stage->implement;
}

void rgs_stage_set_dragging(RgsStage *stage, bool is_dragging)
{
    stage->is_dragging = is_dragging;
}

bool rgs_stage_is_dragging(const RgsStage *stage)
{
    return stage->is_dragging;
}

bool rgs_stage_escape(RgsStage *stage)
{
    if (!stage->implement.calls)
        return false;
    if (stage->is_dragging)
        cancel_drag(stage);
    else
        rgs_stage_put_down(stage);
    rgs_session_announce(stage->session, RGS_CHANGED_TOOL);
    return true;
}

RgsWorkplane rgs_stage_workplane(const RgsStage *stage)
{
    return stage->plane;
}

void rgs_stage_set_workplane(RgsStage *stage, RgsWorkplane plane)
{
    stage->plane = plane;
    rgs_session_announce(stage->session, RGS_CHANGED_TOOL);
}

float rgs_stage_snap_step(const RgsStage *stage, RgsModifiers modifiers)
{
    return stage->session->toggles[RGS_TOGGLE_LEVEL_SNAP] != modifiers.control ? stage->plane.step : 0;
}

RgsGizmo rgs_stage_gizmo(const RgsStage *stage)
{
    const RgsLens lens = rgs_stage_lens(stage);
    const bool has_none = stage->preview->run || stage->implement.calls;
    RgsGizmo gizmo = rgs_gizmo_place(stage->session, has_none ? RGS_TOOL_SELECT : stage->tool, &lens);
    gizmo.step = gizmo.is_in_level ? stage->plane.step : 0;
    return gizmo;
}

RgsGizmo rgs_stage_point_gizmo(const RgsStage *stage, int number)
{
    const RgsLens lens = rgs_stage_lens(stage);
    if (!stage->was_level || stage->implement.calls)
        return (RgsGizmo){.lens = lens};
    RgsGizmo gizmo = rgs_gizmo_place_on_point(stage->session, number, &lens);
    gizmo.step = stage->plane.step;
    return gizmo;
}

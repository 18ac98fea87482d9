// What a viewport shows of a session, and from where. It follows the session, and frames each new document.
#pragma once

#include "commands/draw_cutaway.h"
#include "commands/draw_scene.h"
#include "render/renderer.h"
#include "tools/gizmo.h"
#include "tools/implement.h"
#include "tools/preview.h"

typedef struct RgsStage RgsStage;

// Make it before the widgets that draw it, so that it hears of a change before they do.
RgsStage *rgs_stage_new(RgsSession *session);
void rgs_stage_free(RgsStage *stage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RgsStage, rgs_stage_free)

// While it is shown, the stage draws it in place of the session's pose, and has no gizmo.
RgsPreview *rgs_stage_preview(const RgsStage *stage);

// In the pixels that the pointer counts in. A framed model stays framed until the camera is moved.
void rgs_stage_resize(RgsStage *stage, int width, int height);

// The camera as it would be if the character had not travelled, so that a drag holds good during playback.
RgsCamera rgs_stage_camera(const RgsStage *stage);
void rgs_stage_set_camera(RgsStage *stage, RgsCamera camera);

// Perspective comes back with the direction that it had.
void rgs_stage_look_from(RgsStage *stage, RgsViewpoint viewpoint);

// The first fills the picture with the selection, or with the model if there is none; the second with the
// model.
void rgs_stage_frame(RgsStage *stage);
void rgs_stage_frame_all(RgsStage *stage);

// Pans the camera to the lead, unless that is well in sight.
void rgs_stage_reveal(RgsStage *stage);

// A change of tool cancels any gesture.
RgsTool rgs_stage_tool(const RgsStage *stage);
void rgs_stage_set_tool(RgsStage *stage, RgsTool tool);

// The stage owns the implement, and has no gizmo while it does. It puts it down for another, for a tool, and
// when the document or the workspace changes. An implement must not be put down from within its own calls.
void rgs_stage_take_up(RgsStage *stage, RgsImplement implement);
RgsImplement rgs_stage_implement(const RgsStage *stage);

// For the pointer. Putting the implement down cancels its drag.
void rgs_stage_set_dragging(RgsStage *stage, bool is_dragging);
bool rgs_stage_is_dragging(const RgsStage *stage);

// Cancels the implement's drag, or else puts it down. False if there is no implement.
bool rgs_stage_escape(RgsStage *stage);

// The Level workspace draws its grid there.
RgsWorkplane rgs_stage_workplane(const RgsStage *stage);
void rgs_stage_set_workplane(RgsStage *stage, RgsWorkplane plane);

// The step to snap by: the workplane's, or 0. Ctrl reverses the Snap switch.
float rgs_stage_snap_step(const RgsStage *stage, RgsModifiers modifiers);

RgsLens rgs_stage_lens(const RgsStage *stage);
RgsGizmo rgs_stage_gizmo(const RgsStage *stage);

// In the Level workspace, the lead's points have gizmos too. See rgs_gizmo_place_on_point.
RgsGizmo rgs_stage_point_gizmo(const RgsStage *stage, int number);

// What to hand to the renderer, less the gizmo, which pointer.h adds. The caller frees the list.
RgsDrawList *rgs_stage_draw(RgsStage *stage);
RgsView rgs_stage_view(const RgsStage *stage);

// The same list, to pick in. It is kept until the session next announces anything, so a pick after a picture
// does not pay for making it.
const RgsDrawList *rgs_stage_shown(RgsStage *stage);

// What that list leaves out of a node, to let the camera see into a level.
RgsCut rgs_stage_cut_of(RgsStage *stage, RgsId node);

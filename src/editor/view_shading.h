// How the viewport shades. The choice is kept in the editor's settings.
#pragma once

#include "editor/view_actions.h"
#include "render/shading.h"

// Its index is an RgsShading, or RGS_SHADING_COUNT for the user's file.
extern const RgsActionChoice rgs_shading_choice;

void rgs_action_choose_shader(RgsEditor *editor);

// Keeps the area's renderer, which is NULL while there is none, in step with the choice and with the file on
// disk. Make it after whatever makes the renderer is connected. The label shows the shader's errors.
GtkWidget *rgs_view_shading_new(RgsEditor *editor, GtkGLArea *area, RgsRenderer *const *renderer);

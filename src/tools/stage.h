// What a viewport shows of a session, and from where. It follows the session, and frames each new document.
#pragma once

#include "render/renderer.h"
#include "tools/session.h"

typedef struct RgsStage RgsStage;

// Make it before the widgets that draw it, so that it hears of a change before they do.
RgsStage *rgs_stage_new(RgsSession *session);
void rgs_stage_free(RgsStage *stage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RgsStage, rgs_stage_free)

// In pixels of the framebuffer. A framed model stays framed until the camera is moved.
void rgs_stage_resize(RgsStage *stage, int width, int height);

// The camera as it would be if the character had not travelled, so that a drag holds good during playback.
RgsCamera rgs_stage_camera(const RgsStage *stage);
void rgs_stage_set_camera(RgsStage *stage, RgsCamera camera);

// Fills the picture with the model as it is posed now.
void rgs_stage_frame(RgsStage *stage);

// What to hand to the renderer. The caller frees the list.
RgsDrawList *rgs_stage_draw(RgsStage *stage);
RgsView rgs_stage_view(const RgsStage *stage);

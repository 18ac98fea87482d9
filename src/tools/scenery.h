// All that can be selected in the viewport, as a draw list: meshes, bones, and crosses for empty nodes.
#pragma once

#include "commands/draw_scene.h"
#include "tools/lens.h"
#include "tools/session.h"

// Each shape's owner is its node, and the selection is coloured.
RgsDrawList *rgs_scenery_draw(const RgsSession *session, RgsDrawCache *cache, const RgsLens *lens);

// Around the meshes, or the bones if there is none. `warnings` is as for rgs_draw_scene.
RgsBounds rgs_scenery_bounds(const RgsSession *session, RgsDrawCache *cache, GPtrArray *warnings);

// Around the selected nodes and all that hangs from them, and never a mere point. Empty for no selection.
RgsBounds rgs_scenery_selection_bounds(const RgsSession *session, RgsDrawCache *cache);

// Holding the runtime against the editor.
#pragma once

#include "rig/bake.h"

// Every clip, baked; with all the lanes that the processor has.
RgsRig *test_bake(const RgsDocument *document, RgsBakeOptions options);

// The farthest, in metres, that the animation played with `flags` puts a joint or a point of its skin from
// where the editor has it in `clip`, at random moments. Root motion is stepped and applied as a game would.
// The values must agree too.
float test_baked_distance(const RgsDocument *document, const RgsClip *clip, const RgsRig *rig,
                          const RgsAnimation *animation, uint32_t flags, int moments);

// Motion trails: where the selected nodes go in the open clip, with a dot for each frame and a box for each
// key.
#pragma once

#include "tools/session.h"
#include "tools/sketch.h"

enum {
    RGS_MOST_TRAILS = 8 // Those of the nodes that were selected last.
};

// The samples. Each trail is kept until an edit moves its node or one above it.
typedef struct RgsTrails RgsTrails;

RgsTrails *rgs_trails_new(void);
void rgs_trails_free(RgsTrails *trails);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RgsTrails, rgs_trails_free)

// Gives how many trails it had to sample.
uint32_t rgs_trails_update(RgsTrails *trails, const RgsSession *session);

// `time` parts what has passed from what lies ahead.
void rgs_trails_draw(const RgsTrails *trails, RgsDrawList *list, const RgsLens *lens, float time);

// How much tracks move a node within its parent. Exporters key every joint, so a track alone says nothing.
#pragma once

#include "document/clip.h"

typedef struct RgsStir {
    float shift; // The furthest it gets from a track's first key, in its parent's units.
    float angle; // The same for rotation, in degrees.
    bool tilts;  // Some track rotates it about more than one axis.
} RgsStir;

// Raises `stir` to what the track does. Tracks of other properties than translation and rotation do nothing.
void rgs_stir_add_track(RgsStir *stir, const RgsTrack *track);

// Over all clips, for each of `nodes` (RgsId) in order. Free with g_free.
RgsStir *rgs_stir_measure(const RgsDocument *document, const GArray *nodes);

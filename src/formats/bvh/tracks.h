// A take's channels as tracks.
#pragma once

#include "document/clip.h"
#include "formats/bvh/take.h"

// Appends those of one joint. `times` has a float for each frame.
void rgs_bvh_add_tracks(RgsClip *clip, RgsId node, const RgsBvhTake *take, const RgsBvhJoint *joint,
                        GBytes *times);

// What differs between two states of a clip's tracks, and laying that over another clip. Foreign tracks,
// whose targets only their file knows, take no part.
#pragma once

#include "document/clip.h"

// Arrays of RgsTrack that own them. `tracks` may be NULL.
GArray *rgs_tracks_copy(const GArray *tracks);

// Quick: tracks are the same if they share their bytes.
bool rgs_tracks_same(const GArray *a, const GArray *b);

// A set of the array's elements, looked up by target. It holds until the array changes.
GHashTable *rgs_tracks_index(const GArray *tracks);

// The tracks that are new or other in `after`, and one with no keys for each that is gone. Either may be
// NULL.
GArray *rgs_tracks_changes(const GArray *before, const GArray *after);

// Applies such changes, with their keys `shift` seconds later. Gives the number of tracks that were replaced.
uint32_t rgs_clip_apply_changes(RgsClip *clip, const GArray *changes, float shift);

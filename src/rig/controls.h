// Giving characters controls, and turning what the controls do into ordinary keys. All but
// rgs_controls_flatten need an open transaction.
#pragma once

#include "rig/drive.h"
#include "rig/tags.h"

// Gives the new nodes (RgsId), or NULL if the character cannot have any. The tags then no longer fit the
// document, but still serve this call for the other characters.
GArray *rgs_controls_add(RgsDocument *document, const RgsTags *tags, uint32_t character, GError **error);

// The controls (RgsId) of a character, or with RGS_NO_CHARACTER all of them; `tags` may then be NULL.
GArray *rgs_controls_list(const RgsDocument *document, const RgsTags *tags, uint32_t character);

// Bakes what `controls` (RgsId: all of a character's; NULL for every one) do into the joints' keys and rest
// values, in every clip, and deletes them. Nothing visible changes.
void rgs_controls_strip(RgsDocument *document, const GArray *controls);

// Deletes them and their keys, so that the joints have only their own.
void rgs_controls_discard(RgsDocument *document, const GArray *controls);

// A fork with the controls stripped, in which only `clips` (RgsId; NULL for all) are baked. Ids stay the
// same.
RgsDocument *rgs_controls_flatten(const RgsDocument *document, const GArray *clips);

// For a fork that is about to be saved: adds the driven tracks and rest values beside the joints' own.
void rgs_controls_bake_for_saving(RgsDocument *fork);

// What controls make of the joints in a clip: an RgsTrack for each property that they change. `pose` is the
// document's, and serves as scratch.
GArray *rgs_controls_bake(const RgsDocument *document, RgsPose *pose, const RgsClip *clip);

// Whether the handle has any say in the clip, or with NULL at rest.
bool rgs_controls_use_ik(const RgsDocument *document, const RgsPose *pose, const RgsClip *clip, RgsId handle);

// Appends (float) the key times of all that moves `node`, with the last moment before each jump.
void rgs_controls_add_times(const RgsPose *pose, const RgsClip *clip, RgsId node, GArray *times);

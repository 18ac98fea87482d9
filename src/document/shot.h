// A shot: a clip that plays other clips, each from its own start. It holds their keys, moved in time, so
// whatever reads or edits a clip serves a shot too. Each commit brings the two into step: keys that changed
// in the shot go to the clip of their character, and keys that changed in a clip go to its shots.
#pragma once

#include "document/clip.h"

enum {
    RGS_LATEST_START = 3600 // Seconds.
};

typedef struct RgsShotPart {
    RgsId clip;
    float start; // The shot's time at the clip's time 0.
} RgsShotPart;

// Counted, and never changed once a clip holds it. Both take NULL.
const RgsShot *rgs_shot_ref(const RgsShot *shot);
void rgs_shot_unref(const RgsShot *shot);

// 0 for NULL.
uint32_t rgs_shot_part_count(const RgsShot *shot);
RgsShotPart rgs_shot_part(const RgsShot *shot, uint32_t index);

// Makes the clip a shot whose keys count as in step with these parts (RgsShotPart, or NULL for none).
void rgs_shot_declare(RgsDocument *document, RgsId clip, const GArray *parts);

// Takes the keys of the clip `old` out of the shot, and puts in those of `part`, which is no shot and not in
// it yet. Either clip may be RGS_NONE. Gives the number of the shot's other tracks that were replaced.
uint32_t rgs_shot_replace_part(RgsDocument *document, RgsId shot, RgsId old, RgsShotPart part);

bool rgs_shots_exist(const RgsDocument *document);

// Part of rgs_keying_settle. A copy of a shot becomes a plain clip.
void rgs_shots_settle(RgsDocument *document);

// Giving a library item to the character in hand, at the playhead: one gesture, blended as it goes on. What
// it leaves in the history needs no library to replay.
#pragma once

#include "rig/fit.h"
#include "tools/gesture.h"

typedef struct RgsApplyOptions {
    bool mirrors;
    bool only_selection; // Ignored while nothing is selected.
    RgsPasteMode mode;
} RgsApplyOptions;

typedef struct RgsApplying RgsApplying;

// Takes `item` over. On a failure it gives NULL, and leaves the cause as the notice.
RgsApplying *rgs_applying_begin(RgsSession *session, RgsItem *item, RgsApplyOptions options);

// False once the gesture was cancelled. Percentages are brought within 0 to 100.
bool rgs_applying_show(const RgsApplying *applying, int percent);

// Frees it. 0% leaves no trace. With no clip open, a clip item becomes a new clip called after `name`.
void rgs_applying_finish(RgsApplying *applying, const char *name, int percent);

// Selects the nodes that the item, or its mirror image, would move.
void rgs_applying_select(RgsSession *session, const RgsItem *item, bool mirrors);

// How the item fits the character in hand, for a panel; `is_sound` tells whether all of it does.
char *rgs_applying_describe(RgsSession *session, const RgsItem *item, bool *is_sound);

// Adds `--character` for that one, and `--node` for each of `nodes`, which may be NULL.
void rgs_applying_put_subject(RgsSession *session, RgsCall *call, uint32_t character, const GArray *nodes);

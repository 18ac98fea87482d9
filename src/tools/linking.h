// Linking placables by clicking, and trying the links out.
#pragma once

#include "document/placable.h"
#include "tools/stage.h"

// An implement that links the lead to whatever is clicked, or unlinks it. A click on something with links of
// its own makes that the lead. `field` is used where the lead has it; else, and for NULL, its first links
// are.
void rgs_linking_begin(RgsSession *session, RgsStage *stage, const RgsField *field);
bool rgs_linking_is_on(const RgsStage *stage);

// As one undo step. A link that cannot be made becomes the notice.
void rgs_linking_set(RgsSession *session, RgsId from, const RgsField *field, RgsId to, bool is_linked);

// An implement that presses whatever is clicked. What that does is a gesture that is never finished, so it is
// taken back by any edit, by a save and when the implement is put down.
void rgs_pressing_begin(RgsSession *session, RgsStage *stage);
bool rgs_pressing_is_on(const RgsStage *stage);

// Takes that implement up, if need be, and presses `button`.
void rgs_pressing_press(RgsSession *session, RgsStage *stage, RgsId button);

// The character that a command acts on: that of `--character`, or else the one whose clips it was given.
#pragma once

#include "commands/call.h"
#include "rig/cast.h"

#define RGS_ARGUMENT_CHARACTER(help_text)                                                                    \
    {                                                                                                        \
        "character", "Character", RGS_ARGUMENT_TEXT, "NAME", .help = (help_text)                             \
    }

typedef struct RgsInHand {
    RgsCast *cast;         // NULL if no character was loaded or named.
    const RgsActor *actor; // NULL if the clips are not those of one character.
    // RgsId: those of `--clip`, where a shot stands for the named character's clip in it; or else all of that
    // character's, or all but shots.
    GArray *clips;
    RgsDocument *alone; // See rgs_in_hand_isolate.
} RgsInHand;

bool rgs_in_hand_find(RgsInHand *hand, const RgsDocument *document, const RgsCall *call, GError **error);
void rgs_in_hand_clear(RgsInHand *hand);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RgsInHand, rgs_in_hand_clear)

// The call's `--hips`, else those of the character in hand, else RGS_NONE.
RgsId rgs_in_hand_hips(const RgsInHand *hand, const RgsDocument *document, const RgsCall *call);

// For what a game will load: with `--character`, the document that its export gives, in which the hand's
// clips and `*hips` then lie; else `document`. The hand owns it. NULL on an error.
const RgsDocument *rgs_in_hand_isolate(RgsInHand *hand, const RgsDocument *document, const RgsCall *call,
                                       RgsId *hips, GError **error);

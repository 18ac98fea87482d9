// Placing what the picker offers: a ghost follows the pointer, a click places one, and a drag a row.
#pragma once

#include "level/catalog.h"
#include "tools/stage.h"

// Takes up the implement; an offer that cannot be read becomes the notice.
void rgs_placing_begin(RgsSession *session, RgsStage *stage, const RgsOffer *offer);

// Whether that offer is being placed.
bool rgs_placing_is_of(const RgsStage *stage, const RgsOffer *offer);

// Turns the ghost about the upright. False if nothing is being placed.
bool rgs_placing_turn(RgsStage *stage, int degrees);

// The offer's meshes around the origin. NULL on an error.
RgsDrawList *rgs_offer_draw(const RgsOffer *offer, const RgsDocument *level, GError **error);

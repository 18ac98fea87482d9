// Adding controls, and switching and pinning limbs at the playhead.
#pragma once

#include "rig/limb_match.h"
#include "tools/session.h"

bool rgs_limbs_has_controls(const RgsSession *session);

// Whether a selected joint or control is in a limb with IK; for pinning, a clip must be open too.
bool rgs_limbs_are_selected(const RgsSession *session);
bool rgs_limbs_can_pin(const RgsSession *session);

// For the character in hand; with none, for all.
void rgs_limbs_add_controls(RgsSession *session);
void rgs_limbs_remove_controls(RgsSession *session);

// These act on the limb of `handle`, or with RGS_NONE on those of the selection. Switching selects the
// control that now moves the limb.
void rgs_limbs_switch(RgsSession *session, RgsId handle, RgsLimbMode mode);
void rgs_limbs_pin(RgsSession *session, RgsId handle);

// Keys the selected limbs in that mode on every frame of the open clip.
void rgs_limbs_convert(RgsSession *session, RgsLimbMode mode);

// "Left leg", after its namespace if it has one.
char *rgs_limb_title(const RgsDocument *document, const RgsIkLimb *limb);

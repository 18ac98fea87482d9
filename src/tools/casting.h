// What the characters panel does. Characters go by their names, and each job is one undo step.
#pragma once

#include "rig/cast.h"
#include "tools/session.h"

// The lead of the selection's character, else the open clip's, else the only one; or NULL.
const RgsActor *rgs_casting_in_hand(const RgsSession *session, const RgsCast *cast);

// What the character plays in the open clip, which need not be a shot; RGS_NONE if nothing.
RgsId rgs_casting_clip(const RgsSession *session, const RgsCast *cast, const RgsActor *actor, float *start);

// The open clip; of a shot, the one that the selection's character plays, or else the first.
RgsId rgs_casting_clip_in_hand(const RgsSession *session);

// Beside those that are there. With no model open, it starts a new scene. A failure becomes the notice.
bool rgs_casting_load(RgsSession *session, const char *path);

// Gives the character that clip, or none, in the open shot. If no shot is open it makes one, in which the
// open clip plays on.
void rgs_casting_play(RgsSession *session, const char *character, RgsId clip);
void rgs_casting_new_shot(RgsSession *session);

// `text` is a frame, or arithmetic on the present one. These errors are the caller's to show.
bool rgs_casting_set_start(RgsSession *session, const char *character, const char *text, GError **error);
bool rgs_casting_rename(RgsSession *session, const char *character, const char *name, GError **error);
// `clips` (RgsId) may be empty.
bool rgs_casting_export(RgsSession *session, const char *character, const GArray *clips, const char *path,
                        GError **error);

// A failure becomes the notice.
void rgs_casting_remove(RgsSession *session, const char *character);
void rgs_casting_reload(RgsSession *session, const char *character, const char *path);

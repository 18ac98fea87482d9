// Drafts keep unsaved work through a crash. One is three files in the user's state folder: NAME.source holds
// the model as it was opened, NAME.json the steps since, and NAME.lock is locked while an editor uses them.
#pragma once

#include "tools/session.h"

typedef struct RgsDrafts RgsDrafts;

// Keeps a draft in `folder` for as long as the session has unsaved changes. It writes on another thread, and
// needs the main loop to run.
RgsDrafts *rgs_drafts_new(RgsSession *session, const char *folder);

// Removes the session's draft: whoever closes a session has saved or discarded its changes.
void rgs_drafts_free(RgsDrafts *drafts);

// Whether the draft on disk is up to date.
bool rgs_drafts_are_written(const RgsDrafts *drafts);

// One that was left behind. No other editor is offered it until it is freed.
typedef struct RgsDraft RgsDraft;

// The newest in `folder` whose editor no longer runs, or NULL. Those of a newer Rigstep are left alone.
RgsDraft *rgs_draft_find(const char *folder);

// Leaves its files for another time.
void rgs_draft_free(RgsDraft *draft);

// Removes its files, and frees it.
void rgs_draft_discard(RgsDraft *draft);

// "hero.glb, 3 steps, " and when it was written.
char *rgs_draft_describe(const RgsDraft *draft);

// Makes it the session's document, with its history, and takes it over. A failure becomes the notice, and
// leaves the draft on disk.
bool rgs_drafts_restore(RgsDrafts *drafts, RgsDraft *draft);

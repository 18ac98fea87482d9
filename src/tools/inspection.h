// Keeps the findings of a session's document up to date. It checks a fork on another thread, and announces
// RGS_CHANGED_FINDINGS from the main loop. An edit, which RGS_CHANGED_CONTENT tells of, outdates them.
#pragma once

#include "surface/findings.h"
#include "surface/profile.h"
#include "tools/session.h"

typedef struct RgsInspection RgsInspection;

// `profile` outlasts it, and is read on the main thread only.
RgsInspection *rgs_inspection_new(RgsSession *session, const RgsProfile *profile);
void rgs_inspection_free(RgsInspection *inspection);

// Nothing is checked while no one looks.
void rgs_inspection_want(RgsInspection *inspection, bool is_wanted);

// The profile has changed.
void rgs_inspection_doubt(RgsInspection *inspection);

bool rgs_inspection_is_current(const RgsInspection *inspection);

// The latest, which may be of an earlier state of the document; NULL if there are none yet. They last until
// the main loop runs, or another document is opened.
const RgsFindings *rgs_inspection_findings(const RgsInspection *inspection);

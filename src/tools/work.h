// Long work, done on another thread so that the window stays alive.
#pragma once

#include "tools/session.h"

// It must not touch the session or its document: give it a fork (rgs_document_fork).
typedef void (*RgsWork)(void *data);

// Returns once `work` has ended. If that takes longer than a blink, the session is `busy` with `label` and
// the main loop runs meanwhile; nothing may change the document then, so the window takes no input.
void rgs_work_run(RgsSession *session, const char *label, RgsWork work, void *data);

// The same for work that reports to `progress`, and ends soon once that is cancelled. It may be NULL.
void rgs_work_run_cancellable(RgsSession *session, const char *label, RgsWork work, void *data,
                              RgsProgress *progress);

// False if there is no such work.
bool rgs_work_cancel(RgsSession *session);

// The timeline shows curves, and those of a long clip take seconds to work out. No transaction may be open.
void rgs_work_prepare_clip(RgsSession *session, RgsId clip);

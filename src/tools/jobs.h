// What a user asks of a session: open, save, run a command, undo. Each leaves its outcome as the notice.
#pragma once

#include "tools/session.h"

// A failure keeps the present document, and its path.
bool rgs_job_open(RgsSession *session, const char *path);
bool rgs_job_open_demo(RgsSession *session);
bool rgs_job_save(RgsSession *session, const char *path);

// Runs the call and opens the clip that it made. An error is the caller's to show, beside what was typed.
bool rgs_job_run(RgsSession *session, RgsCall *call, GError **error);

void rgs_job_undo(RgsSession *session);
void rgs_job_redo(RgsSession *session);

// The label of the step that undo, or redo, would take; NULL if there is none.
const char *rgs_job_undo_label(const RgsSession *session);
const char *rgs_job_redo_label(const RgsSession *session);

// The file's name without its folder, as UTF-8, or "Untitled".
char *rgs_job_file_name(const RgsSession *session);

// What a user asks of a session: open, save, run a command, undo. Each leaves its outcome as the notice.
// Those that may take long do their work on another thread, and return when it is done: see work.h.
#pragma once

#include "tools/session.h"

// A failure keeps the present document, and its path.
bool rgs_job_open(RgsSession *session, const char *path);
bool rgs_job_open_demo(RgsSession *session);
bool rgs_job_save(RgsSession *session, const char *path);

// False if the session has no file yet, or one of a format that is only imported.
bool rgs_job_can_save_in_place(const RgsSession *session);

// The demo character, with no history. Safe on any thread.
RgsDocument *rgs_job_make_demo(GError **error);

// Opens the file afresh and does the steps from `first_step` on again. If one fails, nothing changes.
bool rgs_job_reload(RgsSession *session, uint32_t first_step);

// Runs a recipe file as one undo step: all of it, or nothing.
bool rgs_job_run_recipe(RgsSession *session, const char *path);

// Writes the steps that are done as a recipe.
bool rgs_job_save_recipe(RgsSession *session, const char *path);

// Runs the call and opens the clip that it made. An error is the caller's to show, beside what was typed.
bool rgs_job_run(RgsSession *session, RgsCall *call, GError **error);

// The same, but an error becomes the notice.
bool rgs_job_run_or_tell(RgsSession *session, RgsCall *call);

// Like rgs_job_run for several calls, as one undo step: all of them, or none. `summary`, unless it is NULL,
// is told in place of their reports; warnings follow either.
bool rgs_job_run_all(RgsSession *session, RgsCall *const *calls, uint32_t count, const char *summary,
                     GError **error);

// The same for a line of a recipe.
bool rgs_job_run_line(RgsSession *session, const char *line, GError **error);

void rgs_job_undo(RgsSession *session);
void rgs_job_redo(RgsSession *session);

// The label of the step that undo, or redo, would take; NULL if there is none.
const char *rgs_job_undo_label(const RgsSession *session);
const char *rgs_job_redo_label(const RgsSession *session);

// The file's name without its folder, as UTF-8, or "Untitled".
char *rgs_job_file_name(const RgsSession *session);

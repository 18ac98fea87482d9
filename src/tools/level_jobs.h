// What a user asks of a level. Each edit is one undo step, and leaves a failure as the notice.
#pragma once

#include "commands/levels.h"
#include "tools/session.h"

void rgs_level_job_open_built_in(RgsSession *session, const RgsBuiltInLevel *level);

// Its file's name without the extension, a built-in level's title, or "Untitled".
char *rgs_level_job_name(const RgsSession *session);

// Where a level of that name goes. The error is a sentence for whoever is typing them.
char *rgs_level_job_path(const char *folder, const char *name, const char *extension, GError **error);

void rgs_level_job_share(RgsSession *session, const char *path);

void rgs_level_job_select_all(RgsSession *session);

// The selection as text; NULL on an error, or if there is none.
char *rgs_level_job_copy(RgsSession *session);

// Copies that would hide in their originals go beside them, by whole `step`s. They become the selection.
bool rgs_level_job_paste(RgsSession *session, const char *text, float step);
void rgs_level_job_duplicate(RgsSession *session, float step);

void rgs_level_job_group(RgsSession *session);
void rgs_level_job_ungroup(RgsSession *session);
bool rgs_level_job_can_ungroup(const RgsSession *session);

// Turns the selection as one, about the upright through its lead.
void rgs_level_job_turn(RgsSession *session, float degrees);

// Runs `type update`: with the types of `path` if it is not NULL, and with --drop-unknown if `drops_unknown`.
void rgs_level_job_update_types(RgsSession *session, const char *path, bool drops_unknown);

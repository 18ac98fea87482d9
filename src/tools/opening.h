// Opening a model of any format for a session. Safe on any thread.
#pragma once

#include "commands/command.h"
#include "formats/bvh.h"
#include "formats/open.h"
#include "tools/session.h"

// The report gains what was decided about the file, and its warnings.
RgsDocument *rgs_opening_read(const char *path, RgsOpenOptions options, RgsBvhOptions bvh, RgsReport *report,
                              GError **error);

// As rgs_job_reload with all steps, for a BVH file that is to be read in another way.
bool rgs_job_reread_bvh(RgsSession *session, RgsBvhOptions choices);

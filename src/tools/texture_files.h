// The image files that the open model follows: those that it names, and those that were assigned since.
#pragma once

#include "tools/session.h"

// Absolute paths (char *), some perhaps twice.
GPtrArray *rgs_texture_files_list(const RgsDocument *document);

// Takes in those that other programs have written. It is no undo step, and a file that the model names leaves
// nothing to save. No gesture may be going on. False if it must be tried again.
bool rgs_texture_files_reload(RgsSession *session);

// Noticing that another program has written or removed the session's file.
#pragma once

#include "tools/session.h"

// Text that differs once the file has been written again. NULL if there is no such file. Safe on any thread.
char *rgs_stamp_of(const char *path);

typedef enum RgsFileState {
    RGS_FILE_SAME, // As it was opened or last saved; or the document has no file.
    RGS_FILE_CHANGED,
    RGS_FILE_GONE,
} RgsFileState;

RgsFileState rgs_stamp_check(const RgsSession *session);

// The user keeps the document over what is on disk, so it now counts as unsaved.
void rgs_stamp_overrule(RgsSession *session);

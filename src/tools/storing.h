// Putting what shows into the library, unkeyed values too. The thumbnail is drawn on another thread: see
// work.h.
#pragma once

#include "formats/item.h"
#include "tools/session.h"

typedef struct RgsStoreOptions {
    RgsItemKind kind;
    bool only_selection;
    bool replaces;
    bool updates; // The item exists, and is stored again from its own nodes.
} RgsStoreOptions;

// A pose is that at the playhead, and a clip the open one within the timeline's range. Success is left as the
// notice.
bool rgs_storing_run(RgsSession *session, const char *root, const char *name, RgsStoreOptions options,
                     GError **error);

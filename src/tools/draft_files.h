// A draft's files. Only drafts.c needs this. A draft may pass between threads, but not be shared by them.
#pragma once

#include "tools/drafts.h"

enum {
    RGS_DRAFT_VERSION = 1
};

struct RgsDraft {
    char *stem; // The path of its files, less their extensions.
    int lock;
    bool has_source;
    // NULL if it is damaged.
    json_t *record; // {"version", "file" (a URI), "stamp", "time" (Unix), "start", "saved_steps", "steps"}
};

// Locked, and empty so far.
RgsDraft *rgs_draft_new(const char *folder, GError **error);

// Stores `record`; before that, if the draft has no source yet, the source of `document`.
bool rgs_draft_write(RgsDraft *draft, const RgsDocument *document, const json_t *record, GError **error);

// A document that was read from no file has an empty source. It is made again from its record's "start":
// "demo", "empty", "level" or the name of a built-in level. Ask before it is edited; NULL if it has a source.
const char *rgs_draft_start_of(const RgsSession *session);

// The source with the steps done.
RgsDocument *rgs_draft_read(const RgsDraft *draft, GError **error);

// Of the model; NULL if it was untitled.
char *rgs_draft_model_path(const RgsDraft *draft);

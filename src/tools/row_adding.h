// The dialog for a custom channel: what was typed into it, and the command that this means.
#pragma once

#include "document/value.h"
#include "tools/session.h"

// A text that is NULL or blank is left out, and so is one that the type has no use for.
typedef struct RgsChannelForm {
    const char *name;
    RgsValueType type;
    const char *minimum; // Numbers may have arithmetic and a decimal comma.
    const char *maximum;
    const char *choices; // With commas between them.
    const char *fallback;
} RgsChannelForm;

bool rgs_rows_can_add(const RgsSession *session);

// Adds the channel to every selected object. An error names the field by its title, and changes nothing.
bool rgs_rows_add(RgsSession *session, const RgsChannelForm *form, GError **error);

#pragma once

#include "rig/actors.h"

// Copies the source under `holder`, into its namespace, but for the clips whose names are taken. Gives the
// new nodes (RgsId), parents first; NULL on an error.
GArray *rgs_actor_import(RgsDocument *document, RgsId holder, RgsActorSource source, GPtrArray *warnings,
                         GError **error);

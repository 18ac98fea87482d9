// What a reader or writer has to say of a job that it could still do.
#pragma once

#include <glib.h>

// Adds a sentence to `warnings` (char *, freed with g_free), which may be NULL.
void rgs_warn(GPtrArray *warnings, const char *format, ...) G_GNUC_PRINTF(2, 3);

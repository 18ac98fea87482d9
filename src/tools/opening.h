// Opening a model of any format for a session. Safe on any thread.
#pragma once

#include "commands/command.h"
#include "formats/open.h"

// The report gains what was decided about the file, and its warnings.
RgsDocument *rgs_opening_read(const char *path, RgsOpenOptions options, RgsReport *report, GError **error);

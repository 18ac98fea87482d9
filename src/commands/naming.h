// Names for new and renamed objects. A name that is taken is refused, not altered: later lines of a recipe
// would otherwise mean another object.
#pragma once

#include "commands/call.h"

// Whether `name` would mean `owner` alone. RGS_NONE stands for an object that is yet to be made.
bool rgs_naming_check(const RgsDocument *document, RgsKind kind, const char *name, RgsId owner,
                      GError **error);

// The call's `--name`, or else an unused name like `stem`. NULL on an error.
char *rgs_naming_choose(const RgsDocument *document, RgsKind kind, const RgsCall *call, const char *stem,
                        GError **error);

// Gives the object the call's `--name`, and reports it.
bool rgs_naming_rename(RgsDocument *document, RgsId id, const RgsCall *call, RgsReport *report,
                       GError **error);

// Reports an object as the command's result: `name` in the JSON, and what the editor shows next.
void rgs_naming_report(const RgsDocument *document, RgsId id, RgsReport *report);

// What is wrong with a level. Quick enough to ask after every edit.
#pragma once

#include "surface/findings.h"

// Appends them; a document without placables has none. Their rules start with "level-".
void rgs_level_find_issues(const RgsDocument *document, RgsFindings *findings);

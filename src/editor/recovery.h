// Offering the work that a crash left behind.
#pragma once

#include "editor/editor.h"

// Asks what to do with the newest abandoned draft. False if there is none. Restoring replaces the document.
bool rgs_recovery_offer(RgsEditor *editor);

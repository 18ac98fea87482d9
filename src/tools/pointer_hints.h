// What the viewport says while no drag is going on.
#pragma once

#include "tools/stage.h"

char *rgs_pointer_hint(const RgsSession *session, const RgsStage *stage);

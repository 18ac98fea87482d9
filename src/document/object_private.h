// Making objects, which is the document's job alone.
#pragma once

#include "document/object.h"

RgsObject *rgs_object_new(RgsId id, const char *name);
RgsObject *rgs_object_copy(const RgsObject *object);

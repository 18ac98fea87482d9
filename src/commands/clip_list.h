// Clips and their travel, in the same words wherever a command lists them.
#pragma once

#include "commands/columns.h"
#include "rig/travel.h"

// With its heading filled in. The last column is for a remark.
RgsColumns *rgs_clip_list_new(void);

// Adds a row, and an object to the JSON array `entries`. Returns that object, which the array owns.
json_t *rgs_clip_list_add(RgsColumns *columns, json_t *entries, const RgsDocument *document, RgsId clip,
                          RgsTravel travel, const char *remark);

// The skeleton in a library item's JSON.
#pragma once

#include "formats/item.h"

void rgs_item_put_skeleton(json_t *json, const RgsItem *item);

// An item need not have one.
bool rgs_item_read_skeleton(RgsItem *item, const json_t *json, GError **error);

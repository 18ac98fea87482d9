// A library item as a source of retargeting.
#pragma once

#include "formats/item.h"
#include "rig/retarget/skeleton.h"

// Gives the item what it will need of the skeleton that it is taken from.
void rgs_item_store_skeleton(RgsItem *item, const RgsSkeleton *skeleton);

typedef struct RgsItemSource {
    RgsDocument *document; // A node for each of the item's joints. A transaction is open.
    RgsSkeleton *skeleton;
    const RgsItemNode **held; // By the skeleton's index: the item's values for it, or NULL.
} RgsItemSource;

// The item must have joints, and outlive it.
RgsItemSource rgs_item_source_make(const RgsItem *item);
void rgs_item_source_clear(RgsItemSource *source);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RgsItemSource, rgs_item_source_clear)

// Adds a clip with the item's motion, keyed on each of its frames.
RgsId rgs_item_source_play(const RgsItemSource *source, const RgsItem *item);

// Whether the target is the very same rig, on which local values mean what they did.
bool rgs_mapping_is_exact(const RgsMapping *mapping);

// False if the item is too long for its few keys to be played frame by frame.
bool rgs_item_source_check(const RgsItemSource *source, const RgsItem *item, GError **error);

// Puts image files into a material's slots, packing those that glTF keeps in one map.
#pragma once

#include "surface/texture_names.h"

// What becomes of one slot.
typedef struct RgsSlotChange {
    const char *path; // The image that it gets, or NULL.
    RgsReading reading;
    bool clears;
} RgsSlotChange;

// Reads the file as its name says, if that speaks of the slot; else as glTF would, which suits grey too.
RgsSlotChange rgs_slot_change_for(RgsSlot slot, const char *path);

// In a transaction, which the caller takes back on an error. The factor of a slot is set so that its new
// image shows as painted. `notes` and `warnings` get sentences (char *).
bool rgs_texturing_apply(RgsDocument *document, RgsId material, const RgsSlotChange changes[RGS_SLOT_COUNT],
                         GPtrArray *notes, GPtrArray *warnings, GError **error);

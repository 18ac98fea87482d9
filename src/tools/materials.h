// What the material panel shows and does. Each change is one undo step, and a failure becomes the notice.
#pragma once

#include "formats/image.h"
#include "surface/slots.h"
#include "tools/rows.h"

// The material to show: `shown` if the lead object wears it or has no mesh, else the lead's first; failing
// those the document's first, or RGS_NONE.
RgsId rgs_materials_follow(const RgsSession *session, RgsId shown);

// Its factors that are not hidden (RgsRow). They are not keyed, so they are the same in every clip.
GArray *rgs_materials_rows(const RgsSession *session, RgsId material);

// One move of a drag of `pixels` across a row, as that was at the start; and the drag's end.
void rgs_materials_drag(RgsSession *session, RgsGesture gesture, const RgsRow *row, double pixels);
void rgs_materials_end_drag(RgsSession *session, RgsGesture gesture, const RgsRow *row);

// Ends the gesture with text as the channel box takes it. After an error the gesture goes on.
bool rgs_materials_type(RgsSession *session, RgsGesture gesture, const RgsRow *row, const char *text,
                        GError **error);

// A colour as a picker has it, in sRGB. `red` is its first channel, whose name ends with ".r".
vec3s rgs_materials_color(const RgsSession *session, RgsChannel red);
void rgs_materials_set_color(RgsSession *session, RgsChannel red, vec3s color);

// Gives the new one, or RGS_NONE. `source` is a material to copy, or RGS_NONE.
RgsId rgs_materials_add(RgsSession *session, RgsId source);

// To the selection: all its parts, or those that wear `replaced`.
void rgs_materials_assign(RgsSession *session, RgsId material, RgsId replaced);

// A NULL path clears the slot.
void rgs_materials_set_texture(RgsSession *session, RgsId material, RgsSlot slot, const char *path);
void rgs_materials_fill(RgsSession *session, RgsId material, const char *folder);

// A square of `side` pixels with the image's averages; false if it cannot be decoded. Thread-safe.
bool rgs_materials_thumbnail(GBytes *image, uint32_t side, RgsPixels *thumbnail);

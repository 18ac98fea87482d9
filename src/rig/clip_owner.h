// Which of the tags' characters a clip belongs to, in a scene with loaded characters.
#pragma once

#include "rig/tags.h"

// RGS_NO_CHARACTER for a shot, for RGS_NONE, for a clip of several, and if no character was loaded.
uint32_t rgs_clip_owner(const RgsDocument *document, const RgsTags *tags, RgsId clip);

// An unused name for a new clip, in the character's namespace if it was loaded.
char *rgs_clip_name_for(const RgsDocument *document, const RgsTags *tags, uint32_t character,
                        const char *stem);

// The same, whether it is in use or not.
char *rgs_clip_name_in(const RgsDocument *document, const RgsTags *tags, uint32_t character,
                       const char *stem);

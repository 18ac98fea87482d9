// Making a level, and telling one from any other model.
#pragma once

#include "document/document.h"

// A level is first seen from this far above the horizon, in degrees.
#define RGS_LEVEL_PITCH 48

// The name of a new level's scene, which is all that an empty one can be told by.
#define RGS_LEVEL_SCENE "Level"

// An empty one, with no history.
RgsDocument *rgs_level_new(void);

// It has placables, or was made as a level and is empty.
bool rgs_is_level(const RgsDocument *document);

// The height of the storey to show first: the lowest from the ground up that has a floor, or else the highest
// basement. 0 if there are no floors.
float rgs_level_first_storey(const RgsDocument *document);

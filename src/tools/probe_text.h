// What is under the pointer, in words.
#pragma once

#include "document/document.h"
#include "render/calibration.h"
#include "surface/profile.h"

// Lines of plain text: the material, its values there, and each rule that they break, with the cause.
char *rgs_probe_text(const RgsDocument *document, const RgsProfile *profile, const RgsProbe *probe);

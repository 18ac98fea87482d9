// The picture of a library item.
#pragma once

#include "rig/capture.h"

// A PNG of the subject in `clip` at `time`, from in front of it. NULL on an error, as on a system with no
// EGL.
GBytes *rgs_thumbnail_draw(const RgsDocument *document, const RgsTags *tags, RgsSubject subject, RgsId clip,
                           float time, GError **error);

// Fitting a library item to another skeleton than its own.
#pragma once

#include "rig/fit.h"

// Fills in the channels, what is unmatched and `mapping`; or leaves the fit as it is, if names serve better.
// `corrections` may be NULL.
bool rgs_fit_retarget(RgsFit *fit, const RgsDocument *document, const RgsTags *tags,
                      const RgsMappingFile *corrections, GError **error);

// One input, opened and checked.
#pragma once

#include "commands/check/inputs.h"
#include "formats/gltf.h"

typedef struct RgsChecked {
    const RgsCheckInput *input;
    json_t *result;  // See result.h.
    GPtrArray *worn; // char *: keys for a model's images. See worn.h.
    // These two are kept only for pictures, if the options want masks.
    RgsDocument *document;
    RgsFindings *findings;
} RgsChecked;

// Thread-safe. What cannot be opened has a finding that says why.
RgsChecked rgs_checked_make(const RgsCheckInput *input, RgsReadOptions reading, RgsCheckOptions options);
void rgs_checked_clear(RgsChecked *checked);

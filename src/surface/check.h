// Holds a document's materials, meshes and textures to a profile. It needs no GPU.
#pragma once

#include "surface/crew.h"
#include "surface/findings.h"
#include "surface/profile.h"

// Points on each material's surface.
enum {
    RGS_CHECK_SAMPLES = 1 << 16
};

typedef struct RgsCheckOptions {
    const RgsProfile *profile;
    RgsCrew *crew; // May be NULL, for the calling thread alone.
    bool wants_masks;
    // May be NULL. Once another thread sets it with g_atomic_int_set, the call soon ends, with findings that
    // are only fit to be freed.
    const int *cancel;
} RgsCheckOptions;

// Only reads the document, so any thread may check a fork. The findings are sorted.
RgsFindings *rgs_check_document(const RgsDocument *document, RgsCheckOptions options);

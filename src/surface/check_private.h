// The stages of a check. Measuring runs on the crew; the rest turn what it found into findings.
#pragma once

#include "surface/check.h"
#include "surface/image_store.h"
#include "surface/tally.h"

typedef struct RgsMeasured {
    const RgsCoat *coat;
    RgsCoatTally tally;
    uint32_t unread; // Bit n if slot n is read by a rule, and could not be.
    char *why_unread;
    RgsMaterialShares *shares; // The findings own it.
} RgsMeasured;

typedef struct RgsCheck {
    const RgsDocument *document;
    RgsCheckOptions options;
    const GArray *placements;
    const GArray *coats;
    RgsImageStore *images;
    RgsMeasured *measured; // One for each coat.
    RgsFindings *findings;
} RgsCheck;

RgsFindings *rgs_check_coats(const RgsDocument *document, const GArray *placements, const GArray *coats,
                             RgsCheckOptions options);

// Books the images that rgs_check_measure will take.
void rgs_check_book(const RgsCheck *check, const RgsCoat *coat);
void rgs_check_measure(const RgsCheck *check, RgsMeasured *measured);

void rgs_check_rules(const RgsCheck *check, const RgsMeasured *measured);
void rgs_check_settings(const RgsCheck *check, const RgsMeasured *measured);
void rgs_check_images(const RgsCheck *check);
// Adds to findings of its own, since it runs beside the measuring.
void rgs_check_meshes(const RgsCheck *check, RgsFindings *findings);

static inline bool rgs_check_is_cancelled(const RgsCheck *check)
{
    return check->options.cancel && g_atomic_int_get(check->options.cancel);
}

static inline bool rgs_check_wants(const RgsCheck *check, RgsAssetCheck asset)
{
    return check->options.profile->assets.is_on[asset];
}

// What the calibration panel shows and does: the overlay, its profile, and the document's findings.
#pragma once

#include "commands/draw_overlay.h"
#include "surface/findings.h"
#include "tools/stage.h"

// Read the members freely; change them only through the calls below.
typedef struct RgsCalibrator {
    RgsSession *session;
    char *profile_source; // A built-in name or a path, as --profile takes it.
    RgsProfile profile;
    RgsLegend legend;     // With the overlay, which is off while the panel is hidden.
    RgsMarkCounts counts; // Of the last picture.
    struct RgsInspection *inspection;
} RgsCalibrator;

RgsCalibrator *rgs_calibrator_new(RgsSession *session);
void rgs_calibrator_free(RgsCalibrator *calibrator);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RgsCalibrator, rgs_calibrator_free)

// Any but Off shows the panel too, for its legend.
void rgs_calibrator_show(RgsCalibrator *calibrator, RgsOverlay overlay);

// A failure becomes the notice, and the profile stays.
bool rgs_calibrator_set_profile(RgsCalibrator *calibrator, const char *source);

void rgs_calibrator_set_counts(RgsCalibrator *calibrator, RgsMarkCounts counts);

// For a view: NULL while the overlay is off.
const RgsCalibration *rgs_calibrator_marks(const RgsCalibrator *calibrator);

// Selects and frames what the finding is about, under the overlay that shows it, with its rule on top.
void rgs_calibrator_go_to(RgsCalibrator *calibrator, RgsStage *stage, const RgsFinding *finding);

bool rgs_calibrator_can_fix(const RgsCalibrator *calibrator, const RgsFinding *finding);

// As one undo step; NULL fixes all. The outcome becomes the notice.
void rgs_calibrator_fix(RgsCalibrator *calibrator, const RgsFinding *finding);

// The numbers beside the ruler, as they are shown and typed. All but the rate are frames.
#pragma once

#include "tools/session.h"

typedef enum RgsTimeField {
    RGS_TIME_FRAME,
    RGS_TIME_START,
    RGS_TIME_END,
    RGS_TIME_RATE,
    RGS_TIME_FIELD_COUNT,
} RgsTimeField;

// Empty if no clip is open.
char *rgs_timing_text(const RgsSession *session, RgsTimeField field);

// Takes what a number's field does (expression.h). A change of the range or the rate is an undo step.
bool rgs_timing_enter(RgsSession *session, RgsTimeField field, const char *text, GError **error);

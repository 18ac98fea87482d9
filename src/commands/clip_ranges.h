// What the `clip` commands share: a clip, and a stretch of its time.
#pragma once

#include "commands/channel_targets.h"
#include "document/clip.h"

#define RGS_ARGUMENT_ONE_CLIP(text)                                                                          \
    {                                                                                                        \
        "clip", "Clip", RGS_ARGUMENT_CLIP, "CLIP", text, .required = true                                    \
    }
#define RGS_ARGUMENT_TIME(name, title, text)                                                                 \
    {                                                                                                        \
        name, title, RGS_ARGUMENT_NUMBER, "SECONDS", text, .maximum = RGS_LATEST_TIME                        \
    }

// `--start` and `--end`, each in place of that end of `range`.
RgsTimeRange rgs_call_range(const RgsCall *call, RgsTimeRange range);

// It must end after it starts.
bool rgs_range_check(RgsTimeRange range, GError **error);

// Puts `start` and `end` in the JSON.
void rgs_range_report(RgsReport *report, RgsTimeRange range);

bool rgs_clip_has_working_range(const RgsClip *clip);

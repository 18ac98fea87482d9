// `--axes` and `--turn`, which mean the same wherever travel is taken.
#pragma once

#include "commands/call.h"
#include "rig/travel.h"

#define RGS_ARGUMENTS_TRAVEL_AXES                                                                            \
    {"axes",          "Axes", RGS_ARGUMENT_TEXT, "AXES", "The axes of travel: any mix of x, y and z.",       \
     .fallback = "xz"},                                                                                      \
    {                                                                                                        \
        "turn", "Turn about", RGS_ARGUMENT_CHOICE, NULL,                                                     \
            "The axis to turn about; without it, the third of two axes, y for xyz, and none for one.",       \
            .choices = (const char *const[])                                                                 \
        {                                                                                                    \
            "x", "y", "z", "none", NULL                                                                      \
        }                                                                                                    \
    }

// `axes` starts as zeros.
bool rgs_call_travel_axes(const RgsCall *call, RgsTravelAxes *axes, GError **error);

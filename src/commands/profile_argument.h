// The --profile of every command that judges materials.
#pragma once

#include "commands/command.h"

#define RGS_ARGUMENT_PROFILE                                                                                 \
    {                                                                                                        \
        "profile", "Profile", RGS_ARGUMENT_TEXT, "NAME",                                                     \
            .help = "The limits: default, linear, strict, unity, substance, or a profile's file."            \
    }

// `check`. On the command line it takes many files and folders, which src/cli/check.c sees to.
#pragma once

#include "commands/call.h"
#include "surface/profile.h"

extern const RgsCommand rgs_command_check;

// The call's profile, with what its flags change.
bool rgs_check_choose_profile(const RgsCall *call, RgsProfile *profile, GError **error);

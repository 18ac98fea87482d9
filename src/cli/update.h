// `rigstep update`. It is not in the table of commands, so that no recipe can reach the network.
#pragma once

#include "cli/invocation.h"

extern const RgsCommand rgs_command_update;

// Gives the exit code.
int rgs_invocation_update(const RgsInvocation *invocation);

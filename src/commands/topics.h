// The headings of the table of commands, for help.
#pragma once

#include "commands/command.h"

// The heading that stands above this command, or NULL if it shares that of the one before.
const char *rgs_command_topic(const RgsCommand *command);

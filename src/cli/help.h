// Help and the reference page, made from the command table.
#pragma once

#include "commands/command.h"

char *rgs_help_overview(void);
char *rgs_help_group(const char *group);
char *rgs_help_command(const RgsCommand *command);

// docs/commands.md
char *rgs_help_reference(void);

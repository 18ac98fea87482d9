// Help, the reference page, the man page and completion, all made from the command table.
#pragma once

#include "commands/command.h"

char *rgs_help_overview(void);
char *rgs_help_group(const char *group);
char *rgs_help_command(const RgsCommand *command);

// docs/commands.md
char *rgs_help_reference(void);

// rigstep(1), in roff.
char *rgs_help_man_page(void);

// What the last word of `line`, a command line up to the cursor, may become: a line for each, with its
// description after a tab. It is empty where the shell should offer files.
char *rgs_help_completions(const char *line);

// How the commands are typed: what help, the man page and completion share.
#pragma once

#include "commands/command.h"

extern const char rgs_usage_conventions[];
extern const char rgs_usage_edit_summary[];

// -o, --json and --allow-outside, ended by a NULL name.
extern const RgsArgument *const rgs_usage_common_options;

// RgsCommand: those of the table, and then `update`, which works on no document.
GPtrArray *rgs_usage_commands(void);

// As rgs_command_take, for all of those.
const RgsCommand *rgs_usage_take_command(const char *const **words, GError **error);

// "rigstep mirror FILE [OPTIONS] [-o OUT]"
char *rgs_usage_line(const RgsCommand *command);

// RgsArgument: the command's own options; with `has_common`, also the common ones that it takes.
GPtrArray *rgs_usage_options(const RgsCommand *command, bool has_common);

// "--plane x|y|z", and its help with what the declaration adds.
char *rgs_usage_spelling(const RgsArgument *option);
char *rgs_usage_description(const RgsArgument *option);

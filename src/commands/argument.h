// The text of an argument: whether it suits its declaration, and what it means.
#pragma once

#include "commands/command.h"

// Against the argument's type and limits. `text` is NULL for a flag.
bool rgs_argument_check(const RgsArgument *argument, const char *text, GError **error);

// Reads exactly `count` numbers with commas between them.
bool rgs_argument_numbers(const char *text, int count, double *numbers);

// The position of `text` among the argument's choices, in any case; or -1.
int rgs_argument_choice(const RgsArgument *argument, const char *text);

// A command's messages in the words of its form.
#pragma once

#include "commands/command.h"

// "--in-place" becomes "“In place”", and the command's name at the start its title. What a message quotes
// stays as it is.
char *rgs_wording_for_form(const RgsCommand *command, const char *message);

// Rigstep's three programs lie side by side, in a build folder and once installed.
#pragma once

// Call it first in main, with argv[0].
void rgs_programs_locate(const char *running);

// Their folder, with links followed. NULL if it is not known.
const char *rgs_programs_folder(void);

// The path of the program with that name: in their folder, else on the PATH, else NULL.
char *rgs_programs_find(const char *name);

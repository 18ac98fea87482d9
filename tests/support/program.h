// The program itself, as a script calls it.
#pragma once

#include <stdbool.h>

typedef struct TestOutcome {
    int code;
    char *out; // Both are freed when the test ends.
    char *errors;
} TestOutcome;

// Runs `rigstep` with those words in the scratch folder. A crash fails the test.
TestOutcome test_program(const char *line);

// The same for a line of the shell, with the programs on its path, a scratch home and no display.
TestOutcome test_shell(const char *line);

// The files of tests/stored, and what commands say of them.
#pragma once

#include "support/edits.h"

const char *test_stored(const char *name);

// Copies one into the scratch folder, and gives its path there.
const char *test_stored_copy(const char *name, const char *to);

// It must open without a warning, which might tell of something lost. Freed when the test ends.
RgsDocument *test_stored_open(const char *path);

// The JSON of the command has `want` at `path`, as test_json_at writes it.
typedef struct TestFact {
    const char *command;
    const char *path;
    const char *want;
} TestFact;

// The list ends with zeros.
void assert_facts(RgsDocument *document, const TestFact *facts);

// The channel's keys with their tangents, as `keys paste` takes them; or its value, if it has none.
const char *test_curve(RgsDocument *document, const char *clip, const char *node, const char *channel);

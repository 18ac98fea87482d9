// For tests of the commands that edit: objects by name, values as `get` reads them, and lines that must fail.
#pragma once

#include "support/files.h"
#include "support/support.h"

// Exactly one must be meant.
RgsId test_find(const RgsDocument *document, RgsKind kind, const char *name);

// The `value` of `get` with these options, as test_json_at writes it.
const char *test_get(RgsDocument *document, const char *options);

// The line fails with a message that holds `part`, and leaves the document as it was.
void test_refuse(RgsDocument *document, const char *line, const char *part);

// The demo character beside an extension that nobody knows, saved as `name`, a .gltf.
const char *test_demo_with_unknown_extension(const char *name);

// The warnings of a save as `saved.glb`, one a line.
const char *test_warnings_of_saving(const RgsDocument *document);

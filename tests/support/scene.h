// Scenes with loaded characters.
#pragma once

#include "support/edits.h"

// A new document with `path` loaded as hero, and as guard at (2, 0, 0). Freed when the test ends.
RgsDocument *test_two_characters(const char *path);

// Where a node is in the world. `clip` may be NULL.
vec3s test_place(const RgsDocument *document, const char *clip, float time, const char *node);

// How many elements one of the file's arrays has.
size_t test_count(const char *path, const char *array);

// Where three.js puts each node of a .glb, in the file's order. Freed when the test ends.
const vec3s *test_three_places(const char *path, uint32_t animation, float time);

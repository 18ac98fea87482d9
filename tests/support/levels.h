// For tests of levels: an empty one, a small kit and a game's types, and what a saved file says.
#pragma once

#include "support/edits.h"

// Freed when the test ends. It runs each line of `recipe` as a step.
RgsDocument *test_level(const char *recipe);

// `path` within the `extras.placable` of the node of that name, as test_json_at writes it.
const char *test_placable(const RgsDocument *document, const char *name, const char *path);

// How many elements an array of the file's JSON has.
size_t test_array_size(const char *file, const char *array);

// A textured square in the scratch folder: a .gltf with side files. Its one node is moved by `shift` along X.
const char *test_piece(const char *name, float shift);

// The rules of the level's issues, each followed by a blank.
const char *test_issues(const RgsDocument *document);

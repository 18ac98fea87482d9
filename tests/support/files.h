// Files for tests: made from text, edited through recipe lines, and read back by us and by others.
#pragma once

#include "commands/command.h"

// Writes a scratch file and gives its path. In test_write_json, ' stands for ".
const char *test_write(const char *name, const void *data, gssize size);
const char *test_write_json(const char *name, const char *format, ...) G_GNUC_PRINTF(2, 3);

// A data URI. This and the next three are freed when the test ends.
const char *test_data_uri(const void *data, size_t size);
GBytes *test_read(const char *path);
// The JSON of a .gltf or .glb.
json_t *test_read_json(const char *path);
// The file must open.
RgsDocument *test_open(const char *path);

// Saves into the scratch folder and gives the path.
const char *test_save(const RgsDocument *document, const char *name);

// Runs a line such as "mirror --clip Walk". The report is freed when the test ends; NULL on an error.
RgsReport *test_try(RgsDocument *document, const char *line, GError **error);
// The line must succeed.
RgsReport *test_run(RgsDocument *document, const char *format, ...) G_GNUC_PRINTF(2, 3);

// The demo character with few triangles, saved as `name`.
const char *test_demo_file(const char *name);

// The member at `path`, where a number picks an array's element, as compact JSON with ' for "; or "missing".
const char *test_json_at(const json_t *json, const char *path);

// The names in a folder, sorted, with blanks between them.
const char *test_listing(const char *folder);

// The Khronos validator finds no error in any of the files. The list ends with NULL.
void assert_valid(const char *path, ...) G_GNUC_NULL_TERMINATED;

#define assert_same_bytes(a, b) g_assert_true(g_bytes_equal(test_read(a), test_read(b)))

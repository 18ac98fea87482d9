// Importing a file in a test, and measuring what came of it.
#pragma once

#include "document/material.h"
#include "formats/open.h"
#include "rig/pose.h"
#include "support/files.h"
#include "support/scene.h"
#include "support/support.h"

// All of it is freed when the test ends.
typedef struct TestImport {
    RgsDocument *document;
    const char *warnings; // One a line.
} TestImport;

// It must open.
TestImport test_import_with(const char *path, RgsOpenOptions options);
// It must open with no warning.
RgsDocument *test_import(const char *path);

// It must be refused, with the file's name and `cause`.
void assert_refused(const char *path, const char *cause);

#define assert_holds(text, part) g_assert_cmpstr(strstr(text, part) ? (part) : (text), ==, part)

// The names of all of a kind, with blanks between them.
const char *test_names(const RgsDocument *document, RgsKind kind);

// In the world. `clip` is a name, or NULL for the rest pose. The array (vec3s) is freed when the test ends.
GArray *test_vertices(const RgsDocument *document, const char *clip, float time);

// Their lowest and highest coordinates.
void test_bounds(const GArray *vertices, vec3s bounds[2]);

void assert_no_stray_scale(const RgsDocument *document);

// A scratch PNG of one pixel.
const char *test_pixel_file(const char *name, uint32_t rgba);
// The first pixel of that map in the first material that has it, or 0.
uint32_t test_map_pixel(const RgsDocument *document, RgsMap map);

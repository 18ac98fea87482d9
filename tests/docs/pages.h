// The manual's Markdown, as far as its tests need it.
#pragma once

#include <glib.h>

typedef struct TestBlock {
    char *section;  // The anchor of the heading above it.
    char *language; // Empty for an indented block.
    GString *text;
    int line;
} TestBlock;

typedef struct TestPage {
    char *name;         // From the top of the tree: "docs/tags.md".
    GString *prose;     // All that is outside its blocks of code.
    GPtrArray *anchors; // char *
    GPtrArray *blocks;  // TestBlock *
} TestPage;

// README.md, CONTRIBUTING.md and each page in docs/. They last as long as the program.
const GPtrArray *test_pages(void);

// NULL if there is no such page.
const TestPage *test_page(const char *name);

// Each match of the pattern, as a list of its groups (GStrv). Freed when the test ends.
const GPtrArray *test_matches(const char *pattern, const char *text);

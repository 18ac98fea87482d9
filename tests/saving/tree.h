// All that the folder `work` in the scratch folder holds, at one moment.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Each file's path below `work` to its GBytes; a folder's path ends in a slash. Freed when the test ends.
typedef GHashTable TestTree;

TestTree *test_tree_take(void);

// Makes the folder hold that and no more.
void test_tree_restore(TestTree *tree);

// Whether the two have the same bytes at `path`, or both have none.
bool test_trees_agree(TestTree *a, TestTree *b, const char *path);

// The paths of `tree` that neither of the others has with those bytes, each followed by a blank.
const char *test_tree_beyond(TestTree *tree, TestTree *a, TestTree *b);

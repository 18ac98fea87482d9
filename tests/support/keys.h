// A small clip with keys on frames, and keys as text.
#pragma once

#include "document/document.h"

// Nodes A, B and C, and the clip Move from 0 to 60 at 30 frames a second. A's translate.x has keys on 0, 10
// and 30; A's rotate.y and B's translate.x on 10 and 20. C has none.
const char *test_keyed_file(const char *name);

// "0=1 10=2": frame and value of each key in the first clip. Freed when the test ends.
const char *test_keys(const RgsDocument *document, const char *node, const char *channel);

#define assert_keys(document, node, channel, want)                                                           \
    g_assert_cmpstr(test_keys(document, node, channel), ==, want)

// For tests of checks: flat cards whose shares are known by construction, written as glTF by hand.
#pragma once

#include "support/files.h"
#include "support/support.h"
#include "surface/check.h"

#define TEST_BLACK 0x000000FFU
#define TEST_GREY 0x808080FFU
#define TEST_WHITE 0xFFFFFFFFU

// A square PNG of equal upright stripes, 0xRRGGBBAA each, in the scratch folder.
const char *test_stripes_of(const char *name, uint32_t side, const uint32_t *colors, size_t count);
#define test_stripes(name, side, ...)                                                                        \
    test_stripes_of(name, side, (const uint32_t[]){__VA_ARGS__}, sizeof((uint32_t[]){__VA_ARGS__}) / 4)

// Each is JSON with ' for ", or NULL for the default. The mesh Card has two squares of a metre: the first
// faces +Z and has the left half of TEXCOORD_0, and the second faces +Y and has the right half. TEXCOORD_1 is
// the left half for both. Texture n shows image n, and accessor 3 is a dark vertex colour on the second
// square.
typedef struct TestCard {
    const char *name;       // card.gltf
    const char *material;   // Its members, beside the name Paint.
    const char *images[2];  // File names.
    const char *sampler;    // Its members.
    const char *attributes; // More of them, each after a comma.
    const char *primitive;  // More members, each after a comma.
    const char *nodes;      // One that shows mesh 0.
    const char *root;       // More members, each after a comma.
} TestCard;

const char *test_card(TestCard card);

// `profile` is the members of a profile's file, or NULL. Freed when the test ends.
const RgsFindings *test_check(const char *path, const char *profile);

// Of the first material.
double test_share(const RgsFindings *findings, RgsRule rule);

// The rules of all findings, with blanks between them.
const char *test_rules_found(const RgsFindings *findings);

// The first finding of that rule, which must be there.
const RgsFinding *test_finding(const RgsFindings *findings, const char *rule);

#define assert_text_holds(text, part) g_assert_cmpstr(strstr(text, part) ? (part) : (text), ==, part)

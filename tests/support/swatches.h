// A flat card of 2 by 2 m that faces +Z, for tests of overlays and fixes. Its node is Card, its material
// Paint.
#pragma once

#include "support/edits.h"
#include "surface/check.h"

typedef struct TestMap {
    uint32_t width; // 0 for no map.
    uint32_t height;
    const uint32_t *texels; // 0xRRGGBBAA, top row first.
} TestMap;

typedef struct TestSwatches {
    const char *factors; // Members of pbrMetallicRoughness, with ' for "; at least one.
    TestMap base;        // In base.png.
    TestMap finish;      // In finish.png.
    const float *tints;  // RGB for the four corners, from the bottom left against the clock; or NULL.
    const char *more;    // Members of the material, each with a comma; or NULL.
    bool turns_finish;   // A quarter turn, so that the two maps lie differently.
    bool is_glossy;      // The factors and maps are those of KHR_materials_pbrSpecularGlossiness.
} TestSwatches;

const char *test_swatches_file(TestSwatches swatches);
const char *test_map_file(const char *name, TestMap map);

// Freed when the test ends.
const RgsFindings *test_findings(const RgsDocument *document, const char *profile);

// The rules that it finds broken, with blanks between them.
const char *test_broken_rules(const RgsDocument *document, const char *profile);

#define TEST_SHADE(level) ((uint32_t)(level)*0x01010100U + 0xFF)
#define TEST_FINISH(roughness, metallic)                                                                     \
    (0xFF0000FFU + ((uint32_t)(roughness) << 16) + ((uint32_t)(metallic) << 8))

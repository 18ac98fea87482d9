// A mapping's file, as read.
#pragma once

#include "rig/retarget/skeleton.h"

#define RGS_MAPPING_HEADING "rigstep mapping"

enum {
    RGS_MAPPING_VERSION = 1,
    RGS_LARGEST_MAPPING = 1 << 20, // Bytes.
};

typedef struct RgsMappingLine {
    uint32_t number;
    char *names[2]; // The source's and the target's; NULL where the line has none.
} RgsMappingLine;

struct RgsMappingFile {
    char *path;    // For messages, or NULL.
    GArray *lines; // RgsMappingLine
};

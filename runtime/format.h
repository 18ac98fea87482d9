// The records of an .rgs file, for the loader and the baker. docs/rgs-format.md gives their order and
// meaning.
#pragma once

#include "runtime/mirror.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "An .rgs file is used as it is read, which needs a little-endian processor."
#endif

#define RGS_FORMAT_MAGIC "RGS\x1a"

// No number in a file is larger, so that their squares and sums stay finite.
#define RGS_LARGEST_NUMBER 1e15F

enum {
    RGS_FORMAT_VERSION = 1,
    RGS_MOST_JOINTS = 1 << 20, // And values.
    RGS_MOST_FRAMES = 1 << 24, // A float counts this far.
};

// A pose is a list of rows. A block of them holds 16 joints, one component to a row; values follow the
// blocks.
enum {
    RGS_ROW_LENGTH = 16,
    RGS_TRANSLATION_ROW = 0,
    RGS_ROTATION_ROW = 3,
    RGS_SCALE_ROW = 7,
    RGS_BLOCK_ROWS = 10,
    RGS_RULE_ROWS = sizeof(RgsMirrorRule) / sizeof(float),
    RGS_RANGE_FLOATS = 4, // For each packed track.
};

typedef float RgsFloatRow[RGS_ROW_LENGTH];

static inline uint32_t rgs_rows_for(uint32_t count)
{
    return (count + RGS_ROW_LENGTH - 1) / RGS_ROW_LENGTH;
}

// Where a joint's first component is among the floats of blocks with `rows` rows each.
static inline size_t rgs_place_in_blocks(uint32_t joint, uint32_t rows)
{
    return (size_t)(joint / RGS_ROW_LENGTH) * rows * RGS_ROW_LENGTH + joint % RGS_ROW_LENGTH;
}

typedef struct RgsFileHeader {
    char magic[4];
    uint32_t version;
    uint32_t size;
    uint32_t checksum; // Of all that follows it.
    uint32_t joint_count;
    uint32_t value_count;
    uint32_t skin_count;
    uint32_t animation_count;
    uint32_t row_count;
    uint32_t text_size;
    uint32_t motion_joint;
    uint32_t can_mirror;
    float plane[4]; // A unit normal and the distance along it, or zeros.
} RgsFileHeader;

// A name is an offset into the text.
typedef struct RgsFileJoint {
    uint32_t name;
    uint32_t node;
    uint32_t partner;
} RgsFileJoint;

typedef struct RgsFileValue {
    uint32_t name;
    uint32_t joint;
    uint32_t kind;
    uint32_t partner;
} RgsFileValue;

typedef struct RgsFileSkin {
    uint32_t name;
    uint32_t joint_count;
} RgsFileSkin;

// The first three rows of a matrix.
typedef struct RgsAffine {
    float rows[3][4];
} RgsAffine;

typedef struct RgsFileAnimation {
    uint32_t name;
    float start;
    float duration;
    uint32_t event_count;
    uint32_t anchor_count;
    uint32_t turn_axis;
    float home[3];
    uint32_t range_count; // Floats, without the row of padding.
    uint32_t strip_count;
} RgsFileAnimation;

typedef struct RgsFileEvent {
    float time;
    uint32_t name;
    uint32_t mirrored_name;
} RgsFileEvent;

// With a rate of 0, the frames' times follow.
typedef struct RgsFileGrid {
    uint32_t frame_count;
    float first;
    float rate;
} RgsFileGrid;

typedef struct RgsFileWaypoint {
    float position[3];
    float turn;
} RgsFileWaypoint;

typedef struct RgsFileStrip {
    uint32_t pack_count;
    uint32_t line_count;
    uint32_t is_fast; // Its rotations are so far apart that a straight line would change pace visibly.
} RgsFileStrip;

// The 16-bit tracks of one property in one block. A strip lists its rotations first.
typedef struct RgsFilePack {
    uint32_t row;
    uint32_t joints; // A bit for each.
} RgsFilePack;

static inline bool rgs_is_rotation_pack(RgsFilePack pack)
{
    return pack.row % RGS_BLOCK_ROWS == RGS_ROTATION_ROW;
}

// The CRC-32 of zip and PNG, over what follows the header's checksum. `size` covers a header at least.
uint32_t rgs_file_checksum(const void *file, size_t size);

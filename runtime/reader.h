// Walks a file once, from front to back. It holds no offsets, so checking takes time in step with its size.
#pragma once

#include "runtime/rig.h"

typedef struct RgsReader {
    RgsRig *rig;
    size_t offset;
    RgsLoadError error; // The first one.
} RgsReader;

// Gives false.
bool rgs_reader_fail(RgsReader *reader, RgsStatus status, const char *message);

static inline bool rgs_reader_require(RgsReader *reader, bool holds, const char *message)
{
    if (!holds)
        rgs_reader_fail(reader, RGS_DAMAGED, message);
    return holds;
}

// The next records; NULL if the file ends first, or after any error. Moves on to a multiple of four bytes.
const void *rgs_reader_take(RgsReader *reader, uint64_t count, size_t size);

// The same, with a check of each.
const float *rgs_reader_floats(RgsReader *reader, uint64_t count);
const uint32_t *rgs_reader_indices(RgsReader *reader, uint32_t count, size_t limit);

bool rgs_reader_check_floats(RgsReader *reader, const float *numbers, size_t count);
bool rgs_reader_check_name(RgsReader *reader, uint32_t name);

// Memory for `count` things that each take at least `least` bytes of what is left of the file.
void *rgs_reader_allocate(RgsReader *reader, uint32_t count, size_t size, size_t least);

bool rgs_read_animation(RgsReader *reader, RgsAnimation *animation);

// What the kernels need beside the file, from parts of it that are already checked.
bool rgs_plan_steps(RgsReader *reader, RgsRig *rig);
bool rgs_plan_mirror(RgsReader *reader, RgsRig *rig);
// These two add what they allocate to the animation's bytes.
bool rgs_plan_placements(RgsReader *reader, RgsAnimation *animation);
bool rgs_plan_spaces(RgsReader *reader, RgsAnimation *animation);

#include "runtime/reader.h"

bool rgs_reader_fail(RgsReader *reader, RgsStatus status, const char *message)
{
    if (reader->error.status == RGS_OK)
        reader->error = (RgsLoadError){status, message ? message : rgs_status_text(status), reader->offset};
    return false;
}

static bool has_room(RgsReader *reader, uint64_t count, size_t size)
{
    return reader->error.status == RGS_OK &&
           rgs_reader_require(reader, count <= (reader->rig->header.size - reader->offset) / size,
                              "A count is larger than the file has room for.");
}

const void *rgs_reader_take(RgsReader *reader, uint64_t count, size_t size)
{
    if (!has_room(reader, count, size))
        return NULL;
    const unsigned char *records = (const unsigned char *)reader->rig->bytes + reader->offset;
    reader->offset += ((size_t)count * size + 3) / 4 * 4;
    return records;
}

bool rgs_reader_check_floats(RgsReader *reader, const float *numbers, size_t count)
{
    bool are_sound = true;
    for (size_t i = 0; i < count; i++)
        are_sound &= fabsf(numbers[i]) <= RGS_LARGEST_NUMBER;
    return rgs_reader_require(reader, are_sound, "A number is too large, or is not a number.");
}

const float *rgs_reader_floats(RgsReader *reader, uint64_t count)
{
    const float *numbers = rgs_reader_take(reader, count, sizeof(float));
    return numbers && rgs_reader_check_floats(reader, numbers, (size_t)count) ? numbers : NULL;
}

const uint32_t *rgs_reader_indices(RgsReader *reader, uint32_t count, size_t limit)
{
    const uint32_t *indices = rgs_reader_take(reader, count, sizeof(uint32_t));
    for (uint32_t i = 0; indices && i < count; i++) {
        if (!rgs_reader_require(reader, indices[i] < limit, "An index is out of range."))
            return NULL;
    }
    return indices;
}

bool rgs_reader_check_name(RgsReader *reader, uint32_t name)
{
    return rgs_reader_require(reader, name < reader->rig->header.text_size, "A name lies outside the text.");
}

void *rgs_reader_allocate(RgsReader *reader, uint32_t count, size_t size, size_t least)
{
    if (!has_room(reader, count, least))
        return NULL;
    void *memory = rgs_allocate(&reader->rig->allocator, count, size);
    if (!memory)
        rgs_reader_fail(reader, RGS_NO_MEMORY, NULL);
    return memory;
}

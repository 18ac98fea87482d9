// Binary FBX. A record is its end, its count of values, their size, a name, the values and its children.
#include "import/fbx/records.h"

#include "document/error.h"

#include <string.h>

enum {
    VERSION_OFFSET = 23,
    BIG_ENDIAN_MARK = 1, // In the byte before the version.
    FIRST_WIDE_VERSION = 7500
};

typedef struct Cursor {
    char *data;
    size_t size;
    size_t at;
    size_t word; // The size of a record's first three numbers.
    bool is_damaged;
} Cursor;

static char *take(Cursor *cursor, uint64_t size)
{
    cursor->is_damaged |= size > cursor->size - cursor->at;
    if (cursor->is_damaged)
        return NULL;
    cursor->at += size;
    return cursor->data + cursor->at - size;
}

static uint64_t take_count(Cursor *cursor, size_t size)
{
    uint64_t count = 0;
    const char *bytes = take(cursor, size);
    if (bytes)
        memcpy(&count, bytes, size);
    return count;
}

static RgsFbxValue take_value(Cursor *cursor)
{
    RgsFbxValue value = {.type = (char)take_count(cursor, 1)};
    const bool is_text = value.type == 'S' || value.type == 'R';
    cursor->is_damaged |= !is_text && rgs_fbx_number_size(value.type) == 0;
    if (!is_text && g_ascii_isupper(value.type)) {
        const char *bytes = take(cursor, rgs_fbx_number_size(value.type));
        return bytes ? rgs_fbx_number_at(bytes, value.type) : value;
    }
    if (is_text) {
        value.type = 'S';
    } else {
        value.count = (uint32_t)take_count(cursor, 4);
        value.is_deflated = take_count(cursor, 4) != 0;
    }
    value.size = take_count(cursor, 4);
    value.data = take(cursor, value.size);
    return value;
}

// A record of zeros ends a list.
static void take_children(Cursor *cursor, RgsFbxRecord *parent, uint64_t limit, int depth)
{
    cursor->is_damaged |= depth > RGS_FBX_DEEPEST_RECORD;
    for (RgsFbxRecord **link = &parent->first; cursor->at < limit && !cursor->is_damaged;) {
        const uint64_t end = take_count(cursor, cursor->word), count = take_count(cursor, cursor->word);
        const uint64_t size = take_count(cursor, cursor->word), name_size = take_count(cursor, 1);
        if (end == 0)
            return;
        cursor->is_damaged |= end > limit || size > end || count > size / 2;
        if (cursor->is_damaged)
            return;
        RgsFbxRecord *record = *link = g_new(RgsFbxRecord, 1);
        *record = (RgsFbxRecord){.name = take(cursor, name_size),
                                 .name_size = name_size,
                                 .values = g_new(RgsFbxValue, count),
                                 .value_count = (uint32_t)count};
        for (uint32_t i = 0; i < count && !cursor->is_damaged; i++)
            record->values[i] = take_value(cursor);
        take_children(cursor, record, end, depth + 1);
        cursor->is_damaged |= cursor->at != end;
        link = &record->next;
    }
}

RgsFbxRecord *rgs_fbx_parse_binary(char *data, size_t size, GError **error)
{
    if (size >= VERSION_OFFSET && data[VERSION_OFFSET - 1] == BIG_ENDIAN_MARK) {
        g_set_error(error, RGS_ERROR, RGS_ERROR_UNSUITABLE, "it is big-endian FBX; export it again");
        return NULL;
    }
    Cursor cursor = {.size = size};
    cursor.data = data;
    take(&cursor, VERSION_OFFSET);
    cursor.word = take_count(&cursor, 4) >= FIRST_WIDE_VERSION ? 8 : 4;
    RgsFbxRecord *root = g_new0(RgsFbxRecord, 1);
    take_children(&cursor, root, size, 0);
    if (!cursor.is_damaged)
        return root;
    g_set_error(error, RGS_ERROR, RGS_ERROR_INVALID,
                "it is damaged or cut off: the record at byte %zu of %zu does not fit", cursor.at, size);
    return NULL;
}

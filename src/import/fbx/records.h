// An FBX file as its tree of records, binary or text. Arrays stay packed until they are asked for. Like all
// that this program makes, the tree lasts until the process ends.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum {
    RGS_FBX_DEEPEST_RECORD = 64
};

typedef struct RgsFbxValue {
    // 'N' for a number, 'S' for text or bytes; for an array its element's letter, or 't' if it is text.
    char type;
    bool is_deflated;
    uint32_t count; // Of an array's elements.
    int64_t integer;
    double number;
    const char *data;
    size_t size;
} RgsFbxValue;

typedef struct RgsFbxRecord {
    char *name; // Within the file's bytes, and not ended by a zero.
    size_t name_size;
    RgsFbxValue *values;
    uint32_t value_count;
    struct RgsFbxRecord *first;
    struct RgsFbxRecord *next;
} RgsFbxRecord;

// A zero byte follows the data. Each gives a nameless record that holds the file's.
RgsFbxRecord *rgs_fbx_parse_binary(char *data, size_t size, GError **error);
RgsFbxRecord *rgs_fbx_parse_text(char *data, size_t size, GError **error);

// The rest take NULL for a record.
bool rgs_fbx_is(const RgsFbxRecord *record, const char *name);
const RgsFbxRecord *rgs_fbx_child(const RgsFbxRecord *record, const char *name);
const RgsFbxRecord *rgs_fbx_first(const RgsFbxRecord *record);

// Zeros if there is none.
RgsFbxValue rgs_fbx_value(const RgsFbxRecord *record, uint32_t index);
bool rgs_fbx_value_is(const RgsFbxRecord *record, uint32_t index, const char *text);

typedef struct RgsFbxArray {
    double *values;
    uint32_t count;
} RgsFbxArray;

// The array that a child holds. Empty if it is missing or damaged.
RgsFbxArray rgs_fbx_array(const RgsFbxRecord *record, const char *child);

// A little-endian number of that FBX type, and its size: 0 for a letter that is no number's.
RgsFbxValue rgs_fbx_number_at(const char *data, char type);
size_t rgs_fbx_number_size(char type);

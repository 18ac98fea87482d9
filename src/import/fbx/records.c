#include "import/fbx/records.h"

#include <string.h>
#include <zlib.h>

enum {
    DEFLATE_BEST_RATIO = 1032
};

bool rgs_fbx_is(const RgsFbxRecord *record, const char *name)
{
    return record && record->name_size == strlen(name) && memcmp(record->name, name, record->name_size) == 0;
}

const RgsFbxRecord *rgs_fbx_first(const RgsFbxRecord *record)
{
    return record ? record->first : NULL;
}

const RgsFbxRecord *rgs_fbx_child(const RgsFbxRecord *record, const char *name)
{
    const RgsFbxRecord *child = rgs_fbx_first(record);
    while (child && !rgs_fbx_is(child, name))
        child = child->next;
    return child;
}

RgsFbxValue rgs_fbx_value(const RgsFbxRecord *record, uint32_t index)
{
    return record && index < record->value_count ? record->values[index] : (RgsFbxValue){.data = ""};
}

bool rgs_fbx_value_is(const RgsFbxRecord *record, uint32_t index, const char *text)
{
    const RgsFbxValue value = rgs_fbx_value(record, index);
    return value.type == 'S' && value.size == strlen(text) && memcmp(value.data, text, value.size) == 0;
}

size_t rgs_fbx_number_size(char type)
{
    switch (g_ascii_toupper(type)) {
    case 'B':
    case 'C':
    case 'Z':
        return 1;
    case 'Y':
        return 2;
    case 'F':
    case 'I':
        return 4;
    case 'D':
    case 'L':
        return 8;
    default:
        return 0;
    }
}

// glTF is little-endian too, so Rigstep runs on no other kind of processor.
RgsFbxValue rgs_fbx_number_at(const char *data, char type)
{
    union {
        int64_t wide;
        int32_t narrow;
        float single;
        double twice;
    } bits = {0};
    const size_t size = rgs_fbx_number_size(type);
    memcpy(&bits, data, size);
    const char letter = g_ascii_toupper(type);
    const int64_t integer = size == 8 ? bits.wide : bits.narrow;
    if (letter == 'F' || letter == 'D')
        return (RgsFbxValue){.type = 'N', .number = letter == 'F' ? bits.single : bits.twice, .data = ""};
    return (RgsFbxValue){.type = 'N', .integer = integer, .number = (double)integer, .data = ""};
}

static RgsFbxArray read_text_array(RgsFbxValue value)
{
    const char *at = memchr(value.data, ':', value.size);
    if (!at || value.count > value.size)
        return (RgsFbxArray){0};
    const RgsFbxArray array = {g_new(double, value.count), value.count};
    at++;
    for (uint32_t i = 0; i < array.count; i++) {
        char *end = NULL;
        at += strspn(at, ", \t\r\n");
        array.values[i] = g_ascii_strtod(at, &end);
        if (end == at)
            return (RgsFbxArray){0};
        at = end;
    }
    return array;
}

static RgsFbxArray read_binary_array(RgsFbxValue value)
{
    const size_t element = rgs_fbx_number_size(value.type), size = element * value.count;
    if (size == 0 || size > value.size * (value.is_deflated ? DEFLATE_BEST_RATIO : 1))
        return (RgsFbxArray){0};
    g_autofree char *inflated = value.is_deflated ? g_malloc(size) : NULL;
    uLongf length = (uLongf)size;
    if (inflated &&
        (uncompress((Bytef *)inflated, &length, (const Bytef *)value.data, (uLong)value.size) != Z_OK ||
         length != size))
        return (RgsFbxArray){0};
    const RgsFbxArray array = {g_new(double, value.count), value.count};
    for (size_t i = 0; i < array.count; i++)
        array.values[i] =
            rgs_fbx_number_at((inflated ? inflated : value.data) + i * element, value.type).number;
    return array;
}

RgsFbxArray rgs_fbx_array(const RgsFbxRecord *record, const char *child)
{
    const RgsFbxValue value = rgs_fbx_value(rgs_fbx_child(record, child), 0);
    return value.type == 't' ? read_text_array(value) : read_binary_array(value);
}

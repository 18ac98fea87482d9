#include "runtime/format.h"

#include <string.h>

// One table for each byte of a word, which makes the four look-ups independent.
static void fill_tables(uint32_t tables[4][256])
{
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t sum = byte;
        for (int bit = 0; bit < 8; bit++)
            sum = sum >> 1 ^ (sum & 1) * 0xEDB88320U;
        tables[0][byte] = sum;
    }
    for (int table = 1; table < 4; table++) {
        for (uint32_t byte = 0; byte < 256; byte++)
            tables[table][byte] = tables[table - 1][byte] >> 8 ^ tables[0][tables[table - 1][byte] & 255];
    }
}

uint32_t rgs_file_checksum(const void *file, size_t size)
{
    uint32_t tables[4][256];
    fill_tables(tables);
    const unsigned char *bytes = file;
    uint32_t sum = UINT32_MAX;
    size_t at = offsetof(RgsFileHeader, joint_count);
    for (uint32_t word = 0; at + sizeof word <= size; at += sizeof word) {
        memcpy(&word, bytes + at, sizeof word);
        sum ^= word;
        sum = tables[3][sum & 255] ^ tables[2][sum >> 8 & 255] ^ tables[1][sum >> 16 & 255] ^
              tables[0][sum >> 24];
    }
    for (; at < size; at++)
        sum = sum >> 8 ^ tables[0][(sum ^ bytes[at]) & 255];
    return ~sum;
}

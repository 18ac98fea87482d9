#include "formats/glb.h"

#include "document/error.h"

#include <stdint.h>
#include <string.h>

enum {
    HEADER_SIZE = 12,
    CHUNK_HEADER_SIZE = 8,
    MAGIC = 0x46546C67,
    CHUNK_JSON = 0x4E4F534A,
    CHUNK_BINARY = 0x004E4942,
};

static uint32_t word_at(GBytes *file, size_t offset)
{
    uint32_t word = 0;
    memcpy(&word, (const char *)g_bytes_get_data(file, NULL) + offset, sizeof word);
    return word;
}

bool rgs_glb_is(GBytes *file)
{
    return g_bytes_get_size(file) >= sizeof(uint32_t) && word_at(file, 0) == MAGIC;
}

static bool check_header(GBytes *file, GError **error)
{
    const size_t size = g_bytes_get_size(file);
    if (size < HEADER_SIZE)
        return rgs_fail(error, RGS_ERROR_INVALID, "the file is cut off at byte %zu, inside its header", size);
    if (word_at(file, 4) != 2)
        return rgs_fail(error, RGS_ERROR_INVALID, "it is GLB version %u; only 2 is read", word_at(file, 4));
    if (word_at(file, 8) > size) {
        return rgs_fail(error, RGS_ERROR_INVALID,
                        "the file is cut off at byte %zu; its header promises %u bytes", size,
                        word_at(file, 8));
    }
    return true;
}

// Some exporters pad the JSON with zeros instead of blanks.
static GBytes *json_chunk(GBytes *file, size_t offset, size_t length)
{
    const char *text = (const char *)g_bytes_get_data(file, NULL) + offset;
    while (length > 0 && text[length - 1] == '\0')
        length--;
    return g_bytes_new_from_bytes(file, offset, length);
}

bool rgs_glb_split(GBytes *file, RgsGlb *parts, GError **error)
{
    *parts = (RgsGlb){0};
    if (!check_header(file, error))
        return false;
    const size_t end = word_at(file, 8);
    size_t at = HEADER_SIZE;
    for (size_t index = 0; at + CHUNK_HEADER_SIZE <= end; index++) {
        const size_t start = at + CHUNK_HEADER_SIZE;
        const size_t length = word_at(file, at);
        if (length > end - start)
            return rgs_fail(error, RGS_ERROR_INVALID, "the chunk at byte %zu runs past the end of the file",
                            at);
        if (index == 0 && word_at(file, at + 4) == CHUNK_JSON)
            parts->json = json_chunk(file, start, length);
        else if (index == 1 && word_at(file, at + 4) == CHUNK_BINARY)
            parts->binary = g_bytes_new_from_bytes(file, start, length);
        else if (!parts->rest)
            parts->rest = g_bytes_new_from_bytes(file, at, end - at);
        at = start + length;
    }
    return parts->json ||
           rgs_fail(error, RGS_ERROR_INVALID, "there is no JSON chunk at byte %d", HEADER_SIZE);
}

void rgs_glb_clear(RgsGlb *parts)
{
    g_clear_pointer(&parts->json, g_bytes_unref);
    g_clear_pointer(&parts->binary, g_bytes_unref);
    g_clear_pointer(&parts->rest, g_bytes_unref);
}

static size_t chunk_size(GBytes *content)
{
    return content ? CHUNK_HEADER_SIZE + ((g_bytes_get_size(content) + 3) & ~(size_t)3) : 0;
}

static void append_bytes(GString *file, GBytes *bytes)
{
    g_string_append_len(file, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
}

static void append_chunk(GString *file, uint32_t type, GBytes *content, char padding)
{
    const uint32_t header[] = {(uint32_t)(chunk_size(content) - CHUNK_HEADER_SIZE), type};
    g_string_append_len(file, (const char *)header, sizeof header);
    append_bytes(file, content);
    while (file->len % 4 != 0)
        g_string_append_c(file, padding);
}

GBytes *rgs_glb_join(const RgsGlb *parts, GError **error)
{
    const size_t size = HEADER_SIZE + chunk_size(parts->json) + chunk_size(parts->binary) +
                        (parts->rest ? g_bytes_get_size(parts->rest) : 0);
    if (size > UINT32_MAX) {
        g_set_error(error, RGS_ERROR, RGS_ERROR_LIMIT, "a .glb holds at most 4 GiB; save it as .gltf");
        return NULL;
    }
    GString *file = g_string_sized_new(size);
    const uint32_t header[] = {MAGIC, 2, (uint32_t)size};
    g_string_append_len(file, (const char *)header, sizeof header);
    append_chunk(file, CHUNK_JSON, parts->json, ' ');
    if (parts->binary)
        append_chunk(file, CHUNK_BINARY, parts->binary, '\0');
    if (parts->rest)
        append_bytes(file, parts->rest);
    return g_string_free_to_bytes(file);
}

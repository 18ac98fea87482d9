#include "formats/media_type.h"

#include <string.h>

const char *rgs_media_type(GBytes *bytes)
{
    static const struct {
        const char *type;
        size_t offset;
        const char *signature;
    } kinds[] = {
        {"image/png", 0, "\x89PNG\r\n\x1A\n"},
        {"image/jpeg", 0, "\xFF\xD8\xFF"},
        {"image/webp", 8, "WEBPVP8"},
        {"image/ktx2", 0, "\xABKTX 20\xBB"},
        {"image/avif", 4, "ftypavi"},
        {"image/vnd-ms.dds", 0, "DDS |"},
        {"image/gif", 0, "GIF8"},
    };
    size_t size = 0;
    const char *data = bytes ? g_bytes_get_data(bytes, &size) : NULL;
    for (size_t i = 0; data && i < G_N_ELEMENTS(kinds); i++) {
        const size_t length = strlen(kinds[i].signature);
        if (size >= kinds[i].offset + length &&
            memcmp(data + kinds[i].offset, kinds[i].signature, length) == 0)
            return kinds[i].type;
    }
    return NULL;
}

#include "surface/image_store.h"

#include "document/error.h"
#include "document/names.h"
#include "formats/model_image.h"
#include "formats/stated.h"
#include "formats/uri.h"

#include <stdlib.h>

enum {
    LOOKS = 4096,  // Texels that are enough to tell what kind of image it is.
    TOLERANCE = 2, // Levels that dithering or compression move a flat colour by.
};

typedef struct Entry {
    GMutex lock;
    uint32_t bookings;
    bool is_tried;
    RgsPixels pixels;
    RgsImageFacts facts;
} Entry;

struct RgsImageStore {
    const RgsDocument *document;
    uint32_t count;
    Entry *entries;
};

RgsImageStore *rgs_image_store_new(const RgsDocument *document)
{
    RgsImageStore *store = g_new(RgsImageStore, 1);
    const uint32_t count = rgs_document_slots(document, RGS_KIND_IMAGE);
    *store = (RgsImageStore){document, count, g_new0(Entry, count)};
    for (uint32_t i = 0; i < count; i++)
        g_mutex_init(&store->entries[i].lock);
    return store;
}

void rgs_image_store_free(RgsImageStore *store)
{
    for (uint32_t i = 0; i < store->count; i++) {
        g_mutex_clear(&store->entries[i].lock);
        g_clear_error(&store->entries[i].facts.error);
        g_free(store->entries[i].pixels.rgba);
    }
    g_free(store->entries);
    g_free(store);
}

static bool is_flat(const RgsPixels *pixels)
{
    const uint8_t *texel = pixels->rgba, *end = texel + (size_t)pixels->width * pixels->height * 4;
    while (texel < end && abs(texel[0] - 128) <= 1 && abs(texel[1] - 128) <= 1 && texel[2] >= 255 - TOLERANCE)
        texel += 4;
    return texel == end;
}

static RgsNormalLook look_of(const RgsPixels *pixels)
{
    uint32_t seen = 0, grey = 0, directions = 0;
    const uint64_t count = (uint64_t)pixels->width * pixels->height;
    for (uint32_t i = 0; i < LOOKS; i++) {
        // Steps of the golden ratio fall into no pattern of the image.
        const uint8_t *texel = pixels->rgba + ((uint32_t)(i * 2654435769U) * count >> 32) * 4;
        // Bakers leave what no island covers black or clear.
        if (texel[3] == 0 || texel[0] + texel[1] + texel[2] == 0)
            continue;
        const int x = texel[0] - 128, y = texel[1] - 128, z = texel[2] - 128;
        const int square = x * x + y * y + z * z;
        const bool is_grey = abs(x - y) <= TOLERANCE && abs(y - z) <= TOLERANCE;
        seen++;
        grey += is_grey;
        directions += !is_grey && z >= 0 && square > 90 * 90 && square < 165 * 165;
    }
    if (grey == seen || (grey * 10 >= seen * 9 && directions == 0))
        return RGS_NORMAL_LOOK_GREY;
    if (directions * 10 < (seen - grey) * 7)
        return RGS_NORMAL_LOOK_OTHER;
    return is_flat(pixels) ? RGS_NORMAL_LOOK_FLAT : RGS_NORMAL_LOOK_SOUND;
}

static void decode(const RgsDocument *document, RgsId id, Entry *entry)
{
    const RgsImage *image = rgs_image_get(document, id);
    GError **error = &entry->facts.error;
    entry->is_tried = true;
    if (!image->bytes) {
        const bool is_remote = rgs_uri_kind(rgs_stated_uri(image)) == RGS_URI_REMOTE;
        g_set_error_literal(error, RGS_ERROR, RGS_ERROR_FILE,
                            is_remote ? "it is on a network, and nothing is fetched"
                                      : "its file is missing or cannot be opened");
    } else if (rgs_model_image_decode(document, image, &entry->pixels, error)) {
        entry->facts =
            (RgsImageFacts){entry->pixels.width, entry->pixels.height, NULL, look_of(&entry->pixels)};
    }
}

void rgs_image_store_book(RgsImageStore *store, RgsId image)
{
    store->entries[rgs_id_slot(image)].bookings++;
}

const RgsPixels *rgs_image_store_take(RgsImageStore *store, RgsId image)
{
    Entry *entry = &store->entries[rgs_id_slot(image)];
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&entry->lock);
    if (!entry->is_tried)
        decode(store->document, image, entry);
    return entry->facts.error ? NULL : &entry->pixels;
}

void rgs_image_store_release(RgsImageStore *store, RgsId image)
{
    Entry *entry = &store->entries[rgs_id_slot(image)];
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&entry->lock);
    if (--entry->bookings == 0)
        g_clear_pointer(&entry->pixels.rgba, g_free);
}

void rgs_image_store_inspect(RgsImageStore *store, RgsId image)
{
    Entry *entry = &store->entries[rgs_id_slot(image)];
    // Whoever holds the lock is decoding it, or has.
    if (!g_mutex_trylock(&entry->lock))
        return;
    if (!entry->is_tried)
        decode(store->document, image, entry);
    if (entry->bookings == 0)
        g_clear_pointer(&entry->pixels.rgba, g_free);
    g_mutex_unlock(&entry->lock);
}

const RgsImageFacts *rgs_image_store_facts(const RgsImageStore *store, RgsId image)
{
    return &store->entries[rgs_id_slot(image)].facts;
}

char *rgs_image_label(const RgsDocument *document, RgsId image)
{
    const char *uri = rgs_stated_uri(rgs_image_get(document, image));
    if (!uri)
        return rgs_names_label(document, image);
    g_autofree char *path = g_uri_unescape_string(uri, NULL);
    const char *name = path ? path : uri;
    return g_utf8_make_valid(g_str_has_prefix(name, "./") ? name + 2 : name, -1);
}

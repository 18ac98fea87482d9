#include "surface/packing.h"

#include "formats/disk.h"

enum {
    PLANES = 4
};

typedef struct Plane {
    char *path;    // NULL for what was kept of an earlier image.
    GBytes *bytes; // Encoded, as they were read. NULL for white.
    RgsPixelPlane plane;
    bool is_inverted;
} Plane;

typedef struct Packing {
    GBytes *result;
    const GBytes *image; // Shows `result`, and owns the packing.
    Plane planes[PLANES];
} Packing;

static GMutex lock;
static GHashTable *packings; // By their images.

static const Packing *packing_of(const GBytes *image)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    return packings ? g_hash_table_lookup(packings, image) : NULL;
}

static void forget(void *data)
{
    Packing *packing = data;
    g_mutex_lock(&lock);
    g_hash_table_remove(packings, packing->image);
    g_mutex_unlock(&lock);
    for (int i = 0; i < PLANES; i++) {
        g_free(packing->planes[i].path);
        g_bytes_unref(packing->planes[i].bytes);
    }
    g_bytes_unref(packing->result);
    g_free(packing);
}

// A plane that is kept of an image which was packed itself goes on following its file.
static Plane plane_of(RgsPlaneSource source)
{
    if (!source.picture)
        return (Plane){0};
    const Packing *earlier = packing_of(source.picture->bytes);
    const Plane from =
        earlier ? earlier->planes[source.plane]
                : (Plane){(char *)source.picture->path, source.picture->bytes, source.plane, false};
    return (Plane){from.path ? g_canonicalize_filename(from.path, NULL) : NULL,
                   from.bytes ? g_bytes_ref(from.bytes) : NULL, from.plane,
                   from.is_inverted != source.is_inverted};
}

GBytes *rgs_packing_compose(const RgsPlaneSource sources[4], GError **error)
{
    GBytes *result = rgs_picture_compose(sources, error);
    if (!result)
        return NULL;
    Packing *packing = g_new(Packing, 1);
    GBytes *image =
        g_bytes_new_with_free_func(g_bytes_get_data(result, NULL), g_bytes_get_size(result), forget, packing);
    *packing = (Packing){result, .image = image};
    for (int i = 0; i < PLANES; i++)
        packing->planes[i] = plane_of(sources[i]);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    packings = packings ? packings : g_hash_table_new(NULL, NULL);
    g_hash_table_insert(packings, image, packing);
    return image;
}

void rgs_packing_list_files(GBytes *image, GPtrArray *paths)
{
    const Packing *packing = packing_of(image);
    for (int i = 0; packing && i < PLANES; i++) {
        if (packing->planes[i].path)
            g_ptr_array_add(paths, g_strdup(packing->planes[i].path));
    }
}

// The first plane that comes from the same picture.
static int first_alike(const Packing *packing, int index)
{
    const Plane *own = &packing->planes[index];
    int first = 0;
    while (own->path ? g_strcmp0(packing->planes[first].path, own->path) != 0
                     : packing->planes[first].bytes != own->bytes)
        first++;
    return first;
}

// `contents` has the bytes of each plane that is the first of its picture, else NULL.
static GBytes *compose_again(const Packing *packing, const GPtrArray *contents, GError **error)
{
    g_autoptr(GPtrArray) pictures = g_ptr_array_new_with_free_func((GDestroyNotify)rgs_picture_free);
    RgsPlaneSource sources[PLANES];
    for (int i = 0; i < PLANES; i++) {
        const Plane *plane = &packing->planes[i];
        GBytes *bytes = contents->pdata[i];
        RgsPicture *picture =
            bytes ? rgs_picture_new(bytes, plane->path ? plane->path : "a kept map", error) : NULL;
        if (bytes && !picture)
            return NULL;
        if (picture)
            picture->path = plane->path;
        g_ptr_array_add(pictures, picture);
        sources[i] =
            (RgsPlaneSource){pictures->pdata[first_alike(packing, i)], plane->plane, plane->is_inverted};
    }
    return rgs_packing_compose(sources, error);
}

GBytes *rgs_packing_renew(GBytes *image, GPtrArray *changed, GError **error)
{
    const Packing *packing = packing_of(image);
    g_autoptr(GPtrArray) contents = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    const uint32_t before = changed->len;
    for (int i = 0; packing && i < PLANES; i++) {
        const Plane *plane = &packing->planes[i];
        const bool is_first = plane->bytes && first_alike(packing, i) == i;
        // The image is a copy, so it has no need of a file that is gone.
        GBytes *bytes = is_first && plane->path ? rgs_disk_read(plane->path, NULL) : NULL;
        if (bytes && !g_bytes_equal(bytes, plane->bytes))
            g_ptr_array_add(changed, g_strdup(plane->path));
        g_ptr_array_add(contents, is_first && !bytes ? g_bytes_ref(plane->bytes) : bytes);
    }
    return changed->len > before ? compose_again(packing, contents, error) : NULL;
}

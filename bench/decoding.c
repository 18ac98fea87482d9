// Reads and decodes the images that are named, on all cores, and does nothing else: the yardstick of `check`.
#include "formats/disk.h"
#include "formats/image.h"
#include "surface/crew.h"

#include <stdio.h>
#include <stdlib.h>

static void decode(uint32_t index, void *data)
{
    const char *path = ((char **)data)[index];
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = rgs_disk_read(path, &error);
    RgsPixels pixels;
    if (!bytes || !rgs_image_decode(bytes, &pixels, &error)) {
        (void)fprintf(stderr, "%s: %s\n", path, error->message);
        exit(2);
    }
    g_free(pixels.rgba);
}

int main(int count, char **words)
{
    g_autoptr(RgsCrew) crew = rgs_crew_new(0);
    rgs_crew_run(crew, (uint32_t)count - 1, decode, words + 1);
    return 0;
}

#include "surface/picture.h"

#include "formats/media_type.h"

#include <math.h>

// Of the correlation that tells the two kinds of normal map apart. It is 1 for a perfect map.
#define LEAST_AGREEMENT 0.25

enum {
    TILE_SIDE = 32,
    LEAST_VOTES = 4,
    LEAST_MAJORITY = 10 // To one.
};

RgsPicture *rgs_picture_new(GBytes *bytes, const char *name, GError **error)
{
    RgsPicture picture = {0};
    if (!rgs_image_decode(bytes, &picture.pixels, error)) {
        g_prefix_error(error, "%s: ", name);
        return NULL;
    }
    picture.bytes = g_bytes_ref(bytes);
    return g_memdup2(&picture, sizeof picture);
}

void rgs_picture_free(RgsPicture *picture)
{
    if (!picture)
        return;
    g_bytes_unref(picture->bytes);
    g_free(picture->pixels.rgba);
    g_free(picture);
}

static uint8_t value_at(const RgsPixels *pixels, uint32_t x, uint32_t y, RgsPixelPlane plane)
{
    return pixels->rgba[((size_t)y * pixels->width + x) * 4 + plane];
}

// The two pixels of `size` that pixel `index` of `stretched` lies between.
typedef struct Between {
    uint32_t first;
    uint32_t second;
    float share;
} Between;

static Between between(uint32_t index, uint32_t stretched, uint32_t size)
{
    const float place = fmaxf(((float)index + 0.5F) * (float)size / (float)stretched - 0.5F, 0);
    return (Between){(uint32_t)place, MIN((uint32_t)place + 1, size - 1), place - floorf(place)};
}

static float along_row(const RgsPixels *pixels, Between x, uint32_t y, RgsPixelPlane plane)
{
    return (float)value_at(pixels, x.first, y, plane) * (1 - x.share) +
           (float)value_at(pixels, x.second, y, plane) * x.share;
}

static uint8_t sample(const RgsPlaneSource *source, const RgsPixels *target, uint32_t x, uint32_t y)
{
    const RgsPixels *pixels = &source->picture->pixels;
    if (pixels->width == target->width && pixels->height == target->height)
        return value_at(pixels, x, y, source->plane);
    const Between across = between(x, target->width, pixels->width),
                  down = between(y, target->height, pixels->height);
    return (uint8_t)(along_row(pixels, across, down.first, source->plane) * (1 - down.share) +
                     along_row(pixels, across, down.second, source->plane) * down.share + 0.5F);
}

static void fill_plane(const RgsPixels *target, int plane, const RgsPlaneSource *source)
{
    const uint8_t flip = source->is_inverted ? UINT8_MAX : 0;
    uint8_t *value = target->rgba + plane;
    for (uint32_t y = 0; y < target->height; y++) {
        for (uint32_t x = 0; x < target->width; x++, value += 4)
            *value = source->picture ? sample(source, target, x, y) ^ flip : UINT8_MAX;
    }
}

// Engines read other formats only through extensions.
static bool stands_as_it_is(const RgsPlaneSource sources[4])
{
    const RgsPicture *picture = sources[0].picture;
    bool stands = picture && g_strcmp0(rgs_media_type(picture->bytes), "image/webp") != 0;
    for (RgsPixelPlane plane = 0; plane <= RGS_PLANE_ALPHA; plane++)
        stands &=
            sources[plane].picture == picture && sources[plane].plane == plane && !sources[plane].is_inverted;
    return stands;
}

GBytes *rgs_picture_compose(const RgsPlaneSource sources[4], GError **error)
{
    if (stands_as_it_is(sources))
        return g_bytes_ref(sources[0].picture->bytes);
    uint32_t width = 1, height = 1;
    for (int plane = 0; plane < 4; plane++) {
        width = sources[plane].picture ? MAX(width, sources[plane].picture->pixels.width) : width;
        height = sources[plane].picture ? MAX(height, sources[plane].picture->pixels.height) : height;
    }
    RgsPixels pixels;
    if (!rgs_pixels_allocate(&pixels, width, height, error))
        return NULL;
    for (int plane = 0; plane < 4; plane++)
        fill_plane(&pixels, plane, &sources[plane]);
    GBytes *png = rgs_image_encode_png(&pixels, error);
    g_free(pixels.rgba);
    return png;
}

double rgs_picture_share(const RgsPicture *picture, RgsPixelPlane plane, uint8_t low, uint8_t high)
{
    const size_t count = (size_t)picture->pixels.width * picture->pixels.height;
    size_t within = 0;
    for (size_t i = 0; i < count; i++)
        within += picture->pixels.rgba[i * 4 + plane] >= low && picture->pixels.rgba[i * 4 + plane] <= high;
    return (double)within / (double)count;
}

bool rgs_picture_has_alpha(const RgsPicture *picture)
{
    return rgs_picture_share(picture, RGS_PLANE_ALPHA, UINT8_MAX, UINT8_MAX) < 1;
}

// Red and green are slopes of one height, so red changes down the image as green changes across it: against
// it in OpenGL's maps, and with it in DirectX's. Large steps are seams between islands, and are capped.
static RgsNormals measure_tile(const RgsPixels *pixels, uint32_t left, uint32_t top)
{
    const int cap = 8;
    int product = 0, squares = 0;
    for (uint32_t y = top; y < MIN(top + TILE_SIDE, pixels->height - 1); y++) {
        for (uint32_t x = left; x < MIN(left + TILE_SIDE, pixels->width - 1); x++) {
            int red = value_at(pixels, x, y + 1, RGS_PLANE_RED) - value_at(pixels, x, y - 1, RGS_PLANE_RED);
            int green =
                value_at(pixels, x + 1, y, RGS_PLANE_GREEN) - value_at(pixels, x - 1, y, RGS_PLANE_GREEN);
            red = CLAMP(red, -cap, cap);
            green = CLAMP(green, -cap, cap);
            product += red * green;
            squares += red * red + green * green;
        }
    }
    if (squares < TILE_SIDE * TILE_SIDE || 2 * fabs((double)product) <= LEAST_AGREEMENT * squares)
        return RGS_NORMALS_UNSTATED;
    return product < 0 ? RGS_NORMALS_OPENGL : RGS_NORMALS_DIRECTX;
}

// Tiles vote, since an atlas may hold parts of both kinds, and a busy one must not speak for the rest.
RgsNormals rgs_picture_measure_normals(const RgsPicture *picture)
{
    uint32_t votes[RGS_NORMALS_DIRECTX + 1] = {0};
    for (uint32_t top = 1; top < picture->pixels.height; top += TILE_SIDE) {
        for (uint32_t left = 1; left < picture->pixels.width; left += TILE_SIDE)
            votes[measure_tile(&picture->pixels, left, top)]++;
    }
    const uint32_t up = votes[RGS_NORMALS_OPENGL], down = votes[RGS_NORMALS_DIRECTX];
    if (MAX(up, down) < LEAST_VOTES || MAX(up, down) < LEAST_MAJORITY * MIN(up, down))
        return RGS_NORMALS_UNSTATED;
    return up > down ? RGS_NORMALS_OPENGL : RGS_NORMALS_DIRECTX;
}

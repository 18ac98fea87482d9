#include "formats/image.h"

#include "document/error.h"
#include "formats/media_type.h"

#include <png.h>
#include <setjmp.h>
#include <stdio.h>
#include <string.h>
#include <webp/decode.h>

// These two need stdio.h before them.
#include <jpeglib.h>

#include <jerror.h>

enum {
    // Real progressive JPEGs have about ten. Thousands of tiny ones would each cost a pass over the image.
    MOST_JPEG_SCANS = 200
};

typedef struct Source {
    const uint8_t *data;
    size_t size;
    bool wants_size_only; // The pixels get their width and height, and decoding then fails with no error.
} Source;

typedef struct JpegErrors {
    struct jpeg_error_mgr manager;
    jmp_buf escape;
    GError **error;
} JpegErrors;

static bool is_too_large(uint32_t width, uint32_t height)
{
    return MAX(width, height) > RGS_IMAGE_LARGEST_SIDE || (uint64_t)width * height > RGS_IMAGE_MOST_PIXELS;
}

bool rgs_pixels_allocate(RgsPixels *pixels, uint32_t width, uint32_t height, GError **error)
{
    if (is_too_large(width, height)) {
        return rgs_fail(error, RGS_ERROR_LIMIT,
                        "%u by %u pixels is past the limit of %d a side and %d in all", width, height,
                        RGS_IMAGE_LARGEST_SIDE, RGS_IMAGE_MOST_PIXELS);
    }
    *pixels = (RgsPixels){width, height, g_malloc0_n((size_t)width * height, 4)};
    return true;
}

static bool make_room(const Source *source, RgsPixels *pixels, uint32_t width, uint32_t height,
                      GError **error)
{
    *pixels = (RgsPixels){width, height, NULL};
    return !source->wants_size_only && rgs_pixels_allocate(pixels, width, height, error);
}

static uint8_t *row_start(const RgsPixels *pixels, size_t row)
{
    return pixels->rgba + row * pixels->width * 4;
}

static void on_png_error(png_structp png, const char *message)
{
    g_set_error(png_get_error_ptr(png), RGS_ERROR, RGS_ERROR_INVALID, "the PNG is damaged (%s)", message);
    png_longjmp(png, 1);
}

static void on_png_warning(G_GNUC_UNUSED png_structp png, G_GNUC_UNUSED const char *message)
{
}

static void take_png_bytes(png_structp png, uint8_t *out, size_t count)
{
    Source *source = png_get_io_ptr(png);
    if (count > source->size)
        png_error(png, "it is cut short");
    memcpy(out, source->data, count);
    source->data += count;
    source->size -= count;
}

// libpng's simplified calls would shift the gamma of 16-bit files.
static bool read_png(png_structp png, png_infop info, RgsPixels *pixels, GError **error)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);
    if (!make_room(png_get_io_ptr(png), pixels, png_get_image_width(png, info),
                   png_get_image_height(png, info), error))
        return false;
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xFFFF, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (size_t i = 0; i < (size_t)passes * pixels->height; i++)
        png_read_row(png, row_start(pixels, i % pixels->height), NULL);
    return true;
}

static bool decode_png(Source source, RgsPixels *pixels, GError **error)
{
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, error, on_png_error, on_png_warning);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, &source, take_png_bytes);
    const bool is_read = read_png(png, info, pixels, error);
    png_destroy_read_struct(&png, &info, NULL);
    return is_read;
}

static void on_jpeg_error(j_common_ptr jpeg)
{
    JpegErrors *errors = (JpegErrors *)jpeg->err;
    char message[JMSG_LENGTH_MAX];
    errors->manager.format_message(jpeg, message);
    g_set_error(errors->error, RGS_ERROR, RGS_ERROR_INVALID, "the JPEG cannot be read (%s)", message);
    longjmp(errors->escape, 1);
}

// libjpeg only warns when data is missing, and fills in grey.
static void on_jpeg_message(j_common_ptr jpeg, G_GNUC_UNUSED int level)
{
    const int code = jpeg->err->msg_code;
    if (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE)
        on_jpeg_error(jpeg);
}

static void on_jpeg_progress(j_common_ptr jpeg)
{
    JpegErrors *errors = (JpegErrors *)jpeg->err;
    if (((j_decompress_ptr)jpeg)->input_scan_number <= MOST_JPEG_SCANS)
        return;
    g_set_error(errors->error, RGS_ERROR, RGS_ERROR_LIMIT, "the JPEG has more than %d scans",
                MOST_JPEG_SCANS);
    longjmp(errors->escape, 1);
}

static bool read_jpeg(j_decompress_ptr jpeg, const Source *source, RgsPixels *pixels, JpegErrors *errors)
{
    if (setjmp(errors->escape))
        return false;
    jpeg_mem_src(jpeg, source->data, source->size);
    jpeg_read_header(jpeg, TRUE);
    if (!make_room(source, pixels, jpeg->image_width, jpeg->image_height, errors->error))
        return false;
    jpeg->out_color_space = JCS_EXT_RGBA;
    jpeg_start_decompress(jpeg);
    while (jpeg->output_scanline < jpeg->output_height)
        jpeg_read_scanlines(jpeg, &(uint8_t *){row_start(pixels, jpeg->output_scanline)}, 1);
    return true;
}

static bool decode_jpeg(Source source, RgsPixels *pixels, GError **error)
{
    JpegErrors errors = {.error = error};
    struct jpeg_progress_mgr progress = {.progress_monitor = on_jpeg_progress};
    struct jpeg_decompress_struct jpeg = {.err = jpeg_std_error(&errors.manager)};
    jpeg_create_decompress(&jpeg);
    errors.manager.error_exit = on_jpeg_error;
    errors.manager.emit_message = on_jpeg_message;
    jpeg.progress = &progress;
    const bool is_read = read_jpeg(&jpeg, &source, pixels, &errors);
    jpeg_destroy_decompress(&jpeg);
    return is_read;
}

static bool decode_webp(Source source, RgsPixels *pixels, GError **error)
{
    int width = 0, height = 0;
    if (!WebPGetInfo(source.data, source.size, &width, &height))
        return rgs_fail(error, RGS_ERROR_INVALID, "the WebP's header is damaged");
    if (!make_room(&source, pixels, (uint32_t)width, (uint32_t)height, error))
        return false;
    return WebPDecodeRGBAInto(source.data, source.size, pixels->rgba, (size_t)width * (size_t)height * 4,
                              width * 4) ||
           rgs_fail(error, RGS_ERROR_INVALID, "the WebP is damaged or animated");
}

static bool decode(GBytes *bytes, bool wants_size_only, RgsPixels *pixels, GError **error)
{
    const char *type = rgs_media_type(bytes);
    if (!type)
        return rgs_fail(error, RGS_ERROR_INVALID, "it is not a PNG, JPEG or WebP");
    const Source source = {g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), wants_size_only};
    if (g_str_equal(type, "image/png"))
        return decode_png(source, pixels, error);
    if (g_str_equal(type, "image/jpeg"))
        return decode_jpeg(source, pixels, error);
    if (g_str_equal(type, "image/webp"))
        return decode_webp(source, pixels, error);
    return rgs_fail(error, RGS_ERROR_UNSUITABLE, "Rigstep has no decoder for %s", type);
}

bool rgs_image_decode(GBytes *bytes, RgsPixels *pixels, GError **error)
{
    *pixels = (RgsPixels){0};
    if (decode(bytes, false, pixels, error))
        return true;
    g_free(pixels->rgba);
    *pixels = (RgsPixels){0};
    return false;
}

uint64_t rgs_image_count_pixels(GBytes *bytes)
{
    RgsPixels pixels = {0};
    decode(bytes, true, &pixels, NULL);
    return is_too_large(pixels.width, pixels.height) ? 0 : (uint64_t)pixels.width * pixels.height;
}

GBytes *rgs_image_encode_png(const RgsPixels *pixels, GError **error)
{
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = pixels->width,
                       .height = pixels->height,
                       .format = PNG_FORMAT_RGBA,
                       .flags = PNG_IMAGE_FLAG_FAST};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    g_autofree void *data = g_malloc(size);
    if (png_image_write_to_memory(&image, data, &size, 0, pixels->rgba, 0, NULL))
        return g_bytes_new(data, size);
    g_set_error(error, RGS_ERROR, RGS_ERROR_FILE, "the PNG cannot be made (%s)", image.message);
    return NULL;
}

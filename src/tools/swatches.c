#include "tools/swatches.h"

#include "document/material.h"
#include "document/names.h"
#include "formats/model_image.h"
#include "level/look.h"
#include "level/surface_palette.h"

enum {
    SAMPLES = 4 // Across one pixel.
};

GPtrArray *rgs_swatch_names(const RgsDocument *document, bool is_own)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (const RgsFinish *finish = rgs_finishes; !is_own && finish->name; finish++)
        g_ptr_array_add(names, g_strdup(finish->name));
    for (uint32_t slot = 0; is_own && slot < rgs_document_slots(document, RGS_KIND_MATERIAL); slot++) {
        const RgsMaterial *material = rgs_material_at(document, slot);
        g_autofree char *name = material && !rgs_look_is_shape_material(document, material->object.id)
                                    ? rgs_names_address(document, material->object.id)
                                    : NULL;
        if (name && !(rgs_finish_find(name) && g_str_equal(rgs_finish_find(name)->name, name)))
            g_ptr_array_add(names, g_steal_pointer(&name));
    }
    return names;
}

// Without a texture that can be shown, one white pixel.
static RgsPixels texture_of(const RgsDocument *document, const RgsMaterial *material)
{
    const RgsTexture *texture = rgs_texture_get(document, material->maps[RGS_MAP_BASE_COLOR].texture);
    const RgsImage *image = texture ? rgs_image_get(document, texture->image) : NULL;
    RgsPixels pixels;
    if (image && image->bytes && rgs_model_image_decode(document, image, &pixels, NULL))
        return pixels;
    return (RgsPixels){1, 1, g_memdup2((const uint8_t[]){255, 255, 255, 255}, 4)};
}

static float average(const RgsPixels *pixels, size_t x, size_t y, int component)
{
    float sum = 0;
    for (size_t i = 0; i < (size_t)SAMPLES * SAMPLES; i++) {
        const size_t column =
            (x * SAMPLES + i % SAMPLES) * pixels->width / ((size_t)RGS_SWATCH_SIDE * SAMPLES);
        const size_t row = (y * SAMPLES + i / SAMPLES) * pixels->height / ((size_t)RGS_SWATCH_SIDE * SAMPLES);
        sum += (float)pixels->rgba[(row * pixels->width + column) * 4 + (size_t)component];
    }
    return sum / (SAMPLES * SAMPLES);
}

GBytes *rgs_swatch_picture(const RgsDocument *document, const char *name)
{
    const RgsMaterial *own =
        rgs_material_get(document, rgs_names_find(document, RGS_KIND_MATERIAL, name, NULL));
    const RgsMaterial *material = own ? own : &rgs_material_default;
    const RgsPixels source = !own && rgs_finish_find(name)
                                 ? rgs_finish_pixels(rgs_finish_find(name), 2 * RGS_SWATCH_SIDE)
                                 : texture_of(document, material);
    const size_t count = (size_t)RGS_SWATCH_SIDE * RGS_SWATCH_SIDE;
    uint8_t *rgba = g_malloc_n(count, 4);
    for (int component = 0; component < 4; component++) {
        // Near enough to sRGB's curve for a swatch.
        const float factor = powf(glm_clamp_zo(material->base_color[component]), 1 / 2.2F);
        for (size_t i = 0; i < count; i++)
            rgba[i * 4 + (size_t)component] =
                component == 3 ? 255
                               : (uint8_t)(factor * average(&source, i % RGS_SWATCH_SIDE, i / RGS_SWATCH_SIDE,
                                                            component));
    }
    g_free(source.rgba);
    return g_bytes_new_take(rgba, count * 4);
}

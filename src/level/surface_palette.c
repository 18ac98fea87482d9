#include "level/surface_palette.h"

#include "document/error.h"
#include "document/material.h"
#include "document/names.h"

enum {
    TEXTURE_SIDE = 256
};

// From -1 to 1.
static float chance(int x, int y)
{
    uint32_t bits = (uint32_t)x * 0x9E3779B1U + (uint32_t)y * 0x85EBCA77U + 0x27D4EB2FU;
    bits = (bits ^ bits >> 15) * 0x2C1B3C6DU;
    bits = (bits ^ bits >> 13) * 0x297A2D39U;
    return (float)(bits >> 16) / 32768 - 1;
}

// Smooth chance, with that many cells across the tile and down it, so that tiles join.
static float cloud(float u, float v, int columns, int rows)
{
    const int x = (int)(u * (float)columns), y = (int)(v * (float)rows);
    const float across = glm_smooth(u * (float)columns - (float)x),
                down = glm_smooth(v * (float)rows - (float)y);
    float lines[2];
    for (int i = 0; i < 2; i++)
        lines[i] =
            glm_lerp(chance(x % columns, (y + i) % rows), chance((x + 1) % columns, (y + i) % rows), across);
    return glm_lerp(lines[0], lines[1], down);
}

// 1 on the lines that part the metre in `count`, and 0 from `width` metres away.
static float joint(float place, float count, float width)
{
    return 1 - glm_smoothstep(width / 2, width, fabsf(place * count - roundf(place * count)) / count);
}

static float plaster(float u, float v)
{
    return 1 + 0.008F * cloud(u, v, 5, 5) + 0.01F * cloud(u, v, 24, 24);
}

static float panels(float u, float v)
{
    return 1 - 0.22F * fmaxf(joint(u, 1, 0.012F), joint(v, 1, 0.012F));
}

static float concrete(float u, float v)
{
    return panels(u, v) + 0.02F * cloud(u, v, 4, 4) + 0.02F * cloud(u, v, 13, 13) +
           0.015F * cloud(u, v, 48, 48);
}

static float tiles(float u, float v)
{
    return 1 - 0.07F * (float)((u < 0.5F) != (v < 0.5F)) -
           0.25F * fmaxf(joint(u, 2, 0.01F), joint(v, 2, 0.01F));
}

// Blocks in courses, each shifted by half a block from the one before.
static float masonry(float u, float v, int columns, int rows, float mortar)
{
    const int row = (int)(v * (float)rows);
    const float along = u + (float)(row % 2) / (float)(2 * columns);
    const float block =
        1 + 0.09F * chance((int)(along * (float)columns) % columns, row) + 0.035F * cloud(u, v, 32, 32);
    return glm_lerp(block, mortar,
                    fmaxf(joint(along, (float)columns, 0.011F), joint(v, (float)rows, 0.011F)));
}

static float bricks(float u, float v)
{
    return masonry(u, v, 3, 8, 1.3F);
}

static float stones(float u, float v)
{
    return masonry(u, v, 2, 4, 0.62F);
}

static float planks(float u, float v)
{
    const int row = (int)(v * 5);
    const float gap = fmaxf(joint(v, 5, 0.007F), joint(u + 0.4F * (float)row, 1, 0.006F));
    return 1 + 0.07F * chance(7, row) + 0.05F * cloud(u + 0.3F * (float)row, v, 3, 70) - 0.35F * gap;
}

static float plates(float u, float v)
{
    const float rivet = hypotf(fabsf(u - 0.5F) - 0.43F, fabsf(v - 0.5F) - 0.43F);
    return panels(u, v) + 0.012F * cloud(u, v, 2, 90) - 0.18F * (1 - glm_smoothstep(0.012F, 0.02F, rivet));
}

static float grass(float u, float v)
{
    return 1 + 0.04F * cloud(u, v, 6, 6) + 0.11F * cloud(u, v, 56, 40);
}

const RgsFinish rgs_finishes[] = {
    {"Plaster", {214, 208, 196}, 0.9F, 0, plaster},
    {"Tiles", {160, 168, 174}, 0.55F, 0, tiles},
    {"Concrete", {140, 140, 137}, 0.85F, 0, concrete},
    {"Brick", {156, 88, 68}, 0.9F, 0, bricks},
    {"Stone", {128, 124, 116}, 0.9F, 0, stones},
    {"Wood", {164, 120, 78}, 0.6F, 0, planks},
    {"Steel", {200, 204, 210}, 0.5F, 1, plates},
    {"Grass", {92, 132, 68}, 0.95F, 0, grass},
    {"White", {224, 226, 228}, 0.6F, 0, panels},
    {"Slate", {78, 84, 94}, 0.6F, 0, panels},
    {"Teal", {74, 144, 148}, 0.6F, 0, panels},
    {"Ochre", {208, 160, 70}, 0.6F, 0, panels},
    {0},
};

const RgsFinish *rgs_finish_find(const char *name)
{
    const RgsFinish *finish = rgs_finishes;
    while (finish->name && g_ascii_strcasecmp(finish->name, name) != 0)
        finish++;
    return finish->name ? finish : NULL;
}

RgsPixels rgs_finish_pixels(const RgsFinish *finish, uint32_t side)
{
    const RgsPixels pixels = {side, side, g_malloc_n((size_t)side * side, 4)};
    uint8_t *pixel = pixels.rgba;
    for (uint32_t y = 0; y < side; y++) {
        for (uint32_t x = 0; x < side; x++, pixel += 4) {
            const float shade =
                finish->shade(((float)x + 0.5F) / (float)side, ((float)y + 0.5F) / (float)side);
            for (int i = 0; i < 3; i++)
                pixel[i] = (uint8_t)lroundf(glm_clamp(shade * (float)finish->color[i], 0, 255));
            pixel[3] = 255;
        }
    }
    return pixels;
}

static RgsId add_finish(RgsDocument *document, const RgsFinish *finish, GError **error)
{
    const RgsPixels pixels = rgs_finish_pixels(finish, TEXTURE_SIDE);
    GBytes *bytes = rgs_image_encode_png(&pixels, error);
    g_free(pixels.rgba);
    if (!bytes)
        return RGS_NONE;
    RgsImage *image = rgs_image_add(document, finish->name);
    image->bytes = bytes;
    RgsTexture *texture = rgs_texture_add(document, NULL);
    texture->image = image->object.id;
    RgsMaterial *material = rgs_material_add(document, finish->name);
    material->roughness = finish->roughness;
    material->metallic = finish->metallic;
    material->maps[RGS_MAP_BASE_COLOR] = (RgsTextureUse){texture->object.id, .scale = {1, 1}};
    return material->object.id;
}

static void suggest_material(const RgsDocument *document, const char *name, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);
    RgsSuggestion suggestion = {.typed = name};
    rgs_suggestion_offer_names(&suggestion, document, RGS_KIND_MATERIAL);
    for (const RgsFinish *finish = rgs_finishes; finish->name; finish++) {
        rgs_suggestion_offer(&suggestion, finish->name);
        g_string_append_printf(names, "%s%s", names->len ? ", " : "", finish->name);
    }
    g_autofree char *hint = rgs_suggestion_text(&suggestion);
    g_set_error(error, RGS_ERROR, RGS_ERROR_USAGE,
                "there is no material '%s' in the file or in the palette (%s)%s", name, names->str, hint);
}

RgsId rgs_surface_material(RgsDocument *document, const char *name, GError **error)
{
    if (name[0] == '@' || rgs_names_first(document, RGS_KIND_MATERIAL, name))
        return rgs_names_find(document, RGS_KIND_MATERIAL, name, error);
    const RgsFinish *finish = rgs_finish_find(name);
    if (!finish) {
        suggest_material(document, name, error);
        return RGS_NONE;
    }
    const RgsId present = rgs_names_first(document, RGS_KIND_MATERIAL, finish->name);
    return present ? present : add_finish(document, finish, error);
}

RgsId rgs_surface_trim(RgsDocument *document)
{
    static const char name[] = "Wall trim";
    const RgsId present = rgs_names_first(document, RGS_KIND_MATERIAL, name);
    if (present)
        return present;
    RgsMaterial *material = rgs_material_add(document, name);
    glm_vec3_copy((vec3){0.21F, 0.195F, 0.18F}, material->base_color);
    material->roughness = 0.8F;
    material->metallic = 0;
    return material->object.id;
}

#include "support/textures.h"

#include "formats/image.h"

const char *test_crate_file(const char *name, const char *more)
{
    static const float data[] = {-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0, 0, 1, 1, 1, 1, 0, 0, 0};
    test_write("crate.bin", data, sizeof data);
    return test_write_json(
        name,
        "{%s'asset':{'version':'2.0'},'scene':0,'scenes':[{'nodes':[0,1,2]}],"
        "'nodes':[{'name':'Crate','mesh':0},{'name':'Lid','mesh':0,'translation':[0,0,-0.1]},"
        "{'name':'Bare','mesh':1,'translation':[0,0,-0.2]}],"
        "'meshes':[{'name':'Square','primitives':[{'attributes':{'POSITION':0,'TEXCOORD_0':1},'mode':6,'material':0}]},"
        "{'name':'Plain','primitives':[{'attributes':{'POSITION':0},'mode':6,'material':1}]}],"
        "'materials':[{'name':'Wood','pbrMetallicRoughness':{'baseColorFactor':[0.5,0.25,0,1],'roughnessFactor':0.5},"
        "'extras':{'mine':7}},{'name':'Paint'}],"
        "'accessors':[{'bufferView':0,'componentType':5126,'count':4,'type':'VEC3','min':[-1,-1,0],'max':[1,1,0]},"
        "{'bufferView':1,'componentType':5126,'count':4,'type':'VEC2'}],"
        "'bufferViews':[{'buffer':0,'byteLength':48},{'buffer':0,'byteOffset':48,'byteLength':32}],"
        "'buffers':[{'byteLength':80,'uri':'crate.bin'}]}",
        more);
}

const char *test_image(const char *name, uint32_t side, uint32_t color)
{
    RgsPixels pixels;
    g_assert_true(rgs_pixels_allocate(&pixels, side, side, NULL));
    for (size_t index = 0; index < (size_t)side * side * 4; index++) {
        pixels.rgba[index] = (uint8_t)(color >> (24 - 8 * (index % 4)));
    }
    g_autoptr(GBytes) png = rgs_image_encode_png(&pixels, NULL);
    g_free(pixels.rgba);
    return test_write(name, g_bytes_get_data(png, NULL), (gssize)g_bytes_get_size(png));
}

const char *test_folder_of(const char *path)
{
    char *folder = g_path_get_dirname(path);
    g_test_queue_free(folder);
    return folder;
}

uint32_t test_middle_pixel(GBytes *image)
{
    RgsPixels pixels;
    g_assert_true(rgs_image_decode(image, &pixels, NULL));
    const uint8_t *pixel = pixels.rgba + ((size_t)pixels.height / 2 * pixels.width + pixels.width / 2) * 4;
    const uint32_t color =
        (uint32_t)pixel[0] << 24 | (uint32_t)pixel[1] << 16 | (uint32_t)pixel[2] << 8 | pixel[3];
    g_free(pixels.rgba);
    return color;
}

uint32_t test_texel(const RgsDocument *document, const char *material, RgsSlot slot)
{
    const RgsImage *image = rgs_slot_image(document, test_find(document, RGS_KIND_MATERIAL, material), slot);
    return image ? test_middle_pixel(image->bytes) : 0;
}

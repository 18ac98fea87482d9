#include "support/swatches.h"

#include "formats/image.h"

#include <string.h>

const char *test_map_file(const char *name, TestMap map)
{
    RgsPixels pixels;
    g_assert_true(rgs_pixels_allocate(&pixels, map.width, map.height, NULL));
    for (size_t index = 0; index < (size_t)map.width * map.height; index++) {
        const uint32_t texel = GUINT32_TO_BE(map.texels[index]);
        memcpy(pixels.rgba + index * 4, &texel, sizeof texel);
    }
    g_autoptr(GBytes) png = rgs_image_encode_png(&pixels, NULL);
    g_free(pixels.rgba);
    return test_write(name, g_bytes_get_data(png, NULL), (gssize)g_bytes_get_size(png));
}

static char *write_maps(const TestSwatches *swatches, GString *factors)
{
    const bool has_base = swatches->base.width > 0, has_finish = swatches->finish.width > 0;
    if (has_base) {
        test_map_file("base.png", swatches->base);
        g_string_append_printf(factors, ",'%sTexture':{'index':0}",
                               swatches->is_glossy ? "diffuse" : "baseColor");
    }
    if (has_finish) {
        test_map_file("finish.png", swatches->finish);
        g_string_append_printf(factors, ",'%sTexture':{'index':%d,'texCoord':%d}",
                               swatches->is_glossy ? "specularGlossiness" : "metallicRoughness", has_base,
                               swatches->turns_finish);
    }
    if (has_base && has_finish) {
        return g_strdup(
            "'textures':[{'source':0},{'source':1}],'images':[{'uri':'base.png'},{'uri':'finish.png'}],");
    }
    return has_base || has_finish ? g_strdup_printf("'textures':[{'source':0}],'images':[{'uri':'%s.png'}],",
                                                    has_base ? "base" : "finish")
                                  : g_strdup("");
}

const char *test_swatches_file(TestSwatches swatches)
{
    // Positions, two sets of coordinates, and colours.
    float data[40] = {-1, 0, 0, 1, 0, 0, 1, 2, 0, -1, 2, 0, 0, 1, 1, 1, 1, 0, 0, 0, 1, 1, 1, 0, 0, 0, 0, 1};
    if (swatches.tints) {
        memcpy(data + 28, swatches.tints, 12 * sizeof(float));
    }
    test_write("card.bin", data, sizeof data);
    g_autoptr(GString) factors = g_string_new(swatches.factors);
    g_autofree char *maps = write_maps(&swatches, factors);
    g_autofree char *workflow =
        g_strdup_printf(swatches.is_glossy ? "'extensions':{'KHR_materials_pbrSpecularGlossiness':{%s}}"
                                           : "'pbrMetallicRoughness':{%s}",
                        factors->str);
    return test_write_json(
        "card.gltf",
        "{%s'asset':{'version':'2.0'},'scene':0,'scenes':[{'nodes':[0]}],'nodes':[{'name':'Card','mesh':0}],"
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'TEXCOORD_0':1,'TEXCOORD_1':2%s},'mode':6,'material':0}]}],"
        "'materials':[{%s'name':'Paint',%s}],"
        "'accessors':[{'bufferView':0,'componentType':5126,'count':4,'type':'VEC3','min':[-1,0,0],'max':[1,2,0]},"
        "{'bufferView':1,'componentType':5126,'count':4,'type':'VEC2'},"
        "{'bufferView':2,'componentType':5126,'count':4,'type':'VEC2'},"
        "{'bufferView':3,'componentType':5126,'count':4,'type':'VEC3'}],"
        "'bufferViews':[{'buffer':0,'byteLength':48},{'buffer':0,'byteOffset':48,'byteLength':32},"
        "{'buffer':0,'byteOffset':80,'byteLength':32},{'buffer':0,'byteOffset':112,'byteLength':48}],"
        "'buffers':[{'byteLength':160,'uri':'card.bin'}]}",
        maps, swatches.tints ? ",'COLOR_0':3" : "", swatches.more ? swatches.more : "", workflow);
}

const RgsFindings *test_findings(const RgsDocument *document, const char *profile)
{
    RgsProfile limits;
    g_assert_true(rgs_profile_load(&limits, profile, NULL));
    RgsFindings *findings = rgs_check_document(document, (RgsCheckOptions){.profile = &limits});
    g_test_queue_destroy((GDestroyNotify)rgs_findings_free, findings);
    return findings;
}

const char *test_broken_rules(const RgsDocument *document, const char *profile)
{
    const GPtrArray *list = test_findings(document, profile)->list;
    GString *names = g_string_new(NULL);
    for (uint32_t index = 0; index < list->len; index++) {
        const RgsFinding *finding = list->pdata[index];
        if (finding->severity == RGS_SEVERITY_ERROR) {
            g_string_append_printf(names, "%s%s", names->len ? " " : "", finding->rule);
        }
    }
    g_test_queue_free(names->str);
    return g_string_free(names, false);
}

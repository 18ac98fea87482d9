#include "support/card.h"

#include "formats/gltf.h"
#include "formats/image.h"

const char *test_stripes_of(const char *name, uint32_t side, const uint32_t *colors, size_t count)
{
    RgsPixels pixels;
    g_assert_true(rgs_pixels_allocate(&pixels, side, side, NULL));
    for (size_t i = 0; i < (size_t)side * side * 4; i++)
        pixels.rgba[i] = (uint8_t)(colors[i / 4 % side * count / side] >> (24 - 8 * (i % 4)));
    g_autoptr(GBytes) png = rgs_image_encode_png(&pixels, NULL);
    g_free(pixels.rgba);
    return test_write(name, g_bytes_get_data(png, NULL), (gssize)g_bytes_get_size(png));
}

static const char *or_else(const char *text, const char *fallback)
{
    return text ? text : fallback;
}

static const char *card_buffer(void)
{
    static const float corners[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    struct {
        vec3s positions[12];
        vec2s halves[12];
        vec2s lefts[12];
        vec3s colors[12];
    } data;
    for (int i = 0; i < 12; i++) {
        const float x = corners[i % 6][0], y = corners[i % 6][1];
        const bool is_first = i < 6;
        data.positions[i] = is_first ? (vec3s){{x, y, 0}} : (vec3s){{x, 0, -y}};
        data.halves[i] = (vec2s){{x / 2 + (is_first ? 0 : 0.5F), y}};
        data.lefts[i] = (vec2s){{x / 2, y}};
        data.colors[i] = glms_vec3_broadcast(is_first ? 1 : 0.01F);
    }
    return test_data_uri(&data, sizeof data);
}

const char *test_card(TestCard card)
{
    g_autoptr(GString) images = g_string_new(NULL);
    if (card.images[0])
        g_string_printf(images, ",'textures':[{'source':0,'sampler':0}%s],'images':[{'uri':'%s'}",
                        card.images[1] ? ",{'source':1}" : "", card.images[0]);
    if (card.images[1])
        g_string_append_printf(images, ",{'uri':'%s'}", card.images[1]);
    return test_write_json(
        or_else(card.name, "card.gltf"),
        "{'asset':{'version':'2.0'},'nodes':[%s],'materials':[{'name':'Paint'%s%s}],'samplers':[{%s}],"
        "'meshes':[{'name':'Card','primitives':[{'attributes':{'POSITION':0,'TEXCOORD_0':1,'TEXCOORD_1':2%s},'material':0%s}]}],"
        "'accessors':[{'bufferView':0,'componentType':5126,'count':12,'type':'VEC3'},"
        "{'bufferView':0,'byteOffset':144,'componentType':5126,'count':12,'type':'VEC2'},"
        "{'bufferView':0,'byteOffset':240,'componentType':5126,'count':12,'type':'VEC2'},"
        "{'bufferView':0,'byteOffset':336,'componentType':5126,'count':12,'type':'VEC3'}],"
        "'bufferViews':[{'buffer':0,'byteLength':480}],'buffers':[{'byteLength':480,'uri':'%s'}]%s%s%s}",
        or_else(card.nodes, "{'name':'Card','mesh':0}"), card.material ? "," : "", or_else(card.material, ""),
        or_else(card.sampler, ""), or_else(card.attributes, ""), or_else(card.primitive, ""), card_buffer(),
        images->str, card.images[0] ? "]" : "", or_else(card.root, ""));
}

const RgsFindings *test_check(const char *path, const char *profile)
{
    g_autoptr(GError) error = NULL;
    RgsProfile limits;
    rgs_profile_load(&limits, profile ? test_write_json("studio.json", "{'version':1,%s}", profile) : NULL,
                     &error);
    g_assert_no_error(error);
    g_autoptr(RgsDocument) document =
        rgs_gltf_read(path, (RgsReadOptions){.allow_missing_images = true}, NULL, &error);
    g_assert_no_error(error);
    g_autoptr(RgsCrew) crew = rgs_crew_new(3);
    RgsFindings *findings = rgs_check_document(document, (RgsCheckOptions){&limits, .crew = crew});
    g_test_queue_destroy((GDestroyNotify)rgs_findings_free, findings);
    return findings;
}

double test_share(const RgsFindings *findings, RgsRule rule)
{
    return ((const RgsMaterialShares *)findings->materials->pdata[0])->shares[rule];
}

const char *test_rules_found(const RgsFindings *findings)
{
    GString *rules = g_string_new(NULL);
    for (uint32_t i = 0; i < findings->list->len; i++)
        g_string_append_printf(rules, "%s%s", i ? " " : "",
                               ((const RgsFinding *)findings->list->pdata[i])->rule);
    char *text = g_string_free(rules, FALSE);
    g_test_queue_free(text);
    return text;
}

const RgsFinding *test_finding(const RgsFindings *findings, const char *rule)
{
    for (uint32_t i = 0; i < findings->list->len; i++) {
        if (g_str_equal(((const RgsFinding *)findings->list->pdata[i])->rule, rule))
            return findings->list->pdata[i];
    }
    g_error("no finding is %s, only: %s", rule, test_rules_found(findings));
}

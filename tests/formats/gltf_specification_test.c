// Corners of glTF 2.0 and its extensions, each in a file made by hand.
#include "commands/files.h"
#include "document/accessor.h"
#include "document/clip.h"
#include "formats/glb.h"
#include "formats/gltf.h"
#include "formats/json.h"
#include "support/card.h"
#include "support/textures.h"

#include <string.h>

#define POINTER(sampler, pointer)                                                                            \
    "{'sampler':" #sampler                                                                                   \
    ",'target':{'path':'pointer','extensions':{'KHR_animation_pointer':{'pointer':'" pointer "'}}}}"
#define TIMES "{'bufferView':0,'componentType':5126,'count':2,'type':'SCALAR','min':[0],'max':[1]}"

// A file whose one view holds `data`, with `members` added.
static const char *file_with(const void *data, size_t size, const char *members)
{
    return test_write_json("model.gltf",
                           "{'asset':{'version':'2.0'},'buffers':[{'byteLength':%zu,'uri':'%s'}],"
                           "'bufferViews':[{'buffer':0,'byteLength':%zu}],%s}",
                           size, test_data_uri(data, size), size, members);
}

static const char *numbers_of(const RgsDocument *document, uint32_t accessor)
{
    g_autoptr(GBytes) floats = rgs_accessor_floats(rgs_accessor_at(document, accessor));
    g_autoptr(json_t) list =
        json_pack("{s:o}", "all",
                  rgs_json_floats(g_bytes_get_data(floats, NULL), g_bytes_get_size(floats) / sizeof(float)));
    return test_json_at(list, "all");
}

static const char *only_warning(const char *path)
{
    GPtrArray *warnings = g_ptr_array_new_with_free_func(g_free);
    g_test_queue_destroy((GDestroyNotify)g_ptr_array_unref, warnings);
    g_autoptr(RgsDocument) document = rgs_gltf_read(path, (RgsReadOptions){0}, warnings, NULL);
    g_assert_nonnull(document);
    g_assert_cmpuint(warnings->len, ==, 1);
    return warnings->pdata[0];
}

static void test_a_last_column_needs_no_padding(void)
{
    const uint8_t data[] = {1, 2, 3, 0, 4, 5, 6, 0, 7, 8, 9};
    const RgsDocument *document = test_open(file_with(
        data, sizeof data,
        "'accessors':[{'bufferView':0,'componentType':5121,'count':1,'type':'MAT3'},"
        "{'componentType':5121,'count':1,'type':'MAT3','sparse':{'count':1,'values':{'bufferView':0},"
        "'indices':{'bufferView':0,'byteOffset':3,'componentType':5121}}}]"));
    g_assert_cmpstr(numbers_of(document, 0), ==, "[1,2,3,4,5,6,7,8,9]");
    g_assert_cmpstr(numbers_of(document, 1), ==, "[1,2,3,4,5,6,7,8,9]");
    g_autoptr(GError) error = NULL;
    const char *cut = file_with(
        data, sizeof data - 1, "'accessors':[{'bufferView':0,'componentType':5121,'count':1,'type':'MAT3'}]");
    g_assert_null(rgs_gltf_read(cut, (RgsReadOptions){0}, NULL, &error));
    assert_error_holds(error, "run past the end");
}

static void test_spellings_of_data_and_numbers(void)
{
    static const char *const uris[] = {
        "data:application/gltf-buffer;base64,+/8=", "DATA:application/octet-stream;BASE64,+/8=",
        "data:application/octet-stream;base64,%2B%2f8%3D"};
    for (size_t i = 0; i < G_N_ELEMENTS(uris); i++) {
        const char *path = test_write_json(
            "model.gltf",
            "{'asset':{'version':'2.0','minVersion':'2.0'},'buffers':[{'byteLength':2.0,'uri':'%s'}],"
            "'bufferViews':[{'buffer':0.0,'byteLength':0.2e1}],"
            "'accessors':[{'bufferView':0e0,'componentType':5.121e3,'count':2.0,'type':'SCALAR'}]}",
            uris[i]);
        g_assert_cmpstr(numbers_of(test_open(path), 0), ==, "[251,255]");
    }
}

static void test_what_a_file_requires_is_named(void)
{
    assert_text_holds(
        only_warning(file_with("data", 4, "'extensionsRequired':['ACME_voxels']")),
        "ACME_voxels is unknown: it is kept as it is, and nothing is renumbered; the file requires it");
    g_assert_null(strstr(only_warning(file_with("data", 4, "'extensionsUsed':['ACME_voxels']")), "requires"));
}

static void test_a_later_minor_version_keeps_its_numbers(void)
{
    const char *path = test_write_json(
        "later.gltf",
        "{'asset':{'version':'2.1'},'nodes':[{'name':'A'},{'name':'B'}],'probes':[{'node':1}]}");
    assert_text_holds(only_warning(path), "it is glTF 2.1");
    RgsDocument *document = test_open(path);
    test_run(document, "delete --node A");
    const json_t *saved = test_read_json(test_save(document, "saved.gltf"));
    g_assert_cmpstr(test_json_at(saved, "nodes/1/name"), ==, "'B'");
    g_assert_cmpstr(test_json_at(saved, "probes"), ==, "[{'node':1}]");
    g_autoptr(GError) error = NULL;
    path = test_write_json("needs.gltf", "{'asset':{'version':'2.1','minVersion':'2.1'}}");
    g_assert_null(rgs_gltf_read(path, (RgsReadOptions){0}, NULL, &error));
    assert_error_holds(error, "needs a reader of glTF 2.1");
}

static void test_a_chunk_is_no_longer_than_its_buffer(void)
{
    test_write("long.bin", "data, and then bytes that are not the model's", -1);
    const char *path = test_write_json(
        "model.gltf", "{'asset':{'version':'2.0'},'buffers':[{'byteLength':4,'uri':'long.bin'}]}");
    RgsGlb parts = {0};
    g_assert_true(rgs_glb_split(test_read(test_save(test_open(path), "packed.glb")), &parts, NULL));
    g_assert_cmpuint(g_bytes_get_size(parts.binary), ==, 4);
    rgs_glb_clear(&parts);
}

// The trim starts after the last key of the spline.
static void test_no_spline_has_one_key(void)
{
    const float data[] = {0, 1, 0, 0, 0, 1, 2, 3, 0, 0, 0, 0, 0, 0, 4, 5, 6, 0, 0, 0};
    RgsDocument *document = test_open(file_with(
        data, sizeof data,
        "'nodes':[{},{}],'accessors':[" TIMES
        ",{'bufferView':0,'byteOffset':8,'componentType':5126,'count':6,'type':'VEC3'}],"
        "'animations':[{'name':'Rise','samplers':[{'input':0,'output':1,'interpolation':'CUBICSPLINE'}],"
        "'channels':[{'sampler':0,'target':{'node':0,'path':'translation'}}]}]"));
    test_run(document, "key --clip Rise --node @1 --channel tx --time 3");
    test_run(document, "clip trim --clip Rise --start 2");
    const char *saved = test_save(document, "saved.glb");
    assert_valid(saved, NULL);
    g_assert_cmpstr(test_get(test_open(saved), "--clip Rise --time 2.5 --node @0 --channel tz"), ==, "6");
}

static void test_cut_pointers_keep_their_types(void)
{
    const struct {
        float numbers[6];
        uint8_t switches[4];
    } data = {{0, 1, 0, 0, 1, 1}, {1, 0}};
    RgsDocument *document = test_open(file_with(
        &data, sizeof data,
        "'nodes':[{'extensions':{'KHR_node_selectability':{}}}],'accessors':[" TIMES ","
        "{'bufferView':0,'byteOffset':8,'componentType':5126,'count':4,'type':'SCALAR'},"
        "{'bufferView':0,'byteOffset':24,'componentType':5121,'count':2,'type':'SCALAR'}],"
        "'animations':[{'name':'Fade','samplers':[{'input':0,'output':1},{'input':0,'output':2,'interpolation':'STEP'}],"
        "'channels':[" POINTER(0, "/meshes/0/weights") "," POINTER(
            1, "/nodes/0/extensions/KHR_node_selectability/selectable") "]}]"));
    test_run(document, "clip trim --clip Fade --start 0.5");
    const json_t *saved = test_read_json(test_save(document, "saved.gltf"));
    const json_t *samplers =
        json_object_get(json_array_get(json_object_get(saved, "animations"), 0), "samplers");
    static const char *const wanted[][2] = {{"5126", "4"}, {"5121", "2"}};
    for (size_t i = 0; i < G_N_ELEMENTS(wanted); i++) {
        const json_t *output = json_array_get(json_object_get(saved, "accessors"),
                                              rgs_json_count(json_array_get(samplers, i), "output"));
        g_assert_cmpstr(test_json_at(output, "type"), ==, "'SCALAR'");
        g_assert_cmpstr(test_json_at(output, "componentType"), ==, wanted[i][0]);
        g_assert_cmpstr(test_json_at(output, "count"), ==, wanted[i][1]);
    }
}

static void test_unlit_excludes_lit_extensions(void)
{
    RgsDocument *document = test_open(file_with("data", 4, "'materials':[{}]"));
    test_run(document, "set --material @0 --channel unlit --value on");
    g_assert_cmpstr(test_warnings_of_saving(document), ==, "");
    test_run(document, "set --material @0 --channel clearcoat --value 1");
    g_assert_nonnull(strstr(test_warnings_of_saving(document), "is unlit and has KHR_materials_clearcoat"));
    test_run(document, "set --material @0 --channel unlit --value off");
    g_assert_cmpstr(test_warnings_of_saving(document), ==, "");
}

static void test_no_pointer_leads_into_a_cleared_map(void)
{
    test_image("bumps.png", 4, 0x8080FFFF);
    RgsDocument *document = test_open(file_with(
        (const float[]){0, 1}, 2 * sizeof(float),
        "'extensionsUsed':['KHR_animation_pointer'],'accessors':[" TIMES
        ",{'bufferView':0,'componentType':5126,'count':2,'type':'SCALAR'}],"
        "'images':[{'uri':'bumps.png'}],'textures':[{'source':0}],'materials':[{'normalTexture':{'index':0},'pbrMetallicRoughness':{}}],"
        "'animations':[{'samplers':[{'input':0,'output':1}],'channels':[" POINTER(
            0,
            "/materials/0/normalTexture/scale") "," POINTER(0,
                                                            "/materials/0/pbrMetallicRoughness/metallicFactor") "]}]"));
    assert_same_bytes(test_save(document, "same.gltf"), test_scratch("model.gltf"));
    test_run(document, "material clear --slot normal");
    const char *saved = test_save(document, "saved.glb");
    g_assert_cmpstr(test_json_at(test_read_json(saved), "animations/0/channels"), ==,
                    "[" POINTER(0, "/materials/0/pbrMetallicRoughness/metallicFactor") "]");
    assert_valid(saved, NULL);
}

// `Face` has two morph targets, and in `Talk` the second alone rises from 0 to 1.
static RgsDocument *open_with_one_weight_keyed(void)
{
#define SECOND_WEIGHT POINTER(0, "/nodes/0/weights/1")
    return test_open(file_with(
        (const float[]){0, 1}, 2 * sizeof(float),
        "'extensionsUsed':['KHR_animation_pointer'],'accessors':[" TIMES "," TIMES ","
        "{'componentType':5126,'count':1,'type':'VEC3','min':[0,0,0],'max':[0,0,0]}],"
        "'meshes':[{'primitives':[{'mode':0,'attributes':{'POSITION':2},'targets':[{'POSITION':2},{'POSITION':2}]}]}],"
        "'nodes':[{'name':'Face','mesh':0,'weights':[0,0]}],"
        "'animations':[{'name':'Talk','samplers':[{'input':0,'output':1}],'channels':[" SECOND_WEIGHT "]}]"));
}

static void test_a_single_weight_joins_the_others(void)
{
    RgsDocument *document = open_with_one_weight_keyed();
    test_run(document, "key --clip Talk --time 0 --node Face --channel tx --value 1");
    g_assert_nonnull(
        strstr(test_json_at(test_read_json(test_save(document, "apart.glb")), "animations/0/channels"),
               SECOND_WEIGHT));
    test_run(document, "key --clip Talk --time 0 --node Face --channel morph.0 --value 0.25");
    for (int is_keyed = 0; is_keyed < 2; is_keyed++) {
        g_assert_cmpint(strstr(test_warnings_of_saving(document), "'morph.1' alone") != NULL, ==, is_keyed);
        assert_valid(test_scratch("saved.glb"), NULL);
        const RgsClip *clip = rgs_clip_at(test_open(test_scratch("saved.glb")), 0);
        g_assert_cmpuint(clip->tracks->len, ==, 2);
        float weights[2];
        rgs_track_sample(rgs_clip_find_track(clip, rgs_id_make(RGS_KIND_NODE, 0), RGS_PROPERTY_WEIGHTS), 0.5F,
                         weights);
        assert_near(weights[0], 0.25, 1e-6);
        assert_near(weights[1], is_keyed ? 0.75 : 0.5, 1e-6);
        test_run(document, "key --clip Talk --time 0 --node Face --channel morph.1 --value 0.75");
    }
}

static void test_retiming_tells_of_what_stays(void)
{
    RgsDocument *document = open_with_one_weight_keyed();
    test_run(document, "key --clip Talk --time 1 --node Face --channel tx --value 1");
    g_assert_cmpuint(test_run(document, "keys move --clip Talk --by 1")->warnings->len, ==, 0);
    g_assert_cmpuint(test_run(document, "keys move --clip Talk --node Face --seconds 1")->warnings->len, ==,
                     0);
    const GPtrArray *warnings = test_run(document, "keys scale --clip Talk --factor 2")->warnings;
    g_assert_cmpuint(warnings->len, ==, 1);
    g_assert_nonnull(strstr(warnings->pdata[0], "(1) still have their old times"));
}

// Nothing names quantisation, so it stays.
static void test_what_is_gone_is_not_required(void)
{
    test_image("paint.png", 4, 0x808080FF);
    RgsDocument *document = test_open(file_with(
        "data", 4,
        "'extensionsUsed':['KHR_texture_transform','KHR_mesh_quantization'],"
        "'extensionsRequired':['KHR_texture_transform','KHR_mesh_quantization'],'images':[{'uri':'paint.png'}],'textures':[{'source':0}],"
        "'materials':[{'occlusionTexture':{'index':0,'extensions':{'KHR_texture_transform':{}}},"
        "'emissiveTexture':{'index':0,'extensions':{'KHR_texture_transform':{}}}}]"));
    test_run(document, "material clear --slot occlusion");
    g_assert_cmpstr(test_json_at(test_read_json(test_save(document, "one.gltf")), "extensionsRequired"), ==,
                    "['KHR_texture_transform','KHR_mesh_quantization']");
    test_run(document, "material clear --slot emissive");
    g_assert_cmpstr(test_json_at(test_read_json(test_save(document, "none.gltf")), "extensionsRequired"), ==,
                    "['KHR_mesh_quantization']");
}

// Deleting the first node moves the other's mesh, camera, materials, texture, image and instances down.
static void test_indices_inside_extensions_follow(void)
{
    test_image("first.png", 4, 0x808080FF);
    test_image("second.png", 4, 0x404040FF);
#define POINTS "{'bufferView':0,'componentType':5126,'count':1,'type':'VEC3','min':[0,0,0],'max':[0,0,0]}"
#define CAMERA "{'type':'perspective','perspective':{'yfov':1,'znear':1}}"
    RgsDocument *document = test_open(file_with(
        (const float[]){0, 0, 0}, 3 * sizeof(float),
        "'extensionsUsed':['KHR_materials_variants','KHR_materials_sheen','EXT_mesh_gpu_instancing','KHR_animation_pointer'],"
        "'extensions':{'KHR_materials_variants':{'variants':[{'name':'Worn'}]}},'cameras':[" CAMERA "," CAMERA
        "],"
        "'accessors':[" POINTS "," POINTS
        ",{'componentType':5126,'count':1,'type':'SCALAR','min':[0],'max':[0]},"
        "{'name':'Places','componentType':5126,'count':2,'type':'VEC3'}],"
        "'images':[{'uri':'first.png'},{'uri':'second.png'}],'textures':[{'source':0},{'source':1}],"
        "'materials':[{'emissiveTexture':{'index':0}},{'name':'Worn','extensions':{'KHR_materials_sheen':{'sheenColorTexture':{'index':1}}}}],"
        "'meshes':[{'primitives':[{'mode':0,'attributes':{'POSITION':0},'material':0}]},{'primitives':[{'mode':0,'attributes':{'POSITION':1},"
        "'extensions':{'KHR_materials_variants':{'mappings':[{'material':1,'variants':[0]}]}}}]}],"
        "'nodes':[{'name':'First','mesh':0,'camera':0},{'mesh':1,'camera':1,'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'TRANSLATION':3}}}}],"
        "'animations':[{'samplers':[{'input':2,'output':2}],'channels':[" POINTER(
            0, "/materials/1/alphaCutoff") "," POINTER(0, "/cameras/1/perspective/znear") "]}]"));
    test_run(document, "delete --node First");
    const json_t *saved = test_read_json(test_save(document, "saved.gltf"));
    static const char *const wanted[][2] = {
        {"nodes",
         "[{'mesh':0,'camera':0,'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'TRANSLATION':0}}}}]"},
        {"accessors/0/name", "'Places'"},
        {"meshes/0/primitives/0/extensions/KHR_materials_variants/mappings",
         "[{'material':0,'variants':[0]}]"},
        {"materials",
         "[{'name':'Worn','extensions':{'KHR_materials_sheen':{'sheenColorTexture':{'index':0}}}}]"},
        {"textures", "[{'source':0}]"},
        {"images", "[{'uri':'second.png'}]"},
        {"animations/0/channels",
         "[" POINTER(0, "/materials/0/alphaCutoff") "," POINTER(0, "/cameras/0/perspective/znear") "]"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(wanted); i++)
        g_assert_cmpstr(test_json_at(saved, wanted[i][0]), ==, wanted[i][1]);
}

static void test_unread_entries_go_with_their_node(void)
{
    const float data[] = {0, 1, 0, 0, 0, 1, 1, 1};
    RgsDocument *document = test_open(file_with(
        data, sizeof data,
        "'scenes':[{'nodes':[0,1]}],'nodes':[{'name':'top','children':[1,2]},{'name':'gone'},{'name':'next'}],"
        "'accessors':[" TIMES ",{'bufferView':0,'byteOffset':8,'componentType':5126,'count':2,'type':'VEC3'},"
        "{'componentType':5126,'count':0,'type':'SCALAR'}],"
        "'animations':[{'samplers':[{'input':0,'output':1},{'input':2,'output':1}],'channels':["
        "{'sampler':0,'target':{'node':0,'path':'scale'}},{'sampler':1,'target':{'node':1,'path':'scale'}}]}]"));
    test_run(document, "rename --node top --name first");
    g_autoptr(json_t) whole = json_load_file(test_save(document, "whole.gltf"), 0, NULL);
    g_assert_cmpstr(test_json_at(whole, "scenes"), ==, "[{'nodes':[0,1]}]");
    test_run(document, "delete --node gone");
    g_autoptr(json_t) saved = json_load_file(test_save(document, "saved.gltf"), 0, NULL);
    g_assert_cmpstr(test_json_at(saved, "scenes"), ==, "[{'nodes':[0]}]");
    g_assert_cmpstr(test_json_at(saved, "animations/0/channels"), ==,
                    "[{'sampler':0,'target':{'node':0,'path':'scale'}}]");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/gltf-specification/a-last-column-needs-no-padding",
                    test_a_last_column_needs_no_padding);
    g_test_add_func("/gltf-specification/spellings-of-data-and-numbers", test_spellings_of_data_and_numbers);
    g_test_add_func("/gltf-specification/what-a-file-requires-is-named", test_what_a_file_requires_is_named);
    g_test_add_func("/gltf-specification/a-later-minor-version-keeps-its-numbers",
                    test_a_later_minor_version_keeps_its_numbers);
    g_test_add_func("/gltf-specification/a-chunk-is-no-longer-than-its-buffer",
                    test_a_chunk_is_no_longer_than_its_buffer);
    g_test_add_func("/gltf-specification/no-spline-has-one-key", test_no_spline_has_one_key);
    g_test_add_func("/gltf-specification/cut-pointers-keep-their-types", test_cut_pointers_keep_their_types);
    g_test_add_func("/gltf-specification/no-pointer-leads-into-a-cleared-map",
                    test_no_pointer_leads_into_a_cleared_map);
    g_test_add_func("/gltf-specification/what-is-gone-is-not-required", test_what_is_gone_is_not_required);
    g_test_add_func("/gltf-specification/indices-inside-extensions-follow",
                    test_indices_inside_extensions_follow);
    g_test_add_func("/gltf-specification/unlit-excludes-lit-extensions", test_unlit_excludes_lit_extensions);
    g_test_add_func("/gltf-specification/a-single-weight-joins-the-others",
                    test_a_single_weight_joins_the_others);
    g_test_add_func("/gltf-specification/retiming-tells-of-what-stays", test_retiming_tells_of_what_stays);
    g_test_add_func("/gltf-specification/unread-entries-go-with-their-node",
                    test_unread_entries_go_with_their_node);
    return g_test_run();
}

#include "document/accessor.h"
#include "document/mesh.h"
#include "formats/gltf.h"
#include "rig/pose.h"
#include "support/files.h"
#include "support/support.h"

#include <meshoptimizer.h>
#include <string.h>

// A file whose one view holds `data`, with `members` added.
static const char *file_with(const void *data, size_t size, const char *view, const char *members)
{
    return test_write_json("model.gltf",
                           "{'asset':{'version':'2.0'},'buffers':[{'byteLength':%zu,'uri':'%s'}],"
                           "'bufferViews':[{'buffer':0,'byteLength':%zu%s}],%s}",
                           size, test_data_uri(data, size), size, view, members);
}

static void assert_floats(const RgsDocument *document, uint32_t slot, const float *want, size_t size)
{
    g_autoptr(GBytes) got = rgs_accessor_floats(rgs_accessor_at(document, slot));
    g_autoptr(GBytes) wanted = g_bytes_new_static(want, size);
    g_assert_true(g_bytes_equal(got, wanted));
}

static void test_strided_quantised_and_sparse(void)
{
    const int8_t data[] = {127, -128, 1, 0, 0, -127, 3, 0};
    const RgsDocument *document = test_open(file_with(
        data, sizeof data, ",'byteStride':4",
        "'accessors':[{'bufferView':0,'componentType':5120,'normalized':true,'count':2,'type':'VEC2'},"
        "{'bufferView':0,'byteOffset':2,'componentType':5123,'count':2,'type':'SCALAR'},"
        "{'componentType':5121,'count':4,'type':'SCALAR','sparse':{'count':1,"
        "'indices':{'bufferView':0,'byteOffset':6,'componentType':5121},'values':{'bufferView':0}}}]"));
    assert_floats(document, 0, (const float[]){1, -1, 0, -1}, 4 * sizeof(float));
    assert_floats(document, 1, (const float[]){1, 3}, 2 * sizeof(float));
    assert_floats(document, 2, (const float[]){0, 0, 0, 127}, 4 * sizeof(float));
    const RgsDocument *padded =
        test_open(file_with(data, sizeof data, "",
                            "'accessors':[{'bufferView':0,'componentType':5120,'count':1,'type':'MAT2'}]"));
    assert_floats(padded, 0, (const float[]){127, -128, 0, -127}, 4 * sizeof(float));
}

static void test_meshopt_keys_play_and_survive_an_edit(void)
{
    const float keys[] = {0, 1, 0, 0, 0, 5, 6, 7};
    unsigned char packed[512] = {0};
    const size_t size = meshopt_encodeVertexBuffer(packed, sizeof packed, keys, 8, sizeof(float));
    RgsDocument *document = test_open(test_write_json(
        "packed.gltf",
        "{'asset':{'version':'2.0'},'nodes':[{},{'children':[2]},{}],'buffers':[{'byteLength':%zu,'uri':'%s'},"
        "{'byteLength':32,'extensions':{'EXT_meshopt_compression':{'fallback':true}}}],"
        "'bufferViews':[{'buffer':1,'byteLength':32,'extensions':{'EXT_meshopt_compression':"
        "{'buffer':0,'byteLength':%zu,'byteStride':4,'count':8,'mode':'ATTRIBUTES'}}}],"
        "'accessors':[{'bufferView':0,'componentType':5126,'count':2,'type':'SCALAR'},"
        "{'bufferView':0,'byteOffset':8,'componentType':5126,'count':2,'type':'VEC3'}],"
        "'animations':[{'samplers':[{'input':0,'output':1}],'channels':[{'sampler':0,'target':{'node':0,'path':'translation'}},"
        "{'sampler':0,'target':{'node':2,'path':'translation'}}]}]}",
        size, test_data_uri(packed, size), size));
    test_run(document, "convert --scale 2");
    const RgsClip *clip = rgs_clip_at(test_open(test_save(document, "edited.glb")), 0);
    g_assert_cmpfloat(rgs_track_key_value(rgs_clip_track(clip, 0), 1)[2], ==, 14);
    g_assert_cmpfloat(rgs_track_key_value(rgs_clip_track(clip, 1), 1)[2], ==, 7);
}

#define ACCESSORS                                                                                            \
    "'accessors':[{'bufferView':0,'componentType':5126,'count':2,'type':'SCALAR'},"                          \
    "{'bufferView':0,'componentType':5126,'count':2,'type':'VEC3'},"                                         \
    "{'bufferView':0,'byteOffset':4,'componentType':5126,'count':2,'type':'VEC3'},"                          \
    "{'bufferView':0,'byteOffset':4,'componentType':5121,'count':4,'type':'SCALAR'},"                        \
    "{'bufferView':0,'componentType':5121,'count':2,'type':'VEC4'},"                                         \
    "{'bufferView':0,'byteOffset':4,'componentType':5126,'count':2,'type':'SCALAR'}],"
#define CLIP(sampler, channel)                                                                               \
    ACCESSORS "'nodes':[{}],'animations':[{'name':'Run','samplers':[{" sampler "}],'channels':[{" channel    \
              "}]}]"
#define MOVES "'sampler':0,'target':{'node':0,'path':'translation'}"

static const float numbers[] = {0, 1, 0.5F, 0, 0, 0, NAN};

static const char *const damaged[][2] = {
    {"'nodes':[{'children':[1]}]", "nodes[0].children[0]: index 1 is out of range"},
    {"'nodes':[{'mesh':-1}]", "nodes[0].mesh: index -1 is out of range"},
    {"'nodes':[{'children':1}]", "nodes[0].children: must be an array"},
    {"'scene':'main'", "scene: must be a whole number"},
    {"'nodes':[{},{'children':[2]},{'name':'B','children':[1,0]}]", "nodes[2] ('B'): it is its own ancestor"},
    {"'nodes':[{'children':[0]}]", "cycle"},
    {"'nodes':[{'children':[2]},{'children':[2]},{}]", "also a child of node 0"},
    {"'nodes':[{'scale':[1,1]}]", "nodes[0]: \"scale\" must be 3 finite numbers"},
    {"'nodes':[{'scale':[1,1,1e39]}]", "finite"},
    {"'nodes':[7]", "nodes[0]: must be an object"},
    {"'accessors':[{'bufferView':0,'componentType':5126,'count':8,'type':'SCALAR'}]",
     "accessors[0]: 32 bytes at offset 0 run past"},
    {"'accessors':[{'bufferView':0,'byteOffset':4294967295,'componentType':5126,'count':1,'type':'SCALAR'}]",
     "run past"},
    {"'accessors':[{'componentType':5126,'count':4000000000,'type':'MAT4'}]", "limit"},
    {"'accessors':[{'componentType':5124,'count':1,'type':'VEC2'}]", "5124"},
    {"'accessors':[{'componentType':5126,'count':1,'type':'SCALAR','sparse':{'count':1,"
     "'indices':{'bufferView':0,'byteOffset':7,'componentType':5121},'values':{'bufferView':0}}}]",
     "sparse index 63"},
    {CLIP("'input':0,'output':2", MOVES),
     "animations[0].channels[0] ('Run'): key value 1 (accessor 2) is NaN"},
    {CLIP("'input':0,'output':0", MOVES), "2 keys need 6 numbers"},
    {CLIP("'input':0,'output':1,'interpolation':'BEZIER'", MOVES), "LINEAR, STEP, CUBICSPLINE"},
    {CLIP("'input':0,'output':1", "'sampler':1"), "sampler index 1 is out of range"},
    {ACCESSORS "'meshes':[{'primitives':[{'attributes':{'POSITION':1},'indices':3}]}]",
     "meshes[0].primitives[0]: vertex index 128"},
    {ACCESSORS "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}]", "POSITION cannot have 1"},
    {ACCESSORS "'meshes':[{'primitives':[{'attributes':{'POSITION':1,'_A':3}}]}]", "_A has 4 elements"},
    {ACCESSORS "'meshes':[{'primitives':[{'attributes':{'JOINTS_0':4,'WEIGHTS_0':4}}]}],"
               "'skins':[{'joints':[0]}],'nodes':[{'mesh':0,'skin':0}]",
     "joint index 128"},
    {ACCESSORS "'nodes':[{}],'skins':[{'joints':[0],'inverseBindMatrices':1}]", "inverse bind matrix"},
    {"'images':[{'uri':'gone.png'}]", "gone.png: cannot be read"},
    {"'images':[{'uri':'data:image/png;base64,AA*A'}]", "not base64"},
    {"'extras':{'rigstep':{'version':99}}", "a newer Rigstep"},
};

static void assert_refused(const char *path, const char *message)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(rgs_gltf_read(path, (RgsReadOptions){0}, NULL, &error));
    assert_error_holds(error, message);
    g_assert_true(g_str_has_prefix(error->message, path));
}

static void test_damage_is_named(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(damaged); i++)
        assert_refused(file_with(numbers, sizeof numbers, "", damaged[i][0]), damaged[i][1]);
    assert_refused(file_with(numbers, sizeof numbers, ",'byteOffset':4", "'a':0"),
                   "bufferViews[0]: 28 bytes at offset 4");
    assert_refused(test_write_json("old.gltf", "{'asset':{'version':'1.0'}}"), "glTF 1.0");
    assert_refused(test_write("lfs.glb", "version https://git-lfs.github.com/spec/v1\n", -1), "git lfs pull");
    assert_refused(test_write("wide.gltf", "\xFF\xFE{\0}\0", 6), "UTF-16");
    assert_refused(test_write("model.fbx", "Kaydara FBX Binary", -1), "not glTF");
    assert_refused(test_scratch("nowhere.glb"), "No such file");
}

static void test_sloppy_and_unknown_data_is_named(void)
{
    static const char *const cases[][2] = {
        {CLIP("'input':5,'output':1", MOVES), "key times do not increase"},
        {CLIP("'input':0,'output':1", "'sampler':0,'target':{'node':0,'path':'glow'}"), "'glow'"},
        {"'nodes':[{'extensions':{'ACME_rig':{}}}]", "ACME_rig is unknown"},
        {"'extensionsUsed':['KHR_texture_basisu']", "KHR_texture_basisu is not decoded"},
        {"'images':[{'uri':'https://example.invalid/a.png'}]", "not fetched"},
        {"'nodes':[{'children':[1]},{}],'scenes':[{'nodes':[0,1]}]", "has a parent"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
        const char *path = file_with(numbers, sizeof numbers, "", cases[i][0]);
        g_autoptr(RgsDocument) document = rgs_gltf_read(path, (RgsReadOptions){0}, warnings, NULL);
        g_assert_cmpuint(warnings->len, ==, 1);
        g_assert_nonnull(strstr(warnings->pdata[0], cases[i][1]));
        assert_same_bytes(test_save(document, "again.gltf"), path);
    }
}

// Whatever opens must also evaluate and save.
static bool opens(const char *data, size_t size)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(RgsDocument) document =
        rgs_gltf_read(test_write("patched.glb", data, (gssize)size), (RgsReadOptions){0}, NULL, &error);
    g_assert_true(!document != !error);
    if (!document)
        return false;
    g_autoptr(RgsPose) pose = rgs_pose_new(document);
    rgs_pose_evaluate(pose, document, rgs_id_make(RGS_KIND_CLIP, 0), 0.5F);
    test_run(document, "convert --scale 2");
    test_open(test_save(document, "saved.glb"));
    return true;
}

static void test_every_cut_and_patch(void)
{
    const char *source = file_with(numbers, sizeof numbers, "", CLIP("'input':0,'output':1", MOVES));
    size_t size = 0;
    const char *whole = g_bytes_get_data(test_read(test_save(test_open(source), "whole.glb")), &size);
    g_assert_true(opens(whole, size));
    for (size_t at = 0; at < size; at++) {
        g_assert_false(opens(whole, at));
        g_autofree char *patched = g_memdup2(whole, size);
        patched[at] = (char)(g_ascii_isdigit(whole[at]) ? '0' + (whole[at] + 1) % 10 : whole[at] ^ 0x41);
        opens(patched, size);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/gltf-read/strided-quantised-and-sparse", test_strided_quantised_and_sparse);
    g_test_add_func("/gltf-read/meshopt-keys-play-and-survive-an-edit",
                    test_meshopt_keys_play_and_survive_an_edit);
    g_test_add_func("/gltf-read/damage-is-named", test_damage_is_named);
    g_test_add_func("/gltf-read/sloppy-and-unknown-data-is-named", test_sloppy_and_unknown_data_is_named);
    g_test_add_func("/gltf-read/every-cut-and-patch", test_every_cut_and_patch);
    return g_test_run();
}

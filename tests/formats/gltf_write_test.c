#include "document/accessor.h"
#include "document/clip.h"
#include "document/error.h"
#include "document/mesh.h"
#include "document/node.h"
#include "formats/glb.h"
#include "formats/gltf.h"
#include "formats/json.h"
#include "support/files.h"
#include "support/support.h"

#include <meshoptimizer.h>

static const char *demo_with(const char *members)
{
    json_t *json = test_read_json(test_demo_file("demo.gltf"));
    json_object_update(json, test_read_json(test_write_json("members.json", "{%s}", members)));
    g_autoptr(GString) text = g_string_new(NULL);
    rgs_json_write(text, json, 0);
    return test_write("demo.gltf", text->str, -1);
}

// Gives one track of the first clip new keys, as many as asked for.
static void rekey(RgsDocument *document, uint32_t track, uint32_t key_count, float value)
{
    float times[16];
    float values[16 * 3];
    for (uint32_t i = 0; i < key_count * 3; i++) {
        times[i / 3] = (float)i + value;
        values[i] = value;
    }
    rgs_document_begin(document);
    rgs_clip_put_track(rgs_clip_edit(document, rgs_id_make(RGS_KIND_CLIP, 0)),
                       rgs_track_make(rgs_id_make(RGS_KIND_NODE, track), RGS_PROPERTY_TRANSLATION,
                                      RGS_INTERPOLATION_LINEAR, key_count, 3, times, values));
    rgs_document_commit(document, "Key", NULL);
}

static void assert_same_accessor(const RgsDocument *a, RgsId in_a, const RgsDocument *b, RgsId in_b)
{
    g_autoptr(GBytes) first = rgs_accessor_floats(rgs_accessor_get(a, in_a));
    g_autoptr(GBytes) second = rgs_accessor_floats(rgs_accessor_get(b, in_b));
    g_assert_true(g_bytes_equal(first, second));
}

static void assert_same_data(const RgsDocument *a, const RgsDocument *b)
{
    for (uint32_t slot = 0; slot < rgs_document_slots(a, RGS_KIND_CLIP); slot++) {
        g_assert_cmpuint(rgs_clip_at(a, slot)->tracks->len, ==, rgs_clip_at(b, slot)->tracks->len);
        for (uint32_t i = 0; i < rgs_clip_at(a, slot)->tracks->len; i++) {
            const RgsTrack *tracks[] = {rgs_clip_track(rgs_clip_at(a, slot), i),
                                        rgs_clip_track(rgs_clip_at(b, slot), i)};
            g_assert_cmpuint(tracks[0]->object, ==, tracks[1]->object);
            g_assert_true(g_bytes_equal(tracks[0]->times, tracks[1]->times));
            g_assert_true(g_bytes_equal(tracks[0]->values, tracks[1]->values));
        }
    }
    for (uint32_t slot = 0; slot < rgs_document_slots(a, RGS_KIND_MESH); slot++) {
        const RgsPrimitive *first = &g_array_index(rgs_mesh_at(a, slot)->primitives, RgsPrimitive, 0);
        const RgsPrimitive *second = &g_array_index(rgs_mesh_at(b, slot)->primitives, RgsPrimitive, 0);
        for (uint32_t i = 0; i < first->attributes->len; i++) {
            const RgsAttribute *attribute = &g_array_index(first->attributes, RgsAttribute, i);
            assert_same_accessor(a, attribute->accessor, b,
                                 rgs_primitive_attribute(second, attribute->semantic, attribute->target));
        }
    }
}

static void test_undone_edits_leave_the_same_bytes(void)
{
    const char *const names[][2] = {{"demo.glb", "again.glb"}, {"demo.gltf", "again.gltf"}};
    for (int i = 0; i < 2; i++) {
        const char *path = test_demo_file(names[i][0]);
        RgsDocument *document = test_open(path);
        test_run(document, "root-motion");
        g_assert_false(g_bytes_equal(test_read(test_save(document, names[i][1])), test_read(path)));
        rgs_document_undo(document);
        assert_same_bytes(test_save(document, names[i][1]), path);
    }
}

static void test_random_edits_read_back(const void *members)
{
    GRand *random = test_random(3);
    const char *path = demo_with(members);
    for (int round = 0; round < 12; round++) {
        RgsDocument *document = test_open(path);
        for (int i = g_rand_int_range(random, 1, 5); i > 0; i--)
            rekey(document, g_rand_int(random) % 4, 1 + g_rand_int(random) % 16,
                  (float)(g_rand_int(random) % 3));
        path = test_save(document, round % 3 ? "edited.glb" : "edited.gltf");
        assert_same_data(document, test_open(path));
    }
    assert_valid(test_scratch("edited.glb"), test_scratch("edited.gltf"), NULL);
}

static void test_saving_again_does_not_grow(const void *members)
{
    const char *path = demo_with(members);
    size_t sizes[8];
    for (uint32_t round = 0; round < G_N_ELEMENTS(sizes); round++) {
        RgsDocument *document = test_open(path);
        rekey(document, round % 2, 16, (float)round + 1);
        path = test_save(document, "edited.glb");
        sizes[round] = g_bytes_get_size(test_read(path));
    }
    g_assert_cmpuint(sizes[7], <=, sizes[1] + 8);
}

static void test_nothing_is_renumbered_beside_an_unknown_extension(const void *members)
{
    const char *path = demo_with(members);
    RgsDocument *document = test_open(path);
    test_run(document, "root-motion");
    const char *edited = test_save(document, "edited.gltf");
    const json_t *before = test_read_json(path);
    const json_t *after = test_read_json(edited);
    for (uint32_t i = 0; i < json_array_size(json_object_get(before, "accessors")); i++) {
        g_assert_true(json_equal(json_array_get(json_object_get(before, "accessors"), i),
                                 json_array_get(json_object_get(after, "accessors"), i)));
    }
    g_assert_true(json_equal(json_object_get(before, "extensions"), json_object_get(after, "extensions")));
    g_assert_cmpstr(test_json_at(after, "extras"), ==, "{'rigstep':{'version':1}}");
    assert_same_accessor(document, rgs_id_make(RGS_KIND_ACCESSOR, 3), test_open(edited),
                         rgs_id_make(RGS_KIND_ACCESSOR, 3));
}

static void test_only_edited_members_change(void)
{
    RgsDocument *document = test_open(test_write_json(
        "nodes.gltf",
        "{'asset':{'version':'2.0'},'nodes':[{'extras':'note','translation':[0.123456789012,2.0,3],'future':1},"
        "{'matrix':[2,0,0,0,0,2,0,0,0,0,2,0,1,2,3,1]},{'matrix':[1,0,0,0,0,1,0,0,0,0,1,0,1,2,3,1]}]}"));
    rgs_document_begin(document);
    RgsNode *node = rgs_node_edit(document, rgs_id_make(RGS_KIND_NODE, 0));
    node->rest.translation.z = 0.1F;
    node->euler = (vec3s){{0, 720, 0}};
    node->has_euler = true;
    rgs_object_set_name(rgs_document_edit(document, rgs_id_make(RGS_KIND_NODE, 2)), "Named");
    rgs_clip_add(document, "clip");
    rgs_document_commit(document, "Edit", NULL);
    rekey(document, 1, 2, 0);
    const char *path = test_save(document, "edited.gltf");
    g_assert_cmpstr(
        test_json_at(test_read_json(path), "nodes"), ==,
        "[{'extras':{'value':'note','rigstep':{'euler':[0,720,0]}},'translation':[0.123456789012,2.0,0.1],'future':1},"
        "{'translation':[1,2,3],'scale':[2,2,2]},{'matrix':[1,0,0,0,0,1,0,0,0,0,1,0,1,2,3,1],'name':'Named'}]");
    g_assert_cmpfloat(rgs_node_euler(rgs_node_at(test_open(path), 0)).y, ==, 720);
    assert_valid(path, NULL);
}

static void test_unknown_chunks_stay(void)
{
    RgsGlb parts;
    g_assert_true(rgs_glb_split(test_read(test_demo_file("demo.glb")), &parts, NULL));
    g_autoptr(GBytes) chunk = g_bytes_new_static("\4\0\0\0ACMEdata", 12);
    parts.rest = g_bytes_ref(chunk);
    g_autoptr(GBytes) file = rgs_glb_join(&parts, NULL);
    rgs_glb_clear(&parts);
    RgsDocument *document =
        test_open(test_write("chunk.glb", g_bytes_get_data(file, NULL), (gssize)g_bytes_get_size(file)));
    rekey(document, 0, 3, 1);
    g_assert_true(rgs_glb_split(test_read(test_save(document, "edited.glb")), &parts, NULL));
    g_assert_true(g_bytes_equal(parts.rest, chunk));
    rgs_glb_clear(&parts);
}

static void test_eight_weights_are_kept(void)
{
    g_autoptr(RgsDocument) document = rgs_document_new();
    rgs_document_begin(document);
    RgsMesh *mesh = rgs_mesh_add(document, NULL);
    RgsPrimitive *primitive = rgs_mesh_add_primitive(mesh);
    const char *const semantics[] = {"WEIGHTS_0", "WEIGHTS_1"};
    for (int i = 0; i < 2; i++) {
        const float weights[] = {0.05F, 0.1F, 0.15F + 0.1F * (float)i, 0.15F};
        rgs_primitive_add_attribute(primitive, semantics[i], 0,
                                    rgs_accessor_create(document, RGS_FLOAT, 4, 1, weights));
    }
    rgs_node_create(document, NULL, RGS_NONE)->mesh = mesh->object.id;
    rgs_document_commit(document, "Make", NULL);
    RgsDocument *opened = test_open(test_save(document, "eight.glb"));
    test_run(opened, "convert --scale 3");
    assert_same_data(document, test_open(test_save(opened, "edited.gltf")));
}

// As gltfpack writes them: each view unpacks into a buffer that has no data.
static char *compressed_view(GByteArray *packed, size_t index, const float *elements, size_t stride)
{
    uint8_t data[256];
    const size_t size = meshopt_encodeVertexBuffer(data, sizeof data, elements, 2, stride);
    char *view = g_strdup_printf(
        "{'buffer':1,'byteOffset':%zu,'byteLength':%zu,'extensions':{'EXT_meshopt_compression':{"
        "'buffer':0,'byteOffset':%u,'byteLength':%zu,'byteStride':%zu,'count':2,'mode':'ATTRIBUTES'}}}",
        24 * index, 2 * stride, packed->len, size, stride);
    g_byte_array_append(packed, data, (guint)size);
    return view;
}

static void test_compressed_keys_can_be_replaced(void)
{
    g_autoptr(GByteArray) packed = g_byte_array_new();
    g_autofree char *first = compressed_view(packed, 0, (const float[]){1, 2, 3, 4, 5, 6}, 12);
    g_autofree char *second = compressed_view(packed, 1, (const float[]){6, 5, 4, 3, 2, 1}, 12);
    g_autofree char *times = compressed_view(packed, 2, (const float[]){0, 1}, 4);
    RgsDocument *document = test_open(test_write_json(
        "packed.gltf",
        "{'asset':{'version':'2.0'},'nodes':[{},{}],'bufferViews':[%s,%s,%s],"
        "'extensionsUsed':['EXT_meshopt_compression'],'extensionsRequired':['EXT_meshopt_compression'],"
        "'buffers':[{'byteLength':%u,'uri':'%s'},"
        "{'byteLength':56,'extensions':{'EXT_meshopt_compression':{'fallback':true}}}],"
        "'accessors':[{'bufferView':0,'componentType':5126,'count':2,'type':'VEC3'},"
        "{'bufferView':1,'componentType':5126,'count':2,'type':'VEC3'},"
        "{'bufferView':2,'componentType':5126,'count':2,'type':'SCALAR','min':[0],'max':[1]}],"
        "'animations':[{'samplers':[{'input':2,'output':0},{'input':2,'output':1}],'channels':["
        "{'sampler':0,'target':{'node':0,'path':'translation'}},"
        "{'sampler':1,'target':{'node':1,'path':'translation'}}]}]}",
        first, second, times, packed->len, test_data_uri(packed->data, packed->len)));
    rekey(document, 0, 3, 1);
    assert_same_data(document, test_open(test_save(document, "edited.glb")));
    assert_same_data(document, test_open(test_save(document, "edited.gltf")));
}

// A model whose `array` has `count` elements that all name one file of 1 MiB.
static RgsDocument *open_repeating(const char *array, int count)
{
    g_autofree char *data = g_strnfill(1 << 20, 'x');
    data[g_strlcpy(data, "\x89PNG\r\n\x1A\n", 1 << 20)] = 'x';
    test_write("big", data, 1 << 20);
    g_autoptr(GString) elements = g_string_new(NULL);
    for (int i = 0; i < count; i++)
        g_string_append_printf(elements, "%s{'uri':'big','byteLength':1048576}", i ? "," : "");
    return test_open(
        test_write_json("repeats.gltf", "{'asset':{'version':'2.0'},'%s':[%s]}", array, elements->str));
}

static void test_an_image_file_is_packed_once(void)
{
    const char *path = test_save(open_repeating("images", 3), "packed.glb");
    g_assert_cmpstr(test_json_at(test_read_json(path), "buffers"), ==, "[{'byteLength':1048576}]");
    g_assert_cmpstr(test_json_at(test_read_json(path), "images/2/bufferView"), ==, "0");
}

static void test_too_much_data_is_refused(void)
{
    g_autoptr(GError) error = NULL;
    g_assert_false(rgs_gltf_write(open_repeating("buffers", 4096), test_scratch("huge.glb"), NULL, &error));
    g_assert_error(error, RGS_ERROR, RGS_ERROR_LIMIT);
    g_assert_false(g_file_test(test_scratch("huge.glb"), G_FILE_TEST_EXISTS));
}

static void test_overflow_is_refused(void)
{
    const char *path = test_demo_file("demo.glb");
    GBytes *before = test_read(path);
    RgsDocument *document = test_open(path);
    g_autoptr(GError) error = NULL;
    rekey(document, 0, 2, NAN);
    g_assert_false(rgs_gltf_write(document, path, NULL, &error));
    assert_error_holds(error, "clip 'Walk' has a value past the limit");
    g_clear_error(&error);
    rgs_document_undo(document);
    for (int i = 0; i < 7; i++)
        test_run(document, "convert --scale 1e6");
    g_assert_false(rgs_gltf_write(document, path, NULL, &error));
    assert_error_holds(error, "node 'hips' has a value past the limit");
    g_assert_true(g_bytes_equal(test_read(path), before));
}

static void test_a_copy_keeps_the_samplers_of_its_extension(void)
{
    const float keys[] = {0, 1, 2, 3};
    RgsDocument *document = test_open(
        test_write_json("clip.gltf",
                        "{'asset':{'version':'2.0'},'nodes':[{}],'buffers':[{'byteLength':16,'uri':'%s'}],"
                        "'bufferViews':[{'buffer':0,'byteLength':16}],"
                        "'accessors':[{'bufferView':0,'componentType':5126,'count':1,'type':'SCALAR'},"
                        "{'bufferView':0,'byteOffset':4,'componentType':5126,'count':1,'type':'VEC3'}],"
                        "'animations':[{'samplers':[{'input':0,'output':0},{'input':0,'output':1}],"
                        "'channels':[{'sampler':1,'target':{'node':0,'path':'scale'}}],"
                        "'extensions':{'ACME_sound':{'sampler':0}}}]}",
                        test_data_uri(keys, sizeof keys)));
    rgs_document_begin(document);
    rgs_document_duplicate(document, rgs_id_make(RGS_KIND_CLIP, 0), NULL);
    rgs_document_commit(document, "Copy", NULL);
    const json_t *clips = json_object_get(test_read_json(test_save(document, "copied.gltf")), "animations");
    g_assert_true(json_equal(json_array_get(clips, 0), json_array_get(clips, 1)));
}

static void test_an_empty_scene_is_valid(void)
{
    g_autoptr(RgsDocument) document = rgs_document_new();
    test_run(document, "new");
    assert_valid(test_save(document, "empty.glb"), test_save(document, "empty.gltf"),
                 test_demo_file("demo.glb"), NULL);
}

int main(int argc, char **argv)
{
    static const char unknown[] = "'extensionsUsed':['ACME_rig'],'extensions':{'ACME_rig':{'accessor':3}}";
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/gltf-write/undone-edits-leave-the-same-bytes", test_undone_edits_leave_the_same_bytes);
    g_test_add_data_func("/gltf-write/random-edits-read-back/known", "", test_random_edits_read_back);
    g_test_add_data_func("/gltf-write/random-edits-read-back/unknown", unknown, test_random_edits_read_back);
    g_test_add_data_func("/gltf-write/saving-again-does-not-grow/known", "", test_saving_again_does_not_grow);
    g_test_add_data_func("/gltf-write/saving-again-does-not-grow/unknown", unknown,
                         test_saving_again_does_not_grow);
    g_test_add_data_func("/gltf-write/nothing-is-renumbered", unknown,
                         test_nothing_is_renumbered_beside_an_unknown_extension);
    g_test_add_func("/gltf-write/only-edited-members-change", test_only_edited_members_change);
    g_test_add_func("/gltf-write/unknown-chunks-stay", test_unknown_chunks_stay);
    g_test_add_func("/gltf-write/eight-weights-are-kept", test_eight_weights_are_kept);
    g_test_add_func("/gltf-write/compressed-keys-can-be-replaced", test_compressed_keys_can_be_replaced);
    g_test_add_func("/gltf-write/an-image-file-is-packed-once", test_an_image_file_is_packed_once);
    g_test_add_func("/gltf-write/too-much-data-is-refused", test_too_much_data_is_refused);
    g_test_add_func("/gltf-write/overflow-is-refused", test_overflow_is_refused);
    g_test_add_func("/gltf-write/a-copy-keeps-the-samplers-of-its-extension",
                    test_a_copy_keeps_the_samplers_of_its_extension);
    g_test_add_func("/gltf-write/an-empty-scene-is-valid", test_an_empty_scene_is_valid);
    return g_test_run();
}

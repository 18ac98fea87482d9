#include "support/scene.h"

#include "rig/pose.h"

RgsDocument *test_two_characters(const char *path)
{
    RgsDocument *document = rgs_document_new();
    g_test_queue_destroy((GDestroyNotify)rgs_document_free, document);
    test_run(document, "character load --file '%s' --name hero", path);
    test_run(document, "character load --file '%s' --name guard --at 2,0,0", path);
    return document;
}

vec3s test_place(const RgsDocument *document, const char *clip, float time, const char *node)
{
    g_autoptr(RgsPose) pose = rgs_pose_new(document);
    rgs_pose_evaluate(pose, document, clip ? test_find(document, RGS_KIND_CLIP, clip) : RGS_NONE, time);
    return rgs_pose_position(pose, test_find(document, RGS_KIND_NODE, node));
}

size_t test_count(const char *path, const char *array)
{
    return json_array_size(json_object_get(test_read_json(path), array));
}

const vec3s *test_three_places(const char *path, uint32_t animation, float time)
{
    g_autofree char *clip = g_strdup_printf("%u", animation);
    // Every digit: three.js reads a double, and its 0.4 lies before a key at a float's 0.4.
    char moment[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_dtostr(moment, sizeof moment, time);
    const char *script = g_test_get_filename(G_TEST_DIST, "tests", "support", "places.mjs", NULL);
    const char *words[] = {"node", script, path, clip, moment, NULL};
    g_autofree char *out = NULL;
    g_assert_true(
        g_spawn_sync(NULL, (char **)words, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &out, NULL, NULL, NULL));
    g_autoptr(json_t) moments = json_loads(out, 0, NULL);
    const json_t *nodes = json_array_get(moments, 0);
    g_assert_cmpuint(json_array_size(nodes), ==, test_count(path, "nodes"));
    vec3s *places = g_new(vec3s, json_array_size(nodes));
    g_test_queue_free(places);
    for (size_t node = 0; node < json_array_size(nodes); node++) {
        for (size_t axis = 0; axis < 3; axis++)
            places[node].raw[axis] =
                (float)json_number_value(json_array_get(json_array_get(nodes, node), axis));
    }
    return places;
}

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

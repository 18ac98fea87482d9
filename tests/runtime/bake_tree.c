// Bakes a rig with more joints than a batch, and a clip with more tracks than the queue: bake_tree OUT.rgs.
#include "formats/disk.h"
#include "rig/bake.h"
#include "support/motion.h"

enum {
    JOINTS = 300
};

static TestStep bend(float share)
{
    return (TestStep){{{0.02F * share, 0, 0.01F * share * share}}, {{30 * share, 20 * share * share, 0}}};
}

static void grow(RgsDocument *document, RgsId joints[JOINTS])
{
    RgsSkin *skin = rgs_skin_add(document, "Tree");
    for (int i = 0; i < JOINTS; i++) {
        g_autofree char *name = g_strdup_printf("twig%d", i);
        RgsNode *node = rgs_node_create(document, name, i == 0 ? RGS_NONE : joints[(i - 1) / 3]);
        node->rest.translation = (vec3s){{0.01F * (float)(i % 3), 0.05F, 0}};
        joints[i] = node->object.id;
        g_array_append_val(skin->joints, joints[i]);
    }
}

// Every `gap`th joint moves. Three kinds of key times make several strips.
static void add_clip(RgsDocument *document, const RgsId joints[JOINTS], const char *name, int gap)
{
    RgsClip *clip = rgs_clip_add(document, name);
    for (int i = 0; i < JOINTS; i += gap)
        test_key_motion(document, clip, joints[i], (TestMotion){bend, .keys = 5 + 3 * (uint32_t)(i % 3)});
}

int main(int count, char **words)
{
    g_assert_cmpint(count, ==, 2);
    g_autoptr(RgsDocument) document = rgs_document_new();
    RgsId joints[JOINTS];
    rgs_document_begin(document);
    grow(document, joints);
    add_clip(document, joints, "all", 1);
    add_clip(document, joints, "some", 4);
    add_clip(document, joints, "few", 23);
    rgs_document_commit(document, "Build", NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = rgs_bake(document, NULL, RGS_BAKE_DEFAULTS, NULL, &error);
    if (!bytes || !rgs_disk_write(words[1], bytes, &error))
        g_error("%s: %s", words[1], error->message);
    return 0;
}

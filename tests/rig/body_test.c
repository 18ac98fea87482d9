#include "rig/body.h"
#include "rig/pose.h"
#include "support/motion.h"
#include "support/support.h"

// Small nameless rigs. A part's traits: 'j' a joint, 'm' moves, 't' tilts; 'H' the hips, 'R' the root;
// 'f' forks into two legs and a spine, 'l' only into two legs.
typedef struct Part {
    int parent; // -1 for none.
    vec3s place;
    const char *traits; // NULL ends a rig.
} Part;

typedef struct Rig {
    const char *name;
    Part parts[8];
} Rig;

static const Rig rigs[] = {
    {"rootless", {{-1, {{0, 0, 0}}, ""}, {0, {{0, 1, 0}}, "jmtfH"}}},
    {"two-roots", {{-1, {{0, 0, 0}}, "jR"}, {0, {{0, 0, 0}}, "j"}, {1, {{0, 1, 0}}, "jmtfH"}}},
    {"second-root-travels", {{-1, {{0, 0, 0}}, "j"}, {0, {{0, 0, 0}}, "jmR"}, {1, {{0, 1, 0}}, "jmtfH"}}},
    {"hips-no-joint", {{-1, {{0, 1, 0}}, "mtH"}, {0, {{0, 0, 0}}, "j"}, {1, {{0, 0.07F, 0}}, "jtf"}}},
    {"still-pivot", {{-1, {{0, 0, 0}}, "jR"}, {0, {{0, 1, 0}}, "j"}, {1, {{0, 0, 0}}, "jmtfH"}}},
    {"controls",
     {{-1, {{0, 0, 0}}, "jR"},
      {0, {{0.2F, 0, 0}}, "jm"},
      {1, {{0, 0, 0.2F}}, "j"},
      {0, {{-0.2F, 0, 0}}, "jm"},
      {3, {{0, 0, 0.2F}}, "j"},
      {0, {{0, 1, 0}}, "jmtfH"}}},
    {"loose-feet-no-root",
     {{-1, {{0, 0, 0}}, ""},
      {0, {{0.2F, 0, 0}}, "jm"},
      {0, {{-0.2F, 0, 0}}, "jm"},
      {0, {{0, 1, 0}}, "jmtfH"}}},
    {"feet-beside-root",
     {{-1, {{0, 0, 0}}, ""}, {0, {{0.2F, 0, 0}}, "jm"}, {0, {{0, 0, 0}}, "jR"}, {2, {{0, 1, 0}}, "jmtfH"}}},
    {"quadruped", {{-1, {{0, 1, -0.6F}}, "jmtlH"}, {0, {{0, 0, 1.2F}}, "jtf"}}},
    {"lizard", {{-1, {{0, 0, 0}}, "jmR"}, {0, {{0, 0.1F, 0}}, "jtfH"}}},
    {"hips-at-origin", {{-1, {{0, 0, 0}}, "jmtfH"}}},
    {"snake", {{-1, {{0, 0, 0}}, "jmtH"}, {0, {{0, 0, -1}}, "jt"}, {1, {{0, 0, -1}}, "jt"}}},
    {"skinless", {{-1, {{0, 0, 0}}, ""}, {0, {{3, 0, 0}}, "f"}, {0, {{0, 1, 0}}, "mtfH"}}},
    {"one-node", {{-1, {{0, 1, 0}}, "mH"}}},
};

static RgsId add_node(RgsDocument *document, RgsId parent, vec3s place, RgsSkin *skin)
{
    RgsNode *node = rgs_node_create(document, NULL, parent);
    node->rest.translation = place;
    if (skin)
        rgs_skin_append_joint(skin, node->object.id, glms_mat4_identity());
    return node->object.id;
}

static void add_limbs(RgsDocument *document, RgsId parent, int count, RgsSkin *skin)
{
    static const vec3s bones[] = {{{0.1F, -0.45F, 0}}, {{-0.1F, -0.45F, 0}}, {{0, 0.35F, 0}}};
    for (int limb = 0; limb < count; limb++)
        add_node(document, add_node(document, parent, bones[limb], skin), bones[limb], skin);
}

static void key_part(RgsClip *clip, RgsId node, const Part *part)
{
    static const float times[] = {0, 0.5F, 1};
    static const float rotations[] = {0, 0, 0, 1, 0.28F, 0, 0, 0.96F, 0, 0.28F, 0, 0.96F};
    vec3s places[] = {part->place, part->place, part->place};
    places[1].z += 0.5F;
    places[2].z += 1;
    if (strchr(part->traits, 'm'))
        rgs_clip_put_track(clip, rgs_track_make(node, RGS_PROPERTY_TRANSLATION, RGS_INTERPOLATION_LINEAR, 3,
                                                3, times, places->raw));
    if (strchr(part->traits, 't'))
        rgs_clip_put_track(clip, rgs_track_make(node, RGS_PROPERTY_ROTATION, RGS_INTERPOLATION_LINEAR, 3, 4,
                                                times, rotations));
}

// `wanted` gets the hips and the root. Everything stands under one more node, which has `holder`.
static RgsDocument *build(const Rig *rig, RgsTransform holder, RgsBody *wanted)
{
    RgsDocument *document = rgs_document_new();
    rgs_document_begin(document);
    RgsNode *top = rgs_node_create(document, NULL, RGS_NONE);
    top->rest = holder;
    RgsClip *clip = rgs_clip_add(document, NULL);
    RgsSkin *skin = NULL;
    RgsId nodes[G_N_ELEMENTS(rig->parts) + 1] = {top->object.id};
    for (int i = 0; rig->parts[i].traits; i++) {
        const Part *part = &rig->parts[i];
        skin = !skin && strchr(part->traits, 'j') ? rgs_skin_add(document, NULL) : skin;
        const RgsId node =
            add_node(document, nodes[part->parent + 1], part->place, strchr(part->traits, 'j') ? skin : NULL);
        nodes[i + 1] = node;
        add_limbs(document, node, strchr(part->traits, 'f') ? 3 : strchr(part->traits, 'l') ? 2 : 0, skin);
        key_part(clip, node, part);
        wanted->hips = strchr(part->traits, 'H') ? node : wanted->hips;
        wanted->root = strchr(part->traits, 'R') ? node : wanted->root;
    }
    rgs_document_commit(document, "Build", NULL);
    return document;
}

static void check_rig(const Rig *rig, RgsTransform holder)
{
    RgsBody wanted = {0};
    g_autoptr(RgsDocument) before = build(rig, holder, &wanted);
    g_autoptr(RgsDocument) after = build(rig, holder, &wanted);
    const RgsBody found = rgs_body_find(before, RGS_NONE);
    g_assert_cmphex(found.hips, ==, wanted.hips);
    g_assert_cmphex(found.root, ==, wanted.root);

    g_autoptr(RgsReport) report = test_root_motion(after, "--axes xyz", NULL);
    const RgsBody rooted = rgs_body_find(after, RGS_NONE);
    g_assert_cmphex(rooted.hips, ==, wanted.hips);
    g_assert_cmphex(rgs_body_carrier(after, &rooted, rgs_clip_at(after, 0)), ==, rooted.root);
    assert_near(test_clip_number(report, 0, "distance"), holder.scale.x, 1e-4 * holder.scale.x);
    test_assert_same_look(before, after, rooted.root, 24);
    const RgsSkin *skin = rgs_skin_at(after, 0);
    for (uint32_t i = 0; skin && i < skin->joints->len; i++) {
        const RgsId joint = rgs_ids_at(skin->joints, i);
        g_assert_true(rgs_node_is_under(after, joint, rooted.root) ||
                      rgs_node_is_under(after, rooted.root, joint));
    }
}

static void test_rig(const void *rig)
{
    check_rig(rig, RGS_TRANSFORM_IDENTITY);
    check_rig(rig, (RgsTransform){.rotation = test_random_rotation(test_random(5)),
                                  .scale = {{0.01F, 0.01F, 0.01F}}});
}

static void test_nothing_to_find(void)
{
    g_autoptr(RgsDocument) document = rgs_document_new();
    g_assert_cmphex(rgs_body_find(document, RGS_NONE).hips, ==, RGS_NONE);
    g_autoptr(GError) error = NULL;
    g_assert_null(test_root_motion(document, "", &error));
    assert_error_holds(error, "no clip");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(rigs); i++) {
        g_autofree char *path = g_strconcat("/body/", rigs[i].name, NULL);
        g_test_add_data_func(path, &rigs[i], test_rig);
    }
    g_test_add_func("/body/nothing-to-find", test_nothing_to_find);
    return g_test_run();
}

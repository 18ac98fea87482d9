#include "rig/symmetry.h"

#include "demo/demo.h"
#include "document/clip.h"
#include "support/support.h"

static RgsDocument *open_document(void)
{
    RgsDocument *document = rgs_document_new();
    rgs_document_begin(document);
    return document;
}

static RgsId add_node(RgsDocument *document, const char *name, RgsId parent, vec3s at)
{
    RgsNode *node = rgs_node_create(document, name, parent);
    node->rest.translation = at;
    return node->object.id;
}

// A hierarchy with no skin is a rig only if something moves it.
static RgsId add_keyed_root(RgsDocument *document)
{
    const RgsId root = add_node(document, NULL, RGS_NONE, (vec3s){0});
    const float zeros[3] = {0};
    rgs_clip_put_track(
        rgs_clip_add(document, "clip"),
        rgs_track_make(root, RGS_PROPERTY_TRANSLATION, RGS_INTERPOLATION_LINEAR, 1, 3, zeros, zeros));
    return root;
}

static RgsDemo build_demo(RgsDocument *document, float facing, vec3s position, bool nameless)
{
    RgsDemoDefinition definition = rgs_demo_default();
    definition.detail = RGS_DEMO_COARSE;
    definition.facing = facing;
    definition.position = position;
    definition.nameless = nameless;
    return rgs_demo_build(document, &definition);
}

static void assert_demo_partners(const RgsSymmetry *symmetry, const RgsDemo *demo)
{
    for (RgsDemoJoint joint = 0; joint < RGS_DEMO_JOINT_COUNT; joint++)
        g_assert_cmpuint(rgs_symmetry_of(symmetry, demo->joints[joint])->partner, ==,
                         demo->joints[rgs_demo_partner(joint)]);
}

static void test_plane_and_sides(void)
{
    for (int facing = 0; facing < 360; facing += 15) {
        g_autoptr(RgsDocument) document = open_document();
        const vec3s position = {{5, 0, 3}};
        const RgsDemo demo = build_demo(document, (float)facing, position, false);
        g_autoptr(RgsSymmetry) symmetry = rgs_symmetry_new(document, RGS_ANY_AXIS);
        const RgsSymmetricRig *rig = rgs_symmetry_rig(symmetry, 0);
        const vec3s left = {{cosf(glm_rad((float)facing)), 0, -sinf(glm_rad((float)facing))}};
        assert_vec3_near(rig->plane.normal, left, 1e-4);
        assert_near(rgs_plane_distance(rig->plane, position), 0, 1e-4);
        assert_near(rig->asymmetry, 0, 1e-4);
        assert_demo_partners(symmetry, &demo);
        g_assert_cmpint(rgs_symmetry_of(symmetry, demo.joints[RGS_DEMO_HAND_L])->side, ==, RGS_SIDE_LEFT);
        g_assert_cmpint(rgs_symmetry_of(symmetry, demo.joints[RGS_DEMO_FOOT_R])->side, ==, RGS_SIDE_RIGHT);
        g_assert_cmpint(rgs_symmetry_of(symmetry, demo.joints[RGS_DEMO_HEAD])->side, ==, RGS_SIDE_CENTRE);
    }
}

// As captured skeletons are: no skin, no names, and every bone a little off.
static void test_uneven_skinless(void)
{
    GRand *random = test_random(1);
    for (int round = 0; round < 40; round++) {
        g_autoptr(RgsDocument) document = open_document();
        const RgsDemo demo = build_demo(document, test_random_between(random, 0, 360), (vec3s){0}, true);
        rgs_node_edit(document, demo.body)->skin = rgs_node_edit(document, demo.face)->skin = RGS_NONE;
        rgs_document_delete(document, demo.skins[0]);
        for (RgsDemoJoint joint = 0; joint < RGS_DEMO_JOINT_COUNT; joint++) {
            for (int axis = 0; axis < 3; axis++)
                rgs_node_edit(document, demo.joints[joint])->rest.translation.raw[axis] +=
                    test_random_between(random, -0.007F, 0.007F);
        }
        g_autoptr(RgsSymmetry) symmetry = rgs_symmetry_new(document, RGS_ANY_AXIS);
        assert_demo_partners(symmetry, &demo);
        g_assert_cmpfloat(rgs_symmetry_rig(symmetry, 0)->asymmetry, >, 0.005);
    }
}

static void test_coincident_and_extra_joints(void)
{
    g_autoptr(RgsDocument) document = open_document();
    const RgsId root = add_keyed_root(document);
    RgsId collars[2];
    RgsId hands[2];
    for (int side = 0; side < 2; side++)
        collars[side] = add_node(document, NULL, root, (vec3s){{0, 1, 0}});
    const RgsId twist = add_node(document, NULL, collars[0], (vec3s){{0.25F, 0, 0}});
    hands[0] = add_node(document, NULL, twist, (vec3s){{0.25F, 0, 0}});
    hands[1] = add_node(document, NULL, collars[1], (vec3s){{-0.5F, 0, 0}});
    const RgsId heel = add_node(document, "heel.l", hands[0], (vec3s){0});
    add_node(document, "roll.l", hands[0], (vec3s){0});
    add_node(document, "roll.r", hands[1], (vec3s){0});
    const RgsId other_heel = add_node(document, "heel.r", hands[1], (vec3s){0});

    g_autoptr(RgsSymmetry) symmetry = rgs_symmetry_new(document, RGS_ANY_AXIS);
    g_assert_cmpuint(rgs_symmetry_of(symmetry, collars[0])->partner, ==, collars[1]);
    g_assert_cmpuint(rgs_symmetry_of(symmetry, twist)->partner, ==, RGS_NONE);
    g_assert_cmpuint(rgs_symmetry_of(symmetry, hands[0])->partner, ==, hands[1]);
    g_assert_cmpuint(rgs_symmetry_of(symmetry, heel)->partner, ==, other_heel);
}

// 10,000 joints, as children of one parent and as two chains.
static void test_large(void)
{
    GRand *random = test_random(2);
    for (int deep = 0; deep < 2; deep++) {
        g_autoptr(RgsDocument) document = open_document();
        const RgsId root = add_keyed_root(document);
        RgsId ends[2] = {root, root};
        for (int pair = 0; pair < 5000; pair++) {
            vec3s at = {{test_random_between(random, 0.1F, 1), test_random_between(random, -1, 1),
                         test_random_between(random, -1, 1)}};
            for (int side = 0; side < 2; side++) {
                ends[side] = add_node(document, NULL, deep ? ends[side] : root, at);
                at.x = -at.x;
            }
        }
        g_autoptr(RgsSymmetry) symmetry = rgs_symmetry_new(document, RGS_ANY_AXIS);
        for (uint32_t slot = 1; slot < symmetry->slots; slot += 2)
            g_assert_cmpuint(symmetry->nodes[slot].partner, ==, rgs_id_make(RGS_KIND_NODE, slot + 1));
    }
}

static void test_random_trees_have_none(void)
{
    GRand *random = test_random(3);
    for (int round = 0; round < 50; round++) {
        g_autoptr(RgsDocument) document = open_document();
        add_keyed_root(document);
        for (int node = 1; node < 25; node++) {
            add_node(document, NULL, rgs_id_make(RGS_KIND_NODE, (uint32_t)g_rand_int_range(random, 0, node)),
                     glms_quat_rotatev(test_random_rotation(random), (vec3s){{0, 1, 0}}));
        }
        g_autoptr(RgsSymmetry) symmetry = rgs_symmetry_new(document, RGS_ANY_AXIS);
        g_assert_cmpuint(symmetry->rigs->len, ==, 0);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/symmetry/plane-and-sides", test_plane_and_sides);
    g_test_add_func("/symmetry/uneven-skinless", test_uneven_skinless);
    g_test_add_func("/symmetry/coincident-and-extra-joints", test_coincident_and_extra_joints);
    g_test_add_func("/symmetry/large", test_large);
    g_test_add_func("/symmetry/random-trees-have-none", test_random_trees_have_none);
    return g_test_run();
}

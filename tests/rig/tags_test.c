// What is inferred, on generated rigs and on the shared characters.
#include "demo/demo.h"
#include "document/names.h"
#include "rig/pose.h"
#include "rig/query.h"
#include "support/retargeting.h"

static const char *kept(char *text)
{
    g_test_queue_free(text);
    return text;
}

static const char *names_of(const RgsDocument *document, const GArray *nodes)
{
    GString *text = g_string_new(NULL);
    for (uint32_t i = 0; i < nodes->len; i++)
        g_string_append_printf(text, "%s%s", i ? " " : "",
                               rgs_document_get(document, rgs_ids_at(nodes, i))->name);
    return kept(g_string_free(text, FALSE));
}

static const char *found(const RgsDocument *document, const RgsTags *tags, const char *query)
{
    g_autoptr(GArray) nodes = rgs_query_run(document, tags, query, RGS_NO_CHARACTER, NULL);
    g_assert_nonnull(nodes);
    return names_of(document, nodes);
}

static const char *limb_of(const RgsDocument *document, const RgsTags *tags, RgsTag kind)
{
    const RgsLimb *limb = test_find_limb(tags, kind, RGS_SIDE_LEFT);
    g_assert_nonnull(limb);
    g_autoptr(GArray) nodes =
        g_array_append_vals(rgs_ids_new(), (RgsId[]){limb->upper, limb->middle, limb->end}, 3);
    return names_of(document, nodes);
}

static RgsDocument *begin_document(void)
{
    RgsDocument *document = rgs_document_new();
    g_test_queue_destroy((GDestroyNotify)rgs_document_free, document);
    rgs_document_begin(document);
    return document;
}

// The tags are inferred with meaningless names; the true ones are then put back, to read the answers by.
static RgsTags *tags_without_names(RgsDocument *document)
{
    const bool is_open = rgs_document_in_transaction(document);
    if (is_open)
        rgs_document_commit(document, "Build", NULL);
    rgs_document_begin(document);
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_NODE); slot++) {
        g_autofree char *name = g_strdup_printf("n%u", slot * 7919 % 1009);
        rgs_object_set_name(rgs_document_edit(document, rgs_id_make(RGS_KIND_NODE, slot)), name);
    }
    RgsTags *tags = rgs_tags_new(document);
    rgs_document_rollback(document);
    return tags;
}

static void check_demo(const RgsDocument *document, const RgsTags *tags, float facing)
{
    static const char *const answers[][2] = {
        {"isArm isLeft !isHand", "shoulder_L upper_arm_L forearm_L"},
        {"isArm isRight !isHand", "shoulder_R upper_arm_R forearm_R"},
        {"isLeg isRight", "thigh_R shin_R foot_R toes_R"},
        {"isSpine", "spine chest"},
        {"isHead", "head"},
        {"isHips", "hips"},
        {"isFinger isLeft", "fingers_L fingertips_L thumb_L"},
        {"isWrist", "hand_L hand_R"},
        {"isFoot isLeft, isThumb isRight", "thumb_R foot_L toes_L"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(answers); i++)
        g_assert_cmpstr(found(document, tags, answers[i][0]), ==, answers[i][1]);
    g_assert_cmpstr(limb_of(document, tags, RGS_TAG_ARM), ==, "upper_arm_L forearm_L hand_L");
    g_assert_cmpstr(limb_of(document, tags, RGS_TAG_LEG), ==, "thigh_L shin_L foot_L");
    const vec3s front = {{sinf(glm_rad(facing)), 0, cosf(glm_rad(facing))}};
    assert_vec3_near(rgs_tags_character(tags, 0)->facing, front, 0.03);
    assert_vec3_near(rgs_tags_character(tags, 0)->up, GLMS_YUP, 1e-3);
}

static void test_generated_rigs(void)
{
    GRand *random = test_random(5);
    for (uint32_t i = 0; i < 24; i++) {
        RgsDemoDefinition definition = rgs_demo_default();
        definition.detail = RGS_DEMO_COARSE;
        definition.axes_seed = i;
        definition.facing = i < 8 ? 90.0F * (float)(i % 4) : test_random_between(random, -180, 180);
        definition.position = (vec3s){{(float)(i % 3), 0, -(float)(i % 5)}};
        definition.unit = i % 2 ? 0.01F : 1;
        definition.armature_rotation = i % 2 ? test_random_rotation(random) : glms_quat_identity();
        definition.has_root = i % 3 == 0;
        definition.negative_side = i % 5 == 0;
        definition.two_skins = i % 7 == 0;
        RgsDocument *document = begin_document();
        const RgsDemo demo = rgs_demo_build(document, &definition);
        g_autoptr(RgsTags) named = rgs_tags_new(document);
        g_autoptr(RgsTags) nameless = tags_without_names(document);
        check_demo(document, named, definition.facing);
        check_demo(document, nameless, definition.facing);
        g_assert_cmpuint(rgs_tags_character(nameless, 0)->body.root, ==, demo.root);
    }
}

typedef struct Joint {
    const char *name; // With a `_` at its end, it stands for two: _L here, and _R in the mirror image.
    const char *parent;
    vec3s place;
} Joint;

static void add_joint(RgsDocument *document, RgsSkin *skin, const Joint *joint, bool is_right)
{
    const char *side = is_right ? "R" : "L";
    g_autofree char *name = g_strconcat(joint->name, g_str_has_suffix(joint->name, "_") ? side : "", NULL);
    g_autofree char *above =
        g_strconcat(joint->parent, g_str_has_suffix(joint->parent, "_") ? side : "", NULL);
    const RgsId parent = rgs_names_first(document, RGS_KIND_NODE, above);
    g_autoptr(RgsPose) rest = rgs_pose_new(document);
    // It faces -Z.
    const vec3s place = {{is_right ? joint->place.x : -joint->place.x, joint->place.y, -joint->place.z}};
    RgsNode *node = rgs_node_create(document, name, parent);
    node->rest.translation = glms_vec3_sub(place, glms_vec3(rgs_pose_world(rest, parent).col[3]));
    rgs_skin_append_joint(skin, node->object.id, glms_translate_make(glms_vec3_negate(place)));
}

// Twist joints in a chain and beside one, legs on a pelvis of their own, a long tail, a skirt and a face.
static void test_crowded_rig(void)
{
    static const Joint joints[] = {
        {"hip", "", {{0, 1, 0}}},
        {"pelvis", "hip", {{0, 0.98F, 0}}},
        {"thigh_", "pelvis", {{0.1F, 0.93F, 0}}},
        {"thighTwist_", "thigh_", {{0.1F, 0.72F, 0.005F}}},
        {"shin_", "thigh_", {{0.1F, 0.51F, 0.01F}}},
        {"foot_", "shin_", {{0.1F, 0.08F, -0.02F}}},
        {"toe_", "foot_", {{0.1F, 0.02F, 0.12F}}},
        {"skirt1_", "hip", {{0.16F, 0.95F, 0}}},
        {"skirt2_", "skirt1_", {{0.22F, 0.7F, 0}}},
        {"skirt3_", "skirt2_", {{0.28F, 0.45F, 0}}},
        {"tail1", "hip", {{0, 0.95F, -0.15F}}},
        {"tail2", "tail1", {{0, 0.9F, -0.5F}}},
        {"tail3", "tail2", {{0, 0.9F, -0.9F}}},
        {"spine", "hip", {{0, 1.12F, 0}}},
        {"chest", "spine", {{0, 1.3F, 0}}},
        {"collar_", "chest", {{0.03F, 1.45F, 0}}},
        {"upper_", "collar_", {{0.18F, 1.45F, 0}}},
        {"upperTwist_", "upper_", {{0.32F, 1.45F, 0}}},
        {"elbow_", "upperTwist_", {{0.46F, 1.45F, 0}}},
        {"lowerTwist_", "elbow_", {{0.59F, 1.45F, 0}}},
        {"hand_", "lowerTwist_", {{0.72F, 1.45F, 0}}},
        {"little_", "hand_", {{0.81F, 1.45F, -0.03F}}},
        {"thumb_", "hand_", {{0.75F, 1.44F, 0.04F}}},
        {"index_", "hand_", {{0.82F, 1.45F, 0.025F}}},
        {"neck", "chest", {{0, 1.5F, 0}}},
        {"head", "neck", {{0, 1.6F, 0}}},
        {"brow_", "head", {{0.035F, 1.71F, 0.09F}}},
        {"eye_", "head", {{0.03F, 1.68F, 0.08F}}},
        {"jaw", "head", {{0, 1.61F, 0.03F}}},
    };
    RgsDocument *document = begin_document();
    RgsSkin *skin = rgs_skin_add(document, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(joints); i++) {
        add_joint(document, skin, &joints[i], false);
        if (g_str_has_suffix(joints[i].name, "_"))
            add_joint(document, skin, &joints[i], true);
    }
    for (int is_named = 0; is_named < 2; is_named++) {
        g_autoptr(RgsTags) tags = is_named ? rgs_tags_new(document) : tags_without_names(document);
        g_assert_cmpstr(limb_of(document, tags, RGS_TAG_ARM), ==, "upper_L elbow_L hand_L");
        g_assert_cmpstr(limb_of(document, tags, RGS_TAG_LEG), ==, "thigh_L shin_L foot_L");
        g_assert_cmpuint(rgs_tags_character(tags, 0)->limbs->len, ==, 4);
        g_assert_cmpstr(found(document, tags, "isTwist isLeft"), ==,
                        "thighTwist_L upperTwist_L lowerTwist_L");
        g_assert_cmpstr(found(document, tags, "isHips, isSpine"), ==, "hip pelvis spine chest");
        g_assert_cmpstr(found(document, tags, "isTail"), ==, "tail1 tail2 tail3");
        g_assert_cmpstr(found(document, tags, "isFace isLeft !isBrow"), ==, "eye_L");
        g_assert_cmpstr(found(document, tags, "isFace !isEye !isBrow, isBrow isRight"), ==, "brow_R jaw");
        const GPtrArray *fingers = rgs_character_limb(rgs_tags_character(tags, 0), 0)->fingers;
        g_assert_cmpuint(fingers->len, ==, 3);
        g_assert_cmpstr(names_of(document, fingers->pdata[0]), ==, "thumb_L");
        g_assert_cmpstr(names_of(document, fingers->pdata[1]), ==, "index_L");
    }
}

// Two characters, one of which has the controls that a command might give it.
static void test_characters_and_controls(void)
{
    RgsDocument *document = begin_document();
    RgsDemoDefinition definition = rgs_demo_default();
    definition.detail = RGS_DEMO_COARSE;
    const RgsDemo hero = rgs_demo_build(document, &definition);
    definition.position.x = 3;
    const RgsDemo guard = rgs_demo_build(document, &definition);
    rgs_document_commit(document, "Build", NULL);
    test_run(document, "rename --node @%u --name hero:hips", rgs_id_slot(hero.joints[0]));
    test_run(document, "rename --node @%u --name guard:hips", rgs_id_slot(guard.joints[0]));
    test_run(document, "add --name guard:a --at 3.1,0,0");
    test_run(document, "add --name guard:b --at 2.9,0,0");
    test_run(document, "tag add --node guard:a --node guard:b --tag isControl --tag isIK --tag isFoot");
    test_run(document, "tag pair --node guard:a --partner guard:b");
    g_autoptr(RgsTags) tags = rgs_tags_new(document);
    g_assert_cmpuint(tags->characters->len, ==, 2);
    g_assert_cmpstr(found(document, tags, "isHips"), ==, "hero:hips guard:hips");
    g_assert_cmpstr(found(document, tags, "guard: isHips"), ==, "guard:hips");
    g_assert_cmpstr(found(document, tags, "hero:isHips, hero:isIK"), ==, "hero:hips");
    g_assert_cmpstr(found(document, tags, "guard: isLeg isLeft isIK"), ==, "guard:a");
    g_assert_cmpuint(rgs_tags_of(tags, guard.face)->character, ==, 1);
    g_autoptr(GArray) heads = rgs_query_run(document, tags, "isHead", 1, NULL);
    g_assert_cmpuint(heads->len, ==, 1);
    g_assert_cmpuint(rgs_ids_at(heads, 0), ==, guard.joints[RGS_DEMO_HEAD]);
    test_run(document, "set --node guard:a --channel tx --channel ty --value 3.3 --value 0.5");
    test_run(document, "pose mirror --select 'isIK isLeft'");
    assert_near(g_ascii_strtod(test_get(document, "--node guard:b --channel tx"), NULL), 2.7, 1e-4);
    test_refuse(document, "select --query 'gard: isArm'",
                "there is no character 'gard'; there is 'hero', 'guard'");
}

static void test_shared_characters(void)
{
    static const char *const characters[][4] = {
        {"CesiumMan", "Skeleton_arm_joint_L__4_ Skeleton_arm_joint_L__3_ Skeleton_arm_joint_L__2_",
         "leg_joint_L_1 leg_joint_L_2 leg_joint_L_3", "Skeleton_neck_joint_2"},
        {"Fox", "b_LeftUpperArm_09 b_LeftForeArm_010 b_LeftHand_011",
         "b_LeftLeg01_015 b_LeftLeg02_016 b_LeftFoot01_017", "b_Head_05"},
        {"RobotExpressive", "UpperArm.L LowerArm.L Palm3.L", "UpperLeg.L LowerLeg.L LowerLeg.L_end", "Head"},
        {"gdquest_mannequiny", "upperarm.l lowerarm.l hand.l", "thigh.l calf.l foot.l", "head"},
        {"kaykit_knight", "upperarm.l lowerarm.l wrist.l", "upperleg.l lowerleg.l foot.l", "head"},
        {"mesh2motion_horse", "front_leg_upper_l front_leg_lower_l front_leg_ankle_l",
         "back_leg_upper_l back_leg_lower_l back_leg_ankle_l", "head"},
        {"mesh2motion_human", "upperarm_l lowerarm_l hand_l", "thigh_l calf_l foot_l", "head"},
        {"pab_arnaud_locomotion", "LeftArm LeftForeArm Lefthand", "LeftUpLeg LeftLeg LeftFoot", "Head"},
        {"quaternius_mannequin", "DEF-upper_arm.L DEF-forearm.L DEF-hand.L",
         "DEF-thigh.L DEF-shin.L DEF-foot.L", "DEF-head"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(characters) && test_asset("characters"); i++) {
        RgsDocument *document =
            test_open(test_asset(kept(g_strdup_printf("characters/%s.glb", characters[i][0]))));
        g_autoptr(RgsTags) named = rgs_tags_new(document);
        g_autoptr(RgsTags) nameless = tags_without_names(document);
        for (int k = 0; k < 2; k++) {
            const RgsTags *tags = k ? nameless : named;
            g_assert_cmpuint(tags->characters->len, ==, 1);
            g_assert_cmpuint(rgs_tags_character(tags, 0)->limbs->len, ==, 4);
            g_assert_cmpstr(limb_of(document, tags, RGS_TAG_ARM), ==, characters[i][1]);
            // Only names say which three of the horse's four long hind bones are the leg.
            if (!k || !g_str_has_suffix(characters[i][0], "horse"))
                g_assert_cmpstr(limb_of(document, tags, RGS_TAG_LEG), ==, characters[i][2]);
            g_assert_cmpuint(rgs_tags_character(tags, 0)->head, !=, RGS_NONE);
            // Nor does anything else tell this one's head, and the joint above it that moves vertices too,
            // from a second neck joint and a head.
            if (!k || !g_str_has_suffix(characters[i][0], "human"))
                g_assert_cmpstr(rgs_document_get(document, rgs_tags_character(tags, 0)->head)->name, ==,
                                characters[i][3]);
            g_assert_cmpfloat(rgs_tags_character(tags, 0)->facing.z, >, 0.99);
        }
        static const char *const same[] = {"isArm isLeft", "isLeg isRight", "isHand",
                                           "isFinger",     "isThumb",       "isTail"};
        for (size_t k = 0; k < G_N_ELEMENTS(same); k++)
            g_assert_cmpstr(found(document, nameless, same[k]), ==, found(document, named, same[k]));
        g_assert_cmpstr(found(document, named, "isIK"), ==, "");
    }
}

int main(int count, char **words)
{
    g_test_init(&count, &words, NULL);
    g_test_add_func("/tags/generated-rigs", test_generated_rigs);
    g_test_add_func("/tags/crowded-rig", test_crowded_rig);
    g_test_add_func("/tags/characters-and-controls", test_characters_and_controls);
    g_test_add_func("/tags/shared-characters", test_shared_characters);
    return g_test_run();
}

// Controls, matching and pinning, on every rig.
#include "support/controls.h"

#include "document/keying.h"

static RgsPose *pose_at(const RgsDocument *document, RgsId clip, float time)
{
    RgsPose *pose = rgs_pose_new(document);
    rgs_pose_evaluate(pose, document, clip, time);
    g_test_queue_destroy((GDestroyNotify)rgs_pose_free, pose);
    return pose;
}

static RgsDocument *copy_of(const RgsDocument *document)
{
    RgsDocument *copy = rgs_document_fork(document);
    g_test_queue_destroy((GDestroyNotify)rgs_document_free, copy);
    return copy;
}

static void assert_same_pose(const TestRig *rig, const RgsPose *first, const RgsPose *second)
{
    g_test_message("gap %.4f mm", (double)test_pose_gap(rig, first, second) * 1000);
    g_assert_cmpfloat(test_pose_gap(rig, first, second), <, TEST_MILLIMETRE);
}

static void check_control(const RgsTags *tags, const RgsPose *rest, const RgsNode *node)
{
    const RgsId id = node->object.id;
    g_assert_cmpfloat(glms_vec3_norm(node->rest.translation) + glms_vec3_norm(rgs_node_euler(node)), ==, 0);
    g_assert_true(
        rgs_tags_have(tags, id, node->control->role <= RGS_CONTROL_BODY ? RGS_TAGS(FK) : RGS_TAGS(IK)));
    g_assert_nonnull(rgs_drive_of(rest, id)->control);
    g_assert_cmpuint(rgs_tags_of(tags, id)->character, ==, 0);
    if (node->control->role == RGS_CONTROL_POLE || node->control->role == RGS_CONTROL_FK)
        g_assert_cmpint(rgs_tags_side(tags, id), ==, rgs_tags_side(tags, node->parent));
    if (rgs_tags_of(tags, node->parent)->partner)
        g_assert_cmpuint(rgs_pose_parent(rest, rgs_tags_of(tags, id)->partner), ==,
                         rgs_tags_of(tags, node->parent)->partner);
}

static void test_add(const TestRig *rig)
{
    g_assert_cmpfloat(test_clip_gap(rig, rig->plain, rig->document, 0, 1), <, 1e-5);
    g_autoptr(RgsTags) before = rgs_tags_new(rig->plain);
    g_autoptr(RgsTags) tags = rgs_tags_new(rig->document);
    const RgsPose *rest = pose_at(rig->document, RGS_NONE, 0);
    for (uint32_t slot = 0; slot < rest->slots; slot++) {
        const RgsNode *node = rgs_node_at(rig->document, slot);
        if (node->control)
            check_control(tags, rest, node);
        else
            g_assert_cmpuint(tags->nodes[slot].set, ==, before->nodes[slot].set);
    }
    // An IK bone that came with the file is no control, and drives nothing.
    for (uint32_t slot = 0; slot < before->symmetry->slots; slot++)
        g_assert_false(tags->nodes[slot].set & (RGS_TAGS(IK) | RGS_TAGS(CONTROL)));
    for (uint32_t i = 0; i < rgs_drive_limb_count(rest); i++)
        test_run(rig->document, "set --node @%u --channel ik --value 1",
                 rgs_id_slot(rgs_drive_limb(rest, i)->handle));
    assert_same_pose(rig, rest, pose_at(rig->document, RGS_NONE, 0));
}

static void test_match(const TestRig *rig)
{
    for (int step = 0; step < 4; step++) {
        const TestRig own = {rig->plain, copy_of(rig->document), .clip = rig->clip};
        const float time = test_rig_time(rig, 0.2F + 0.23F * (float)step);
        test_run_in_clip(&own, "ik match --to ik --time %.9g", (double)time);
        assert_same_pose(rig, pose_at(rig->plain, rig->clip, time), pose_at(own.document, rig->clip, time));
        g_assert_cmpfloat(test_clip_gap(rig, rig->plain, own.document, 0, 0.1F), <, 1e-5);

        const RgsPose *still = pose_at(own.document, rig->clip, time);
        test_run_in_clip(&own, "key --time %.9g --select isIK --channel ty --by %g", (double)time,
                         0.07 * rig->size);
        // Every other time, it takes over from a blend.
        test_run_in_clip(&own, "key --time %.9g --node @%u --channel ik --value %g", (double)time,
                         rgs_id_slot(rgs_drive_limb(still, (uint32_t)step)->handle), 0.4);
        const RgsPose *moved = pose_at(own.document, rig->clip, time);
        g_assert_cmpfloat(test_pose_gap(rig, still, moved), >, 0.02);
        test_run_in_clip(&own, "ik match --to %s --time %.9g", step % 2 ? "ik" : "fk", (double)time);
        assert_same_pose(rig, moved, pose_at(own.document, rig->clip, time));
    }
}

static void test_whole_clip(const TestRig *rig)
{
    test_run_in_clip(rig, "ik match --to %s", "ik");
    const RgsPose *rest = pose_at(rig->document, RGS_NONE, 0);
    const GArray *curve =
        rgs_channel_curve(rig->document, rig->clip, (RgsChannel){rgs_drive_limb(rest, 3)->handle, 0, 2});
    const RgsDocument *in_ik = copy_of(rig->document);
    test_run_in_clip(rig, "ik match --to %s", "fk");
    for (uint32_t i = 0; i < curve->len; i += 1 + curve->len / 8) {
        const float time = rgs_curve_key(curve, i)->time;
        assert_same_pose(rig, pose_at(rig->plain, rig->clip, time), pose_at(in_ik, rig->clip, time));
        assert_same_pose(rig, pose_at(rig->plain, rig->clip, time), pose_at(rig->document, rig->clip, time));
    }
}

static void test_pin(const TestRig *rig)
{
    const float start = test_rig_time(rig, 0.3F), end = fminf(test_rig_time(rig, 0.45F), start + 0.15F);
    const uint32_t hips = rgs_id_slot(rig->hips_control);
    test_run_in_clip(rig, "key --time %.9g --node @%u", (double)start, hips);
    test_run_in_clip(rig, "key --time %.9g --node @%u --channel ty --value %g --channel ry --value 10",
                     (double)end, hips, -0.12 * rig->size);
    const RgsDocument *unpinned = copy_of(rig->document);
    const RgsPose *first = pose_at(rig->document, rig->clip, start);
    test_run_in_clip(rig, "ik pin --time %.9g..%.9g --select 'isLeg isIK'", (double)start, (double)end);
    uint32_t held = 0;
    for (int moment = 0; moment <= 7; moment++) {
        const RgsPose *pose = pose_at(rig->document, rig->clip, glm_lerp(start, end, (float)moment / 7));
        for (uint32_t i = 0; i < rgs_drive_limb_count(pose); i++) {
            const RgsIkLimb *limb = rgs_drive_limb(pose, i);
            const vec3s wanted = rgs_pose_position(first, limb->end),
                        top = rgs_pose_position(pose, limb->upper);
            const vec3s middle = rgs_pose_position(pose, limb->middle),
                        got = rgs_pose_position(pose, limb->end);
            if (rgs_drive_weight(pose, limb) == 0 ||
                glms_vec3_distance(top, wanted) >
                    glms_vec3_distance(top, middle) + glms_vec3_distance(middle, got))
                continue;
            g_test_message("gap %.4f mm", (double)glms_vec3_distance(got, wanted) * 1000);
            assert_vec3_near(got, wanted, TEST_MILLIMETRE);
            assert_vec3_near(rgs_drive_axes(pose, limb->held).col[0],
                             rgs_drive_axes(first, limb->held).col[0], 2e-3);
            held++;
        }
    }
    g_assert_cmpuint(held, >=, 8);
    g_assert_cmpfloat(test_clip_gap(rig, unpinned, rig->document, 0, 0.29F), <, 1e-5);
    g_assert_cmpfloat(test_clip_gap(rig, unpinned, rig->document, 0.6F, 1), <, 1e-5);
}

// The mirror image of what the controls give is what the mirrored controls give.
static void test_mirror(const TestRig *rig)
{
    test_rig_animate(rig);
    RgsDocument *baked = copy_of(rig->document);
    test_run(baked, "ik remove");
    TestRig mirrored = *rig;
    mirrored.clip = rgs_ids_at(test_run_in_clip(rig, "%s", "mirror")->results, 0);
    const RgsReport *report = test_run(baked, "mirror --clip @%u", rgs_id_slot(rig->clip));
    const double asymmetry = json_number_value(json_object_get(report->json, "asymmetry"));
    if (asymmetry > 0.01)
        g_test_message("asymmetry %g mm", asymmetry);
    g_assert_cmpfloat(test_clip_gap(&mirrored, baked, rig->document, 0, 1), <,
                      TEST_MILLIMETRE * (1 + 10 * asymmetry));
}

static void test_root_motion(const TestRig *rig)
{
    test_rig_animate(rig);
    RgsDocument *baked = copy_of(rig->document);
    test_run(baked, "ik remove");
    const char *const lines[] = {"root-motion --force", "root-motion --in-place"};
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        test_run_in_clip(rig, "%s", lines[i]);
        test_run(baked, "%s --clip @%u", lines[i], rgs_id_slot(rig->clip));
        g_assert_cmpfloat(test_clip_gap(rig, baked, rig->document, 0, 1), <, TEST_MILLIMETRE);
    }
}

static void test_blend(void)
{
    RgsDocument *document = test_open(test_demo_file("hero.glb"));
    test_run(document, "ik add");
    test_run(document, "set --node foot_L_ik --channel ty --value 0.3");
    const RgsId foot = test_find(document, RGS_KIND_NODE, "foot_L"),
                knee = test_find(document, RGS_KIND_NODE, "shin_L");
    const float ground = rgs_pose_position(pose_at(document, RGS_NONE, 0), foot).y;
    float last = ground;
    for (int tenths = 1; tenths <= 10; tenths++) {
        test_run(document, "set --node foot_L_ik --channel ik --value %g", tenths / 10.0);
        const float height = rgs_pose_position(pose_at(document, RGS_NONE, 0), foot).y;
        g_assert_true(height > last && height < last + 0.07F);
        last = height;
    }
    assert_near(last, ground + 0.3, 1e-4);
    g_assert_cmpfloat(rgs_pose_position(pose_at(document, RGS_NONE, 0), knee).z, >, 0.3);
    test_run(document, "set --node shin_L_pole --channel tx --value 100");
    g_assert_cmpfloat(rgs_pose_position(pose_at(document, RGS_NONE, 0), knee).x, >, 0.4);
    test_run(document, "set --node foot_L_ik --channel ty --value -5");
    assert_near(rgs_pose_position(pose_at(document, RGS_NONE, 0), foot).y, ground, 1e-3);
}

static void test_refusals(void)
{
    RgsDocument *document = test_open(test_demo_file("hero.glb"));
    test_refuse(document, "ik match --to ik", "'ik add'");
    test_refuse(document, "ik remove", "no controls");
    test_refuse(document, "ik add --character nobody", "no character 'nobody'");
    test_run(document, "ik add");
    test_refuse(document, "ik add", "already");
    test_refuse(document, "ik match --to ik --node head", "none of those");
    test_refuse(document, "ik match --to ik --time 1", "needs --clip");
    test_refuse(document, "ik pin --clip Walk --node foot_L --time 8..9", "outside");
    test_run(document, "channel lock --node foot_L_ik --channel ty");
    test_refuse(document, "ik pin --clip Walk --node foot_L", "foot_L_ik.translate.y is locked");
    test_run(document, "delete --node shin_R_pole");
    test_refuse(document, "ik match --to ik --node foot_R", "lost a control");
    g_assert_cmpuint(test_run(document, "ik pin --clip Walk --node hand_L")->warnings->len, ==, 1);
}

int main(int count, char **words)
{
    g_test_init(&count, &words, NULL);
    g_test_add_func("/ik/blend", test_blend);
    g_test_add_func("/ik/refusals", test_refusals);
    test_add_for_rigs("/ik/add", test_add);
    test_add_for_rigs("/ik/match", test_match);
    test_add_for_rigs("/ik/whole-clip", test_whole_clip);
    test_add_for_rigs("/ik/pin", test_pin);
    test_add_for_rigs("/ik/mirror", test_mirror);
    test_add_for_rigs("/ik/root-motion", test_root_motion);
    return g_test_run();
}

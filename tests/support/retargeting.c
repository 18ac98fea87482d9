#include "support/retargeting.h"

#include "formats/open.h"
#include "rig/retarget/place.h"

#define STEP (1.0F / 30)
// In lengths of a leg: a second, and over the lowest.
#define STANDING_SPEED 0.25F
#define STANDING_HEIGHT 0.06F

TestActor test_actor(RgsDemoDefinition definition)
{
    TestActor actor = {.document = rgs_document_new()};
    g_test_queue_destroy((GDestroyNotify)rgs_document_free, actor.document);
    definition.detail = RGS_DEMO_COARSE;
    rgs_document_begin(actor.document);
    actor.demo = rgs_demo_build(actor.document, &definition);
    rgs_document_commit(actor.document, "Build", NULL);
    return actor;
}

RgsDemoDefinition test_awkward_definition(void)
{
    RgsDemoDefinition definition = rgs_demo_default();
    definition.unit = 0.01F;
    definition.armature_rotation = glms_quatv(GLM_PI_2f, GLMS_XUP);
    definition.posed_rest = true;
    return definition;
}

void test_strip_to_motion(RgsDocument *document, RgsId clip, float time)
{
    g_autoptr(RgsPose) pose = rgs_pose_new(document);
    rgs_pose_evaluate(pose, document, clip, time);
    rgs_document_begin(document);
    for (uint32_t slot = 0; slot < pose->slots; slot++) {
        RgsNode *node = rgs_node_edit(document, rgs_id_make(RGS_KIND_NODE, slot));
        node->mesh = node->skin = RGS_NONE;
        rgs_node_set_rest(node, &pose->local[slot]);
    }
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_SKIN); slot++)
        rgs_document_delete(document, rgs_id_make(RGS_KIND_SKIN, slot));
    rgs_document_commit(document, "Strip", NULL);
}

void test_stretch(RgsDocument *document, RgsId joint, float factor)
{
    test_stretch_along(document, joint, glms_vec3_broadcast(factor));
}

void test_stretch_along(RgsDocument *document, RgsId joint, vec3s factors)
{
    g_autoptr(RgsPose) before = rgs_pose_new(document);
    rgs_document_begin(document);
    RgsNode *node = rgs_node_edit(document, joint);
    const mat4s above = node->parent ? rgs_pose_world(before, node->parent) : glms_mat4_identity();
    const vec3s offset = glms_vec3_mul(glms_mat4_mulv3(above, node->rest.translation, 0), factors);
    node->rest.translation = glms_mat4_mulv3(glms_mat4_inv(above), offset, 0);
    g_autoptr(RgsPose) rest = rgs_pose_new(document);
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_SKIN); slot++) {
        RgsSkin *skin = rgs_skin_edit(document, rgs_id_make(RGS_KIND_SKIN, slot));
        mat4s *inverses = g_new(mat4s, skin->joints->len);
        for (uint32_t i = 0; i < skin->joints->len; i++)
            inverses[i] = glms_mat4_inv(rgs_pose_world(rest, rgs_ids_at(skin->joints, i)));
        g_bytes_unref(skin->inverse_binds);
        skin->inverse_binds = g_bytes_new_take(inverses, skin->joints->len * sizeof(mat4s));
    }
    rgs_document_commit(document, "Stretch", NULL);
}

RgsDocument *test_open_model(const char *path)
{
    g_autoptr(GError) error = NULL;
    RgsDocument *document = rgs_model_open(path, (RgsOpenOptions){0}, NULL, NULL, &error);
    g_assert_no_error(error);
    g_test_queue_destroy((GDestroyNotify)rgs_document_free, document);
    return document;
}

RgsMapping *test_mapping(const RgsDocument *source, const RgsDocument *target)
{
    RgsSkeleton *from = rgs_skeleton_new(source, NULL, RGS_NO_CHARACTER);
    RgsSkeleton *to = rgs_skeleton_new(target, NULL, RGS_NO_CHARACTER);
    RgsMapping *mapping = rgs_mapping_new(from, to);
    g_test_queue_destroy((GDestroyNotify)rgs_skeleton_free, from);
    g_test_queue_destroy((GDestroyNotify)rgs_skeleton_free, to);
    g_test_queue_destroy((GDestroyNotify)rgs_mapping_free, mapping);
    return mapping;
}

RgsId test_carry_with(const RgsMapping *mapping, const RgsDocument *source, RgsId clip, RgsDocument *target)
{
    g_assert_true(rgs_mapping_check(mapping, NULL));
    g_autoptr(RgsCarried) carried = rgs_retarget(mapping, source, clip);
    rgs_document_begin(target);
    const RgsId added = rgs_carried_add(carried, target, "Carried");
    rgs_document_commit(target, "Carry", NULL);
    return added;
}

RgsId test_carry(const RgsDocument *source, RgsId clip, RgsDocument *target)
{
    return test_carry_with(test_mapping(source, target), source, clip, target);
}

float test_demo_gap(const TestActor *actor, RgsId first, RgsId second)
{
    g_autoptr(RgsPose) one = rgs_pose_new(actor->document);
    g_autoptr(RgsPose) other = rgs_pose_new(actor->document);
    const RgsTimeRange range = rgs_clip_range(rgs_clip_get(actor->document, first));
    float gap = 0;
    for (int step = 0; step <= 7; step++) {
        rgs_pose_evaluate(one, actor->document, first, glm_lerp(range.start, range.end, (float)step / 7));
        rgs_pose_evaluate(other, actor->document, second, glm_lerp(range.start, range.end, (float)step / 7));
        for (int i = 0; i < RGS_DEMO_JOINT_COUNT * 3; i++) {
            const mat4s a = rgs_pose_world(one, actor->demo.joints[i / 3]);
            const mat4s b = rgs_pose_world(other, actor->demo.joints[i / 3]);
            const float own =
                glms_vec4_distance(a.col[3], b.col[3]) +
                0.1F * glms_vec4_distance(a.col[i % 3], b.col[i % 3]) / glms_vec4_norm(a.col[i % 3]);
            g_assert_true(isfinite(own));
            gap = fmaxf(gap, own);
        }
    }
    return gap;
}

typedef struct Player {
    TestPlay play;
    RgsTags *tags;
    RgsPose *rest;
    RgsPose *pose;
} Player;

static Player player_of(TestPlay play)
{
    const Player player = {play, rgs_tags_new(play.document), rgs_pose_new(play.document),
                           rgs_pose_new(play.document)};
    g_test_queue_destroy((GDestroyNotify)rgs_tags_free, player.tags);
    g_test_queue_destroy((GDestroyNotify)rgs_pose_free, player.rest);
    g_test_queue_destroy((GDestroyNotify)rgs_pose_free, player.pose);
    return player;
}

const RgsLimb *test_find_limb(const RgsTags *tags, RgsTag kind, RgsSide side)
{
    const RgsCharacter *character = rgs_tags_character(tags, 0);
    for (uint32_t i = 0; i < character->limbs->len; i++) {
        const RgsLimb *limb = rgs_character_limb(character, i);
        if (limb->kind == kind && limb->side == side)
            return limb;
    }
    return NULL;
}

static const RgsLimb *limb_of(const Player *player, int index)
{
    const RgsLimb *limb = test_find_limb(player->tags, index < 2 ? RGS_TAG_ARM : RGS_TAG_LEG,
                                         index % 2 ? RGS_SIDE_RIGHT : RGS_SIDE_LEFT);
    g_assert_nonnull(limb);
    return limb;
}

static vec3s bone_of(const RgsPose *pose, const RgsLimb *limb, bool is_lower)
{
    return glms_vec3_sub(rgs_pose_position(pose, is_lower ? limb->end : limb->middle),
                         rgs_pose_position(pose, is_lower ? limb->middle : limb->upper));
}

static void play_at(const Player *player, float time)
{
    rgs_pose_evaluate(player->pose, player->play.document, player->play.clip, time);
}

// A vector's last two values, and its sharpest turn so far.
typedef struct Trail {
    vec3s last[2];
    int count;
    float sharpest;
} Trail;

static float extend(Trail *trail, vec3s next)
{
    const vec3s expected = glms_vec3_sub(glms_vec3_scale(trail->last[1], 2), trail->last[0]);
    const float turn = trail->count >= 2 ? glms_vec3_distance(next, expected) : 0;
    *trail = (Trail){{trail->last[1], next}, trail->count + 1, fmaxf(trail->sharpest, turn)};
    return trail->sharpest;
}

TestLimbErrors test_limb_errors(TestPlay source, TestPlay target)
{
    const Player from = player_of(source);
    const Player to = player_of(target);
    const RgsTimeRange range = rgs_clip_range(rgs_clip_get(source.document, source.clip));
    TestLimbErrors errors = {0};
    Trail trails[8][2] = {0};
    float sharpest = FLT_MIN;
    for (int frame = 0; range.start + (float)frame * STEP <= range.end; frame++) {
        play_at(&from, range.start + (float)frame * STEP);
        play_at(&to, range.start + (float)frame * STEP);
        for (int i = 0; i < 8; i++) {
            const vec3s want = glms_vec3_normalize(bone_of(from.pose, limb_of(&from, i / 2), i % 2));
            const vec3s got = bone_of(to.pose, limb_of(&to, i / 2), i % 2);
            const float degrees = rgs_degrees_between(want, got);
            g_assert_true(isfinite(degrees));
            float *worst = i < 4 ? &errors.arms : &errors.legs;
            *worst = fmaxf(*worst, degrees);
            const float length = glms_vec3_norm(bone_of(to.rest, limb_of(&to, i / 2), i % 2));
            errors.stretch = fmaxf(errors.stretch, fabsf(glms_vec3_norm(got) / length - 1));
            // A capture's first frame may be a T-pose, whose leap would excuse any other.
            if (i < 4 || frame == 0)
                continue;
            sharpest = fmaxf(sharpest, extend(&trails[i][0], want));
            errors.jolt =
                fmaxf(errors.jolt, extend(&trails[i][1], glms_vec3_sub(glms_vec3_normalize(got), want)));
        }
    }
    errors.jolt /= sharpest;
    return errors;
}

// Where the ball of a foot is on each frame, in lengths of the leg, with its height counted from that at
// rest.
static GArray *ball_path(const Player *player, int side, bool has_toes, RgsTimeRange range)
{
    const RgsLimb *leg = limb_of(player, 2 + side);
    const RgsId ball = has_toes ? leg->toe : leg->loose_end ? leg->loose_end : leg->end;
    const float length =
        glms_vec3_norm(bone_of(player->rest, leg, false)) + glms_vec3_norm(bone_of(player->rest, leg, true));
    GArray *path = g_array_new(FALSE, FALSE, sizeof(vec3s));
    for (int frame = 1; range.start + (float)frame * STEP <= range.end; frame++) {
        play_at(player, range.start + (float)frame * STEP);
        vec3s place = rgs_pose_position(player->pose, ball);
        place.y -= rgs_pose_position(player->rest, ball).y;
        place = glms_vec3_divs(place, length);
        g_array_append_val(path, place);
    }
    return path;
}

static float speed_at(const GArray *path, uint32_t frame)
{
    const vec3s step =
        glms_vec3_sub(g_array_index(path, vec3s, frame), g_array_index(path, vec3s, frame - 1));
    return hypotf(step.x, step.z) / STEP;
}

static TestFooting measure(const GArray *guide, const GArray *path)
{
    float lowest = FLT_MAX;
    for (uint32_t i = 0; i < guide->len; i++)
        lowest = fminf(lowest, g_array_index(guide, vec3s, i).y);
    double count = 0;
    double speed = 0;
    double height = 0;
    double square = 0;
    for (uint32_t i = 1; i < guide->len; i++) {
        if (speed_at(guide, i) > STANDING_SPEED ||
            g_array_index(guide, vec3s, i).y > lowest + STANDING_HEIGHT)
            continue;
        count++;
        speed += speed_at(path, i);
        height += g_array_index(path, vec3s, i).y;
        square += pow(g_array_index(path, vec3s, i).y, 2);
    }
    g_assert_cmpfloat(count, >, 0);
    return (TestFooting){(float)(speed / count),
                         (float)sqrt(fmax(square / count - pow(height / count, 2), 0)),
                         (float)(height / count)};
}

static void add_half(TestFooting *sum, TestFooting foot)
{
    *sum = (TestFooting){sum->skate + foot.skate / 2, sum->wobble + foot.wobble / 2,
                         sum->height + foot.height / 2};
}

void test_footing(TestPlay source, TestPlay target, TestFooting *of_source, TestFooting *of_target)
{
    const Player from = player_of(source);
    const Player to = player_of(target);
    const RgsTimeRange range = rgs_clip_range(rgs_clip_get(source.document, source.clip));
    const bool have_toes = limb_of(&from, 2)->toe && limb_of(&to, 2)->toe;
    *of_source = *of_target = (TestFooting){0};
    for (int side = 0; side < 2; side++) {
        g_autoptr(GArray) guide = ball_path(&from, side, have_toes, range);
        g_autoptr(GArray) path = ball_path(&to, side, have_toes, range);
        add_half(of_source, measure(guide, guide));
        add_half(of_target, measure(guide, path));
    }
}

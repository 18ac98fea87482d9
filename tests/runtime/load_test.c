#include "runtime/check.h"
#include "runtime/format.h"

#include <stdlib.h>
#include <string.h>

static CheckFile file;

// From a block of exactly that size, so that the sanitizer sees any read past it.
static RgsLoadError refusal(const unsigned char *bytes, size_t size)
{
    unsigned char *copy = malloc(size + !size);
    memcpy(copy, bytes, size);
    RgsLoadError error;
    check(rgs_rig_load(copy, size, NULL, &error) == NULL);
    check(error.status != RGS_OK && strlen(error.message) > 0 && error.offset <= size);
    free(copy);
    return error;
}

static void put_word(unsigned char *bytes, size_t offset, uint32_t word)
{
    memcpy(bytes + offset, &word, sizeof word);
}

static void seal(unsigned char *bytes, size_t size)
{
    put_word(bytes, offsetof(RgsFileHeader, checksum), rgs_file_checksum(bytes, size));
}

static void test_version_1_tells_what_it_holds(void)
{
    RgsRig *rig = check_fixture_rig();
    const uint32_t hips = rgs_rig_find_joint(rig, "hips"), hand = rgs_rig_find_joint(rig, "hand_L");
    check(rgs_rig_joint_count(rig) == 29 && rgs_rig_motion_joint(rig) == hips && rgs_rig_can_mirror(rig));
    check(rgs_rig_joint(rig, hips).parent == RGS_NO_INDEX && rgs_rig_joint(rig, hand).node == 8);
    check(rgs_rig_joint(rig, hand).partner == rgs_rig_find_joint(rig, "hand_R"));
    check(rgs_rig_value(rig, rgs_rig_find_value(rig, hand, "grip")).kind == RGS_KIND_NUMBER);
    check(rgs_rig_skin_count(rig) == 1 && rgs_rig_skin(rig, 0).joint_count == 27);
    const RgsAnimation *walk = rgs_rig_find_animation(rig, "Walk");
    check(walk == rgs_rig_animation(rig, 0) && rgs_animation_info(walk).event_count == 3);
    check_near(rgs_animation_info(walk).duration, 32.0 / 30, 1e-6);
    const RgsEvent event = rgs_animation_event(walk, 0);
    check(strcmp(event.name, "foot_l") == 0 && strcmp(event.mirrored_name, "foot_r") == 0 &&
          event.time == 0.25F);
    check(strcmp(rgs_animation_event(walk, 1).mirrored_name, "pass") == 0);

    check(!rgs_animation_event(walk, 3).name && !rgs_rig_joint(rig, 29).name && !rgs_rig_skin(rig, 1).name);
    check(!rgs_rig_animation(rig, 3) && !rgs_rig_find_animation(rig, "Run") &&
          !rgs_animation_info(NULL).name);
    check(rgs_rig_find_joint(rig, NULL) == RGS_NO_INDEX &&
          rgs_rig_find_value(rig, hips, "grip") == RGS_NO_INDEX &&
          rgs_rig_find_value(rig, RGS_NO_INDEX, "grip") == RGS_NO_INDEX);
    rgs_rig_free(rig);
}

static void test_the_checksum_is_the_usual_one(void)
{
    check(rgs_file_checksum("magicversizesum.123456789", 25) == 0xCBF43926);
}

static void test_other_files_are_named_as_such(void)
{
    check(refusal((const unsigned char *)"glTF\2\0\0\0", 8).status == RGS_NOT_RGS);
    check(rgs_rig_load(NULL, 100, NULL, NULL) == NULL && rgs_rig_load(NULL, 0, NULL, NULL) == NULL);
    put_word(file.bytes, offsetof(RgsFileHeader, version), RGS_FORMAT_VERSION + 1);
    check(refusal(file.bytes, file.size).status == RGS_NEWER_FORMAT);
    put_word(file.bytes, offsetof(RgsFileHeader, version), 1);
    unsigned char *longer = calloc(file.size + 4, 1);
    memcpy(longer, file.bytes, file.size);
    check(refusal(longer, file.size + 4).status == RGS_DAMAGED);
    free(longer);
}

static void test_every_cut_is_refused(void)
{
    unsigned char *resealed = malloc(file.size);
    for (size_t size = 0; size < file.size; size++) {
        check(refusal(file.bytes, size).status == RGS_CUT_SHORT);
        if (size < sizeof(RgsFileHeader))
            continue;
        memcpy(resealed, file.bytes, size);
        put_word(resealed, offsetof(RgsFileHeader, size), (uint32_t)size);
        seal(resealed, size);
        check(refusal(resealed, size).status == RGS_DAMAGED);
    }
    free(resealed);
}

static void test_every_altered_byte_is_refused(void)
{
    for (size_t at = 0; at < file.size; at++) {
        const unsigned char change = (unsigned char)(1U << at % 7);
        file.bytes[at] ^= change;
        refusal(file.bytes, file.size);
        file.bytes[at] ^= change;
    }
}

static size_t read_names(const RgsRig *rig)
{
    size_t length = 0;
    for (uint32_t i = 0; i < rgs_rig_joint_count(rig); i++)
        length += strlen(rgs_rig_joint(rig, i).name);
    for (uint32_t i = 0; i < rgs_rig_value_count(rig); i++)
        length += strlen(rgs_rig_value(rig, i).name);
    for (uint32_t i = 0; i < rgs_rig_animation_count(rig); i++) {
        const RgsAnimation *animation = rgs_rig_animation(rig, i);
        length += strlen(rgs_animation_info(animation).name);
        for (uint32_t event = 0; event < rgs_animation_info(animation).event_count; event++) {
            length += strlen(rgs_animation_event(animation, event).name) +
                      strlen(rgs_animation_event(animation, event).mirrored_name);
        }
    }
    return length;
}

static void use_everything(const RgsRig *rig)
{
    check(read_names(rig) < 100 * file.size);
    RgsLocalPose *pose = rgs_local_pose_new(rig);
    const uint32_t flags = RGS_MOTION_ALL | (rgs_rig_can_mirror(rig) ? RGS_MIRRORED : 0);
    for (uint32_t i = 0; i < rgs_rig_animation_count(rig); i++) {
        RgsMotion motion;
        check_ok(rgs_animation_motion(rgs_rig_animation(rig, i), -1, 0.1F, 3, flags, &motion));
        check_ok(rgs_animation_sample(rgs_rig_animation(rig, i), 0.1F, flags, pose));
        check_ok(rgs_animation_sample(rgs_rig_animation(rig, i), 1e30F, 0, pose));
    }
    RgsPlayer *player = rgs_player_new(rig, &(RgsPlayerOptions){1, 3, 2});
    for (uint32_t i = 0; i < 3; i++)
        rgs_player_play(player, rgs_rig_animation(rig, i), NULL, NULL);
    check_ok(rgs_player_update(player, 0.3F, NULL));
    check_ok(rgs_player_pose(player, pose));
    rgs_player_free(player);
    RgsMatrix *models = malloc(rgs_rig_joint_count(rig) * sizeof *models);
    RgsMatrix *skinning = malloc(rgs_rig_skin(rig, 0).joint_count * sizeof *skinning);
    rgs_local_pose_to_model(pose, NULL, models);
    check_ok(rgs_rig_skin_matrices(rig, 0, models, skinning));
    free(skinning);
    free(models);
    rgs_local_pose_free(pose);
}

// With the checksum made right, the other checks are all that stands between a patch and the kernels.
static void test_every_patch_is_refused_or_harmless(void)
{
    size_t refused = 0, accepted = 0;
    unsigned char *patched = malloc(file.size);
    for (size_t trial = 2 * offsetof(RgsFileHeader, joint_count); trial < 2 * file.size; trial++) {
        memcpy(patched, file.bytes, file.size);
        patched[trial / 2] = (unsigned char)(trial % 2 ? patched[trial / 2] + 1 : ~patched[trial / 2]);
        seal(patched, file.size);
        RgsLoadError error;
        RgsRig *rig = rgs_rig_load(patched, file.size, NULL, &error);
        check(error.status == (rig ? RGS_OK : RGS_DAMAGED));
        if (rig)
            use_everything(rig);
        ++*(rig ? &accepted : &refused);
        rgs_rig_free(rig);
    }
    free(patched);
    check(refused > 1000 && accepted > 1000);
}

typedef struct Budget {
    int left; // Until one fails.
    int held;
} Budget;

// One byte off, since no alignment may be assumed beyond what is asked for.
static void *allocate(void *context, size_t size)
{
    Budget *budget = context;
    if (budget->left-- == 0)
        return NULL;
    budget->held++;
    char *memory = malloc(size + 1);
    return memory + 1;
}

static void release(void *context, void *memory)
{
    ((Budget *)context)->held--;
    free((char *)memory - 1);
}

static bool make_everything(Budget *budget)
{
    RgsLoadError error;
    RgsRig *rig =
        rgs_rig_load(file.bytes, file.size, &(RgsLoadOptions){{allocate, release, budget}, 0}, &error);
    check(error.status == (rig ? RGS_OK : RGS_NO_MEMORY));
    RgsLocalPose *pose = rig ? rgs_local_pose_new(rig) : NULL;
    RgsMask *mask = rig ? rgs_mask_new(rig) : NULL;
    RgsCrowd *crowd = rig ? rgs_crowd_new(rig) : NULL;
    const bool is_made = pose && mask && crowd;
    if (is_made) {
        const int left = budget->left;
        RgsMatrix models[29];
        const RgsCrowdMember member = {{{rgs_rig_animation(rig, 0), 0.3F, 0.5F, RGS_MIRRORED}},
                                       .models = models};
        check_ok(rgs_crowd_evaluate(crowd, &member, 1));
        check(budget->left == left);
    }
    rgs_crowd_free(crowd);
    rgs_mask_free(mask);
    rgs_local_pose_free(pose);
    rgs_rig_free(rig);
    return is_made;
}

static void test_a_failed_allocation_leaks_nothing(void)
{
    int allowed = 0;
    for (bool is_made = false; !is_made; allowed++) {
        Budget budget = {allowed, 0};
        is_made = make_everything(&budget);
        check(budget.held == 0 && is_made == (budget.left >= 0));
    }
    check(allowed > 10);
}

int main(void)
{
    file = check_fixture();
    check_run(test_version_1_tells_what_it_holds);
    check_run(test_the_checksum_is_the_usual_one);
    check_run(test_other_files_are_named_as_such);
    check_run(test_every_cut_is_refused);
    check_run(test_every_altered_byte_is_refused);
    check_run(test_every_patch_is_refused_or_harmless);
    check_run(test_a_failed_allocation_leaks_nothing);
    free(file.bytes);
    return check_finish();
}

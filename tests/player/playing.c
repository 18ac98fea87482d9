#include "player/playing.h"

#include <stdio.h>
#include <stdlib.h>

void check_text(const char *file, int line, char *got, const char *want)
{
    if (strcmp(got, want) != 0)
        printf("# The events were '%s'\n", got);
    check_at(file, line, want, strcmp(got, want) == 0);
    got[0] = 0;
}

const RgsAnimation *clip(const Scene *scene, const char *name)
{
    const RgsAnimation *animation = rgs_rig_find_animation(scene->rig, name);
    check(animation);
    return animation;
}

uint32_t joint(const Scene *scene, const char *name)
{
    const uint32_t index = rgs_rig_find_joint(scene->rig, name);
    check(index != RGS_NO_INDEX);
    return index;
}

RgsPlayback play_clip(Scene *scene, const char *name, const RgsPlayOptions *options)
{
    RgsPlayback playback = 0;
    check_ok(rgs_player_play(scene->player, clip(scene, name), options, &playback));
    check(playback != 0);
    return playback;
}

double advance(Scene *scene, float seconds, int count)
{
    double ahead = 0;
    for (int i = 0; i < count; i++) {
        check_ok(rgs_player_update(scene->player, seconds, &scene->step));
        rgs_motion_apply(&scene->step.motion, &scene->object);
        ahead += scene->step.motion.translation[2];
        scene->turn += scene->step.motion.turn[1] * 180 / acos(-1);
        for (uint32_t event = 0; event < scene->step.event_count; event++) {
            const size_t used = strlen(scene->fired);
            snprintf(scene->fired + used, sizeof scene->fired - used, "%s ", scene->step.events[event].name);
        }
    }
    return ahead;
}

void start_again(Scene *scene, const RgsPlayerOptions *options)
{
    rgs_player_free(scene->player);
    scene->player = rgs_player_new(scene->rig, options);
    check(scene->player);
    scene->object = (RgsJointTransform){.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
    scene->turn = 0;
    scene->fired[0] = 0;
}

double distance_from(const Scene *scene, double x, double y, double z)
{
    const float *place = scene->object.translation;
    return hypot(hypot(place[0] - x, place[1] - y), place[2] - z);
}

// Unlike fmax, it keeps a NaN.
static double worse(double most, double gap)
{
    return isnan(most) || fabs(gap) <= most ? most : fabs(gap);
}

double pose_difference(const Scene *scene, const RgsLocalPose *first, const RgsLocalPose *second)
{
    double most = 0;
    for (uint32_t index = 0; index < rgs_rig_joint_count(scene->rig); index++) {
        RgsMatrix a, b;
        check_ok(rgs_local_pose_joint_to_model(first, index, &a));
        check_ok(rgs_local_pose_joint_to_model(second, index, &b));
        for (int i = 0; i < 16; i++)
            most = worse(most, a.columns[i / 4][i % 4] - b.columns[i / 4][i % 4]);
    }
    for (uint32_t index = 0; index < rgs_rig_value_count(scene->rig); index++)
        most = worse(most, rgs_local_pose_values(first)[index] - rgs_local_pose_values(second)[index]);
    return most;
}

double pose_error(Scene *scene)
{
    check_ok(rgs_player_pose(scene->player, scene->pose));
    return pose_difference(scene, scene->pose, scene->expected);
}

float next_random(uint32_t *state)
{
    *state = *state * 1664525 + 1013904223;
    return (float)(*state >> 8) / (1 << 24);
}

static void *allocate(void *context, size_t size)
{
    Scene *scene = context;
    if (scene->failing_allocation && scene->allocations + 1 >= scene->failing_allocation)
        return NULL;
    scene->allocations++;
    return malloc(size);
}

static void release(void *context, void *memory)
{
    ((Scene *)context)->releases++;
    free(memory);
}

static void run_case(const Case *test, const char *path)
{
    const CheckFile file = check_read(path);
    Scene scene = {0};
    scene.rig = rgs_rig_load(file.bytes, file.size,
                             &(RgsLoadOptions){.allocator = {allocate, release, &scene}}, NULL);
    free(file.bytes);
    check(scene.rig);
    scene.pose = rgs_local_pose_new(scene.rig);
    scene.expected = rgs_local_pose_new(scene.rig);
    start_again(&scene, NULL);
    test->run(&scene);
    rgs_player_free(scene.player);
    rgs_local_pose_free(scene.pose);
    rgs_local_pose_free(scene.expected);
    rgs_rig_free(scene.rig);
    check(scene.allocations == scene.releases);
}

int main(int count, char **words)
{
    int done = 0;
    check(count > 1);
    for (const Case *test = cases; test->name; test++) {
        for (int i = 1; i < count; i++) {
            printf("# %s on %s\n", test->name, words[i]);
            run_case(test, words[i]);
        }
        printf("ok %d /player/%s\n", ++done, test->name);
    }
    printf("1..%d\n", done);
    return EXIT_SUCCESS;
}

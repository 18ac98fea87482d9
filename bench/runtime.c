// Nanoseconds a joint for each stage of the runtime at each width: runtime FILE.rgs [SAMPLING FRAME].
// The two numbers are three.js's for the same work, as bench/mixer.mjs prints them.
#define _POSIX_C_SOURCE 200809L // NOLINT(bugprone-reserved-identifier): for the thread's own clock.

#include "rigstep/runtime.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    WIDTHS = 4,
    STEPS = 250, // Calls in one timing.
    PASSES = 12, // Over the whole table, so that a busy second does not spoil a row.
    TIMINGS = 2, // Of each clip in a pass.
    CROWD = 10000,
};

typedef struct Scene {
    RgsRig *rig;
    RgsLocalPose *poses[3];
    RgsMask *mask;
    RgsCrowd *crowd;
    const RgsAnimation *clips[2];
    float forward[2][STEPS]; // At 60 Hz, looping.
    float anywhere[STEPS];
} Scene;

static RgsMatrix *models;
static RgsCrowdMember members[CROWD];

static void require(bool holds, const char *failure)
{
    if (holds)
        return;
    (void)fprintf(stderr, "%s\n", failure);
    exit(EXIT_FAILURE);
}

static void succeed(RgsStatus status)
{
    if (status != RGS_OK)
        require(false, rgs_status_text(status));
}

static double nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return 1e9 * (double)now.tv_sec + (double)now.tv_nsec;
}

static float random_share(void)
{
    static uint32_t state = 1;
    state = state * 1664525 + 1013904223;
    return (float)(state >> 8) / (1 << 24);
}

static void sample_forward(Scene *scene, int step)
{
    succeed(rgs_animation_sample(scene->clips[0], scene->forward[0][step], 0, scene->poses[0]));
}

static void sample_anywhere(Scene *scene, int step)
{
    succeed(rgs_animation_sample(scene->clips[0], scene->anywhere[step], 0, scene->poses[0]));
}

static void sample_mirrored(Scene *scene, int step)
{
    const uint32_t flags = rgs_rig_can_mirror(scene->rig) ? RGS_MIRRORED : 0;
    succeed(rgs_animation_sample(scene->clips[0], scene->forward[0][step], flags, scene->poses[0]));
}

static void sample_with_motion(Scene *scene, int step)
{
    const float from = scene->forward[0][step > 0 ? step - 1 : 0], to = scene->forward[0][step];
    RgsMotion motion;
    succeed(rgs_animation_sample(scene->clips[0], to, RGS_MOTION_GROUND, scene->poses[0]));
    succeed(rgs_animation_motion(scene->clips[0], from, to, to < from, RGS_MOTION_GROUND, &motion));
}

static void blend(Scene *scene, int step)
{
    (void)step;
    const RgsWeightedPose inputs[] = {{scene->poses[0], 0.6F, NULL}, {scene->poses[1], 0.4F, NULL}};
    succeed(rgs_local_pose_blend(scene->poses[2], NULL, inputs, 2));
}

static void blend_masked(Scene *scene, int step)
{
    (void)step;
    const RgsWeightedPose input = {scene->poses[1], 0.4F, scene->mask};
    succeed(rgs_local_pose_blend(scene->poses[2], scene->poses[0], &input, 1));
}

static void add(Scene *scene, int step)
{
    (void)step;
    succeed(rgs_local_pose_add(scene->poses[2], &(RgsWeightedPose){scene->poses[1], 0.001F, NULL}, NULL));
}

static void to_model(Scene *scene, int step)
{
    (void)step;
    rgs_local_pose_to_model(scene->poses[2], NULL, models);
}

static void skin(Scene *scene, int step)
{
    (void)step;
    succeed(rgs_rig_skin_matrices(scene->rig, 0, models, models + rgs_rig_joint_count(scene->rig)));
}

static void frame(Scene *scene, int step)
{
    for (int i = 0; i < 2; i++)
        succeed(rgs_animation_sample(scene->clips[i], scene->forward[i][step], 0, scene->poses[i]));
    blend(scene, step);
    to_model(scene, step);
}

static void choose_clips(Scene *scene, uint32_t first)
{
    for (uint32_t i = 0; i < 2; i++) {
        scene->clips[i] = rgs_rig_animation(scene->rig, (first + i) % rgs_rig_animation_count(scene->rig));
        const float duration = rgs_animation_info(scene->clips[i]).duration;
        for (int step = 0; step < STEPS; step++)
            scene->forward[i][step] = duration > 0 ? fmodf((float)step / 60, duration) : 0;
        succeed(rgs_animation_sample(scene->clips[i], 0, 0, scene->poses[i]));
    }
    for (int step = 0; step < STEPS; step++)
        scene->anywhere[step] = random_share() * rgs_animation_info(scene->clips[0]).duration;
}

// The mean over the clips of the least time for each.
static double time_stage(Scene *scene, void (*stage)(Scene *scene, int step))
{
    const uint32_t clips = rgs_rig_animation_count(scene->rig);
    double sum = 0;
    for (uint32_t clip = 0; clip < clips; clip++) {
        choose_clips(scene, clip);
        double least = INFINITY;
        for (uint32_t timing = 0; timing < TIMINGS; timing++) {
            const double start = nanoseconds();
            for (int step = 0; step < STEPS; step++)
                stage(scene, step);
            least = fmin(least, nanoseconds() - start);
        }
        sum += least / STEPS;
    }
    return sum / clips;
}

// Each character has two clips and two times of its own.
static double time_crowd(const Scene *scene, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        members[i] = (RgsCrowdMember){.models = models + i * rgs_rig_joint_count(scene->rig)};
        for (int slot = 0; slot < 2; slot++) {
            const float pick = random_share() * (float)rgs_rig_animation_count(scene->rig);
            const RgsAnimation *clip = rgs_rig_animation(scene->rig, (uint32_t)pick);
            members[i].clips[slot] = (RgsCrowdClip){clip, random_share() * rgs_animation_info(clip).duration,
                                                    slot ? 0.4F : 0.6F, 0};
        }
    }
    double least = INFINITY;
    for (int timing = 0; timing < TIMINGS; timing++) {
        const double start = nanoseconds();
        succeed(rgs_crowd_evaluate(scene->crowd, members, count));
        least = fmin(least, nanoseconds() - start);
    }
    return least / (double)count;
}

static RgsRig *load(const char *path, uint32_t lanes)
{
    FILE *file = fopen(path, "rb");
    require(file && fseek(file, 0, SEEK_END) == 0, "The file cannot be read.");
    const size_t size = (size_t)ftell(file);
    void *bytes = malloc(size);
    require(fseek(file, 0, SEEK_SET) == 0 && fread(bytes, 1, size, file) == size && fclose(file) == 0,
            "The file cannot be read.");
    RgsLoadError error;
    RgsRig *rig = rgs_rig_load(bytes, size, &(RgsLoadOptions){.most_lanes = lanes}, &error);
    free(bytes);
    require(rig, error.message);
    require(rgs_rig_animation_count(rig) > 0 && rgs_rig_skin_count(rig) > 0,
            "The file needs a clip and a skin.");
    return rig;
}

// One for each width that the processor has. They last until the program ends.
static int make_scenes(const char *path, Scene scenes[WIDTHS])
{
    static const uint32_t widths[WIDTHS] = {1, 4, 8, 16};
    int count = 0;
    for (int i = 0; i < WIDTHS; i++) {
        RgsRig *rig = load(path, widths[i]);
        if (rgs_rig_lanes(rig) != widths[i]) {
            rgs_rig_free(rig);
            continue;
        }
        scenes[count] = (Scene){rig,
                                {rgs_local_pose_new(rig), rgs_local_pose_new(rig), rgs_local_pose_new(rig)},
                                rgs_mask_new(rig),
                                .crowd = rgs_crowd_new(rig)};
        succeed(rgs_mask_set_branch(scenes[count++].mask, rgs_rig_joint_count(rig) / 4, 1));
    }
    return count;
}

static const struct {
    const char *name;
    void (*stage)(Scene *scene, int step);
    size_t crowd;
    int argument; // The one with three.js's time, or 0.
} rows[] = {
    {"Sampling forward", sample_forward, .argument = 2},
    {"Sampling at random times", .stage = sample_anywhere},
    {"Sampling mirrored", .stage = sample_mirrored},
    {"Sampling, with root motion and its delta", .stage = sample_with_motion},
    {"Blending two poses", .stage = blend},
    {"Blending through a mask", .stage = blend_masked},
    {"Adding", .stage = add},
    {"Local to model", .stage = to_model},
    {"Skinning matrices", .stage = skin},
    {"Frame: two clips, blend, local to model", frame, .argument = 3},
    {"Frame, 1,000 characters", .crowd = CROWD / 10},
    {"Frame, 10,000 characters", .crowd = CROWD},
};

enum {
    ROWS = sizeof rows / sizeof *rows
};

int main(int argc, char **argv)
{
    require(argc == 2 || argc == 4, "Usage: bench-runtime FILE.rgs [SAMPLING FRAME]");
    static Scene scenes[WIDTHS];
    const int count = make_scenes(argv[1], scenes);
    const uint32_t joints = rgs_rig_joint_count(scenes[0].rig);
    models = aligned_alloc(sizeof *models, sizeof *models * CROWD * joints);
    double costs[ROWS][WIDTHS];
    for (int pass = 0; pass < PASSES; pass++) {
        for (int cell = 0; cell < ROWS * count; cell++) {
            const int row = cell / count, width = cell % count;
            const double cost = rows[row].stage ? time_stage(&scenes[width], rows[row].stage)
                                                : time_crowd(&scenes[width], rows[row].crowd);
            costs[row][width] = pass == 0 ? cost : fmin(costs[row][width], cost);
        }
    }
    printf("%s: %u joints\n  %-42s", argv[1], joints, "Nanoseconds a joint, by lanes");
    for (int i = 0; i < count; i++)
        printf("%8u", rgs_rig_lanes(scenes[i].rig));
    printf("%10s\n", argc == 4 ? "three.js" : "");
    for (int row = 0; row < ROWS; row++) {
        printf("  %-42s", rows[row].name);
        for (int width = 0; width < count; width++)
            printf("%8.2f", costs[row][width] / joints);
        printf("%10s\n", argc == 4 && rows[row].argument ? argv[rows[row].argument] : "");
    }
    return EXIT_SUCCESS;
}

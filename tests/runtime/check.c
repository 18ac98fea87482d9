#include "runtime/check.h"

#include <stdio.h>
#include <stdlib.h>

static int test_count;
static const char *running = "";

static void fail(void)
{
    printf("not ok %d %s\n", test_count + 1, running);
    (void)fflush(stdout);
    abort();
}

void check_at(const char *file, int line, const char *text, bool holds)
{
    if (holds)
        return;
    printf("# %s:%d: %s\n", file, line, text);
    fail();
}

void check_near_at(const char *file, int line, const char *text, double got, double want, double tolerance)
{
    if (fabs(got - want) <= tolerance)
        return;
    printf("# %s:%d: %s is %.9g, not %.9g ± %g\n", file, line, text, got, want, tolerance);
    fail();
}

void check_floats(const float *got, const float *want, size_t count, double tolerance)
{
    for (size_t i = 0; i < count; i++)
        check_near(got[i], want[i], tolerance * fmaxf(1, fabsf(want[i])));
}

void check_matrices(const RgsMatrix *got, const RgsMatrix *want, size_t count, double tolerance)
{
    for (size_t i = 0; i < count; i++) {
        for (int column = 0; column < 4; column++) {
            const float *wanted = want[i].columns[column];
            const float size = fmaxf(1, fabsf(wanted[0]) + fabsf(wanted[1]) + fabsf(wanted[2]));
            for (int row = 0; row < 4; row++)
                check_near(got[i].columns[column][row], wanted[row], tolerance * size);
        }
    }
}

void check_transforms(RgsJointTransform got, RgsJointTransform want, double tolerance)
{
    float dot = 0;
    for (int i = 0; i < 4; i++)
        dot += got.rotation[i] * want.rotation[i];
    for (int i = 0; i < 4; i++)
        got.rotation[i] *= copysignf(1, dot);
    check_floats(got.translation, want.translation, 3, tolerance);
    check_floats(got.rotation, want.rotation, 4, tolerance);
    check_floats(got.scale, want.scale, 3, tolerance);
}

RgsJointTransform check_joint(const RgsLocalPose *pose, uint32_t joint)
{
    RgsJointTransform transform = {0};
    check_ok(rgs_local_pose_get(pose, joint, &transform));
    return transform;
}

void check_poses(const RgsRig *rig, const RgsLocalPose *got, const RgsLocalPose *want, double tolerance)
{
    for (uint32_t joint = 0; joint < rgs_rig_joint_count(rig); joint++)
        check_transforms(check_joint(got, joint), check_joint(want, joint), tolerance);
    check_floats(rgs_local_pose_values(got), rgs_local_pose_values(want), rgs_rig_value_count(rig),
                 tolerance);
}

void check_run_named(const char *name, void (*test)(void))
{
    running = name;
    test();
    printf("ok %d %s\n", ++test_count, name);
}

int check_finish(void)
{
    printf("1..%d\n", test_count);
    return EXIT_SUCCESS;
}

float check_random(float low, float high)
{
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return low + (high - low) * (float)(state >> 40) / (1 << 24);
}

void check_scramble(const RgsRig *rig, RgsLocalPose *pose)
{
    for (uint32_t joint = 0; joint < rgs_rig_joint_count(rig); joint++) {
        RgsJointTransform transform;
        for (int i = 0; i < 4; i++)
            transform.rotation[i] = check_random(-1, 1);
        for (int i = 0; i < 3; i++) {
            transform.translation[i] = check_random(-0.3F, 0.3F);
            transform.scale[i] = check_random(0.8F, 1.2F) * (check_random(0, 1) < 0.1F ? -1.0F : 1.0F);
        }
        check_ok(rgs_local_pose_set(pose, joint, &transform));
    }
    for (uint32_t value = 0; value < rgs_rig_value_count(rig); value++)
        check_ok(rgs_local_pose_set_value(pose, value, check_random(0, 1)));
}

CheckFile check_read(const char *path)
{
    FILE *stream = fopen(path, "rb");
    check(stream && fseek(stream, 0, SEEK_END) == 0);
    const size_t size = (size_t)ftell(stream);
    const CheckFile file = {malloc(size), size};
    check(fseek(stream, 0, SEEK_SET) == 0 && fread(file.bytes, 1, size, stream) == size &&
          fclose(stream) == 0);
    return file;
}

CheckFile check_fixture(void)
{
    const char *root = getenv("G_TEST_SRCDIR");
    char path[4096];
    check(snprintf(path, sizeof path, "%s/tests/runtime/version_1.rgs", root ? root : ".") <
          (int)sizeof path);
    return check_read(path);
}

RgsRig *check_fixture_rig(void)
{
    const CheckFile file = check_fixture();
    RgsRig *rig = rgs_rig_load(file.bytes, file.size, NULL, NULL);
    free(file.bytes);
    check(rig != NULL);
    return rig;
}

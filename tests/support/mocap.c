#include "support/mocap.h"

enum {
    FRAMES = 31
};

typedef struct Bone {
    const char *name; // NULL for an end site.
    int depth;
    int offset[3];
    int swing; // Degrees about X, at most.
    int drop;  // Degrees about the forward axis.
} Bone;

static const Bone bones[] = {
    {"Hips", 0, {0, 0, 0}, 0, 0},
    {"LeftHip", 1, {9, -4, 0}, 25, 0},
    {"LeftKnee", 2, {0, -42, 0}, 10, 0},
    {"LeftAnkle", 3, {0, -41, 0}, 0, 0},
    {NULL, 4, {0, -7, 14}, 0, 0},
    {"RightHip", 1, {-9, -4, 0}, -25, 0},
    {"RightKnee", 2, {0, -42, 0}, -10, 0},
    {"RightAnkle", 3, {0, -41, 0}, 0, 0},
    {NULL, 4, {0, -7, 14}, 0, 0},
    {"Spine", 1, {0, 14, 0}, 0, 0},
    {"Chest", 2, {0, 20, 0}, 0, 0},
    {"Neck", 3, {0, 16, 0}, 0, 0},
    {"Head", 4, {0, 8, 0}, 0, 0},
    {NULL, 5, {0, 18, 0}, 0, 0},
    {"LeftShoulder", 3, {17, 12, 0}, -20, -70},
    {"LeftElbow", 4, {28, 0, 0}, 0, 0},
    {"LeftWrist", 5, {25, 0, 0}, 0, 0},
    {NULL, 6, {12, 0, 0}, 0, 0},
    {"RightShoulder", 3, {-17, 12, 0}, 20, 70},
    {"RightElbow", 4, {-28, 0, 0}, 0, 0},
    {"RightWrist", 5, {-25, 0, 0}, 0, 0},
    {NULL, 6, {-12, 0, 0}, 0, 0},
};

static void append_vector(GString *text, double x, double y, double z, bool is_z_up)
{
    g_string_append_printf(text, "%.4f %.4f %.4f ", x, is_z_up ? -z : y, is_z_up ? y : z);
}

static void append_hierarchy(GString *text, bool is_z_up)
{
    for (size_t i = 0; i < G_N_ELEMENTS(bones); i++) {
        const Bone *bone = &bones[i];
        g_string_append_printf(text, "%s %s\n{\nOFFSET ",
                               !bone->name ? "End"
                               : i         ? "JOINT"
                                           : "ROOT",
                               bone->name ? bone->name : "Site");
        append_vector(text, bone->offset[0], bone->offset[1], bone->offset[2], is_z_up);
        if (bone->name)
            g_string_append_printf(text, "\nCHANNELS %s Xrotation Yrotation Zrotation",
                                   i ? "3" : "6 Xposition Yposition Zposition");
        for (int depth = i + 1 < G_N_ELEMENTS(bones) ? bone[1].depth : 0; depth <= bone->depth; depth++)
            g_string_append(text, "\n}");
        g_string_append_c(text, '\n');
    }
}

const char *test_walk_bvh(const char *name, TestTake take)
{
    g_autoptr(GString) text = g_string_new("HIERARCHY\n");
    append_hierarchy(text, take.is_z_up);
    g_string_append_printf(text, "MOTION\nFrames: %d\nFrame Time: 0.033333\n", FRAMES + take.has_t_pose);
    for (int frame = -take.has_t_pose; frame < FRAMES; frame++) {
        const double share = MAX(frame, 0) / (FRAMES - 1.0);
        append_vector(text, 0, 94, 100 * share, take.is_z_up);
        for (size_t i = 0; i < G_N_ELEMENTS(bones); i++) {
            if (bones[i].name)
                append_vector(text, bones[i].swing * sin(2 * G_PI * share), 0, frame < 0 ? 0 : bones[i].drop,
                              take.is_z_up);
        }
        g_string_append_c(text, '\n');
    }
    return test_write(name, text->str, -1);
}

#include "rig/sides.h"

#include <glib.h>

static void test_sided(void)
{
    static const char *const names[][2] = {
        {"LeftArm", "RightArm"},
        {"arm.L.001", "arm.R.001"},
        {"thigh_l", "thigh_r"},
        {"Bip01 L Hand", "Bip01 R Hand"},
        {"lShldr", "rShldr"},
        {"LHipJoint", "RHipJoint"},
        {"browDownLeft", "browDownRight"},
        {"LEFT_LEG", "RIGHT_LEG"},
        {"mixamorig:LeftHand2", "mixamorig:RightHand2"},
        {"left to right", "right to left"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        for (int right = 0; right < 2; right++) {
            g_autofree char *swapped = rgs_side_swap_name(names[i][right]);
            g_assert_cmpstr(swapped, ==, names[i][!right]);
            g_assert_cmpint(rgs_side_of_name(names[i][right]), ==, right ? RGS_SIDE_RIGHT : RGS_SIDE_LEFT);
        }
    }
}

static void test_not_sided(void)
{
    static const char *const names[] = {"pelvis", "Leftover", "Upright", "Roll_RM",
                                        "CTRL",   "Lèvre",    "",        NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_assert_cmpint(rgs_side_of_name(names[i]), ==, RGS_SIDE_CENTRE);
        g_assert_null(rgs_side_swap_name(names[i]));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/sides/sided", test_sided);
    g_test_add_func("/sides/not-sided", test_not_sided);
    return g_test_run();
}

#include "support/support.h"

static void test_default_order_is_mayas(void)
{
    const vec3s degrees = {{10, 20, 30}};
    const mat4s want = glms_euler_zyx(glms_vec3_scale(degrees, GLM_PIf / 180));
    assert_near(rgs_rotation_angle(rgs_rotation_from_euler(degrees, RGS_ORDER_XYZ), glms_mat4_quat(want)), 0,
                1e-4);
}

static void test_euler_angles_come_back(void)
{
    GRand *random = test_random(1);
    for (int i = 0; i < 6000; i++) {
        const RgsRotationOrder order = (RgsRotationOrder)(i % RGS_ORDER_COUNT);
        vec3s degrees;
        for (int axis = 0; axis < 3; axis++) {
            // Multiples of 90° reach gimbal lock in every order.
            degrees.raw[axis] = (float)(g_rand_int_range(random, -24, 24) * (i % 5 ? 23 : 90));
        }
        const versors rotation = rgs_rotation_from_euler(degrees, order);
        assert_vec3_near(rgs_rotation_to_euler(rotation, order, degrees), degrees, 0.01);
        const vec3s smallest = rgs_rotation_to_euler(rotation, order, (vec3s){0});
        assert_near(rgs_rotation_angle(rgs_rotation_from_euler(smallest, order), rotation), 0, 1e-3);
    }
}

static void test_matrix_comes_apart_with_its_signs(void)
{
    GRand *random = test_random(2);
    for (int i = 0; i < 1000; i++) {
        RgsTransform transform = {.translation = {{1, 2, 3}}, .rotation = test_random_rotation(random)};
        for (int axis = 0; axis < 3; axis++)
            transform.scale.raw[axis] =
                test_random_between(random, 0.01F, 3) * (i >> axis & 1 ? -1.0F : 1.0F);
        const RgsTransform parts =
            rgs_transform_from_matrix(rgs_transform_to_matrix(&transform), transform.scale);
        assert_vec3_near(parts.translation, transform.translation, 0);
        assert_vec3_near(parts.scale, transform.scale, 1e-5);
        assert_near(rgs_rotation_angle(parts.rotation, transform.rotation), 0, 1e-3);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/transform/default-order-is-mayas", test_default_order_is_mayas);
    g_test_add_func("/transform/euler-angles-come-back", test_euler_angles_come_back);
    g_test_add_func("/transform/matrix-comes-apart-with-its-signs", test_matrix_comes_apart_with_its_signs);
    return g_test_run();
}

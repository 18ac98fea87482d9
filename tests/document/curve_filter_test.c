#include "document/curve_filter.h"
#include "support/support.h"

static GArray *sampled(float (*shape)(float), uint32_t count, float noise, GRand *random)
{
    GArray *curve = rgs_curve_copy(NULL);
    for (uint32_t i = 0; i < count; i++) {
        const float time = (float)i / 30;
        const float value = shape(time) + (random ? test_random_between(random, -noise, noise) : 0);
        rgs_curve_put(curve, (RgsKey){time, value, .tangent = RGS_TANGENT_LINEAR});
    }
    rgs_curve_mend(curve);
    return curve;
}

static float swing(float time)
{
    return 20 * sinf(time * 3);
}

static float bounce(float time)
{
    return 90 * fabsf(time - 1);
}

static float still(G_GNUC_UNUSED float time)
{
    return 7;
}

// The reported error is checked against samples between the keys.
static GArray *checked_reduction(const GArray *curve, float tolerance)
{
    float reported = 0;
    GArray *reduced = rgs_curve_reduce(curve, tolerance, &reported);
    rgs_curve_mend(reduced);
    float measured = 0;
    for (uint32_t i = 0; i + 1 < curve->len; i++) {
        const RgsKey *key = rgs_curve_key(curve, i);
        for (int step = 0; step < 32; step++) {
            const float time = glm_lerp(key->time, key[1].time, (float)step / 32);
            measured =
                fmaxf(measured, fabsf(rgs_curve_evaluate(reduced, time) - rgs_curve_evaluate(curve, time)));
        }
    }
    g_assert_cmpfloat(reported, <=, tolerance);
    g_assert_cmpfloat(measured, <=, reported + 1e-4F);
    g_assert_cmpfloat(measured, >=, reported * 0.8F - 1e-4F);
    g_assert_cmpfloat(rgs_curve_key(reduced, reduced->len - 1)->time, ==,
                      rgs_curve_key(curve, curve->len - 1)->time);
    return reduced;
}

static void test_smooth_motion_gets_few_smooth_keys(void)
{
    g_autoptr(GArray) curve = sampled(swing, 300, 0.05F, test_random(1));
    g_autoptr(GArray) reduced = checked_reduction(curve, 0.5F);
    g_assert_cmpuint(reduced->len, <=, 25);
    for (uint32_t i = 0; i < reduced->len; i++)
        g_assert_cmpint(rgs_curve_key(reduced, i)->tangent, ==, RGS_TANGENT_FIXED);
}

static void test_corner_stays_sharp(void)
{
    g_autoptr(GArray) curve = sampled(bounce, 61, 0, NULL);
    g_autoptr(GArray) reduced = checked_reduction(curve, 0.1F);
    g_assert_cmpuint(reduced->len, ==, 3);
    g_assert_cmpfloat(rgs_curve_key(reduced, 1)->time, ==, 1);
    g_assert_cmpint(rgs_curve_key(reduced, 1)->tangent, ==, RGS_TANGENT_BROKEN);
}

static void test_still_channel_keeps_its_ends(void)
{
    g_autoptr(GArray) curve = sampled(still, 20000, 0, NULL);
    g_autoptr(GArray) reduced = checked_reduction(curve, 0);
    g_assert_cmpuint(reduced->len, ==, 2);
}

static void test_any_curve_stays_within_tolerance(void)
{
    GRand *random = test_random(2);
    for (int round = 0; round < 200; round++) {
        g_autoptr(GArray) curve = rgs_curve_copy(NULL);
        RgsKey key = {0};
        for (int i = 0; i <= round % 40; i++) {
            key = (RgsKey){key.time + test_random_between(random, 0.01F, 0.3F),
                           key.value + test_random_between(random, -1, 1), test_random_between(random, -9, 9),
                           test_random_between(random, -9, 9),
                           (RgsTangent)g_rand_int_range(random, 0, RGS_TANGENT_COUNT)};
            rgs_curve_put(curve, key);
        }
        rgs_curve_mend(curve);
        g_array_unref(checked_reduction(curve, test_random_between(random, 0, 2)));
    }
}

// Each key of a gentle motion is written in the other set of angles, or whole turns away, at random.
static void scramble(GArray *const curves[3], RgsRotationOrder order, GRand *random)
{
    for (int i = 0; i < 40; i++) {
        const bool flips = i > 0 && g_rand_boolean(random);
        for (int axis = 0; axis < 3; axis++) {
            const bool is_middle = rgs_rotation_order_names[order][1] == 'x' + axis;
            const int angle = i * (axis + 1) * 5;
            const int same = !flips ? angle : is_middle ? 180 - angle : angle - 180;
            const int turns = i > 0 ? g_rand_int_range(random, -2, 3) : 0;
            rgs_curve_put(curves[axis],
                          (RgsKey){(float)i, (float)(same + 360 * turns), .tangent = RGS_TANGENT_AUTO});
        }
    }
}

static versors rotation_of(GArray *const curves[3], uint32_t index, RgsRotationOrder order)
{
    vec3s angles;
    for (int axis = 0; axis < 3; axis++)
        angles.raw[axis] = rgs_curve_key(curves[axis], index)->value;
    return rgs_rotation_from_euler(angles, order);
}

static void test_euler_filter_finds_the_gentle_motion(void)
{
    GRand *random = test_random(3);
    for (RgsRotationOrder order = 0; order < RGS_ORDER_COUNT; order++) {
        GArray *curves[] = {rgs_curve_copy(NULL), rgs_curve_copy(NULL), rgs_curve_copy(NULL)};
        scramble(curves, order, random);
        versors poses[40];
        for (uint32_t i = 0; i < 40; i++)
            poses[i] = rotation_of(curves, i, order);
        g_assert_cmpuint(rgs_curves_filter_euler(curves, order), >, 0);
        g_assert_cmpuint(rgs_curves_filter_euler(curves, order), ==, 0);
        for (uint32_t i = 0; i < 40; i++)
            assert_near(rgs_rotation_angle(rotation_of(curves, i, order), poses[i]), 0, 0.01);
        for (uint32_t axis = 0; axis < 3; axis++) {
            for (uint32_t i = 0; i < 40; i++)
                assert_near(rgs_curve_key(curves[axis], i)->value, i * (axis + 1) * 5, 0);
            g_array_unref(curves[axis]);
        }
    }
}

int main(int count, char **words)
{
    g_test_init(&count, &words, NULL);
    g_test_add_func("/reduce/smooth-motion-gets-few-smooth-keys", test_smooth_motion_gets_few_smooth_keys);
    g_test_add_func("/reduce/corner-stays-sharp", test_corner_stays_sharp);
    g_test_add_func("/reduce/still-channel-keeps-its-ends", test_still_channel_keeps_its_ends);
    g_test_add_func("/reduce/any-curve-stays-within-tolerance", test_any_curve_stays_within_tolerance);
    g_test_add_func("/euler-filter/finds-the-gentle-motion", test_euler_filter_finds_the_gentle_motion);
    return g_test_run();
}

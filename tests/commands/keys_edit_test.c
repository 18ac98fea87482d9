#include "commands/key_targets.h"
#include "document/keying.h"
#include "support/files.h"
#include "support/keys.h"
#include "support/support.h"

static const RgsChannel across = {(RGS_KIND_NODE + 1) << RGS_SLOT_BITS, RGS_PROPERTY_TRANSLATION, 0};

static RgsDocument *start(void)
{
    return test_open(test_keyed_file("start.gltf"));
}

static const GArray *curve_of(const RgsDocument *document)
{
    return rgs_channel_curve(document, rgs_id_make(RGS_KIND_CLIP, 0), across);
}

static void assert_text(const RgsDocument *document, const char *want)
{
    g_autofree char *text = rgs_keys_text(curve_of(document));
    g_assert_cmpstr(text, ==, want);
}

static void test_move_and_delete(void)
{
    RgsDocument *document = start();
    test_run(document, "keys move --clip Move --time 0.3..0.7 --seconds 0.1");
    assert_keys(document, "A", "tx", "0=1 13=2 30=3");
    assert_keys(document, "B", "tx", "13=6 23=7");
    test_run(document, "keys move --clip Move --node A --channel tx --time 0 --time ..0 --seconds 1 --by 4");
    assert_keys(document, "A", "tx", "13=2 30=5");
    test_run(document, "keys move --clip Move --node A --channel tx --time 1.. --seconds 2");
    g_assert_cmpfloat(rgs_clip_timeline(rgs_clip_at(document, 0)).end, ==, 3);
    test_run(document, "keys delete --clip Move --channel tx --time ..0.5");
    test_run(document, "keys delete --clip Move --node A --channel ry");
    const char *path = test_save(document, "end.glb");
    assert_valid(path, NULL);
    assert_keys(test_open(path), "A", "tx", "90=5");
    assert_keys(test_open(path), "A", "ry", "");
    assert_keys(test_open(path), "B", "tx", "23=7");
}

static void test_scaling_keeps_the_shape(void)
{
    static const float factors[] = {2, 0.3F, -1.5F};
    for (size_t i = 0; i < G_N_ELEMENTS(factors); i++) {
        RgsDocument *document = start();
        test_run(document,
                 "keys paste --clip Move --node A --channel tx --keys '0.5,4,broken,3,-7 0.8,0,fixed,2'");
        g_autoptr(GArray) before = rgs_curve_copy(curve_of(document));
        test_run(document, "keys move --clip Move --seconds 2");
        test_run(document, "keys scale --clip Move --factor %g --pivot 2 --value-factor -2 --value-pivot 1",
                 (double)factors[i]);
        for (int step = 0; step <= 100; step++) {
            const float time = (float)step / 100;
            assert_near(rgs_curve_evaluate(curve_of(document), 2 + time * factors[i]),
                        1 - 2 * (rgs_curve_evaluate(before, time) - 1), 1e-3);
        }
    }
}

static void test_baked_keys_do_not_shake(void)
{
    RgsDocument *document = start();
    test_run(
        document,
        "keys paste --clip Move --node C --channel tx --keys '0,1 0.05,2 0.1,3 0.5,4 0.525,9 0.55,5 0.6,6 1,7'");
    test_run(document, "keys move --clip Move --node C --time ..0.1 --seconds 0.5");
    assert_keys(document, "C", "tx", "15=1 16.5=2 18=3 30=7");
    test_run(document, "keys scale --clip Move --node C --factor 1.12 --pivot 0.5 --snap 30");
    assert_keys(document, "C", "tx", "15=1 16.68=2 18.36=3 32=7");
    // Poses pass one another.
    test_run(document, "keys move --clip Move --node A --channel tx --time ..0.5 --seconds 0.9");
    assert_keys(document, "A", "tx", "27=1 30=3 37=2");
}

static void test_tangents(void)
{
    RgsDocument *document = start();
    test_run(document, "keys tangent --clip Move --tangent step");
    test_run(document, "keys tangent --clip Move --time 0 --slope 4");
    test_run(document, "keys tangent --clip Move --time 1 --in-slope -2");
    assert_text(document, "0,1,fixed,4 0.33333334,2,step 1,3,broken,-2,0");
    test_run(document, "keys tangent --clip Move --time 1 --tangent fixed");
    test_run(document, "keys tangent --clip Move --time 0 --out-slope 1");
    assert_text(test_open(test_save(document, "end.gltf")), "0,1,broken,4,1 0.33333334,2,step 1,3,fixed,-1");
}

static void test_refusals(void)
{
    static const char *const cases[][2] = {
        {"keys move --clip Move", "needs --seconds or --by"},
        {"keys move --clip Move --seconds -0.1", "before 0 s"},
        {"keys move --clip Move --seconds 1e30", "past 86400 s"},
        {"keys move --clip Move --seconds 1 --time 0.1", "no keys at that time"},
        {"keys move --clip Move --seconds 1 --time 2..1", "rising"},
        {"keys move --clip Move --seconds 1 --time 0...5", "rising"},
        {"keys move --clip Move --seconds 1 --time 0,5", "such as 0.5"},
        {"keys scale --clip Move --factor 0", "not be 0"},
        {"keys scale --clip Move --value-factor 3e38", "too large"},
        {"keys tangent --clip Move --tangent flat --slope 1", "needs one of"},
        {"keys delete --clip Move --node B --channel tx", "locked"},
        {"keys paste --clip Move --node A --channel tx --keys 1", "not a key"},
        {"keys paste --clip Move --node A --channel tx --keys 0,5,1,5", "not a key"},
        {"keys paste --clip Move --node A --channel tx --keys 0,5,broken,1", "not a key"},
        {"keys paste --clip Move --node A --channel tx --keys 0,nan", "not a key"},
    };
    RgsDocument *document = start();
    test_run(document, "channel lock --node B --channel tx");
    const uint64_t revision = rgs_document_revision(document);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(test_try(document, cases[i][0], &error));
        assert_error_holds(error, cases[i][1]);
        g_assert_cmpuint(rgs_document_revision(document), ==, revision);
    }
}

int main(int count, char **words)
{
    g_test_init(&count, &words, NULL);
    g_test_add_func("/keys/move-and-delete", test_move_and_delete);
    g_test_add_func("/keys/scaling-keeps-the-shape", test_scaling_keeps_the_shape);
    g_test_add_func("/keys/baked-keys-do-not-shake", test_baked_keys_do_not_shake);
    g_test_add_func("/keys/tangents", test_tangents);
    g_test_add_func("/keys/refusals", test_refusals);
    return g_test_run();
}

#include "document/keying.h"
#include "support/edits.h"

static const RgsClip *clip_named(const RgsDocument *document, const char *name)
{
    return rgs_clip_get(document, test_find(document, RGS_KIND_CLIP, name));
}

static void test_rate_and_range_are_saved(void)
{
    RgsDocument *document = test_open(test_demo_file("demo.glb"));
    test_run(document, "clip new --name Nod --rate 29.97 --start 1");
    test_run(document, "clip set --clip Walk --rate 24 --end 3");
    g_assert_cmpstr(test_json_at(test_run(document, "clip new")->json, "name"), ==, "'Clip'");
    g_assert_cmpstr(test_json_at(test_run(document, "clip new")->json, "name"), ==, "'Clip_2'");
    const char *path = test_save(document, "keyless.glb");
    g_assert_cmpstr(test_json_at(test_read_json(path), "animations/0/extras"), ==,
                    "{'rigstep':{'rate':24,'range':[0,3]}}");
    document = test_open(path);
    test_run(document, "key --clip Nod --time 1 --node head --channel rx");
    const RgsClip *nod = clip_named(test_open(test_save(document, "keyed.glb")), "Nod");
    g_assert_cmpfloat(nod->frame_rate, ==, 29.97F);
    g_assert_true(nod->working_range.start == 1 && nod->working_range.end == 3 && nod->tracks->len == 1);
    assert_valid(path, test_scratch("keyed.glb"), NULL);
}

static void test_what_changes_nothing_is_no_step(void)
{
    RgsDocument *document = test_open(test_demo_file("demo.glb"));
    test_run(document, "clip set --clip Walk --rate 24");
    test_run(document, "clip set --clip Walk --rate 24");
    test_run(document, "clip rename --clip Walk --name Walk");
    test_run(document, "clip trim --clip Walk --end 100 --shift");
    g_assert_cmpuint(rgs_document_steps_done(document), ==, 1);
}

static void test_mistakes(void)
{
    static const char *const cases[][2] = {
        {"clip new --name Walk", "there is a clip 'Walk' already"},
        {"clip new --name @2", "would be read as an index"},
        {"clip new --start 2 --end 1", "must be after the start"},
        {"clip new --rate 0", "--rate must be from 1 to 1000"},
        {"clip rename --clip Walk --name Limp", "already"},
        {"clip duplicate --clip Wakl", "did you mean 'Walk'"},
        {"clip set --clip Walk", "needs --rate, --start or --end"},
        {"clip trim --clip Walk --start 50 --end 60", "nothing would be left"},
        {"clip trim --clip Walk --start 0.5 --end 0.5", "must be after the start"},
        {"clip trim --clip Empty --end 1", "has no keys"},
        {"clip trin --clip Walk", "did you mean 'clip trim'"},
    };
    RgsDocument *document = test_open(test_demo_file("demo.glb"));
    test_run(document, "clip new --name Empty");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        test_refuse(document, cases[i][0], cases[i][1]);
}

static void test_a_copy_shares_keys_and_is_its_own(void)
{
    const char *path = test_demo_file("demo.glb");
    RgsDocument *document = test_open(path);
    test_run(document, "clip duplicate --clip Walk");
    g_assert_cmpstr(test_json_at(test_read_json(test_save(document, "copy.glb")), "buffers"), ==,
                    test_json_at(test_read_json(path), "buffers"));
    const char *before = test_get(document, "--clip Walk --time 0.5 --node hips --channel tz");
    test_run(document, "key --clip Walk_2 --time 0.5 --node hips --channel tz --value 9");
    test_run(document, "clip rename --clip Walk_2 --name Lunge");
    document = test_open(test_save(document, "edited.glb"));
    g_assert_cmpstr(test_get(document, "--clip Walk --time 0.5 --node hips --channel tz"), ==, before);
    g_assert_cmpstr(test_get(document, "--clip Lunge --time 0.5 --node hips --channel tz"), ==, "9");
    test_run(document, "clip delete --clip Walk --clip Limp --clip Turn --clip Wave --clip Lunge");
    const char *bare = test_save(document, "bare.glb");
    g_assert_cmpstr(test_json_at(test_read_json(bare), "animations"), ==, "missing");
    g_assert_cmpuint(g_bytes_get_size(test_read(bare)), <, g_bytes_get_size(test_read(path)));
    assert_valid(test_scratch("copy.glb"), test_scratch("edited.glb"), bare, NULL);
}

// The first channel of the second is a pointer, which is no target by itself.
static void test_deleted_clips_keep_their_places(void)
{
    RgsDocument *document = test_open(test_demo_with_unknown_extension("demo.gltf"));
    test_run(document, "key --clip Blink --time 0 --node head --channel visibility");
    test_run(document, "key --clip Last --time 0 --node head --channel tx");
    document = test_open(test_save(document, "keyed.glb"));
    test_run(document, "clip delete --clip Walk --clip Blink");
    const char *path = test_save(document, "deleted.glb");
    document = test_open(path);
    g_assert_true(!rgs_clip_at(document, 0) && !rgs_clip_at(document, 4));
    g_assert_cmpstr(rgs_clip_at(document, 5)->object.name, ==, "Last");
    assert_valid(path, NULL);
}

static void assert_plays_alike(const RgsClip *whole, const RgsClip *part, RgsTimeRange range, float shift)
{
    g_assert_cmpuint(part->tracks->len, ==, whole->tracks->len);
    for (uint32_t i = 0; i < whole->tracks->len; i++) {
        const RgsTrack *track = rgs_clip_track(whole, i);
        g_autofree float *want = g_new(float, track->width);
        g_autofree float *got = g_new(float, track->width);
        for (int step = 0; step < 23; step++) {
            const float time = glm_lerp(range.start, range.end, ((float)step + 0.37F) / 23);
            rgs_track_sample(track, time, want);
            rgs_track_sample(rgs_clip_track(part, i), time - shift, got);
            if (track->property == RGS_PROPERTY_ROTATION)
                g_assert_cmpfloat(rgs_rotation_angle(rgs_rotation_at(got), rgs_rotation_at(want)), <, 0.05);
            for (uint32_t k = 0; k < track->width && track->property != RGS_PROPERTY_ROTATION; k++)
                assert_near(got[k], want[k], 2e-4);
        }
    }
}

// Samplers of each kind, and curves with every tangent, whose keys start and end at times of their own.
static void add_mixed_clip(RgsDocument *document, GRand *random)
{
    rgs_document_begin(document);
    const RgsId clip = rgs_clip_add(document, "Mixed")->object.id;
    for (uint32_t i = 0; i < 6; i++) {
        float times[4] = {test_random_between(random, 0, 1)};
        versors values[4 * 3];
        for (size_t k = 0; k < G_N_ELEMENTS(values); k++)
            values[k] =
                i / 2 == RGS_INTERPOLATION_CUBIC && k % 3 != 1 ? (versors){0} : test_random_rotation(random);
        for (int k = 1; k < 4; k++)
            times[k] = times[k - 1] + test_random_between(random, 0.2F, 0.6F);
        rgs_clip_put_track(rgs_clip_edit(document, clip),
                           rgs_track_make(rgs_id_make(RGS_KIND_NODE, i), (RgsProperty)(i % 2),
                                          (RgsInterpolation)(i / 2), 4, 3 + i % 2, times, values[0].raw));
    }
    for (uint32_t i = 0; i < 60; i++) {
        const RgsChannel channel = {rgs_id_make(RGS_KIND_NODE, 6 + i % 2), (RgsProperty)(i % 2), i % 3};
        const RgsTangent tangent = (RgsTangent)g_rand_int_range(random, 0, RGS_TANGENT_COUNT);
        rgs_channel_set_key(document, clip, channel, (float)g_rand_int_range(random, 0, 26) / 10,
                            test_random_between(random, -1, 1) * (i % 2 ? 90.0F : 0.2F), &tangent);
    }
    rgs_document_commit(document, "Key", NULL);
}

static void test_a_trimmed_clip_plays_as_it_did(void)
{
    const char *path = test_demo_file("demo.glb");
    GRand *random = test_random(11);
    for (int round = 0; round < 12; round++) {
        RgsDocument *document = test_open(path);
        add_mixed_clip(document, random);
        const RgsTimeRange range = {0.4F + 0.05F * (float)round, 1.1F + 0.07F * (float)round};
        const float shift = round % 2 ? range.start : 0;
        test_run(document, "clip duplicate --clip Mixed --name Part");
        test_run(document, "clip trim --clip Part --start %g --end %g %s", (double)range.start,
                 (double)range.end, round % 2 ? "--shift" : "");
        const RgsClip *part = clip_named(test_open(test_save(document, "trimmed.glb")), "Part");
        assert_near(rgs_clip_range(part).start, range.start - shift, 1e-5);
        assert_near(rgs_clip_range(part).end, range.end - shift, 1e-5);
        assert_plays_alike(clip_named(document, "Mixed"), part, range, shift);
    }
    assert_valid(test_scratch("trimmed.glb"), NULL);
}

static void test_a_rounded_time_means_its_key(void)
{
    RgsDocument *document = test_open(test_demo_file("demo.glb"));
    test_run(document, "clip trim --clip Walk --start 0.3333 --end 0.6667 --shift");
    const RgsTrack *track = rgs_clip_track(clip_named(document, "Walk"), 0);
    g_assert_cmpuint(track->key_count, ==, 11);
    g_assert_cmpfloat(rgs_track_times(track)[0], ==, 0);
    assert_near(rgs_track_times(track)[1], 1.0 / 30, 1e-6);
}

static void test_unplayed_channels_are_trimmed_too(void)
{
    const float data[] = {0, 2, 0, 1};
    RgsDocument *document = test_open(test_write_json(
        "fade.gltf",
        "{'asset':{'version':'2.0'},'extensionsUsed':['KHR_animation_pointer'],'materials':[{'alphaMode':'MASK','alphaCutoff':0}],"
        "'buffers':[{'byteLength':16,'uri':'%s'}],'bufferViews':[{'buffer':0,'byteLength':16}],"
        "'accessors':[{'bufferView':0,'componentType':5126,'count':2,'type':'SCALAR','min':[0],'max':[2]},"
        "{'bufferView':0,'byteOffset':8,'componentType':5126,'count':2,'type':'SCALAR'}],"
        "'animations':[{'samplers':[{'input':0,'output':1}],'channels':[{'sampler':0,'target':{'path':'pointer',"
        "'extensions':{'KHR_animation_pointer':{'pointer':'/materials/0/alphaCutoff'}}}}]}]}",
        test_data_uri(data, sizeof data)));
    test_run(document, "clip trim --clip @0 --start 1 --shift");
    const char *path = test_save(document, "trimmed.glb");
    const RgsTrack *track = rgs_clip_track(rgs_clip_at(test_open(path), 0), 0);
    g_assert_true(track->key_count == 2 && rgs_track_times(track)[1] == 1 &&
                  *rgs_track_key_value(track, 0) == 0.5F);
    assert_valid(path, NULL);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/clips/rate-and-range-are-saved", test_rate_and_range_are_saved);
    g_test_add_func("/clips/what-changes-nothing-is-no-step", test_what_changes_nothing_is_no_step);
    g_test_add_func("/clips/mistakes", test_mistakes);
    g_test_add_func("/clips/a-copy-shares-keys-and-is-its-own", test_a_copy_shares_keys_and_is_its_own);
    g_test_add_func("/clips/deleted-clips-keep-their-places", test_deleted_clips_keep_their_places);
    g_test_add_func("/clips/a-trimmed-clip-plays-as-it-did", test_a_trimmed_clip_plays_as_it_did);
    g_test_add_func("/clips/a-rounded-time-means-its-key", test_a_rounded_time_means_its_key);
    g_test_add_func("/clips/unplayed-channels-are-trimmed-too", test_unplayed_channels_are_trimmed_too);
    return g_test_run();
}

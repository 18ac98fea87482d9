// The `event` group, and `travel`.
#include "support/edits.h"

// As "name@time name@time ".
static const char *events_of(RgsDocument *document, const char *clip)
{
    const json_t *events = json_object_get(test_run(document, "event list --clip %s", clip)->json, "events");
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(events); i++) {
        const json_t *event = json_array_get(events, i);
        g_string_append_printf(text, "%s@%g ", json_string_value(json_object_get(event, "name")),
                               json_number_value(json_object_get(event, "time")));
    }
    g_test_queue_free(text->str);
    return g_string_free(text, FALSE);
}

static RgsDocument *open_with_steps(void)
{
    RgsDocument *document = test_open(test_demo_file("hero.glb"));
    test_run(document, "event add --clip Walk --name foot_r --time 0.5");
    test_run(document, "event add --clip Walk --name foot_l --time 0");
    test_run(document, "event add --clip Walk --name dust --time 0.5");
    test_run(document, "event add --clip Walk --name dust --time 0.1");
    return document;
}

static void test_edits(void)
{
    RgsDocument *document = open_with_steps();
    g_assert_cmpstr(events_of(document, "Walk"), ==, "foot_l@0 dust@0.1 foot_r@0.5 dust@0.5 ");
    test_run(document, "event move --clip Walk --name foot_l --to 0.75");
    test_run(document, "event move --clip Walk --name dust --time 0.10004 --to 0.2");
    test_run(document, "event rename --clip Walk --name dust --to 'caf\u00e9 \"<b>'");
    document = test_open(test_save(document, "events.glb"));
    assert_valid(test_scratch("events.glb"), NULL);
    test_run(document, "event rename --clip Walk --name 'cafe\u0301 \"<b>' --time 0.2 --to puff");
    g_assert_cmpstr(events_of(document, "Walk"), ==, "puff@0.2 foot_r@0.5 caf\u00e9 \"<b>@0.5 foot_l@0.75 ");
    test_run(document, "event delete --clip Walk --time 0.5");
    test_run(document, "event delete --clip Walk --name puff");
    g_assert_cmpstr(events_of(document, "Walk"), ==, "foot_l@0.75 ");
    g_assert_cmpuint(test_run(document, "event move --clip Walk --name foot_l --to 9")->warnings->len, ==, 1);
}

static void test_refusals(void)
{
    RgsDocument *document = open_with_steps();
    test_refuse(document, "event add --clip Walk --name dust --time 0.5", "'dust' at 0.5 s already");
    test_refuse(document, "event add --clip Walk --name dust --time -1", "--time must be from 0");
    test_refuse(document, "event add --clip Walk --name '' --time 1", "--name needs a value");
    test_refuse(document, "event move --clip Walk --name dust --to 1", "pick one with --time");
    test_refuse(document, "event move --clip Walk --name dust --time 0.1 --to 0.5", "already");
    test_refuse(document, "event move --clip Walk --name dust --time 0.4 --to 1", "the nearest is at 0.5 s");
    test_refuse(document, "event rename --clip Walk --name dsut --to x", "did you mean 'dust'?");
    test_refuse(document, "event rename --clip Walk --name dust --to foot_r", "already");
    test_refuse(document, "event delete --clip Walk", "needs --name, --time or both");
    test_refuse(document, "event delete --clip Limp --time 0", "has no events");
}

static void test_events_go_along(void)
{
    RgsDocument *document = open_with_steps();
    test_run(document, "mirror --clip Walk --name Other");
    g_assert_cmpstr(events_of(document, "Other"), ==, "foot_r@0 dust@0.1 foot_l@0.5 dust@0.5 ");
    test_run(document, "clip duplicate --clip Walk --name Copy");
    test_run(document, "clip trim --clip Copy --start 0.25 --shift");
    g_assert_cmpstr(events_of(document, "Copy"), ==, "foot_r@0.25 dust@0.25 ");
    test_run(document, "keys scale --clip Other --factor -2 --pivot 1");
    test_run(document, "keys move --clip Other --seconds 1");
    test_run(document, "keys move --clip Other --node head --seconds 1");
    g_assert_cmpstr(events_of(document, "Other"), ==, "foot_l@3 dust@3 dust@3.8 foot_r@4 ");
    test_run(document, "root-motion");
    g_assert_cmpstr(events_of(document, "Walk"), ==, "foot_l@0 dust@0.1 foot_r@0.5 dust@0.5 ");
}

static double number_at(const RgsReport *report, const char *path)
{
    return g_ascii_strtod(test_json_at(report->json, path), NULL);
}

// Walk takes 1.3 m in 32 frames, Limp 0.84 m in 44, and Turn 90° in 96.
static void test_travel(void)
{
    RgsDocument *document = open_with_steps();
    for (int pass = 0; pass < 2; pass++) {
        const RgsReport *report = test_run(document, "travel --clip Walk --seconds 3200 --fps 7");
        assert_near(number_at(report, "translation/2"), 3900, 0.01);
        assert_near(number_at(report, "translation/0"), 0, 0.01);
        assert_near(number_at(report, "events"), 4 * 3000, 1);
        report = test_run(document, "travel --clip Turn --seconds 25.6 --mirror");
        assert_near(number_at(report, "turn"), -720, 0.05);
        assert_near(hypot(number_at(report, "translation/0"), number_at(report, "translation/2")), 0, 0.002);
        report = test_run(document,
                          "travel --clip Walk --clip Limp --weights '1, 1' --sync --seconds 38 --axes z");
        assert_near(number_at(report, "translation/2"), 30 * (1.3 + 0.84) / 2, 0.002);
        report = test_run(document, "travel --clip Walk --once --speed -1 --seconds 9 --turn none");
        assert_near(number_at(report, "translation/2"), -1.3, 1e-4);
        test_run(document, "root-motion");
    }
}

static void test_travel_refusals(void)
{
    RgsDocument *document = open_with_steps();
    test_refuse(document, "travel --clip Walk --seconds 1 --weights 0,5", "one number for each");
    test_refuse(document, "travel --clip Walk --seconds 1 --weights nan", "not 'nan'");
    test_refuse(document, "travel --clip Walk --clip Limp --seconds 1 --weights 1,", "not ''");
    test_refuse(document, "travel --clip Walk --seconds 1 --fps 0", "--fps must be");
    test_refuse(document, "travel --clip Walk --seconds 1e9", "lower --fps or --seconds");
    test_refuse(document, "travel --clip Walk --seconds 1 --sync --once", "--sync is for loops");
}

int main(int count, char **words)
{
    g_test_init(&count, &words, NULL);
    g_test_add_func("/events/edits", test_edits);
    g_test_add_func("/events/refusals", test_refusals);
    g_test_add_func("/events/go-along", test_events_go_along);
    g_test_add_func("/travel/closed-forms", test_travel);
    g_test_add_func("/travel/refusals", test_travel_refusals);
    return g_test_run();
}

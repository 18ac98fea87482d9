#include "support/files.h"
#include "support/support.h"

#include "tools/event_marks.h"
#include "tools/jobs.h"

static double measure(G_GNUC_UNUSED void *data, const char *name)
{
    return 9.0 * (double)strlen(name);
}

// However they crowd, each tag has room of its own within the strip.
static void test_layout(void)
{
    g_autoptr(RgsSession) session = rgs_session_new((RgsReadOptions){0});
    g_assert_true(rgs_job_open(session, test_demo_file("hero.glb")));
    const RgsTimeAxis axis = {0, session->frames.range.end, 400};
    GRand *random = test_random(2);
    for (uint32_t count = 1; count <= 40; count++) {
        rgs_events_add(session, g_rand_int_range(random, 0, 45));
        g_autoptr(GArray) tags = rgs_event_tags_new(session, &axis, 18, measure, NULL);
        g_assert_cmpuint(tags->len, ==, count);
        double end = 0;
        for (uint32_t i = 0; i < tags->len; i++) {
            const RgsEventTag *tag = &g_array_index(tags, RgsEventTag, i);
            g_assert_cmpfloat(tag->left, >=, end - 1e-9);
            g_assert_true(rgs_event_tags_find(tags, tag->left + tag->width / 2) == tag);
            end = tag->left + tag->width;
        }
        g_assert_cmpfloat(end, <=, 418 + 1e-9);
    }
}

static void test_edits_that_do_nothing(void)
{
    g_autoptr(RgsSession) session = rgs_session_new((RgsReadOptions){0});
    g_assert_null(rgs_events_add(session, 3).name);
    g_assert_true(rgs_job_open(session, test_demo_file("hero.glb")));
    const RgsClipEvent event = rgs_events_add(session, 3);
    rgs_events_move(session, rgs_gesture_begin(session), event, 3);
    const RgsGesture ended = rgs_gesture_begin(session);
    rgs_session_step_frames(session, 1);
    rgs_events_move(session, ended, event, 9);
    g_assert_true(rgs_events_rename(session, event, " event ", NULL));
    g_autoptr(GError) error = NULL;
    g_assert_false(rgs_events_rename(session, event, " ", &error));
    rgs_session_open_neighbour(session, 1);
    rgs_events_delete(session, event);
    g_assert_cmpuint(rgs_document_step_count(session->document), ==, 1);
}

int main(int count, char **words)
{
    g_test_init(&count, &words, NULL);
    g_test_add_func("/event-marks/layout", test_layout);
    g_test_add_func("/event-marks/edits-that-do-nothing", test_edits_that_do_nothing);
    return g_test_run();
}

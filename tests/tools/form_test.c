#include "support/support.h"

#include "document/names.h"
#include "tools/form.h"
#include "tools/jobs.h"
#include "tools/row_adding.h"
#include "tools/search.h"
#include "tools/selection.h"
#include "tools/wording.h"

static bool echo(G_GNUC_UNUSED RgsDocument *document, const RgsCall *call, RgsReport *report,
                 G_GNUC_UNUSED GError **error)
{
    g_autofree char *line = rgs_call_to_line(call);
    rgs_report_say(report, "%s", line);
    const RgsId result = rgs_call_id(call, "clip");
    g_array_append_val(report->results, result);
    return true;
}

enum {
    CLIP,
    NODE,
    AXIS,
    SIZE,
    FORCE
};

static const RgsCommand command = {
    .name = "echo",
    .arguments =
        (const RgsArgument[]){
            [CLIP] = {"clip", .type = RGS_ARGUMENT_CLIP, .repeats = true},
            [NODE] = {"node", .type = RGS_ARGUMENT_NODE},
            [AXIS] = {"axis", .type = RGS_ARGUMENT_CHOICE, .choices = (const char *const[]){"x", "y", NULL},
                      .fallback = "y"},
            [SIZE] = {"size", .type = RGS_ARGUMENT_NUMBER, .fallback = "1"},
            [FORCE] = {"force", .type = RGS_ARGUMENT_FLAG},
            {0},
        },
    .run = echo,
};

static void assert_runs_as(const RgsForm *form, RgsSession *session, const char *line)
{
    g_assert_true(rgs_form_run(form, session, NULL));
    g_assert_cmpstr(session->notice, ==, line);
}

static void test_form_makes_the_call(void)
{
    g_autoptr(RgsSession) session = rgs_session_new((RgsReadOptions){0});
    g_assert_true(rgs_job_open_demo(session));
    rgs_session_open_neighbour(session, 1);
    g_autoptr(RgsForm) form = rgs_form_new(&command, session);
    assert_runs_as(form, session, "echo --clip Limp");

    form->fields[CLIP].chosen = 0;
    form->fields[AXIS].chosen = 0;
    form->fields[FORCE].is_on = true;
    rgs_field_set_text(&form->fields[SIZE], " 2,5 ");
    assert_runs_as(form, session, "echo --axis x --size 2.5 --force");

    rgs_field_set_text(&form->fields[SIZE], "large");
    g_autoptr(GError) error = NULL;
    g_assert_false(rgs_form_run(form, session, &error));
    assert_error_holds(error, "not 'large'");
}

static void test_namesakes_are_told_apart(void)
{
    g_autoptr(RgsSession) session = rgs_session_new((RgsReadOptions){0});
    rgs_document_begin(session->document);
    rgs_clip_add(session->document, "Take");
    const RgsId second = rgs_clip_add(session->document, "Take")->object.id;
    rgs_node_create(session->document, NULL, RGS_NONE);
    rgs_document_commit(session->document, "Add", NULL);
    g_autoptr(RgsForm) form = rgs_form_new(&command, session);
    form->fields[CLIP].chosen = 2;
    form->fields[NODE].chosen = 1;
    assert_runs_as(form, session, "echo --clip @1 --node @0");
    g_assert_cmpuint(session->clip, ==, second);
}

static void test_form_starts_from_the_session(void)
{
    g_autoptr(RgsSession) session = rgs_session_new((RgsReadOptions){0});
    g_assert_true(rgs_job_open_demo(session));
    g_autoptr(RgsForm) unaimed = rgs_form_new(rgs_command_find("delete", NULL), session);
    g_autoptr(GError) error = NULL;
    g_assert_false(rgs_form_run(unaimed, session, &error));
    assert_error_holds(error, "needs “Nodes”");

    const RgsId nodes[] = {rgs_names_first(session->document, RGS_KIND_NODE, "head"),
                           rgs_names_first(session->document, RGS_KIND_NODE, "hips")};
    rgs_selection_change(session, nodes, 2, RGS_SELECT_REPLACE);
    rgs_highlights_set(session, (const char *const[]){"scale.x", "of another node", "scale.z"}, 3);
    rgs_session_go_to_frame(session, 15);
    g_autoptr(RgsForm) form = rgs_form_new(rgs_command_find("key", NULL), session);
    g_assert_true(rgs_form_run(form, session, NULL));
    g_assert_cmpstr(rgs_document_step(session->document, 0)->recipe, ==,
                    "key --clip Walk --time 0.5 --node head --node hips --channel scale.x --channel scale.z");
}

static void test_channels_may_hold_commas(void)
{
    g_autoptr(RgsSession) session = rgs_session_new((RgsReadOptions){0});
    g_assert_true(rgs_job_open_demo(session));
    const RgsId head = rgs_names_first(session->document, RGS_KIND_NODE, "head");
    rgs_selection_change(session, &head, 1, RGS_SELECT_REPLACE);
    const char *const names[] = {"open", "open, shut", "\"ajar\"", "5\" gap"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        g_assert_true(rgs_rows_add(session, &(RgsChannelForm){.name = names[i]}, NULL));
    rgs_highlights_set(session, names, G_N_ELEMENTS(names));
    g_autoptr(RgsForm) form = rgs_form_new(rgs_command_find("channel remove", NULL), session);
    g_assert_true(rgs_form_run(form, session, NULL));
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        g_assert_false(rgs_channel_find(session->document, head, names[i], &(RgsChannel){0}, NULL));
}

static void test_wording_leaves_quotations(void)
{
    g_autofree char *words =
        rgs_wording_for_form(rgs_command_find("root-motion", NULL),
                             "the rig's --in-place is not 'it's --force'; --forces, (--force)");
    g_assert_cmpstr(words, ==, "the rig's “In place” is not 'it's --force'; --forces, (“Force”)");
}

static void test_search_ranks_titles_first(void)
{
    g_assert_cmpint(rgs_search_score("save ", "Save", ""), >, rgs_search_score("save ", "Save As", ""));
    g_assert_cmpint(rgs_search_score("CLIP", "New Clip", ""), >,
                    rgs_search_score("CLIP", "Key", "in a clip"));
    g_assert_cmpint(rgs_search_score("clip mir", "Mirror Clip", ""), >, 0);
    g_assert_cmpint(rgs_search_score("rm", "Root Motion", ""), >, 0);
    g_assert_cmpint(rgs_search_score("root clip", "Root Motion", ""), ==, 0);
}

static void test_search_ranks_a_whole_name_first(void)
{
    const RgsCommand named = {.name = "set", .title = "Change Values", .summary = "Give channels a value"};
    const RgsCommand titled = {.name = "select set", .title = "Set of Nodes", .summary = "Keep a selection"};
    g_assert_cmpint(rgs_search_command(" SET ", &named), >, rgs_search_command(" SET ", &titled));
    g_assert_cmpint(rgs_search_command("se", &named), <, rgs_search_command("se", &titled));
    g_assert_cmpint(rgs_search_command("channels", &named), >, 0);
    g_assert_cmpint(rgs_search_command("channels", &titled), ==, 0);
}

int main(int count, char **words)
{
    g_test_init(&count, &words, NULL);
    g_test_add_func("/form/makes-the-call", test_form_makes_the_call);
    g_test_add_func("/form/namesakes-are-told-apart", test_namesakes_are_told_apart);
    g_test_add_func("/form/starts-from-the-session", test_form_starts_from_the_session);
    g_test_add_func("/form/channels-may-hold-commas", test_channels_may_hold_commas);
    g_test_add_func("/form/wording-leaves-quotations", test_wording_leaves_quotations);
    g_test_add_func("/search/ranks-titles-first", test_search_ranks_titles_first);
    g_test_add_func("/search/ranks-a-whole-name-first", test_search_ranks_a_whole_name_first);
    return g_test_run();
}

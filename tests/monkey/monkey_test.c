// 10,000 random commands, selections, gestures and undos, after which the history must still tell the truth.
// RIGSTEP_SEED picks another run.
#include "monkey/monkey.h"

#include "commands/recipe.h"
#include "support/edits.h"
#include "tools/history.h"
#include "tools/jobs.h"

enum {
    MOVES = 10000,
    MOST_CLIPS = 8,
    MOST_SECONDS = 8
};

static void select_nodes(Monkey *monkey)
{
    RgsId nodes[3];
    const uint32_t count = 1 + monkey_below(monkey, G_N_ELEMENTS(nodes));
    for (uint32_t index = 0; index < count; index++) {
        nodes[index] = monkey_object(monkey, RGS_KIND_NODE);
    }
    const uint32_t mode = monkey_rarely(monkey, 3) ? monkey_below(monkey, RGS_SELECT_REMOVE + 1) : 0;
    rgs_selection_change(monkey->session, nodes, count, (RgsSelectMode)mode);
}

static void change_setting(Monkey *monkey)
{
    RgsSession *session = monkey->session;
    const uint32_t choice = monkey_below(monkey, 8);
    if (choice == 0) {
        rgs_session_open_neighbour(session, monkey_rarely(monkey, 2) ? 1 : -1);
    } else if (choice == 1) {
        rgs_session_set_playing(session, !session->is_playing);
        rgs_session_advance(session, 0.37);
    } else if (choice < 5) {
        const RgsToggle toggle = (RgsToggle)(1 + monkey_below(monkey, RGS_TOGGLE_COUNT - 1));
        rgs_session_set_toggle(session, toggle, !session->toggles[toggle]);
    } else {
        rgs_session_go_to_frame(session, (int)monkey_below(monkey, 60));
    }
}

static void undo_or_redo(Monkey *monkey)
{
    void (*const job)(RgsSession *) = monkey_rarely(monkey, 3) ? rgs_job_redo : rgs_job_undo;
    for (uint32_t count = 1 + monkey_below(monkey, 2); count > 0; count--) {
        job(monkey->session);
    }
}

static uint32_t count_objects(const RgsDocument *document, RgsKind kind)
{
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < rgs_document_slots(document, kind); slot++) {
        count += rgs_document_get(document, rgs_id_make(kind, slot)) != NULL;
    }
    return count;
}

// Left alone, the document would grow until the run is slow, or dwindle until there is nothing to work on.
static bool is_workable(const RgsDocument *document)
{
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_CLIP); slot++) {
        const RgsClip *clip = rgs_clip_at(document, slot);
        if (clip && rgs_clip_range(clip).end > MOST_SECONDS) {
            return false;
        }
    }
    const uint32_t nodes = count_objects(document, RGS_KIND_NODE);
    const uint32_t clips = count_objects(document, RGS_KIND_CLIP);
    return nodes >= 20 && nodes <= 120 && clips >= 2 && clips <= MOST_CLIPS;
}

static void play(Monkey *monkey)
{
    static void (*const KINDS[])(Monkey *) = {
        monkey_run_command, monkey_run_command,    monkey_use_viewport, monkey_use_channel_box,
        monkey_use_graph,   monkey_use_dope_sheet, select_nodes,        change_setting,
        undo_or_redo,       monkey_use_materials,  monkey_use_library,
    };
    for (int move = 0; move < MOVES; move++) {
        monkey_pick(monkey, KINDS)(monkey);
        while (!is_workable(monkey->session->document)) {
            (void)rgs_gesture_cancel(monkey->session);
            if (!is_workable(monkey->session->document)) {
                g_assert_true(rgs_document_undo(monkey->session->document));
            }
        }
        if (monkey_rarely(monkey, 10)) {
            monkey_look(monkey);
        }
    }
    monkey_let_go(monkey);
    if (monkey->applying) {
        rgs_applying_finish(monkey->applying, "", 0);
    }
    (void)rgs_gesture_cancel(monkey->session);
}

static void check_history(RgsSession *session, const char *first)
{
    const uint32_t steps = rgs_document_steps_done(session->document);
    g_test_message("%u steps stand", steps);
    g_assert_cmpuint(steps, >, MOVES / 20);
    const char *last = test_save(session->document, "last.glb");
    assert_valid(last, NULL);
    assert_same_bytes(test_save(test_open(last), "again.glb"), last);
    g_autofree char *recipe = rgs_recipe_from_history(session->document, 0);

    while (rgs_job_undo_label(session)) {
        rgs_job_undo(session);
    }
    assert_same_bytes(test_save(session->document, "undone.glb"), first);
    while (rgs_document_steps_done(session->document) < steps) {
        rgs_job_redo(session);
    }
    assert_same_bytes(test_save(session->document, "redone.glb"), last);

    RgsDocument *fresh = test_open(first);
    g_autoptr(RgsReport) report = rgs_report_new();
    g_autoptr(GError) error = NULL;
    (void)rgs_recipe_run(fresh, "recorded", recipe, report, &error);
    g_assert_no_error(error);
    assert_same_bytes(test_save(fresh, "replayed.glb"), last);
}

static void test_random_moves(void)
{
    const char *first = test_demo_file("first.glb");
    monkey_stock_library(first);
    g_autoptr(RgsSession) session = rgs_session_new((RgsReadOptions){0});
    g_autoptr(RgsStage) stage = rgs_stage_new(session);
    g_autoptr(RgsPointer) pointer = rgs_pointer_new(session, stage);
    g_autoptr(RgsGraph) graph = rgs_graph_new(session);
    g_autoptr(RgsSheet) sheet = rgs_sheet_new(session);
    rgs_stage_resize(stage, MONKEY_WIDTH, MONKEY_HEIGHT);
    rgs_graph_resize(graph, MONKEY_WIDTH, MONKEY_HEIGHT);
    rgs_sheet_resize(sheet, MONKEY_WIDTH, MONKEY_HEIGHT);
    g_assert_true(rgs_job_open(session, first));

    const char *seed = g_getenv("RIGSTEP_SEED");
    Monkey monkey = {.random = test_random(seed ? (guint32)g_ascii_strtoull(seed, NULL, 10) : 1),
                     .session = session,
                     .stage = stage,
                     .pointer = pointer,
                     .graph = graph,
                     .sheet = sheet};
    play(&monkey);
    check_history(session, first);
}

int main(int count, char **words)
{
    g_test_init(&count, &words, NULL);
    g_test_add_func("/monkey/random-moves", test_random_moves);
    return g_test_run();
}

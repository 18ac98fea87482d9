// Levels of 1,000 and 10,000 pieces, through the calls that the editor makes: levels [KIT_FOLDER].
#include "level/catalog.h"
#include "level/issues.h"
#include "level/links.h"
#include "render/offscreen.h"
#include "steps.h"
#include "tools/building.h"
#include "tools/gesture.h"
#include "tools/jobs.h"
#include "tools/outline.h"
#include "tools/pointer.h"
#include "tools/rows.h"
#include "tools/selection.h"

#include <glib/gstdio.h>
#include <stdio.h>

enum {
    STEPS = 101,
    FILE_STEPS = 7,
    WIDTH = 1200,
    HEIGHT = 700,
    PIECES_A_ROOM = 50, // Its surfaces among them.
    ROOM_SIDE = 16      // Metres.
};

typedef enum Figure {
    OPEN_GLB,
    SAVE_GLB,
    OPEN_GLTF,
    SAVE_GLTF,
    PICK,
    DRAG,
    UNDO,
    UNDO_PLACING,
    PUSH,
    LIST,
    DRAW_CALLS,
    FIGURE_COUNT,
} Figure;

// The editor's state for one window.
typedef struct Desk {
    RgsSession *session;
    RgsStage *stage;
    RgsPointer *pointer;
    RgsOutline *outline;
    RgsIssueMemory *memory;
    uint64_t checked; // The revision whose issues are listed.
    double *figures;
} Desk;

static void put_point(RgsCall *call, const char *name, uint32_t x, uint32_t z)
{
    g_autofree char *text = g_strdup_printf("%u,0,%u", x, z);
    rgs_call_put(call, name, text);
}

static void run(RgsSession *session, GPtrArray *calls)
{
    if (!rgs_steps_run(session, "Build", calls))
        g_error("%s", session->notice);
    g_ptr_array_set_size(calls, 0);
}

// Rows of rooms that share their walls, each filled with every kind of piece in turn.
static void build(RgsSession *session, const GPtrArray *catalog, uint32_t count)
{
    const uint32_t across = (uint32_t)ceil(sqrt((double)count / PIECES_A_ROOM));
    g_autoptr(GPtrArray) calls = rgs_calls_new();
    for (uint32_t room = 0, placed = 0; room < count / PIECES_A_ROOM; room++) {
        const uint32_t x = room % across * ROOM_SIDE, z = room / across * ROOM_SIDE;
        RgsCall *call = rgs_calls_add(calls, "surface room");
        put_point(call, "from", x, z);
        put_point(call, "to", x + ROOM_SIDE, z + ROOM_SIDE);
        put_point(rgs_calls_add(calls, "surface doorway"), "at", x + ROOM_SIDE, z + ROOM_SIDE / 2);
        run(session, calls);
        for (uint32_t i = 0; rgs_placable_count(session->document) + i < (room + 1) * PIECES_A_ROOM; i++) {
            const RgsOffer *offer = catalog->pdata[placed++ % catalog->len];
            call = rgs_calls_add(calls, "place");
            rgs_call_put(call, offer->type ? "type" : "asset", offer->type ? offer->type->name : offer->path);
            put_point(call, "at", x + 2 + i % 7 * 2, z + 2 + i / 7 * 2);
        }
        run(session, calls);
    }
}

// Each button works the next thing that it can.
static void link_buttons(RgsDocument *document)
{
    rgs_document_begin(document);
    const RgsNode *button = NULL;
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_NODE); slot++) {
        const RgsNode *node = rgs_node_at(document, slot);
        if (rgs_type_first(node->type, RGS_FIELD_LINKS)) {
            button = node;
        } else if (button && node->type->effect) {
            rgs_link_add(document, button->object.id, rgs_type_first(button->type, RGS_FIELD_LINKS),
                         node->object.id);
            button = NULL;
        }
    }
    rgs_document_commit(document, "Link", NULL);
}

// What the status line, the properties, the outliner and the list of issues work out after a change.
static void follow(Desk *desk)
{
    const RgsDocument *document = desk->session->document;
    g_free(rgs_pointer_describe(desk->pointer));
    g_array_unref(rgs_rows_new(desk->session));
    rgs_outline_rows(desk->outline);
    if (desk->checked == rgs_document_revision(document))
        return;
    desk->checked = rgs_document_revision(document);
    g_autoptr(RgsFindings) issues = rgs_findings_new();
    rgs_level_find_issues_again(desk->memory, document, issues);
    rgs_findings_sort(issues);
}

static RgsDrawList *draw(const Desk *desk)
{
    RgsDrawList *list = rgs_stage_draw(desk->stage);
    rgs_pointer_draw(desk->pointer, list);
    return list;
}

// A picture comes before each step, as in the window, and is not timed.
static double time_steps(Desk *desk, void (*take)(const Desk *desk, int step))
{
    double costs[STEPS];
    for (int step = 0; step < STEPS; step++) {
        rgs_draw_list_free(draw(desk));
        const double start = milliseconds();
        take(desk, step);
        follow(desk);
        costs[step] = milliseconds() - start;
    }
    return median_of(costs, STEPS);
}

static vec2s pixel_of(const Desk *desk, vec3s point)
{
    const RgsLens lens = rgs_stage_lens(desk->stage);
    vec2s pixel;
    rgs_lens_project(&lens, point, &pixel);
    return pixel;
}

static void press(const Desk *desk, vec3s point)
{
    rgs_pointer_press(desk->pointer, RGS_BUTTON_LEFT, (RgsModifiers){0}, pixel_of(desk, point));
}

static void pick(const Desk *desk, int step)
{
    press(desk, (vec3s){{2 + (float)(step % 30) * 2, 0.1F, 4 + (float)(step % 7) * 2}});
    rgs_pointer_release(desk->pointer);
}

// To another place on the grid at every step.
static void drag(const Desk *desk, int step)
{
    rgs_pointer_drag(desk->pointer, (RgsModifiers){0},
                     pixel_of(desk, (vec3s){{(float)(18 + step % 5), 0, 5}}));
}

static void undo(const Desk *desk, int step)
{
    (step % 2 ? rgs_job_redo : rgs_job_undo)(desk->session);
}

static void finish_drag(Desk *desk)
{
    const uint32_t steps = rgs_document_steps_done(desk->session->document);
    rgs_pointer_release(desk->pointer);
    follow(desk);
    if (rgs_document_steps_done(desk->session->document) != steps + 1)
        g_error("the drag changed nothing");
}

static void measure_steps(Desk *desk)
{
    rgs_stage_set_tool(desk->stage, RGS_TOOL_SELECT);
    desk->figures[PICK] = time_steps(desk, pick);
    const RgsId piece = rgs_id_make(RGS_KIND_NODE, PIECES_A_ROOM - 1);
    rgs_stage_set_tool(desk->stage, RGS_TOOL_MOVE);
    rgs_selection_change(desk->session, &piece, 1, RGS_SELECT_REPLACE);
    press(desk, rgs_pose_position(desk->session->pose, piece));
    desk->figures[DRAG] = time_steps(desk, drag);
    finish_drag(desk);
    desk->figures[UNDO] = time_steps(desk, undo);
    if (!rgs_job_run_line(desk->session, "place --type crate --at 3,0,3", NULL))
        g_error("a crate was not placed");
    desk->figures[UNDO_PLACING] = time_steps(desk, undo);
    rgs_building_take_up(desk->session, desk->stage, RGS_BUILD_PUSH);
    press(desk, (vec3s){{ROOM_SIDE - 1, 0, 5}});
    desk->figures[PUSH] = time_steps(desk, drag);
    finish_drag(desk);
}

// All of the level is drawn, with its shadow.
static void measure_picture(Desk *desk, RgsOffscreen *offscreen)
{
    double costs[STEPS];
    for (int step = 0; step < STEPS; step++) {
        rgs_stage_frame_all(desk->stage);
        const double start = milliseconds();
        rgs_draw_list_free(draw(desk));
        costs[step] = milliseconds() - start;
    }
    desk->figures[LIST] = median_of(costs, STEPS);
    g_autoptr(RgsDrawList) list = draw(desk);
    const RgsView view = rgs_stage_view(desk->stage);
    g_autofree uint8_t *pixels = g_malloc_n((size_t)WIDTH * HEIGHT, 4);
    const uint64_t before = rgs_renderer_draw_calls(rgs_offscreen_renderer(offscreen));
    g_autoptr(GError) error = NULL;
    if (!rgs_offscreen_draw(offscreen, list, &view, pixels, (size_t)WIDTH * 4, &error))
        g_error("%s", error->message);
    desk->figures[DRAW_CALLS] = (double)(rgs_renderer_draw_calls(rgs_offscreen_renderer(offscreen)) - before);
}

// Each save follows an edit, since a file with none is copied.
static void measure_file(Desk *desk, const char *path, Figure opening, Figure saving)
{
    double opens[FILE_STEPS], saves[FILE_STEPS];
    for (int step = 0; step < FILE_STEPS; step++) {
        g_autofree char *line = g_strdup_printf("set --node @%d --channel ty --value %d", PIECES_A_ROOM - 1,
                                                (step + 1) % 2 * step);
        bool is_done = rgs_job_run_line(desk->session, line, NULL);
        const double start = milliseconds();
        is_done &= rgs_job_save(desk->session, path);
        saves[step] = milliseconds() - start;
        is_done &= rgs_job_open(desk->session, path);
        follow(desk);
        opens[step] = milliseconds() - start - saves[step];
        if (!is_done)
            g_error("%s", desk->session->notice);
    }
    desk->figures[opening] = median_of(opens, FILE_STEPS);
    desk->figures[saving] = median_of(saves, FILE_STEPS);
}

static void remove_folder(const char *folder)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_remove(path);
    }
    g_rmdir(folder);
}

static void measure(const GPtrArray *catalog, uint32_t count, RgsOffscreen *offscreen, double *figures)
{
    g_autoptr(RgsSession) session = rgs_session_new((RgsReadOptions){0});
    rgs_session_replace_level(session, rgs_document_new(), NULL);
    build(session, catalog, count);
    link_buttons(session->document);
    g_autoptr(RgsStage) stage = rgs_stage_new(session);
    g_autoptr(RgsPointer) pointer = rgs_pointer_new(session, stage);
    g_autoptr(RgsOutline) outline = rgs_outline_new(session);
    g_autoptr(RgsIssueMemory) memory = rgs_issue_memory_new();
    Desk desk = {session, stage, pointer, outline, memory, .checked = 0};
    desk.figures = figures;
    rgs_stage_resize(stage, WIDTH, HEIGHT);
    g_autofree char *folder = g_dir_make_tmp("rigstep-bench-XXXXXX", NULL);
    g_autofree char *glb = g_build_filename(folder, "level.glb", NULL),
                    *gltf = g_build_filename(folder, "level.gltf", NULL);
    measure_file(&desk, glb, OPEN_GLB, SAVE_GLB);
    measure_file(&desk, gltf, OPEN_GLTF, SAVE_GLTF);
    remove_folder(folder);
    measure_picture(&desk, offscreen);
    // From a corner, with the whole level behind what is clicked.
    rgs_stage_set_camera(stage, (RgsCamera){{{20, 0, 10}}, 60, 225, 40, 40, false});
    measure_steps(&desk);
}

// A limit of 0 is none.
static bool report(const char *name, const double figures[2], double limit, double most_growth)
{
    const double growth = figures[1] / figures[0];
    const bool is_met = (limit == 0 || figures[1] < limit) && (most_growth == 0 || growth <= most_growth);
    printf("  %-36s%9.2f%9.2f%7.1f×", name, figures[0], figures[1], growth);
    if (limit > 0)
        printf("  under %g", limit);
    if (most_growth > 0)
        printf("  at most %g×", most_growth);
    printf("  %s\n", limit + most_growth == 0 ? "" : is_met ? "met" : "MISSED");
    return is_met;
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        double limit;
        double most_growth;
    } rows[FIGURE_COUNT] = {
        {"Open .glb", 500, 10},
        {"Save .glb", 500, 10},
        {"Open .gltf", 500, 10},
        {"Save .gltf", 500, 10},
        {"Pick", 4, 0},
        {"Drag a piece, one step", 4, 0},
        {"Undo or redo a move", 4, 0},
        {"Undo or redo a placing", 4, 0},
        {"Push a wall, one step", 4, 0},
        {"Make the draw list", 0, 0},
        {"Draw calls (a count)", 0, 1},
    };
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) catalog = rgs_catalog_new();
    rgs_catalog_add_built_in(catalog);
    if (argc > 1 && g_file_test(argv[1], G_FILE_TEST_EXISTS))
        rgs_catalog_add_path(catalog, argv[1], &error);
    g_autoptr(RgsOffscreen) offscreen = error ? NULL : rgs_offscreen_new(&error);
    if (!offscreen)
        g_error("%s", error->message);
    double small[FIGURE_COUNT], large[FIGURE_COUNT];
    measure(catalog, 1000, offscreen, small);
    measure(catalog, 10000, offscreen, large);
    printf("Levels of rooms and %u kinds of piece: medians, in ms of processor time\n", catalog->len);
    printf("  %-36s%9s%9s\n", "Pieces", "1,000", "10,000");
    bool is_met = true;
    for (int row = 0; row < FIGURE_COUNT; row++)
        is_met &= report(rows[row].name, (double[]){small[row], large[row]}, rows[row].limit,
                         rows[row].most_growth);
    return is_met ? EXIT_SUCCESS : EXIT_FAILURE;
}

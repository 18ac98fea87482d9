// The cost of the editor's work between two pictures, drawing apart: editing [MESH2MOTION_HUMAN.glb].
#include "document/keying.h"
#include "document/mesh.h"
#include "steps.h"
#include "tools/gizmo_drag.h"
#include "tools/graph.h"
#include "tools/jobs.h"
#include "tools/pointer.h"
#include "tools/rows.h"
#include "tools/scrub.h"
#include "tools/selection.h"
#include "tools/sheet_drag.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    STEPS = 201,
    CURVES = 200,
    KEYS = 200,
    WIDTH = 1200, // Of the graph, in pixels.
    HEIGHT = 600
};

static bool report(const char *name, double costs[STEPS], double limit)
{
    const double median = median_of(costs, STEPS);
    printf("  %-52s%6.2f ms  under %-4g%s\n", name, median, limit, median < limit ? "met" : "MISSED");
    return median < limit;
}

static void mark_rows(RgsSheet *sheet)
{
    for (uint32_t row = 0; row < MIN(rgs_sheet_row_count(sheet), HEIGHT / RGS_SHEET_ROW_HEIGHT); row++)
        rgs_sheet_marks(sheet, row);
}

// The dope sheet's marks, and the ruler's. An unkeyed change leaves both alone.
static void mark_keys(RgsSheet *sheet)
{
    mark_rows(sheet);
    g_autoptr(GArray) curves = rgs_shown_curves(sheet->session, RGS_VIEW_TIMELINE);
    g_array_unref(rgs_key_marks_new(sheet->session, rgs_shown_at(curves, 0), curves->len, &sheet->axis));
}

static bool measure_scrub(RgsSession *session, RgsGraph *graph, bool keys, uint32_t row_count)
{
    rgs_session_set_toggle(session, RGS_TOGGLE_AUTO_KEY, keys);
    rgs_highlights_set(session, (const char *const[]){"rotate.x", "rotate.y", "rotate.z"}, row_count);
    g_autoptr(RgsSheet) sheet = rgs_sheet_new(session);
    rgs_sheet_resize(sheet, WIDTH, HEIGHT);
    RgsScrub *scrub = rgs_scrub_begin(session, NULL);
    double costs[STEPS];
    for (int step = 0; step < STEPS; step++) {
        const double start = milliseconds();
        rgs_scrub_move(scrub, step + 1, RGS_SCRUB_NORMAL);
        g_array_unref(rgs_rows_new(session));
        rgs_graph_prepare(graph);
        if (keys)
            mark_keys(sheet);
        costs[step] = milliseconds() - start;
    }
    rgs_scrub_cancel(scrub);
    g_autofree char *name =
        g_strdup_printf("Scrub %u row%s of %u joints, auto-key %s", row_count, row_count == 1 ? "" : "s",
                        session->selection->len, keys ? "on" : "off");
    return report(name, costs, 2);
}

// Both must fit in a picture at 60 Hz. A click poses the meshes too.
static bool measure_viewport(RgsSession *session)
{
    g_autoptr(RgsStage) stage = rgs_stage_new(session);
    g_autoptr(RgsPointer) pointer = rgs_pointer_new(session, stage);
    rgs_stage_resize(stage, WIDTH, HEIGHT);
    rgs_session_set_toggle(session, RGS_TOGGLE_AUTO_KEY, true);
    const RgsLens lens = rgs_stage_lens(stage);
    RgsGizmoDrag *drag =
        rgs_gizmo_drag_begin(session, RGS_TOOL_ROTATE, &lens, RGS_HANDLE_BALL, glms_vec2_zero());
    double turns[STEPS], clicks[STEPS];
    for (int step = 0; step < STEPS; step++) {
        const double start = milliseconds();
        rgs_gizmo_drag_move(drag, (vec2s){{(float)step, 20}}, false);
        turns[step] = milliseconds() - start;
    }
    rgs_gizmo_drag_cancel(drag);
    rgs_session_set_toggle(session, RGS_TOGGLE_BONES, false);
    for (int step = 0; step < STEPS; step++) {
        const double start = milliseconds();
        rgs_pointer_press(pointer, RGS_BUTTON_LEFT, (RgsModifiers){0},
                          (vec2s){{WIDTH / 2.0F, (float)(100 + step)}});
        rgs_pointer_release(pointer);
        clicks[step] = milliseconds() - start;
    }
    const bool is_met = report("Turn all joints with the gizmo, auto-key on", turns, 16);
    return report("Click on the skinned mesh", clicks, 16) && is_met;
}

static float length_of(const RgsClip *clip)
{
    return clip ? rgs_clip_range(clip).end - rgs_clip_range(clip).start : 0;
}

static void open_longest_clip(RgsSession *session)
{
    for (uint32_t slot = 0; slot < rgs_document_slots(session->document, RGS_KIND_CLIP); slot++) {
        const RgsClip *clip = rgs_clip_at(session->document, slot);
        if (length_of(clip) > length_of(rgs_clip_get(session->document, session->clip)))
            rgs_session_open_clip(session, clip->object.id);
    }
}

static bool measure_scrubs(const char *path)
{
    g_autoptr(RgsSession) session = rgs_session_new((RgsReadOptions){0});
    if (!rgs_job_open(session, path)) {
        printf("  %s\n", session->notice);
        return false;
    }
    g_autoptr(RgsGraph) graph = rgs_graph_new(session);
    rgs_graph_resize(graph, WIDTH, HEIGHT);
    const GArray *joints = rgs_skin_at(session->document, 0)->joints;
    rgs_selection_change(session, (const RgsId *)joints->data, joints->len, RGS_SELECT_REPLACE);
    open_longest_clip(session);
    rgs_session_go_to_frame(session, session->frames.last / 2);
    bool is_met = true;
    for (uint32_t row_count = 1; row_count <= 3; row_count += 2) {
        is_met &= measure_scrub(session, graph, true, row_count);
        is_met &= measure_scrub(session, graph, false, row_count);
    }
    return measure_viewport(session) && is_met;
}

// Noise with smooth tangents, which needs the most points to draw.
static RgsDocument *noisy_document(GArray *nodes)
{
    RgsDocument *document = rgs_document_new();
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    rgs_document_begin(document);
    const RgsId clip = rgs_clip_add(document, "Noise")->object.id;
    for (uint32_t i = 0; i < CURVES; i++) {
        const RgsId node = rgs_node_add(document, NULL)->object.id;
        GArray *curve = rgs_curve_copy(NULL);
        for (int frame = 0; frame < KEYS; frame++)
            rgs_curve_put(curve, (RgsKey){(float)frame / 30, (float)g_rand_double(random),
                                          .tangent = RGS_TANGENT_AUTO});
        rgs_channel_put_curve(document, clip, (RgsChannel){node, (RgsProperty)(i % 2), i % 3}, curve);
        g_array_append_val(nodes, node);
    }
    rgs_document_commit(document, "Noise", NULL);
    return document;
}

// From a new selection, so that nothing is kept from the step before.
static bool measure_graph(void)
{
    g_autoptr(RgsSession) session = rgs_session_new((RgsReadOptions){0});
    g_autoptr(RgsGraph) graph = rgs_graph_new(session);
    g_autoptr(GArray) nodes = rgs_ids_new();
    rgs_graph_resize(graph, WIDTH, HEIGHT);
    rgs_session_replace(session, noisy_document(nodes), NULL);
    double costs[STEPS];
    for (int step = 0; step < STEPS; step++) {
        rgs_selection_change(session, NULL, 0, RGS_SELECT_REPLACE);
        rgs_graph_prepare(graph);
        rgs_selection_change(session, (const RgsId *)nodes->data, nodes->len, RGS_SELECT_REPLACE);
        const double start = milliseconds();
        rgs_graph_prepare(graph);
        costs[step] = milliseconds() - start;
    }
    g_autofree char *name = g_strdup_printf("Prepare %u curves of %d keys", graph->curves->len, KEYS);
    return report(name, costs, 8);
}

// Every key of the file's longest clip moves, and the rows that a tall sheet shows are worked out again.
static bool measure_sheet(const char *path)
{
    g_autoptr(RgsSession) session = rgs_session_new((RgsReadOptions){0});
    if (!rgs_job_open(session, path))
        return false;
    for (uint32_t slot = 0; slot < rgs_document_slots(session->document, RGS_KIND_CLIP); slot++) {
        if (rgs_clip_range(rgs_clip_at(session->document, slot)).end > session->frames.range.end)
            rgs_session_open_clip(session, rgs_id_make(RGS_KIND_CLIP, slot));
    }
    g_autoptr(RgsSheet) sheet = rgs_sheet_new(session);
    rgs_sheet_resize(sheet, WIDTH, HEIGHT);
    rgs_keys_select_all(session, RGS_VIEW_TIMELINE);
    g_autofree char *name = g_strdup_printf("Drag %u keys in the dope sheet", rgs_keys_marked(session)->len);
    RgsSheetDrag *drag =
        rgs_sheet_drag_begin(sheet, (vec2s){{WIDTH / 2.0F, RGS_SHEET_BAR_TOP}}, RGS_SELECT_REPLACE);
    double costs[STEPS];
    for (int step = 0; step < STEPS; step++) {
        const double start = milliseconds();
        rgs_sheet_drag_move(drag, (vec2s){{WIDTH * (step % 2 ? 0.6F : 0.7F), RGS_SHEET_BAR_TOP}});
        mark_rows(sheet);
        costs[step] = milliseconds() - start;
    }
    rgs_sheet_drag_cancel(drag);
    return report(name, costs, 16);
}

int main(int argc, char **argv)
{
    printf("Editing: the median of %d steps, in processor time\n", STEPS);
    bool is_met = measure_graph();
    if (argc > 1 && g_file_test(argv[1], G_FILE_TEST_EXISTS))
        is_met &= measure_scrubs(argv[1]) + measure_sheet(argv[1]) == 2;
    else
        printf("  The scrub and the drag are left out: they need mesh2motion_human.glb.\n");
    return is_met ? EXIT_SUCCESS : EXIT_FAILURE;
}

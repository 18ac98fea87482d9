// Random work in each panel. One drag in five is left hanging, for later moves to cut into.
#include "monkey/monkey.h"

#include "support/support.h"
#include "tools/graph_filters.h"
#include "tools/graph_keys.h"
#include "tools/key_clipboard.h"
#include "tools/key_drag.h"
#include "tools/row_clipboard.h"
#include "tools/row_jobs.h"
#include "tools/rows.h"
#include "tools/typing.h"

static const char *const TYPED[] = {"0", "1", "=0,5", "+=0.25", "*=-1", "2/3", "1/0", "on", "", "3"};

static vec2s anywhere(Monkey *monkey)
{
    return (vec2s){{(float)monkey_below(monkey, MONKEY_WIDTH), (float)monkey_below(monkey, MONKEY_HEIGHT)}};
}

static vec2s around(Monkey *monkey, vec2s center, float reach)
{
    return (vec2s){{center.x + test_random_between(monkey->random, -reach, reach),
                    center.y + test_random_between(monkey->random, -reach, reach)}};
}

static RgsModifiers any_modifiers(Monkey *monkey)
{
    RgsModifiers modifiers = {.shift = monkey_rarely(monkey, 6)};
    modifiers.control = monkey_rarely(monkey, 6);
    modifiers.alt = monkey_rarely(monkey, 12);
    return modifiers;
}

void monkey_let_go(Monkey *monkey)
{
    const bool cancels = monkey_rarely(monkey, 8);
    (cancels ? rgs_pointer_cancel : rgs_pointer_release)(monkey->pointer);
    if (monkey->scrub) {
        (cancels ? rgs_scrub_cancel : rgs_scrub_finish)(g_steal_pointer(&monkey->scrub));
    }
    if (monkey->graph_drag) {
        (cancels ? rgs_graph_drag_cancel : rgs_graph_drag_finish)(g_steal_pointer(&monkey->graph_drag));
    }
    if (monkey->sheet_drag) {
        (cancels ? rgs_sheet_drag_cancel : rgs_sheet_drag_finish)(g_steal_pointer(&monkey->sheet_drag));
    }
}

// Moves every drag that is held, whether or not its gesture has ended.
static void drag_on(Monkey *monkey, vec2s start)
{
    for (int move = 0; move < 2; move++) {
        const vec2s point = around(monkey, start, 40);
        const RgsModifiers modifiers = any_modifiers(monkey);
        rgs_pointer_drag(monkey->pointer, modifiers, point);
        if (monkey->scrub) {
            rgs_scrub_move(monkey->scrub, point.x - start.x, rgs_scrub_pace_for(false, modifiers.control));
        }
        if (monkey->graph_drag) {
            rgs_graph_drag_move(monkey->graph_drag, (RgsPixel){point.x, point.y}, modifiers);
        }
        if (monkey->sheet_drag) {
            rgs_sheet_drag_move(monkey->sheet_drag, point);
        }
    }
    if (!monkey_rarely(monkey, 5)) {
        monkey_let_go(monkey);
    }
}

void monkey_use_viewport(Monkey *monkey)
{
    rgs_stage_set_tool(monkey->stage, (RgsTool)monkey_below(monkey, RGS_TOOL_SCALE + 1));
    if (monkey_rarely(monkey, 8)) {
        rgs_stage_look_from(monkey->stage, (RgsViewpoint)monkey_below(monkey, RGS_VIEWPOINT_TOP + 1));
        rgs_stage_frame_all(monkey->stage);
    }
    const RgsGizmo gizmo = rgs_stage_gizmo(monkey->stage);
    vec2s start = anywhere(monkey);
    for (int tries = 0; gizmo.tool != RGS_TOOL_SELECT && tries < 20; tries++) {
        if (rgs_gizmo_handle_at(&gizmo, start) == RGS_HANDLE_NONE) {
            start = around(monkey, gizmo.center, RGS_GIZMO_SIZE);
        }
    }
    const RgsButton button = monkey_rarely(monkey, 6) ? RGS_BUTTON_MIDDLE : RGS_BUTTON_LEFT;
    rgs_pointer_press(monkey->pointer, button, any_modifiers(monkey), start);
    drag_on(monkey, start);
}

void monkey_use_channel_box(Monkey *monkey)
{
    static void (*const JOBS[])(RgsSession *) = {rgs_rows_delete_keys, rgs_rows_reset, rgs_rows_remove};
    RgsSession *session = monkey->session;
    const char *row = monkey_channel(monkey, rgs_selection_lead(session));
    const uint32_t choice = monkey_below(monkey, 10);
    if (choice < 3 && !monkey->scrub) {
        monkey->scrub = rgs_scrub_begin(session, row);
        drag_on(monkey, anywhere(monkey));
    } else if (choice < 5) {
        (void)rgs_typing_finish(session, rgs_gesture_begin(session), row, monkey_pick(monkey, TYPED), NULL);
    } else if (choice == 5) {
        rgs_rows_key(session, monkey_rarely(monkey, 2));
    } else if (choice == 6) {
        rgs_rows_toggle_key(session, row);
    } else if (choice == 7) {
        g_autofree char *text = rgs_rows_copy(session);
        const RgsId other = monkey_object(monkey, RGS_KIND_NODE);
        rgs_selection_change(session, &other, 1, RGS_SELECT_REPLACE);
        (void)rgs_rows_paste(session, text, NULL);
    } else if (choice == 8) {
        monkey_pick(monkey, JOBS)(session);
    } else {
        rgs_rows_toggle_highlight(session, row);
    }
}

// Mostly on a curve.
static RgsPixel graph_point(Monkey *monkey)
{
    rgs_graph_prepare(monkey->graph);
    const uint32_t count = monkey->graph->curves->len;
    const GArray *line =
        count > 0 ? rgs_graph_curve(monkey->graph, monkey_below(monkey, count))->plot.line : NULL;
    if (line && line->len > 0 && !monkey_rarely(monkey, 4)) {
        return g_array_index(line, RgsPixel, monkey_below(monkey, line->len));
    }
    const vec2s point = anywhere(monkey);
    return (RgsPixel){point.x, point.y};
}

void monkey_use_graph(Monkey *monkey)
{
    RgsGraph *graph = monkey->graph;
    const RgsPixel point = graph_point(monkey);
    const uint32_t choice = monkey_below(monkey, 12);
    if (choice < 6 && !monkey->graph_drag) {
        monkey->graph_drag = rgs_graph_drag_begin(graph, point, any_modifiers(monkey));
        drag_on(monkey, (vec2s){{point.x, point.y}});
    } else if (choice < 8) {
        const RgsKeyField field = monkey_rarely(monkey, 2) ? RGS_FIELD_FRAME : RGS_FIELD_VALUE;
        (void)rgs_graph_type(graph, field, monkey_pick(monkey, TYPED), NULL);
    } else if (choice == 8) {
        (void)rgs_graph_insert_at(graph, point);
    } else if (choice == 9) {
        g_autoptr(GArray) keys = rgs_graph_selected_keys(graph);
        const RgsTangent type = (RgsTangent)monkey_below(monkey, RGS_TANGENT_COUNT);
        (void)rgs_keys_edit(monkey->session, keys, (RgsKeyEdit){RGS_KEYS_TANGENT, .tangent.type = type});
    } else if (choice == 10) {
        (void)(monkey_rarely(monkey, 2) ? rgs_graph_reduce : rgs_graph_offset)(graph, "0.5", NULL);
    } else {
        rgs_graph_filter_euler(graph);
    }
}

void monkey_use_dope_sheet(Monkey *monkey)
{
    const uint32_t choice = monkey_below(monkey, 8);
    if (choice < 6 && !monkey->sheet_drag) {
        vec2s start = anywhere(monkey);
        start.y /= 3;
        monkey->sheet_drag =
            rgs_sheet_drag_begin(monkey->sheet, start, (RgsSelectMode)monkey_below(monkey, 2));
        drag_on(monkey, start);
        return;
    }
    g_autoptr(GArray) keys = rgs_keys_selected(monkey->session, RGS_VIEW_TIMELINE);
    if (choice == 6) {
        (void)rgs_keys_paste(monkey->session);
    } else if (!monkey_rarely(monkey, 3)) {
        (void)rgs_keys_copy(monkey->session, keys);
    } else {
        (void)rgs_keys_edit(monkey->session, keys, (RgsKeyEdit){.kind = RGS_KEYS_DELETE});
    }
}

void monkey_look(Monkey *monkey)
{
    g_autoptr(RgsDrawList) list = rgs_stage_draw(monkey->stage);
    rgs_pointer_draw(monkey->pointer, list);
    g_array_unref(rgs_rows_new(monkey->session));
    rgs_graph_prepare(monkey->graph);
    for (uint32_t row = 0; row < MIN(rgs_sheet_row_count(monkey->sheet), 4); row++) {
        g_assert_nonnull(rgs_sheet_marks(monkey->sheet, row));
    }
}

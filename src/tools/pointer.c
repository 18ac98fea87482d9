#include "tools/pointer.h"

#include "document/names.h"
#include "tools/gizmo_drag.h"
#include "tools/picking.h"
#include "tools/rows.h"
#include "tools/scrub.h"
#include "tools/selection.h"

// A hand that clicks may move this many pixels.
static const float click_reach = 3;

typedef enum Mode {
    MODE_IDLE,
    MODE_PRESSED, // The left button is down, and has not moved yet.
    MODE_BOX,
    MODE_GIZMO,
    MODE_SCRUB,
    MODE_CAMERA,
    MODE_IMPLEMENT,
} Mode;

struct RgsPointer {
    RgsSession *session;
    RgsStage *stage;
    bool is_inside;
    vec2s pixel;
    RgsModifiers modifiers;

    Mode mode;
    vec2s start;
    RgsSelectMode select_mode;
    RgsHandle handle;
    RgsGesture gesture; // Of the box, the gizmo or the scrub.
    RgsGizmoDrag *drag;
    RgsScrub *scrub;
    RgsNavigation navigation;
    RgsCamera camera; // At the start.
};

RgsPointer *rgs_pointer_new(RgsSession *session, RgsStage *stage)
{
    RgsPointer *pointer = g_new(RgsPointer, 1);
    *pointer = (RgsPointer){.session = rgs_session_ref(session), .stage = stage};
    return pointer;
}

void rgs_pointer_free(RgsPointer *pointer)
{
    rgs_pointer_cancel(pointer);
    rgs_session_unref(pointer->session);
    g_free(pointer);
}

// False too once Escape, or a change from elsewhere, has ended the gesture.
static bool is_doing(const RgsPointer *pointer, Mode mode)
{
    return pointer->mode == mode && rgs_gesture_is_active(pointer->session, pointer->gesture);
}

static bool drags_implement(const RgsPointer *pointer)
{
    return pointer->mode == MODE_IMPLEMENT && rgs_stage_is_dragging(pointer->stage);
}

static void tell_implement(const RgsPointer *pointer, void (*call)(void *state, const RgsAim *aim))
{
    const RgsAim aim = {rgs_stage_lens(pointer->stage), pointer->pixel, pointer->modifiers};
    if (call)
        call(rgs_stage_implement(pointer->stage).state, pointer->is_inside ? &aim : NULL);
}

static const RgsImplementCalls *implement_calls(const RgsPointer *pointer)
{
    return rgs_stage_implement(pointer->stage).calls;
}

void rgs_pointer_cancel(RgsPointer *pointer)
{
    if (drags_implement(pointer))
        rgs_stage_escape(pointer->stage);
    const bool has_box = is_doing(pointer, MODE_BOX);
    pointer->mode = MODE_IDLE;
    g_clear_pointer(&pointer->drag, rgs_gizmo_drag_cancel);
    g_clear_pointer(&pointer->scrub, rgs_scrub_cancel);
    if (has_box)
        rgs_gesture_cancel(pointer->session);
}

static RgsHandle handle_under(const RgsPointer *pointer)
{
    const RgsGizmo gizmo = rgs_stage_gizmo(pointer->stage);
    return pointer->is_inside ? rgs_gizmo_handle_at(&gizmo, pointer->pixel) : RGS_HANDLE_NONE;
}

void rgs_pointer_press(RgsPointer *pointer, RgsButton button, RgsModifiers modifiers, vec2s pixel)
{
    rgs_pointer_cancel(pointer);
    pointer->is_inside = true;
    pointer->start = pointer->pixel = pixel;
    pointer->modifiers = modifiers;
    pointer->navigation = rgs_navigation_for(button, modifiers);
    pointer->camera = rgs_stage_camera(pointer->stage);
    if (button == RGS_BUTTON_MIDDLE && !modifiers.alt)
        pointer->scrub = rgs_scrub_begin(pointer->session, NULL);
    if (pointer->scrub) {
        pointer->mode = MODE_SCRUB;
        pointer->gesture = pointer->session->gesture;
    } else if (pointer->navigation) {
        pointer->mode = MODE_CAMERA;
    } else if (button == RGS_BUTTON_LEFT && implement_calls(pointer)) {
        pointer->mode = MODE_IMPLEMENT;
        rgs_stage_set_dragging(pointer->stage, true);
        tell_implement(pointer, implement_calls(pointer)->press);
    } else if (button == RGS_BUTTON_LEFT) {
        pointer->mode = MODE_PRESSED;
        pointer->select_mode = rgs_select_mode_for(modifiers.shift, modifiers.control);
        pointer->handle = modifiers.shift ? RGS_HANDLE_NONE : handle_under(pointer);
    }
}

static void begin_left_drag(RgsPointer *pointer)
{
    if (pointer->handle) {
        const RgsLens lens = rgs_stage_lens(pointer->stage);
        pointer->drag = rgs_gizmo_drag_begin(pointer->session, rgs_stage_tool(pointer->stage), &lens,
                                             pointer->handle, pointer->start);
        pointer->mode = pointer->drag ? MODE_GIZMO : MODE_IDLE;
    } else {
        rgs_gesture_begin(pointer->session);
        pointer->mode = MODE_BOX;
    }
    pointer->gesture = pointer->session->gesture;
}

void rgs_pointer_drag(RgsPointer *pointer, RgsModifiers modifiers, vec2s pixel)
{
    const vec2s offset = glms_vec2_sub(pixel, pointer->start);
    pointer->pixel = pixel;
    pointer->modifiers = modifiers;
    if (drags_implement(pointer))
        tell_implement(pointer, implement_calls(pointer)->drag);
    if (pointer->mode == MODE_PRESSED && glms_vec2_norm(offset) > click_reach)
        begin_left_drag(pointer);
    if (pointer->mode == MODE_GIZMO)
        rgs_gizmo_drag_move(pointer->drag, pixel,
                            pointer->session->toggles[RGS_TOGGLE_SNAP] != modifiers.control);
    if (pointer->mode == MODE_SCRUB)
        rgs_scrub_move(pointer->scrub, offset.x, rgs_scrub_pace_for(modifiers.shift, modifiers.control));
    if (pointer->mode == MODE_CAMERA && (offset.x != 0 || offset.y != 0 || !pointer->camera.orthographic)) {
        const float height = rgs_stage_lens(pointer->stage).size.y;
        rgs_stage_set_camera(pointer->stage,
                             rgs_navigation_drag(pointer->camera, pointer->navigation, offset, height));
    }
}

// A click goes through a gizmo to a bone, since the next joint often lies under an arrow; but a handle that
// was clicked does not lose the selection to the mesh or the void behind it.
static void select_clicked(const RgsPointer *pointer)
{
    const RgsLens lens = rgs_stage_lens(pointer->stage);
    g_autoptr(RgsDrawList) list = rgs_stage_draw(pointer->stage);
    const bool is_on_handle = pointer->handle && pointer->handle != RGS_HANDLE_BALL;
    if (is_on_handle)
        g_array_set_size(list->items, 0);
    const RgsId node = rgs_pick_at(list, &lens, pointer->start);
    if (node || !is_on_handle)
        rgs_selection_change(pointer->session, &node, 1, pointer->select_mode);
}

static void select_boxed(const RgsPointer *pointer)
{
    const RgsLens lens = rgs_stage_lens(pointer->stage);
    g_autoptr(RgsDrawList) list = rgs_stage_draw(pointer->stage);
    g_autoptr(GArray) nodes = rgs_pick_within(list, &lens, pointer->start, pointer->pixel);
    rgs_selection_change(pointer->session, (const RgsId *)nodes->data, nodes->len, pointer->select_mode);
}

void rgs_pointer_release(RgsPointer *pointer)
{
    if (drags_implement(pointer)) {
        rgs_stage_set_dragging(pointer->stage, false);
        tell_implement(pointer, implement_calls(pointer)->release);
    }
    if (pointer->mode == MODE_PRESSED)
        select_clicked(pointer);
    else if (is_doing(pointer, MODE_BOX))
        select_boxed(pointer);
    pointer->mode = MODE_IDLE;
    g_clear_pointer(&pointer->drag, rgs_gizmo_drag_finish);
    g_clear_pointer(&pointer->scrub, rgs_scrub_finish);
}

void rgs_pointer_hold(RgsPointer *pointer, RgsModifiers modifiers)
{
    pointer->modifiers = modifiers;
}

bool rgs_pointer_hover(RgsPointer *pointer, const vec2s *pixel)
{
    if (pointer->mode != MODE_IDLE)
        return false;
    const RgsHandle before = handle_under(pointer);
    pointer->is_inside = pixel != NULL;
    if (pixel)
        pointer->pixel = *pixel;
    if (implement_calls(pointer))
        tell_implement(pointer, implement_calls(pointer)->hover);
    return implement_calls(pointer) || handle_under(pointer) != before;
}

void rgs_pointer_roll(RgsPointer *pointer, float steps)
{
    if (pointer->mode == MODE_IDLE)
        rgs_stage_set_camera(pointer->stage, rgs_navigation_zoom(rgs_stage_camera(pointer->stage), steps));
}

void rgs_pointer_draw(const RgsPointer *pointer, RgsDrawList *list)
{
    const RgsGizmo gizmo = rgs_stage_gizmo(pointer->stage);
    if (implement_calls(pointer) && implement_calls(pointer)->draw)
        implement_calls(pointer)->draw(rgs_stage_implement(pointer->stage).state, &gizmo.lens, list);
    RgsHandle lit = pointer->mode == MODE_IDLE ? handle_under(pointer) : RGS_HANDLE_NONE;
    if (pointer->mode == MODE_PRESSED || is_doing(pointer, MODE_GIZMO))
        lit = pointer->handle;
    if (is_doing(pointer, MODE_GIZMO))
        rgs_gizmo_drag_draw(pointer->drag, list);
    rgs_gizmo_draw(&gizmo, list, lit);
    if (is_doing(pointer, MODE_BOX)) {
        const RgsPen pen = {list, {{0.9F, 0.93F, 1, 0.9F}}, 1, 0};
        const vec2s size = glms_vec2_sub(pointer->pixel, pointer->start);
        rgs_sketch_patch(&pen, glms_vec2_adds(pointer->start, 0.5F), (vec2s){{size.x, 0}},
                         (vec2s){{0, size.y}}, 0.1F);
    }
}

static char *describe_selection(const RgsPointer *pointer)
{
    const RgsSession *session = pointer->session;
    const RgsId lead = rgs_selection_lead(session);
    g_autofree char *name = rgs_names_label(session->document, lead);
    GString *text = g_string_new(name);
    if (session->selection->len > 1)
        g_string_append_printf(text, " and %u more", session->selection->len - 1);
    g_autoptr(GArray) rows = rgs_rows_to_edit(session, NULL);
    if (rows->len > 0) {
        g_autofree char *label = rgs_rows_label(rows, "Middle drag changes");
        g_string_append_printf(text, "    %s", label);
    } else if (!rgs_gizmo_can_hold(rgs_node_get(session->document, lead))) {
        g_string_append(text, "    A skinned mesh follows its joints: select one to pose it");
    }
    return g_string_free(text, FALSE);
}

char *rgs_pointer_describe(const RgsPointer *pointer)
{
    if (implement_calls(pointer))
        return implement_calls(pointer)->describe(rgs_stage_implement(pointer->stage).state);
    if (is_doing(pointer, MODE_GIZMO))
        return rgs_gizmo_drag_describe(pointer->drag);
    if (rgs_stage_preview(pointer->stage)->run)
        return g_strdup("Preview    Orange arrow: the object    Blue arrow: the hips");
    if (pointer->session->selection->len > 0)
        return describe_selection(pointer);
    return g_strdup("Orbit: Alt+drag or middle drag    Pan: right drag    Zoom: wheel");
}

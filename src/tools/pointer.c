#include "tools/pointer.h"

#include "tools/gesture.h"
#include "tools/gizmo_drag.h"
#include "tools/pointer_hints.h"
#include "tools/pointer_picks.h"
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
    RgsGrab grab;
    bool is_secondary_click; // The right button is down, and has not moved.
    RgsGesture gesture;      // Of the box, the gizmo or the scrub.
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

static RgsGrab grab_under(const RgsPointer *pointer)
{
    return pointer->is_inside ? rgs_grab_at(pointer->stage, pointer->pixel) : (RgsGrab){0};
}

static bool flies(const RgsPointer *pointer)
{
    return pointer->session->toggles[RGS_TOGGLE_LEVEL] && pointer->session->toggles[RGS_TOGGLE_FLY];
}

void rgs_pointer_press(RgsPointer *pointer, RgsButton button, RgsModifiers modifiers, vec2s pixel)
{
    rgs_pointer_cancel(pointer);
    pointer->is_inside = true;
    pointer->start = pointer->pixel = pixel;
    pointer->modifiers = modifiers;
    const bool *toggles = pointer->session->toggles;
    pointer->navigation =
        flies(pointer) ? rgs_navigation_in_flight(button, modifiers) : rgs_navigation_for(button, modifiers);
    pointer->is_secondary_click = button == RGS_BUTTON_RIGHT && implement_calls(pointer);
    pointer->camera = rgs_stage_camera(pointer->stage);
    if (button == RGS_BUTTON_MIDDLE && !modifiers.alt && !toggles[RGS_TOGGLE_LEVEL])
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
        pointer->grab = modifiers.shift ? (RgsGrab){0} : grab_under(pointer);
    }
}

static void begin_left_drag(RgsPointer *pointer)
{
    if (!pointer->grab.handle && !pointer->modifiers.shift)
        pointer->grab = rgs_grab_piece_at(pointer->session, pointer->stage, pointer->start);
    if (pointer->grab.handle) {
        rgs_gesture_cancel(pointer->session);
        const RgsGizmo gizmo = rgs_grab_gizmo(pointer->stage, pointer->grab);
        pointer->drag =
            gizmo.is_in_level
                ? rgs_gizmo_drag_take(pointer->session, &gizmo, pointer->grab.handle, pointer->start)
                : rgs_gizmo_drag_begin(pointer->session, rgs_stage_tool(pointer->stage), &gizmo.lens,
                                       pointer->grab.handle, pointer->start);
        pointer->mode = pointer->drag ? MODE_GIZMO : MODE_IDLE;
    } else {
        rgs_gesture_begin(pointer->session);
        pointer->mode = MODE_BOX;
    }
    pointer->gesture = pointer->session->gesture;
}

static bool snaps(const RgsPointer *pointer)
{
    const bool *toggles = pointer->session->toggles;
    return toggles[toggles[RGS_TOGGLE_LEVEL] ? RGS_TOGGLE_LEVEL_SNAP : RGS_TOGGLE_SNAP] !=
           pointer->modifiers.control;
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
        rgs_gizmo_drag_move(pointer->drag, pixel, snaps(pointer));
    if (pointer->mode == MODE_SCRUB)
        rgs_scrub_move(pointer->scrub, offset.x, rgs_scrub_pace_for(modifiers.shift, modifiers.control));
    pointer->is_secondary_click &= glms_vec2_norm(offset) <= click_reach;
    if (pointer->mode == MODE_CAMERA && !pointer->is_secondary_click &&
        (offset.x != 0 || offset.y != 0 || !pointer->camera.orthographic)) {
        const float height = rgs_stage_lens(pointer->stage).size.y;
        rgs_stage_set_camera(pointer->stage,
                             rgs_navigation_drag(pointer->camera, pointer->navigation, offset, height));
    }
}

void rgs_pointer_release(RgsPointer *pointer)
{
    if (drags_implement(pointer)) {
        rgs_stage_set_dragging(pointer->stage, false);
        tell_implement(pointer, implement_calls(pointer)->release);
    }
    if (pointer->mode == MODE_PRESSED)
        rgs_select_at(pointer->session, pointer->stage, pointer->start, pointer->grab.handle,
                      pointer->select_mode);
    else if (is_doing(pointer, MODE_BOX))
        rgs_select_within(pointer->session, pointer->stage, pointer->start, pointer->pixel,
                          pointer->select_mode);
    else if (pointer->mode == MODE_CAMERA && pointer->is_secondary_click && implement_calls(pointer) &&
             implement_calls(pointer)->secondary)
        implement_calls(pointer)->secondary(rgs_stage_implement(pointer->stage).state);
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
    const RgsGrab before = grab_under(pointer);
    pointer->is_inside = pixel != NULL;
    if (pixel)
        pointer->pixel = *pixel;
    if (implement_calls(pointer))
        tell_implement(pointer, implement_calls(pointer)->hover);
    const RgsGrab now = grab_under(pointer);
    return implement_calls(pointer) || now.handle != before.handle ||
           (now.handle && now.point != before.point);
}

bool rgs_pointer_is_steering(const RgsPointer *pointer)
{
    return pointer->mode == MODE_CAMERA &&
           (pointer->navigation == RGS_NAVIGATE_LOOK || pointer->navigation == RGS_NAVIGATE_ORBIT);
}

void rgs_pointer_fly(RgsPointer *pointer, vec3s way)
{
    if (pointer->mode != MODE_IDLE && pointer->mode != MODE_CAMERA)
        return;
    RgsCamera camera = rgs_stage_camera(pointer->stage);
    const vec3s offset = rgs_navigation_flight(&camera, way);
    camera.target = glms_vec3_add(camera.target, offset);
    pointer->camera.target = glms_vec3_add(pointer->camera.target, offset);
    pointer->is_secondary_click = false;
    rgs_stage_set_camera(pointer->stage, camera);
}

void rgs_pointer_roll(RgsPointer *pointer, float steps)
{
    if (flies(pointer) && !rgs_stage_camera(pointer->stage).orthographic)
        rgs_pointer_fly(pointer, (vec3s){{0, 0, steps}});
    else if (pointer->mode == MODE_IDLE)
        rgs_stage_set_camera(pointer->stage, rgs_navigation_zoom(rgs_stage_camera(pointer->stage), steps));
}

void rgs_pointer_draw(const RgsPointer *pointer, RgsDrawList *list)
{
    const RgsLens lens = rgs_stage_lens(pointer->stage);
    if (implement_calls(pointer) && implement_calls(pointer)->draw)
        implement_calls(pointer)->draw(rgs_stage_implement(pointer->stage).state, &lens, list);
    RgsGrab lit = pointer->mode == MODE_IDLE ? grab_under(pointer) : (RgsGrab){0};
    if (pointer->mode == MODE_PRESSED || is_doing(pointer, MODE_GIZMO))
        lit = pointer->grab;
    if (is_doing(pointer, MODE_GIZMO))
        rgs_gizmo_drag_draw(pointer->drag, list);
    rgs_grabs_draw(pointer->stage, list, lit);
    if (is_doing(pointer, MODE_BOX)) {
        const RgsPen pen = {list, {{0.9F, 0.93F, 1, 0.9F}}, 1, 0};
        const vec2s size = glms_vec2_sub(pointer->pixel, pointer->start);
        rgs_sketch_patch(&pen, glms_vec2_adds(pointer->start, 0.5F), (vec2s){{size.x, 0}},
                         (vec2s){{0, size.y}}, 0.1F);
    }
}

char *rgs_pointer_describe(const RgsPointer *pointer)
{
    if (implement_calls(pointer))
        return implement_calls(pointer)->describe(rgs_stage_implement(pointer->stage).state);
    if (is_doing(pointer, MODE_GIZMO))
        return rgs_gizmo_drag_describe(pointer->drag);
    return rgs_pointer_hint(pointer->session, pointer->stage);
}

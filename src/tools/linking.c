#include "tools/linking.h"

#include "document/names.h"
#include "level/links.h"
#include "tools/gesture.h"
#include "tools/level_marks.h"
#include "tools/level_picking.h"
#include "tools/selection.h"

static const vec4s USABLE_TINT = {{0.35F, 1, 0.45F, 0.5F}};
static const vec4s PRESSED_TINT = {{1, 1, 1, 0.55F}};

// The state of both implements.
typedef struct Wiring {
    RgsSession *session;
    RgsStage *stage;
    RgsAim aim;
    bool is_aimed;
    const RgsField *field;
    RgsGesture gesture; // Of the presses.
    RgsId pressed;
} Wiring;

static const RgsField *links_of(const Wiring *wiring, RgsId id)
{
    const RgsNode *node = rgs_node_get(wiring->session->document, id);
    if (node && node->type && wiring->field &&
        rgs_type_field(node->type, wiring->field->name) == wiring->field)
        return wiring->field;
    return node ? rgs_type_first(node->type, RGS_FIELD_LINKS) : NULL;
}

// The lead, if it has links.
static RgsId source_of(const Wiring *wiring)
{
    const RgsId lead = rgs_selection_lead(wiring->session);
    return links_of(wiring, lead) ? lead : RGS_NONE;
}

static void hover(void *state, const RgsAim *aim)
{
    Wiring *wiring = state;
    wiring->is_aimed = aim != NULL;
    if (aim)
        wiring->aim = *aim;
}

static RgsId piece_in(const Wiring *wiring, const RgsDrawList *list, const RgsLens *lens)
{
    return wiring->is_aimed ? rgs_level_linkable_at(wiring->session, list, lens, wiring->aim.pixel)
                            : RGS_NONE;
}

static RgsId piece_at(Wiring *wiring, const RgsAim *aim)
{
    hover(wiring, aim);
    return piece_in(wiring, rgs_stage_shown(wiring->stage), &aim->lens);
}

void rgs_linking_set(RgsSession *session, RgsId from, const RgsField *field, RgsId to, bool is_linked)
{
    rgs_gesture_cancel(session);
    g_autoptr(GPtrArray) calls = rgs_calls_new();
    RgsCall *call = rgs_calls_add(calls, is_linked ? "link" : "unlink");
    rgs_call_put_object(call, "from", session->document, from);
    rgs_call_put_object(call, "to", session->document, to);
    if (field != rgs_type_first(rgs_node_get(session->document, from)->type, RGS_FIELD_LINKS))
        rgs_call_put(call, "property", field->name);
    rgs_steps_run(session, is_linked ? "Link" : "Unlink", calls);
}

static bool can_link(const Wiring *wiring, RgsId piece)
{
    const RgsId source = source_of(wiring);
    return source && piece && piece != source &&
           rgs_link_check(wiring->session->document, source, piece, NULL);
}

// A press chooses the source, so that one drag from it to a target links them too.
static void choose_source(void *state, const RgsAim *aim)
{
    Wiring *wiring = state;
    const RgsId piece = piece_at(wiring, aim);
    if (links_of(wiring, piece) && !can_link(wiring, piece))
        rgs_selection_change(wiring->session, &piece, 1, RGS_SELECT_REPLACE);
}

static void choose_target(void *state, const RgsAim *aim)
{
    Wiring *wiring = state;
    RgsSession *session = wiring->session;
    const RgsId piece = piece_at(wiring, aim), source = source_of(wiring);
    g_autoptr(GError) error = NULL;
    if (!source || !piece || piece == source)
        return;
    if (!rgs_link_check(session->document, source, piece, &error)) {
        rgs_session_tell(session, RGS_NOTICE_PASSING, error->message);
        return;
    }
    const RgsField *field = links_of(wiring, source);
    g_autoptr(GArray) targets =
        rgs_placable_targets(session->document, rgs_node_get(session->document, source), field);
    rgs_linking_set(session, source, field, piece, rgs_ids_find(targets, piece) < 0);
    wiring->is_aimed = false;
}

static void draw_linking(void *state, const RgsLens *lens, RgsDrawList *list)
{
    const Wiring *wiring = state;
    const RgsPose *pose = wiring->session->pose;
    const RgsId piece = piece_in(wiring, list, lens), source = source_of(wiring);
    if (can_link(wiring, piece) || links_of(wiring, piece))
        rgs_mark_node(list, piece, USABLE_TINT);
    const vec3s from = rgs_pose_position(pose, source);
    vec3s to = rgs_pose_position(pose, piece);
    if (source && wiring->is_aimed && piece != source &&
        (can_link(wiring, piece) ||
         rgs_aim_at_height(&(RgsAim){*lens, .pixel = wiring->aim.pixel}, from.y, &to)))
        rgs_mark_link(list, from, to, can_link(wiring, piece));
}

static char *describe_linking(const void *state)
{
    const Wiring *wiring = state;
    if (!source_of(wiring))
        return g_strdup("Link    Click a button, then what it should work    Esc or Select: stop");
    g_autofree char *name = rgs_names_label(wiring->session->document, source_of(wiring));
    return g_strdup_printf("Link    Click what %s should work; again to unlink    Esc or Select: stop", name);
}

static void press_button(Wiring *wiring, RgsId button)
{
    RgsSession *session = wiring->session;
    if (!links_of(wiring, button))
        return;
    g_autoptr(GArray) effects = rgs_link_effects(session->document, button);
    if (effects->len == 0) {
        rgs_session_tell(session, RGS_NOTICE_PASSING, "It is linked to nothing yet: use Link.");
        return;
    }
    if (!rgs_gesture_is_active(session, wiring->gesture))
        wiring->gesture = rgs_gesture_begin(session);
    wiring->pressed = button;
    for (uint32_t i = 0; i < effects->len; i++) {
        const RgsChannelValue *effect = &g_array_index(effects, RgsChannelValue, i);
        rgs_channel_set_rest(session->document, effect->channel, effect->value);
    }
    rgs_gesture_show(session);
}

static void press_clicked(void *state, const RgsAim *aim)
{
    press_button(state, piece_at(state, aim));
}

static void draw_pressing(void *state, const RgsLens *lens, RgsDrawList *list)
{
    const Wiring *wiring = state;
    const RgsId piece = piece_in(wiring, list, lens);
    if (links_of(wiring, piece))
        rgs_mark_node(list, piece, USABLE_TINT);
    if (rgs_gesture_is_active(wiring->session, wiring->gesture))
        rgs_mark_node(list, wiring->pressed, PRESSED_TINT);
}

static char *describe_pressing(const void *state)
{
    const Wiring *wiring = state;
    return g_strdup(rgs_gesture_is_active(wiring->session, wiring->gesture)
                        ? "Test    Only a preview: nothing is changed    Esc or Select: put it all back"
                        : "Test    Click a button to see what it does    Esc or Select: stop");
}

static void stop_pressing(void *state)
{
    g_autofree Wiring *wiring = state;
    rgs_gesture_abandon(wiring->session, wiring->gesture);
}

static const RgsImplementCalls linking = {
    hover, choose_source, hover, choose_target, .draw = draw_linking, describe_linking, .free = g_free};
static const RgsImplementCalls pressing = {hover, press_clicked, .draw = draw_pressing, describe_pressing,
                                           .free = stop_pressing};

static void take_up(const RgsImplementCalls *calls, const Wiring *wiring)
{
    rgs_stage_take_up(wiring->stage, (RgsImplement){calls, .state = g_memdup2(wiring, sizeof *wiring)});
}

void rgs_linking_begin(RgsSession *session, RgsStage *stage, const RgsField *field)
{
    take_up(&linking, &(Wiring){session, stage, .field = field});
}

bool rgs_linking_is_on(const RgsStage *stage)
{
    return rgs_stage_implement(stage).calls == &linking;
}

void rgs_pressing_begin(RgsSession *session, RgsStage *stage)
{
    take_up(&pressing, &(Wiring){session, .stage = stage});
}

bool rgs_pressing_is_on(const RgsStage *stage)
{
    return rgs_stage_implement(stage).calls == &pressing;
}

void rgs_pressing_press(RgsSession *session, RgsStage *stage, RgsId button)
{
    if (!rgs_pressing_is_on(stage))
        rgs_pressing_begin(session, stage);
    press_button(rgs_stage_implement(stage).state, button);
}

#include "tools/placing.h"

#include "level/place.h"
#include "tools/gesture.h"
#include "tools/level_marks.h"
#include "tools/spot.h"

static const vec4s GHOST_TINT = {{0.75F, 0.9F, 1, 0.3F}};
// A hand that clicks may move this many pixels.
static const float click_reach = 6;

typedef struct Placing {
    RgsSession *session;
    RgsStage *stage;
    char *title;
    const RgsType *type;
    char *path;
    RgsDrawList *ghost;
    RgsBounds bounds;
    int degrees;

    RgsAim aim;
    bool is_aimed;
    vec2s pressed;
    RgsRowOfSpots row; // Empty unless the button is down.
} Placing;

RgsDrawList *rgs_offer_draw(const RgsOffer *offer, const RgsDocument *level, GError **error)
{
    g_autoptr(RgsDocument) sample = rgs_level_sample(offer, level, error);
    if (!sample)
        return NULL;
    g_autoptr(RgsPose) pose = rgs_pose_new(sample);
    g_autoptr(RgsDrawCache) cache = rgs_draw_cache_new();
    RgsDrawList *list = rgs_draw_list_new();
    rgs_draw_scene(list, cache, sample, pose, NULL);
    return list;
}

static mat4s turn_of(const Placing *placing)
{
    return glms_rotate_make(glm_rad((float)placing->degrees), (vec3s){{0, 1, 0}});
}

static RgsFitting fitting_of(const Placing *placing)
{
    return (RgsFitting){rgs_bounds_transform(placing->bounds, turn_of(placing)),
                        rgs_stage_workplane(placing->stage).height,
                        rgs_stage_snap_step(placing->stage, placing->aim.modifiers)};
}

static RgsRowOfSpots row_of_one(const Placing *placing, const RgsDrawList *level)
{
    const RgsFitting fitting = fitting_of(placing);
    const bool meets_level = placing->session->toggles[RGS_TOGGLE_ON_SURFACES];
    RgsRowOfSpots row = {0};
    row.count =
        placing->is_aimed && rgs_spot_find(meets_level ? level : NULL, &placing->aim, &fitting, &row.first);
    return row;
}

static void hover(void *state, const RgsAim *aim)
{
    Placing *placing = state;
    placing->is_aimed = aim != NULL;
    if (aim)
        placing->aim = *aim;
}

static void press(void *state, const RgsAim *aim)
{
    Placing *placing = state;
    hover(placing, aim);
    placing->pressed = aim->pixel;
    placing->row = row_of_one(placing, rgs_stage_shown(placing->stage));
}

// The row goes as far as the pointer has, wherever that met the level.
static void drag(void *state, const RgsAim *aim)
{
    Placing *placing = state;
    const vec3s first = placing->row.first;
    const RgsAim start = {aim->lens, placing->pressed, aim->modifiers};
    vec3s from, to;
    hover(placing, aim);
    if (placing->row.count == 0 || !rgs_aim_at_height(&start, first.y, &from) ||
        !rgs_aim_at_height(aim, first.y, &to))
        return;
    const bool has_moved = glms_vec2_distance(aim->pixel, placing->pressed) > click_reach;
    const RgsFitting fitting = fitting_of(placing);
    placing->row =
        rgs_spots_in_row(first, glms_vec3_muladds(glms_vec3_sub(to, from), has_moved, first), &fitting);
}

static void add_call(const Placing *placing, GPtrArray *calls, vec3s spot)
{
    RgsCall *call = rgs_calls_add(calls, "place");
    if (placing->type)
        rgs_call_put(call, "type", placing->type->name);
    if (placing->path)
        rgs_call_put(call, placing->type ? "types" : "asset", placing->path);
    g_autofree char *x = rgs_number_text(spot.x), *y = rgs_number_text(spot.y), *z = rgs_number_text(spot.z);
    g_autofree char *at = g_strjoin(",", x, y, z, NULL);
    rgs_call_put(call, "at", at);
    g_autofree char *angles = g_strdup_printf("0,%d,0", placing->degrees);
    if (placing->degrees != 0)
        rgs_call_put(call, "rotate", angles);
}

static void cancel(void *state)
{
    Placing *placing = state;
    placing->row.count = 0;
}

static void release(void *state, G_GNUC_UNUSED const RgsAim *aim)
{
    Placing *placing = state;
    g_autoptr(GPtrArray) calls = rgs_calls_new();
    for (uint32_t i = 0; i < placing->row.count; i++)
        add_call(placing, calls, rgs_row_spot(&placing->row, i));
    cancel(placing);
    // Or the ghost would stand on top of what was just placed, until the pointer moves.
    placing->is_aimed = false;
    g_autofree char *label = g_strconcat("Place ", placing->title, NULL);
    if (calls->len > 0)
        rgs_steps_run(placing->session, label, calls);
}

static void draw(void *state, const RgsLens *lens, RgsDrawList *list)
{
    Placing *placing = state;
    placing->aim.lens = *lens;
    const RgsRowOfSpots row = placing->row.count > 0 ? placing->row : row_of_one(placing, list);
    for (uint32_t i = 0; i < row.count; i++) {
        const mat4s world = glms_mat4_mul(glms_translate_make(rgs_row_spot(&row, i)), turn_of(placing));
        for (uint32_t k = 0; k < placing->ghost->items->len; k++) {
            const RgsDrawItem *item = &g_array_index(placing->ghost->items, RgsDrawItem, k);
            rgs_draw_list_add_item(list,
                                   (RgsDrawItem){item->mesh, item->material,
                                                 glms_mat4_mul(world, item->world), GHOST_TINT, RGS_NONE});
        }
        rgs_mark_footprint(list, placing->bounds, world);
    }
}

static bool can_turn(const Placing *placing)
{
    return !placing->type || placing->type->allows[1][1];
}

static char *describe(const void *state)
{
    const Placing *placing = state;
    if (placing->row.count > 1)
        return g_strdup_printf("%u × %s    Let go to place them    Esc: cancel", placing->row.count,
                               placing->title);
    return g_strdup_printf("%s    Click to place, drag for a row%s    Esc or Select: stop", placing->title,
                           can_turn(placing) ? "    Right click or T: turn" : "");
}

static void turn(Placing *placing, int degrees)
{
    if (can_turn(placing))
        placing->degrees = (placing->degrees + degrees % 360 + 360) % 360;
}

static void turn_once(void *state)
{
    turn(state, 90);
}

static void free_placing(void *state)
{
    Placing *placing = state;
    rgs_draw_list_free(placing->ghost);
    g_free(placing->title);
    g_free(placing->path);
    g_free(placing);
}

static const RgsImplementCalls calls = {hover, press,    drag,         release,  cancel,
                                        draw,  describe, free_placing, turn_once};

void rgs_placing_begin(RgsSession *session, RgsStage *stage, const RgsOffer *offer)
{
    rgs_gesture_cancel(session);
    g_autoptr(GError) error = NULL;
    RgsDrawList *ghost = rgs_offer_draw(offer, session->document, &error);
    if (!ghost) {
        rgs_session_tell(session, RGS_NOTICE_ERROR, error->message);
        return;
    }
    Placing *placing = g_new(Placing, 1);
    *placing =
        (Placing){session,
                  stage,
                  g_strdup(offer->title),
                  offer->type,
                  g_strdup(offer->path),
                  ghost,
                  .bounds = ghost->items->len > 0 ? rgs_draw_list_bounds(ghost) : (RgsBounds){.low = {{0}}}};
    rgs_stage_take_up(stage, (RgsImplement){&calls, .state = placing});
}

static Placing *placing_of(const RgsStage *stage)
{
    const RgsImplement implement = rgs_stage_implement(stage);
    return implement.calls == &calls ? implement.state : NULL;
}

bool rgs_placing_is_of(const RgsStage *stage, const RgsOffer *offer)
{
    const Placing *placing = placing_of(stage);
    return placing && placing->type == offer->type && g_strcmp0(placing->path, offer->path) == 0;
}

bool rgs_placing_turn(RgsStage *stage, int degrees)
{
    Placing *placing = placing_of(stage);
    if (placing) {
        turn(placing, degrees);
        rgs_session_announce(placing->session, RGS_CHANGED_TOOL);
    }
    return placing != NULL;
}

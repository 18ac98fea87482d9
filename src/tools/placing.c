#include "tools/placing.h"

#include "document/transform.h"
#include "level/place.h"
#include "tools/gesture.h"
#include "tools/level_marks.h"
#include "tools/mounting.h"
#include "tools/spot.h"

static const vec4s GHOST_TINT = {{0.75F, 0.9F, 1, 0.3F}};
// A hand that clicks may move this many pixels.
static const float click_reach = 6;

// What a click or a drag would place.
typedef struct Plan {
    RgsRowOfSpots row;
    RgsMounting mounting; // Of the row's first.
} Plan;

typedef struct Placing {
    RgsSite site;
    char *title;
    const RgsType *type;
    char *path;
    RgsDrawList *ghost;
    RgsBounds bounds;
    int degrees;

    bool is_aimed;
    Plan plan; // Its row is empty unless the button is down.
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

static mat4s turn_of(vec3s angles)
{
    return glms_quat_mat4(rgs_rotation_from_euler(angles, RGS_ORDER_XYZ));
}

static vec3s angles_of(const Placing *placing)
{
    return (vec3s){{0, (float)placing->degrees, 0}};
}

static RgsFitting fitting_of(const Placing *placing)
{
    const RgsSite *site = &placing->site;
    return (RgsFitting){rgs_bounds_transform(placing->bounds, turn_of(angles_of(placing))),
                        rgs_stage_workplane(site->stage).height,
                        rgs_stage_snap_step(site->stage, site->aim.modifiers)};
}

// A wall turns what is on it, which a type may not allow.
static RgsMount mount_of(const RgsType *type)
{
    const bool *turns = type ? type->allows[1] : NULL;
    if (!type || (type->mount == RGS_MOUNT_WALL && !turns[0]))
        return RGS_MOUNT_NONE;
    return turns[1] || type->mount == RGS_MOUNT_CEILING ? type->mount : RGS_MOUNT_NONE;
}

static Plan plan_one(Placing *placing, const RgsDrawList *level)
{
    RgsSite *site = &placing->site;
    Plan plan = {.mounting = {.angles = angles_of(placing)}};
    if (!placing->is_aimed)
        return plan;
    rgs_site_survey(site);
    const RgsFitting fitting = fitting_of(placing);
    const bool meets_level = site->session->toggles[RGS_TOGGLE_ON_SURFACES];
    // A lowered wall has no top to stand on.
    const bool meets_top = meets_level && !rgs_site_hit(site, &site->aim).is_lowered;
    plan.row.count = rgs_spot_find(meets_top ? level : NULL, &site->aim, &fitting, &plan.mounting.spot);
    if (meets_level && plan.row.count > 0)
        plan.mounting = rgs_mounting_find(*site, mount_of(placing->type), placing->bounds, plan.mounting);
    plan.row.first = plan.mounting.spot;
    return plan;
}

static void hover(void *state, const RgsAim *aim)
{
    Placing *placing = state;
    placing->is_aimed = aim != NULL;
    if (aim)
        placing->site.aim = *aim;
}

static void press(void *state, const RgsAim *aim)
{
    Placing *placing = state;
    hover(placing, aim);
    placing->site.start = *aim;
    placing->plan = plan_one(placing, rgs_stage_shown(placing->site.stage));
}

// The row goes as far as the pointer has, wherever that met the level.
static void drag(void *state, const RgsAim *aim)
{
    Placing *placing = state;
    Plan *plan = &placing->plan;
    const RgsAim start = {aim->lens, placing->site.start.pixel, aim->modifiers};
    vec3s from, to;
    hover(placing, aim);
    const RgsFitting fitting = fitting_of(placing);
    const vec3s first = plan->row.first;
    const float height = mount_of(placing->type) == RGS_MOUNT_CEILING ? fitting.height : first.y;
    if (plan->row.count == 0 || plan->mounting.is_on_wall || !rgs_aim_at_height(&start, height, &from) ||
        !rgs_aim_at_height(aim, height, &to))
        return;
    const bool has_moved = glms_vec2_distance(aim->pixel, start.pixel) > click_reach;
    plan->row =
        rgs_spots_in_row(first, glms_vec3_muladds(glms_vec3_sub(to, from), has_moved, first), &fitting);
}

static void add_call(const Placing *placing, GPtrArray *calls, vec3s spot)
{
    const RgsMounting *mounting = &placing->plan.mounting;
    if (mounting->needs_doorway)
        rgs_proposal_put_point(rgs_calls_add(calls, "surface doorway"), "at", spot);
    RgsCall *call = rgs_calls_add(calls, "place");
    if (placing->type)
        rgs_call_put(call, "type", placing->type->name);
    if (placing->path)
        rgs_call_put(call, placing->type ? "types" : "asset", placing->path);
    rgs_proposal_put_point(call, "at", spot);
    if (glms_vec3_norm(mounting->angles) > 0)
        rgs_proposal_put_point(call, "rotate", mounting->angles);
}

static void cancel(void *state)
{
    Placing *placing = state;
    placing->plan.row.count = 0;
}

static void release(void *state, G_GNUC_UNUSED const RgsAim *aim)
{
    Placing *placing = state;
    g_autoptr(GPtrArray) calls = rgs_calls_new();
    for (uint32_t i = 0; i < placing->plan.row.count; i++)
        add_call(placing, calls, rgs_row_spot(&placing->plan.row, i));
    cancel(placing);
    // Or the ghost would stand on top of what was just placed, until the pointer moves.
    placing->is_aimed = false;
    g_autofree char *label = g_strconcat("Place ", placing->title, NULL);
    if (calls->len > 0)
        rgs_steps_run(placing->site.session, label, calls);
}

static void draw(void *state, const RgsLens *lens, RgsDrawList *list)
{
    Placing *placing = state;
    placing->site.aim.lens = *lens;
    const Plan plan = placing->plan.row.count > 0 ? placing->plan : plan_one(placing, list);
    for (uint32_t i = 0; i < plan.row.count; i++) {
        mat4s world =
            glms_mat4_mul(glms_translate_make(rgs_row_spot(&plan.row, i)), turn_of(plan.mounting.angles));
        for (uint32_t k = 0; k < placing->ghost->items->len; k++) {
            const RgsDrawItem *item = &g_array_index(placing->ghost->items, RgsDrawItem, k);
            rgs_draw_list_add_item(list,
                                   (RgsDrawItem){item->mesh, item->material,
                                                 glms_mat4_mul(world, item->world), GHOST_TINT, RGS_NONE});
        }
        if (mount_of(placing->type) == RGS_MOUNT_CEILING)
            world.col[3].y = rgs_stage_workplane(placing->site.stage).height - placing->bounds.low.y;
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
    if (placing->plan.row.count > 1)
        return g_strdup_printf("%u × %s    Let go to place them    Esc: cancel", placing->plan.row.count,
                               placing->title);
    static const char *const uses[] = {
        [RGS_MOUNT_NONE] = "Click to place, drag for a row",
        [RGS_MOUNT_DOORWAY] = "Click a wall, a doorway or a floor",
        [RGS_MOUNT_WALL] = "Click a floor or a wall",
        [RGS_MOUNT_CEILING] = "Click the floor that it should hang over",
    };
    return g_strdup_printf("%s    %s%s    Esc or Select: stop", placing->title, uses[mount_of(placing->type)],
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
    g_clear_pointer(&placing->site.layout, g_array_unref);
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
        (Placing){{session, .stage = stage},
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
        rgs_session_announce(placing->site.session, RGS_CHANGED_TOOL);
    }
    return placing != NULL;
}

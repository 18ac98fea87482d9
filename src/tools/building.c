#include "tools/building_site.h"

#include "document/names.h"
#include "level/surface_palette.h"
#include "tools/gesture.h"

enum {
    CLICK_REACH = 4, // Pixels.
    HIGHEST_STOREY = 99
};

static const struct {
    const char *label; // Of its undo step.
    const char *advice;
    void (*propose)(RgsSite *site, RgsProposal *proposal);
} tools[RGS_BUILD_TOOL_COUNT] = {
    {"Build Room", "Drag from one corner of the room to the opposite one", rgs_propose_building},
    {"Build Floor", "Drag from one corner of the floor to the opposite one", rgs_propose_building},
    {"Build Wall", "Drag from one end of the wall to the other. Hold Shift for any angle",
     rgs_propose_building},
    {"Build Ceiling", "Drag across the floor that the ceiling should cover", rgs_propose_building},
    {"Push or Pull", "Drag a wall, or the edge of a floor, to resize its room", rgs_propose_push},
    {"Doorway", "Click a wall to cut a doorway, or drag along it to choose the width", rgs_propose_doorway},
    {"Paint", "Click a surface to paint it, or drag over several. Hold Shift for ceilings",
     rgs_propose_paint},
    {"Erase", "Click a surface to erase it, or drag over a part. Hold Shift for ceilings",
     rgs_propose_erasure},
};

typedef struct Builder {
    RgsSite site;
    RgsProposal proposal;
    RgsGesture gesture;
} Builder;

static void withdraw(RgsProposal *proposal)
{
    g_ptr_array_set_size(proposal->calls, 0);
    g_array_set_size(proposal->patches, 0);
    g_free(proposal->words);
    *proposal = (RgsProposal){proposal->calls, .patches = proposal->patches};
}

// An undo leaves what is shown out of date, and so does whatever ends the gesture.
static bool is_stale(const Builder *builder)
{
    const RgsSession *session = builder->site.session;
    return builder->site.revision != rgs_document_revision(session->document) ||
           (builder->site.is_pressed && !rgs_gesture_is_active(session, builder->gesture));
}

static void propose(Builder *builder)
{
    withdraw(&builder->proposal);
    if (!is_stale(builder))
        tools[builder->site.tool].propose(&builder->site, &builder->proposal);
}

static void hover(void *state, const RgsAim *aim)
{
    Builder *builder = state;
    RgsSite *site = &builder->site;
    site->is_pressed = site->has_moved = false;
    g_array_set_size(site->strokes, 0);
    withdraw(&builder->proposal);
    if (!aim)
        return;
    rgs_site_survey(site);
    site->start = site->aim = *aim;
    site->grabbed = site->tool >= RGS_BUILD_PUSH ? rgs_site_hit(site, aim) : (RgsSiteHit){0};
    propose(builder);
}

static void press(void *state, const RgsAim *aim)
{
    Builder *builder = state;
    builder->gesture = rgs_gesture_begin(builder->site.session);
    hover(builder, aim);
    builder->site.is_pressed = true;
    propose(builder);
}

static void drag(void *state, const RgsAim *aim)
{
    Builder *builder = state;
    RgsSite *site = &builder->site;
    site->aim = *aim;
    site->has_moved |= glms_vec2_distance(aim->pixel, site->start.pixel) > CLICK_REACH;
    propose(builder);
}

static void cancel(void *state)
{
    Builder *builder = state;
    rgs_gesture_abandon(builder->site.session, builder->gesture);
    hover(builder, NULL);
}

static void release(void *state, G_GNUC_UNUSED const RgsAim *aim)
{
    Builder *builder = state;
    RgsSession *session = builder->site.session;
    const RgsProposal *proposal = &builder->proposal;
    if (!is_stale(builder)) {
        const bool is_done = proposal->calls->len == 0 ||
                             rgs_steps_run(session, tools[builder->site.tool].label, proposal->calls);
        if (is_done && proposal->remark)
            rgs_session_tell(session, RGS_NOTICE_PASSING, proposal->remark);
    }
    cancel(builder);
}

static void draw(void *state, const RgsLens *lens, RgsDrawList *list)
{
    const Builder *builder = state;
    if (!is_stale(builder))
        rgs_proposal_draw(&builder->proposal, lens, rgs_stage_workplane(builder->site.stage).step, list);
}

static char *describe(const void *state)
{
    const Builder *builder = state;
    const char *words = is_stale(builder) ? NULL : builder->proposal.words;
    return g_strconcat(words ? words : tools[builder->site.tool].advice,
                       builder->site.is_pressed ? "    Esc cancels" : NULL, NULL);
}

static void free_builder(void *state)
{
    Builder *builder = state;
    withdraw(&builder->proposal);
    g_ptr_array_unref(builder->proposal.calls);
    g_array_unref(builder->proposal.patches);
    g_clear_pointer(&builder->site.layout, g_array_unref);
    g_array_unref(builder->site.strokes);
    g_free(builder);
}

static const RgsImplementCalls calls = {.hover = hover,
                                        .press = press,
                                        .drag = drag,
                                        .release = release,
                                        .cancel = cancel,
                                        .draw = draw,
                                        .describe = describe,
                                        .free = free_builder};

void rgs_building_take_up(RgsSession *session, RgsStage *stage, RgsBuildTool tool)
{
    Builder *builder = g_new(Builder, 1);
    *builder = (Builder){
        .site = {session, stage, tool, .strokes = g_array_new(FALSE, FALSE, sizeof(RgsStroke))},
        .proposal = {rgs_calls_new(), .patches = g_array_new(FALSE, FALSE, sizeof(RgsPatch))},
    };
    rgs_stage_take_up(stage, (RgsImplement){&calls, builder, (int)tool});
}

int rgs_building_tool(const RgsStage *stage)
{
    const RgsImplement implement = rgs_stage_implement(stage);
    return implement.calls == &calls ? implement.variant : -1;
}

const char *rgs_building_paint(const RgsSession *session)
{
    const char *paint = session->paint;
    // One of a file is gone when another file is opened.
    const bool exists = paint && (rgs_finish_find(paint) ||
                                  rgs_names_find(session->document, RGS_KIND_MATERIAL, paint, NULL));
    return exists ? paint : "Brick";
}

void rgs_building_choose_paint(RgsSession *session, RgsStage *stage, const char *material)
{
    session->paint = g_intern_string(material);
    rgs_building_take_up(session, stage, RGS_BUILD_PAINT);
}

int rgs_building_storey(const RgsStage *stage)
{
    return (int)lroundf(rgs_stage_workplane(stage).height / RGS_STOREY_HEIGHT);
}

void rgs_building_go_to_storey(RgsStage *stage, int storey)
{
    RgsWorkplane plane = rgs_stage_workplane(stage);
    RgsCamera camera = rgs_stage_camera(stage);
    const float height = (float)CLAMP(storey, -HIGHEST_STOREY, HIGHEST_STOREY) * RGS_STOREY_HEIGHT;
    camera.target.y += height - plane.height;
    plane.height = height;
    rgs_stage_set_camera(stage, camera);
    rgs_stage_set_workplane(stage, plane);
}

char *rgs_building_storey_name(int storey)
{
    return storey == 0 ? g_strdup("Ground floor")
                       : g_strdup_printf(storey > 0 ? "Floor %d" : "Basement %d", abs(storey));
}

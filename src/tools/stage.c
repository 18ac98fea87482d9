#include "tools/stage_private.h"

#include "level/level.h"
#include "rig/cast.h"
#include "tools/gesture.h"
#include "tools/level_marks.h"
#include "tools/scenery.h"
#include "tools/selection.h"

static vec3s present_travel(const RgsStage *stage)
{
    return rgs_follow_offset(&stage->follow, stage->session->document, stage->session->pose);
}

static void fit(RgsStage *stage)
{
    if (!rgs_bounds_is_empty(stage->framed))
        rgs_camera_frame(&stage->view.camera, stage->framed,
                         (float)stage->view.width / (float)stage->view.height);
}

static void frame_bounds(RgsStage *stage, RgsBounds bounds)
{
    stage->travel = present_travel(stage);
    stage->framed = rgs_bounds_transform(bounds, glms_translate_make(glms_vec3_negate(stage->travel)));
    fit(stage);
}

// A level is seen from above, with room to build in if it is still empty.
static RgsBounds meet_level(RgsStage *stage, RgsBounds bounds)
{
    stage->view.camera.pitch = RGS_LEVEL_PITCH;
    return rgs_bounds_is_empty(bounds) ? (RgsBounds){{{-7, 0, -7}}, {{7, 1, 7}}} : bounds;
}

static void meet_document(RgsStage *stage)
{
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    const RgsBounds bounds = rgs_scenery_bounds(stage->session, stage->cache, warnings);
    g_clear_pointer(&stage->path, rgs_root_path_free);
    stage->view.camera = rgs_camera_default();
    stage->view.ground = rgs_ground_height(bounds);
    stage->plane.height = rgs_level_first_storey(stage->session->document);
    frame_bounds(stage, stage->was_level ? meet_level(stage, bounds) : bounds);
    rgs_session_add_warnings(stage->session, warnings);
}

// Only time makes the camera follow. If an edit did, what is dragged would run from the pointer.
static void follow_travel(RgsStage *stage)
{
    const RgsSession *session = stage->session;
    const bool is_same_moment =
        stage->was_following && stage->clip == session->clip && stage->time == session->time;
    stage->was_following = session->toggles[RGS_TOGGLE_FOLLOW];
    stage->clip = session->clip;
    stage->time = session->time;
    if (!stage->was_following || (is_same_moment && session->unkeyed_at_start))
        return;
    const vec3s travel = present_travel(stage), jump = glms_vec3_sub(stage->travel, travel);
    if (is_same_moment) {
        stage->view.camera.target = glms_vec3_add(stage->view.camera.target, jump);
        stage->framed = rgs_bounds_transform(stage->framed, glms_translate_make(jump));
    }
    stage->travel = travel;
}

static void follow_session(void *data, RgsChange changes)
{
    RgsStage *stage = data;
    if (changes & (RGS_CHANGED_CLIP | RGS_CHANGED_SELECTION) && stage->session->clip &&
        rgs_cast_has_loaded(stage->session->document)) {
        g_clear_pointer(&stage->path, rgs_root_path_free);
        stage->doubts_path = true;
    }
    if (changes & RGS_CHANGED_CLIP) {
        stage->doubts_path = true;
        stage->follow = rgs_follow_measure(stage->session->document, stage->session->clip);
    }
    if (changes & RGS_CHANGED_DOCUMENT || stage->was_level != stage->session->toggles[RGS_TOGGLE_LEVEL])
        rgs_stage_put_down(stage);
    stage->was_level = stage->session->toggles[RGS_TOGGLE_LEVEL];
    if (changes & RGS_CHANGED_DOCUMENT)
        meet_document(stage);
    follow_travel(stage);
}

static void outdate(void *data, G_GNUC_UNUSED RgsChange changes)
{
    RgsStage *stage = data;
    if (stage->shown)
        stage->stale = g_steal_pointer(&stage->shown);
}

RgsStage *rgs_stage_new(RgsSession *session)
{
    RgsStage *stage = g_new0(RgsStage, 1);
    stage->session = rgs_session_ref(session);
    stage->cache = rgs_draw_cache_new();
    stage->cutaway = rgs_cutaway_new();
    rgs_session_listen(session, ~(RgsChange)0, outdate, stage);
    stage->trails = rgs_trails_new();
    stage->preview = rgs_preview_new(session);
    stage->tool = RGS_TOOL_MOVE;
    stage->plane.step = 1;
    stage->view = rgs_view_default(1, 1);
    rgs_session_listen(session, RGS_CHANGED_SELECTION | RGS_CHANGED_POSE | RGS_CHANGED_TOGGLES,
                       follow_session, stage);
    follow_session(stage, RGS_CHANGED_DOCUMENT | RGS_CHANGED_CLIP);
    return stage;
}

void rgs_stage_free(RgsStage *stage)
{
    rgs_stage_put_down(stage);
    rgs_session_unlisten(stage->session, follow_session, stage);
    g_clear_pointer(&stage->path, rgs_root_path_free);
    rgs_preview_free(stage->preview);
    rgs_session_unlisten(stage->session, outdate, stage);
    rgs_draw_list_free(stage->shown);
    rgs_draw_list_free(stage->stale);
    rgs_cutaway_free(stage->cutaway);
    rgs_trails_free(stage->trails);
    rgs_draw_cache_free(stage->cache);
    rgs_session_unref(stage->session);
    g_free(stage);
}

RgsPreview *rgs_stage_preview(const RgsStage *stage)
{
    return stage->preview;
}

void rgs_stage_resize(RgsStage *stage, int width, int height)
{
    stage->view.width = MAX(width, 1);
    stage->view.height = MAX(height, 1);
    outdate(stage, 0);
    fit(stage);
}

RgsCamera rgs_stage_camera(const RgsStage *stage)
{
    return stage->view.camera;
}

void rgs_stage_set_camera(RgsStage *stage, RgsCamera camera)
{
    const bool is_other_view = camera.orthographic != stage->view.camera.orthographic;
    stage->view.camera = camera;
    stage->framed = RGS_BOUNDS_EMPTY;
    rgs_session_announce(stage->session, RGS_CHANGED_CAMERA | (is_other_view ? RGS_CHANGED_TOOL : 0));
}

void rgs_stage_look_from(RgsStage *stage, RgsViewpoint viewpoint)
{
    RgsCamera *camera = &stage->view.camera;
    rgs_gesture_cancel(stage->session);
    if (!camera->orthographic)
        stage->perspective = *camera;
    camera->yaw = stage->perspective.yaw;
    camera->pitch = stage->perspective.pitch;
    *camera = rgs_navigation_look_from(*camera, viewpoint);
    fit(stage);
    rgs_session_announce(stage->session, RGS_CHANGED_CAMERA | RGS_CHANGED_TOOL);
}

static void frame(RgsStage *stage, bool only_selection)
{
    rgs_gesture_cancel(stage->session);
    frame_bounds(stage, only_selection ? rgs_scenery_selection_bounds(stage->session, stage->cache)
                                       : rgs_scenery_bounds(stage->session, stage->cache, NULL));
    rgs_session_announce(stage->session, RGS_CHANGED_CAMERA);
}

void rgs_stage_frame(RgsStage *stage)
{
    frame(stage, stage->session->selection->len > 0);
}

void rgs_stage_frame_all(RgsStage *stage)
{
    frame(stage, false);
}

void rgs_stage_reveal(RgsStage *stage)
{
    const RgsLens lens = rgs_stage_lens(stage);
    RgsCamera camera = stage->view.camera;
    camera.target = rgs_pose_position(stage->session->pose, rgs_selection_lead(stage->session));
    vec2s pixel;
    const bool is_in_sight = rgs_lens_project(&lens, camera.target, &pixel) &&
                             fabsf(pixel.x / lens.size.x - 0.5F) < 0.45F &&
                             fabsf(pixel.y / lens.size.y - 0.5F) < 0.45F;
    if (!is_in_sight && stage->session->selection->len > 0)
        rgs_stage_set_camera(stage, camera);
}

RgsLens rgs_stage_lens(const RgsStage *stage)
{
    return rgs_lens_make(rgs_stage_view(stage).camera,
                         (vec2s){{(float)stage->view.width, (float)stage->view.height}});
}

static const RgsRootPath *root_path(RgsStage *stage)
{
    const RgsSession *session = stage->session;
    if (stage->doubts_path && !rgs_root_path_holds(stage->path, session->document, session->clip)) {
        rgs_root_path_free(stage->path);
        stage->path = rgs_root_path_new(session->document, session->clip, rgs_selection_lead(session));
    }
    stage->doubts_path = false;
    return stage->path;
}

static bool cuts_away(const RgsStage *stage)
{
    return stage->was_level && stage->session->toggles[RGS_TOGGLE_CUTAWAY];
}

static RgsDrawList *make_list(RgsStage *stage)
{
    const RgsSession *session = stage->session;
    const RgsLens lens = rgs_stage_lens(stage);
    if (stage->preview->run) {
        RgsDrawList *list = rgs_preview_draw(stage->preview, stage->cache);
        rgs_sketch_compass(list, &lens);
        return list;
    }
    RgsDrawList *list = rgs_scenery_draw(session, stage->cache, &lens);
    if (cuts_away(stage))
        rgs_cutaway_apply(stage->cutaway, list, session->document, session->pose, &lens.camera,
                          stage->plane.height);
    if (stage->was_level)
        rgs_level_marks_draw(session, list);
    if (session->toggles[RGS_TOGGLE_ROOT_PATH])
        rgs_draw_root_path(list, root_path(stage), (float)session->time);
    if (session->toggles[RGS_TOGGLE_TRAIL]) {
        rgs_trails_update(stage->trails, session);
        rgs_trails_draw(stage->trails, list, &lens, (float)session->time);
    }
    rgs_sketch_compass(list, &lens);
    return list;
}

const RgsDrawList *rgs_stage_shown(RgsStage *stage)
{
    g_clear_pointer(&stage->stale, rgs_draw_list_free);
    if (!stage->shown)
        stage->shown = make_list(stage);
    return stage->shown;
}

RgsDrawList *rgs_stage_draw(RgsStage *stage)
{
    return rgs_draw_list_copy(rgs_stage_shown(stage));
}

RgsCut rgs_stage_cut_of(RgsStage *stage, RgsId node)
{
    rgs_stage_shown(stage);
    return cuts_away(stage) ? rgs_cutaway_of(stage->cutaway, node) : RGS_CUT_NONE;
}

RgsView rgs_stage_view(const RgsStage *stage)
{
    RgsView view = stage->view;
    view.camera.target =
        glms_vec3_add(view.camera.target, stage->preview->run ? stage->preview->followed : stage->travel);
    view.ground = stage->was_level ? stage->plane.height : view.ground;
    // On a higher storey it would hang in the air.
    view.shadow = !stage->was_level || stage->plane.height <= 0;
    view.grid = stage->session->toggles[RGS_TOGGLE_GRID];
    view.grid_stands = view.camera.orthographic && view.camera.pitch == 0;
    return view;
}

#include "tools/stage.h"

#include "commands/draw_rig.h"
#include "commands/draw_scene.h"
#include "tools/follow.h"

struct RgsStage {
    RgsSession *session;
    RgsDrawCache *cache;
    RgsRootPath *path;
    RgsFollow follow;
    RgsView view;
    vec3s travel;     // Added to the camera's target.
    RgsBounds framed; // Less the travel. Empty once the camera has been moved.
};

static RgsDrawList *draw_model(RgsStage *stage, bool with_bones, GPtrArray *warnings)
{
    const RgsSession *session = stage->session;
    RgsDrawList *list = rgs_draw_list_new();
    rgs_draw_scene(list, stage->cache, session->document, session->pose, warnings);
    if (with_bones || list->items->len == 0)
        rgs_draw_bones(list, session->document, session->pose, NULL);
    return list;
}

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

static void meet_document(RgsStage *stage)
{
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(RgsDrawList) list = draw_model(stage, false, warnings);
    const RgsBounds bounds = rgs_draw_list_bounds(list);
    stage->view.camera = rgs_camera_default();
    stage->view.ground = rgs_ground_height(bounds);
    frame_bounds(stage, bounds);
    rgs_session_add_warnings(stage->session, warnings);
}

static void follow_session(void *data, RgsChange changes)
{
    RgsStage *stage = data;
    const RgsSession *session = stage->session;
    if (changes & RGS_CHANGED_CLIP) {
        g_clear_pointer(&stage->path, rgs_root_path_free);
        stage->path = rgs_root_path_new(session->document, session->clip);
        stage->follow = rgs_follow_measure(session->document, session->clip);
    }
    if (changes & RGS_CHANGED_DOCUMENT)
        meet_document(stage);
    if (session->toggles[RGS_TOGGLE_FOLLOW])
        stage->travel = present_travel(stage);
}

RgsStage *rgs_stage_new(RgsSession *session)
{
    RgsStage *stage = g_new0(RgsStage, 1);
    stage->session = rgs_session_ref(session);
    stage->cache = rgs_draw_cache_new();
    stage->view = rgs_view_default(1, 1);
    rgs_session_listen(session, RGS_CHANGED_POSE | RGS_CHANGED_TOGGLES, follow_session, stage);
    follow_session(stage, RGS_CHANGED_DOCUMENT | RGS_CHANGED_CLIP);
    return stage;
}

void rgs_stage_free(RgsStage *stage)
{
    rgs_session_unlisten(stage->session, follow_session, stage);
    g_clear_pointer(&stage->path, rgs_root_path_free);
    rgs_draw_cache_free(stage->cache);
    rgs_session_unref(stage->session);
    g_free(stage);
}

void rgs_stage_resize(RgsStage *stage, int width, int height)
{
    stage->view.width = MAX(width, 1);
    stage->view.height = MAX(height, 1);
    fit(stage);
}

RgsCamera rgs_stage_camera(const RgsStage *stage)
{
    return stage->view.camera;
}

void rgs_stage_set_camera(RgsStage *stage, RgsCamera camera)
{
    stage->view.camera = camera;
    stage->framed = RGS_BOUNDS_EMPTY;
    rgs_session_announce(stage->session, RGS_CHANGED_CAMERA);
}

void rgs_stage_frame(RgsStage *stage)
{
    g_autoptr(RgsDrawList) list = draw_model(stage, false, NULL);
    frame_bounds(stage, rgs_draw_list_bounds(list));
    rgs_session_announce(stage->session, RGS_CHANGED_CAMERA);
}

RgsDrawList *rgs_stage_draw(RgsStage *stage)
{
    const RgsSession *session = stage->session;
    RgsDrawList *list = draw_model(stage, session->toggles[RGS_TOGGLE_BONES], NULL);
    if (session->toggles[RGS_TOGGLE_ROOT_PATH])
        rgs_draw_root_path(list, stage->path, (float)session->time);
    return list;
}

RgsView rgs_stage_view(const RgsStage *stage)
{
    RgsView view = stage->view;
    view.camera.target = glms_vec3_add(view.camera.target, stage->travel);
    view.grid = stage->session->toggles[RGS_TOGGLE_GRID];
    return view;
}

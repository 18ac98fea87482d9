#include "commands/call.h"

#include "commands/draw_cutaway.h"
#include "commands/draw_rig.h"
#include "commands/draw_scene.h"
#include "commands/profile_argument.h"
#include "commands/render_overlay.h"
#include "commands/shader_file.h"
#include "document/error.h"
#include "document/names.h"
#include "formats/disk.h"
#include "formats/image.h"
#include "level/level.h"
#include "level/surfaces.h"
#include "render/offscreen.h"

enum {
    MOST_COLUMNS = 8
};

static const char *const view_names[] = {"three-quarter", "front", "back", "left", "right", "top", NULL};
static const float view_angles[][2] = {{30, 15}, {0, 0}, {180, 0}, {90, 0}, {-90, 0}, {0, 90}};

typedef struct Strip {
    const RgsDocument *document;
    const RgsCall *call;
    RgsReport *report;
    RgsDrawCache *cache;
    RgsPose *pose;
    RgsRenderOverlay *overlay;
    RgsId clip;
    RgsTimeRange range;
    uint32_t frames;
    uint32_t columns;
} Strip;

static double number_or(const RgsCall *call, const char *name, double otherwise)
{
    return rgs_call_has(call, name) ? rgs_call_number(call, name) : otherwise;
}

// An option that needs a clip takes the file's only one.
static bool choose_clip(Strip *strip, GError **error)
{
    const RgsCall *call = strip->call;
    const char *needing = strip->frames > 1 ? "frames" : rgs_call_has(call, "time") ? "time" : "path";
    if (!rgs_call_has(call, "clip") && !rgs_call_has(call, needing))
        return true;
    g_autoptr(GArray) clips = rgs_call_clips(call, strip->document);
    if (clips->len == 0)
        return rgs_fail(error, RGS_ERROR_UNSUITABLE, "--%s needs a clip, and the file has none", needing);
    strip->clip = rgs_ids_at(clips, 0);
    g_autofree char *first = rgs_names_address(strip->document, strip->clip);
    return clips->len == 1 ||
           rgs_fail(error, RGS_ERROR_USAGE, "--%s needs --clip: the file has %u clips, such as '%s'", needing,
                    clips->len, first);
}

static bool choose_times(Strip *strip, GError **error)
{
    if (!strip->clip)
        return true;
    strip->range = rgs_clip_range(rgs_clip_get(strip->document, strip->clip));
    if (!rgs_call_has(strip->call, "time"))
        return true;
    if (strip->frames > 1)
        return rgs_fail(error, RGS_ERROR_USAGE, "--frames spans the whole clip, so it cannot go with --time");
    const float time = (float)rgs_call_number(strip->call, "time");
    if (time < strip->range.start || time > strip->range.end) {
        rgs_report_warn(strip->report, "the clip runs from %g s to %g s, so %g s shows its nearest end",
                        (double)strip->range.start, (double)strip->range.end, (double)time);
    }
    strip->range = (RgsTimeRange){time, time};
    return true;
}

static float time_of(const Strip *strip, uint32_t frame)
{
    return glm_lerp(strip->range.start, strip->range.end, (float)frame / (float)MAX(strip->frames - 1, 1));
}

// `subject` is what the camera should hold: the meshes, or else the bones.
static RgsDrawList *build_frame(const Strip *strip, uint32_t frame, RgsBounds *subject)
{
    RgsDrawList *list = rgs_draw_list_new();
    rgs_pose_evaluate(strip->pose, strip->document, strip->clip, time_of(strip, frame));
    rgs_draw_scene(list, strip->cache, strip->document, strip->pose, strip->report->warnings);
    *subject = rgs_draw_list_bounds(list);
    if (list->items->len == 0 || rgs_call_has(strip->call, "bones"))
        rgs_draw_bones(list, strip->document, strip->pose, NULL);
    if (rgs_call_has(strip->call, "controls"))
        rgs_draw_controls(list, strip->document, strip->pose, strip->pose->order, NULL);
    for (uint32_t i = 0; list->items->len == 0 && i < list->triangles->len; i++)
        *subject = rgs_bounds_union(
            *subject, rgs_bounds_of_points(g_array_index(list->triangles, RgsDrawTriangle, i).corners, 3));
    return list;
}

// How far the camera has moved to stay with the subject. It keeps its height, so that a jump shows.
static vec3s following(const Strip *strip, RgsBounds subject)
{
    const vec3s center = rgs_bounds_center(subject);
    return rgs_call_has(strip->call, "fixed") ? glms_vec3_zero() : (vec3s){{center.x, 0, center.z}};
}

// A model that stands on the ground at rest keeps that ground, though a clip swings a sword through it.
static float ground_under(const Strip *strip, RgsBounds all_frames)
{
    Strip at_rest = *strip;
    at_rest.clip = RGS_NONE;
    RgsBounds rest;
    rgs_draw_list_free(build_frame(&at_rest, 0, &rest));
    return rgs_ground_height(rest) == 0 ? 0 : rgs_ground_height(all_frames);
}

// One distance and one ground suit all frames.
static void frame_view(const Strip *strip, RgsView *view)
{
    RgsBounds all = RGS_BOUNDS_EMPTY;
    for (uint32_t frame = 0; frame < strip->frames; frame++) {
        RgsBounds subject;
        rgs_draw_list_free(build_frame(strip, frame, &subject));
        const mat4s shift = glms_translate_make(glms_vec3_negate(following(strip, subject)));
        all = rgs_bounds_union(all, rgs_bounds_transform(subject, shift));
    }
    if (rgs_bounds_is_empty(all))
        rgs_report_warn(strip->report, "the scene has nothing to show");
    view->ground = ground_under(strip, all);
    if (strip->clip && !rgs_bounds_is_empty(all))
        all.low.y = fminf(all.low.y, view->ground);
    rgs_camera_frame(&view->camera, all, (float)view->width / (float)view->height);
    view->camera.distance /= (float)rgs_call_number(strip->call, "zoom");
}

static RgsView make_view(const Strip *strip)
{
    const RgsCall *call = strip->call;
    RgsView view = rgs_view_default((int)number_or(call, "width", strip->frames > 1 ? 320 : 1280),
                                    (int)number_or(call, "height", strip->frames > 1 ? 440 : 720));
    const float *angles = view_angles[rgs_call_choice(call, "view")];
    const bool looks_down = rgs_is_level(strip->document) && !rgs_call_has(call, "view");
    view.camera.yaw = (float)number_or(call, "yaw", angles[0]);
    view.camera.pitch = (float)number_or(call, "pitch", looks_down ? RGS_LEVEL_PITCH : angles[1]);
    view.camera.orthographic = rgs_call_has(call, "orthographic");
    view.grid = !rgs_call_has(call, "no-grid");
    view.shadow = !rgs_call_has(call, "no-shadow");
    view.transparent = rgs_call_has(call, "transparent");
    view.calibration = strip->overlay->legend.overlay ? &strip->overlay->legend.calibration : NULL;
    return view;
}

static bool choose_shading(const RgsCall *call, RgsRenderer *renderer, GError **error)
{
    rgs_renderer_set_shading(renderer, (RgsShading)rgs_call_choice(call, "shading"));
    if (!rgs_call_has(call, "shader"))
        return true;
    return rgs_call_has(call, "shading")
               ? rgs_fail(error, RGS_ERROR_USAGE, "give --shading or --shader, not both")
               : rgs_shader_file_load(renderer, rgs_call_text(call, "shader"), error);
}

static float storey_of(const Strip *strip)
{
    return rgs_call_has(strip->call, "storey")
               ? (float)rgs_call_number(strip->call, "storey") * RGS_STOREY_HEIGHT
               : rgs_level_first_storey(strip->document);
}

static bool draw_frames(const Strip *strip, RgsView view, const RgsPixels *sheet, GError **error)
{
    g_autoptr(RgsOffscreen) offscreen = rgs_offscreen_new(error);
    if (!offscreen || !choose_shading(strip->call, rgs_offscreen_renderer(offscreen), error))
        return false;
    const bool has_path = strip->frames > 1 || rgs_call_has(strip->call, "path");
    g_autoptr(RgsRootPath) path = has_path ? rgs_root_path_new(strip->document, strip->clip, RGS_NONE) : NULL;
    frame_view(strip, &view);
    const vec3s target = view.camera.target;
    const size_t stride = (size_t)sheet->width * 4;
    g_autoptr(RgsCutaway) cutaway = rgs_cutaway_new();
    for (uint32_t frame = 0; frame < strip->frames; frame++) {
        RgsBounds subject;
        g_autoptr(RgsDrawList) list = build_frame(strip, frame, &subject);
        rgs_draw_root_path(list, path, time_of(strip, frame));
        view.camera.target = glms_vec3_add(target, following(strip, subject));
        if (!rgs_call_has(strip->call, "no-cutaway"))
            rgs_cutaway_apply(cutaway, list, strip->document, strip->pose, &view.camera, storey_of(strip));
        const size_t top = frame / strip->columns * (size_t)view.height,
                     left = frame % strip->columns * (size_t)view.width;
        if (!rgs_offscreen_draw(offscreen, list, &view, sheet->rgba + top * stride + left * 4, stride, error))
            return false;
        rgs_render_overlay_count(strip->overlay, rgs_offscreen_renderer(offscreen));
    }
    return true;
}

static void describe(const Strip *strip, const RgsPixels *sheet)
{
    json_t *json = strip->report->json, *times = json_array();
    for (uint32_t frame = 0; strip->clip && frame < strip->frames; frame++)
        json_array_append_new(times, rgs_report_number(time_of(strip, frame)));
    json_object_set_new(json, "width", json_integer(sheet->width));
    json_object_set_new(json, "height", json_integer(sheet->height));
    json_object_set_new(json, "clip", rgs_report_name(strip->document, strip->clip));
    json_object_set_new(json, "times", times);
    g_autofree char *name = strip->clip ? rgs_names_label(strip->document, strip->clip) : NULL;
    g_autofree char *what = !name ? g_strdup("the rest pose")
                            : strip->frames > 1
                                ? g_strdup_printf("%u frames of %s", strip->frames, name)
                                : g_strdup_printf("%s at %g s", name, (double)strip->range.start);
    rgs_report_say(strip->report, "Drew %s, %u by %u pixels.", what, sheet->width, sheet->height);
    rgs_render_overlay_report(strip->overlay, strip->report);
}

static bool write_sheet(const Strip *strip, GError **error)
{
    const RgsView view = make_view(strip);
    const uint32_t rows = (strip->frames + strip->columns - 1) / strip->columns;
    RgsPixels sheet;
    const uint32_t width = (uint32_t)view.width * strip->columns;
    const uint32_t band = strip->overlay->has_band ? rgs_legend_height(&strip->overlay->legend, width) : 0;
    if (!rgs_pixels_allocate(&sheet, width, (uint32_t)view.height * rows + band, error))
        return false;
    const bool is_drawn = draw_frames(strip, view, &sheet, error);
    if (band)
        rgs_legend_paint(&strip->overlay->legend, &strip->overlay->counts, &sheet);
    g_autoptr(GBytes) png = is_drawn ? rgs_image_encode_png(&sheet, error) : NULL;
    g_free(sheet.rgba);
    if (!png || !rgs_disk_write(strip->call->output, png, error))
        return false;
    describe(strip, &sheet);
    return true;
}

static bool run(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    if (!call->output || !rgs_disk_has_extension(call->output, ".png"))
        return rgs_fail(error, RGS_ERROR_USAGE, "render needs -o with a name that ends in .png");
    g_autoptr(RgsDrawCache) cache = rgs_draw_cache_new();
    g_autoptr(RgsPose) pose = rgs_pose_new(document);
    const uint32_t frames = (uint32_t)rgs_call_number(call, "frames");
    const uint32_t rows = (frames + MOST_COLUMNS - 1) / MOST_COLUMNS,
                   even_columns = (frames + rows - 1) / rows;
    RgsRenderOverlay overlay;
    Strip strip = {document,
                   call,
                   report,
                   cache,
                   pose,
                   &overlay,
                   .frames = frames,
                   .columns = MIN((uint32_t)number_or(call, "columns", even_columns), frames)};
    return rgs_render_overlay_choose(&overlay, call, error) && choose_clip(&strip, error) &&
           choose_times(&strip, error) && write_sheet(&strip, error);
}

const RgsCommand rgs_command_render = {
    .name = "render",
    .title = "Render",
    .summary = "Draw a picture, or a strip of a clip's frames, with no display",
    .details =
        "The model is framed whatever its size, and lit by a built-in studio. Without --clip it is in "
        "its rest pose; a file without meshes shows its skeleton. A level is seen from above, without the ceilings and walls that would hide its rooms.\n\n"
        "A strip runs from the clip's first key to its last and shows the root's path. The camera "
        "follows the character, so that the grid and the path show the travel.\n\n"
        "An overlay marks values that are out of range, and adds a legend below the picture. The JSON then has `shares`: each rule's share of the pixels that show a surface.",
    .examples =
        (const char *const[]){
            "rigstep render hero.glb -o hero.png",
            "rigstep render hero.glb --clip Walk --frames 8 -o walk.png",
            "rigstep render hero.glb --clip Walk --time 0.5 --bones --view left -o pose.png",
            "rigstep render hero.glb --shader toon.glsl -o toon.png",
            "rigstep render crate.glb --overlay albedo --profile unity -o albedo.png",
            "rigstep render props/*.glb --width 256 --height 256 --transparent --no-grid -o icons/", NULL},
    .arguments =
        (const RgsArgument[]){
            {"clip", "Clip", RGS_ARGUMENT_CLIP, "CLIP",
             .help = "The clip to show; not needed if the file has only one."},
            {"time", "Time", RGS_ARGUMENT_NUMBER, "SECONDS",
             .help = "The moment to show; by default the clip's start."},
            {"frames", "Frames", RGS_ARGUMENT_INTEGER, "N", "Draw a strip of this many frames.",
             .fallback = "1", .minimum = 1, .maximum = 256},
            {"columns", "Columns", RGS_ARGUMENT_INTEGER, "N", "Frames in a row; by default at most 8.",
             .minimum = 1, .maximum = 256},
            {"bones", "Bones", RGS_ARGUMENT_FLAG, .help = "Show the skeleton through the meshes."},
            {"controls", "Controls", RGS_ARGUMENT_FLAG, .help = "Show the controls."},
            {"path", "Path", RGS_ARGUMENT_FLAG, .help = "Show the root's path in a single picture too."},
            {"width", "Width", RGS_ARGUMENT_INTEGER, "PIXELS",
             "Of one frame; by default 1280, or 320 in a strip.", .minimum = 16, .maximum = 4096},
            {"height", "Height", RGS_ARGUMENT_INTEGER, "PIXELS",
             "Of one frame; by default 720, or 440 in a strip.", .minimum = 16, .maximum = 4096},
            {"view", "View", RGS_ARGUMENT_CHOICE, .help = "The side to look at, of a model that faces +Z.",
             .fallback = "three-quarter", .choices = view_names},
            {"yaw", "Yaw", RGS_ARGUMENT_NUMBER, "DEGREES",
             "Look from this angle about +Y: 0 is from +Z, 90 from +X.", .minimum = -360, .maximum = 360},
            {"pitch", "Pitch", RGS_ARGUMENT_NUMBER, "DEGREES", "Look from this angle above the horizon.",
             .minimum = -90, .maximum = 90},
            {"zoom", "Zoom", RGS_ARGUMENT_NUMBER, "FACTOR", "Move this many times nearer.", .fallback = "1",
             .minimum = 0.01, .maximum = 100},
            {"orthographic", "Orthographic", RGS_ARGUMENT_FLAG, .help = "Draw without perspective."},
            {"fixed", "Fixed camera", RGS_ARGUMENT_FLAG,
             .help = "Hold a strip's whole travel in one view instead of following it."},
            {"storey", "Storey", RGS_ARGUMENT_INTEGER, "N",
             "Of a level: 0 is the ground floor. By default the first that has a floor.", .minimum = -99,
             .maximum = 99},
            {"no-cutaway", "No cutaway", RGS_ARGUMENT_FLAG, .help = "Show a level from outside, whole."},
            {"shading", "Shading", RGS_ARGUMENT_CHOICE, .help = "How meshes are lit.", .fallback = "pbr",
             .choices = rgs_shading_names},
            {"shader", "Shader", RGS_ARGUMENT_TEXT, "FILE", .help = "Shade with this GLSL file instead."},
            {"overlay", "Overlay", RGS_ARGUMENT_CHOICE, .help = "Show these values in place of the lighting.",
             .choices = rgs_overlay_names},
            RGS_ARGUMENT_PROFILE,
            {"patterns", "Patterns", RGS_ARGUMENT_FLAG,
             .help = "Give each of the overlay's colours a pattern."},
            {"no-legend", "No legend", RGS_ARGUMENT_FLAG, .help = "Leave out the overlay's legend."},
            {"transparent", "Transparent", RGS_ARGUMENT_FLAG, .help = "Leave the background clear."},
            {"no-grid", "No grid", RGS_ARGUMENT_FLAG, .help = "Leave out the ground grid."},
            {"no-shadow", "No shadow", RGS_ARGUMENT_FLAG, .help = "Leave out the shadow."},
            {0},
        },
    .kind = RGS_COMMAND_EXPORTS,
    .output_extension = ".png",
    .run = run,
};

// share.
#include "commands/call.h"

#include "commands/draw_cutaway.h"
#include "commands/draw_scene.h"
#include "commands/files.h"
#include "commands/levels.h"
#include "document/error.h"
#include "document/placable.h"
#include "formats/disk.h"
#include "formats/image.h"
#include "formats/warnings.h"
#include "level/issues.h"
#include "level/level.h"
#include "level/naming.h"
#include "render/offscreen.h"

enum {
    WIDTH = 384,
    HEIGHT = 240
};

static GBytes *draw_thumbnail(const RgsDocument *document, GError **error)
{
    g_autoptr(RgsOffscreen) offscreen = rgs_offscreen_new(error);
    if (!offscreen)
        return NULL;
    g_autoptr(RgsPose) pose = rgs_pose_new(document);
    g_autoptr(RgsDrawCache) cache = rgs_draw_cache_new();
    g_autoptr(RgsDrawList) list = rgs_draw_list_new();
    rgs_pose_evaluate(pose, document, RGS_NONE, 0);
    rgs_draw_scene(list, cache, document, pose, NULL);
    RgsView view = rgs_view_default(WIDTH, HEIGHT);
    view.grid = view.shadow = false;
    view.camera.pitch = RGS_LEVEL_PITCH;
    rgs_camera_frame(&view.camera, rgs_draw_list_bounds(list), (float)WIDTH / HEIGHT);
    view.camera.distance *= 0.85F; // The corners of a level's bounds are mostly air.
    g_autoptr(RgsCutaway) cutaway = rgs_cutaway_new();
    rgs_cutaway_apply(cutaway, list, document, pose, &view.camera, rgs_level_first_storey(document));
    g_autofree uint8_t *rgba = g_malloc((size_t)WIDTH * HEIGHT * 4);
    return rgs_offscreen_draw(offscreen, list, &view, rgba, (size_t)WIDTH * 4, error)
               ? rgs_image_encode_png(&(RgsPixels){WIDTH, HEIGHT, rgba}, error)
               : NULL;
}

bool rgs_level_share(const RgsDocument *document, const char *path, GPtrArray *warnings, GError **error)
{
    if (!path || !rgs_disk_has_extension(path, ".glb"))
        return rgs_fail(error, RGS_ERROR_USAGE, "a shared level's name must end in .glb");
    g_autofree char *name = rgs_disk_stem(path);
    if (!rgs_level_check_name(name, error)) {
        g_autofree char *shown = g_filename_display_name(path);
        g_prefix_error(error, "%s: ", shown);
        return false;
    }
    g_autoptr(GError) failure = NULL;
    g_autoptr(GBytes) thumbnail = draw_thumbnail(document, &failure);
    if (!thumbnail)
        rgs_warn(warnings, "The thumbnail is left out: %s", failure->message);
    g_autoptr(RgsDocument) fork = rgs_file_fork_to_save(document, path, warnings);
    return rgs_gltf_write_packed(fork, path, thumbnail, warnings, error);
}

static bool run_share(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    if (!rgs_level_share(document, call->output, report->warnings, error))
        return false;
    g_autoptr(RgsFindings) issues = rgs_findings_new();
    rgs_level_find_issues(document, issues);
    if (issues->list->len > 0)
        rgs_report_warn(report, "The level has %u issue%s, which 'check' lists.", issues->list->len,
                        issues->list->len == 1 ? "" : "s");
    g_autoptr(GPtrArray) types = rgs_placable_types_in_use(document);
    json_object_set_new(report->json, "placables", json_integer(rgs_placable_count(document)));
    json_object_set_new(report->json, "types", json_integer(types->len));
    json_object_set_new(report->json, "issues", json_integer(issues->list->len));
    g_autofree char *shown = g_filename_display_name(call->output);
    rgs_report_say(report, "Wrote %s. Placables: %u; types: %u.", shown, rgs_placable_count(document),
                   types->len);
    return true;
}

const RgsCommand rgs_command_share = {
    .name = "share",
    .title = "Share Level",
    .summary = "Write a level as one .glb that opens anywhere",
    .details =
        "It holds the pieces, textures and type definitions that the level uses, and a thumbnail, so it stays editable on a machine that has none of them. Its name must be one that Windows takes too. The JSON has the counts of `placables`, `types` and `issues`.",
    .examples = (const char *const[]){"rigstep share level.gltf -o 'Magnet Maze.glb'", NULL},
    .kind = RGS_COMMAND_EXPORTS,
    .output_extension = ".glb",
    .run = run_share,
};

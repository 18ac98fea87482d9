#include "commands/check/views.h"

#include "commands/draw_overlay.h"
#include "commands/draw_scene.h"

// Yaw and pitch, in the order in which they are tried.
static const float sides[][2] = {{30, 20}, {210, 20}, {120, -40}};

// Of the model's pixels: marks that are plain to see.
#define ENOUGH_MARKED 0.02

static double marked_share(RgsOffscreen *offscreen, const RgsLegend *legend)
{
    const RgsMarkCounts counts = rgs_renderer_counts(rgs_offscreen_renderer(offscreen));
    double share = 0;
    for (uint32_t mark = 0; mark < legend->calibration.count; mark++)
        share += rgs_mark_share(&counts, mark);
    return share;
}

static GBytes *draw_view(RgsOffscreen *offscreen, const RgsDrawList *list, const RgsLegend *legend)
{
    g_autofree uint8_t *rgba = g_malloc((size_t)RGS_REPORT_VIEW_WIDTH * RGS_REPORT_VIEW_HEIGHT * 4);
    const RgsPixels pixels = {RGS_REPORT_VIEW_WIDTH, RGS_REPORT_VIEW_HEIGHT, rgba};
    GBytes *best = NULL;
    double most = -1;
    for (size_t side = 0; side < G_N_ELEMENTS(sides) && most < ENOUGH_MARKED; side++) {
        RgsView view = rgs_view_default(RGS_REPORT_VIEW_WIDTH, RGS_REPORT_VIEW_HEIGHT);
        view.grid = view.shadow = false;
        view.calibration = legend ? &legend->calibration : NULL;
        view.camera.yaw = sides[side][0];
        view.camera.pitch = sides[side][1];
        rgs_camera_frame(&view.camera, rgs_draw_list_bounds(list), (float)view.width / (float)view.height);
        if (!rgs_offscreen_draw(offscreen, list, &view, rgba, (size_t)pixels.width * 4, NULL))
            break;
        const double share = legend ? marked_share(offscreen, legend) : 1;
        if (share > most) {
            g_bytes_unref(best);
            best = rgs_image_encode_png(&pixels, NULL);
            most = share;
        }
    }
    return best;
}

void rgs_report_views_draw(RgsOffscreen *offscreen, const RgsDocument *document, const RgsProfile *profile,
                           uint32_t wanted, GBytes *pictures[RGS_OVERLAY_COUNT])
{
    g_autoptr(RgsPose) pose = rgs_pose_new(document);
    g_autoptr(RgsDrawCache) cache = rgs_draw_cache_new();
    g_autoptr(RgsDrawList) list = rgs_draw_list_new();
    rgs_pose_evaluate(pose, document, RGS_NONE, 0);
    rgs_draw_scene(list, cache, document, pose, NULL);
    for (RgsOverlay overlay = 0; list->items->len > 0 && overlay < RGS_OVERLAY_COUNT; overlay++) {
        const RgsLegend legend = rgs_legend_make(profile, overlay, false);
        if (wanted >> overlay & 1)
            pictures[overlay] = draw_view(offscreen, list, overlay == RGS_OVERLAY_OFF ? NULL : &legend);
    }
}

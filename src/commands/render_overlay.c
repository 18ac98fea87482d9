#include "commands/render_overlay.h"

#include "document/error.h"

bool rgs_render_overlay_choose(RgsRenderOverlay *overlay, const RgsCall *call, GError **error)
{
    static const char *const dependants[] = {"profile", "patterns", "no-legend"};
    const int choice = rgs_call_choice(call, "overlay");
    *overlay = (RgsRenderOverlay){.has_band = choice > RGS_OVERLAY_OFF && !rgs_call_has(call, "no-legend")};
    for (size_t i = 0; choice < 0 && i < G_N_ELEMENTS(dependants); i++) {
        if (rgs_call_has(call, dependants[i]))
            return rgs_fail(error, RGS_ERROR_USAGE, "--%s needs --overlay", dependants[i]);
    }
    if (choice <= RGS_OVERLAY_OFF)
        return true;
    if (rgs_call_has(call, "shading") || rgs_call_has(call, "shader"))
        return rgs_fail(error, RGS_ERROR_USAGE,
                        "an overlay is not lit, so it cannot go with --shading or --shader");
    if (!rgs_profile_load(&overlay->profile, rgs_call_text(call, "profile"), error))
        return false;
    overlay->legend = rgs_legend_make(&overlay->profile, (RgsOverlay)choice, rgs_call_has(call, "patterns"));
    return true;
}

void rgs_render_overlay_count(RgsRenderOverlay *overlay, const RgsRenderer *renderer)
{
    const RgsMarkCounts counts = rgs_renderer_counts(renderer);
    overlay->counts.judged += counts.judged;
    for (size_t i = 0; i < RGS_MOST_MARKS; i++)
        overlay->counts.marked[i] += counts.marked[i];
}

void rgs_render_overlay_report(const RgsRenderOverlay *overlay, RgsReport *report)
{
    const RgsLegend *legend = &overlay->legend;
    if (!legend->overlay)
        return;
    json_t *shares = json_object();
    for (uint32_t i = 0; i < legend->calibration.count; i++) {
        const RgsLegendRow *row = &legend->rows[i];
        g_autofree char *share = rgs_mark_share_text(&overlay->counts, i);
        json_object_set_new(shares, row->name, rgs_report_number((float)rgs_mark_share(&overlay->counts, i)));
        if (legend->overlay != RGS_OVERLAY_DENSITY)
            rgs_report_say(report, "  %5s %s: %s", share, row->name, row->limits);
        else if (overlay->counts.marked[i] > 0)
            rgs_report_say(report, "  %5s %s", share, row->limits);
    }
    if (overlay->counts.judged == 0)
        rgs_report_warn(report, "nothing in view %s",
                        legend->overlay == RGS_OVERLAY_DENSITY ? "has a texture"
                                                               : "has a lit material to judge");
    json_object_set_new(report->json, "overlay", json_string(rgs_overlay_names[legend->overlay]));
    json_object_set_new(report->json, "profile", json_string(overlay->profile.name));
    json_object_set_new(report->json, "shares", shares);
}

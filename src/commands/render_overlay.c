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
    const RgsTally tally = rgs_renderer_tally(renderer);
    overlay->tally.judged += tally.judged;
    for (size_t i = 0; i < RGS_MOST_MARKS; i++)
        overlay->tally.marked[i] += tally.marked[i];
}

void rgs_render_overlay_report(const RgsRenderOverlay *overlay, RgsReport *report)
{
    const RgsLegend *legend = &overlay->legend;
    if (!legend->overlay)
        return;
    json_t *shares = json_object();
    for (uint32_t i = 0; i < legend->calibration.count; i++) {
        const RgsLegendRow *row = &legend->rows[i];
        g_autofree char *share = rgs_tally_text(&overlay->tally, i);
        json_object_set_new(shares, row->name, rgs_report_number((float)rgs_tally_share(&overlay->tally, i)));
        if (legend->overlay != RGS_OVERLAY_DENSITY)
            rgs_report_say(report, "  %5s %s: %s", share, row->name, row->limits);
        else if (overlay->tally.marked[i] > 0)
            rgs_report_say(report, "  %5s %s", share, row->limits);
    }
    if (overlay->tally.judged == 0)
        rgs_report_warn(report, "nothing in view %s",
                        legend->overlay == RGS_OVERLAY_DENSITY ? "has a texture"
                                                               : "has a lit material to judge");
    json_object_set_new(report->json, "overlay", json_string(rgs_overlay_names[legend->overlay]));
    json_object_set_new(report->json, "profile", json_string(overlay->profile.name));
    json_object_set_new(report->json, "shares", shares);
}

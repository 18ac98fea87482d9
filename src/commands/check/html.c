#include "commands/check/html.h"

#include "commands/check/views.h"
#include "commands/draw_overlay.h"
#include "formats/json.h"
#include "report.css.h"

#include <inttypes.h>
#include <math.h>

enum {
    MOST_UNFOLDED = 12
};

struct RgsHtmlReport {
    RgsMarkup *page;
    const RgsProfile *profile;
    RgsOffscreen *offscreen;
    bool lacks_renderer;
};

static const char *const overlay_titles[RGS_OVERLAY_COUNT] = {"Lit", "Albedo", "Roughness", "Metallic",
                                                              "Texels to the metre"};

RgsHtmlReport *rgs_html_report_new(const char *path, const RgsProfile *profile, GError **error)
{
    RgsMarkup *page = rgs_markup_new(path, ".html", error);
    if (!page)
        return NULL;
    rgs_markup_write_raw(
        page,
        "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\">\n"
        "<meta name=\"viewport\" content=\"width=device-width\">\n<title>Rigstep check</title>\n<style>\n");
    rgs_markup_write_raw(page, report_css);
    rgs_markup_write_raw(page, "</style>\n<body>\n");
    return g_memdup2(&(RgsHtmlReport){page, .profile = profile}, sizeof(RgsHtmlReport));
}

void rgs_html_report_free(RgsHtmlReport *report)
{
    g_clear_pointer(&report->offscreen, rgs_offscreen_free);
    rgs_markup_free(report->page);
    g_free(report);
}

static void write_picture(RgsMarkup *page, GBytes *png, const char *description)
{
    g_autofree char *data = g_base64_encode(g_bytes_get_data(png, NULL), g_bytes_get_size(png));
    rgs_markup_write(page, "<img alt=\"%s\" src=\"data:image/png;base64,", description);
    rgs_markup_write_raw(page, data);
    rgs_markup_write_raw(page, "\">");
}

static void write_swatch(RgsMarkup *page, const uint8_t color[3], const char *label)
{
    rgs_markup_write(page, "<span class=\"key\"><i style=\"background:#%02x%02x%02x\"></i>%s</span> ",
                     color[0], color[1], color[2], label);
}

// The overlays that show the findings which are not accepted, with the lit model if there is any such.
static uint32_t overlays_for(const RgsChecked *checked)
{
    uint32_t wanted = 0;
    for (uint32_t i = 0; i < checked->findings->list->len; i++) {
        const RgsFinding *finding = checked->findings->list->pdata[i];
        if (rgs_result_flag(json_array_get(json_object_get(checked->result, "findings"), i), "accepted"))
            continue;
        const RgsRule rule = rgs_rule_find(finding->rule);
        wanted |= 1U << RGS_OVERLAY_OFF | (rule < RGS_RULE_COUNT ? 1U << rgs_rules[rule].overlay : 0) |
                  (g_str_equal(finding->rule, "texel-density") ? 1U << RGS_OVERLAY_DENSITY : 0);
    }
    return wanted;
}

static void write_views(RgsHtmlReport *report, const RgsChecked *checked)
{
    const uint32_t wanted = checked->document && !checked->input->set ? overlays_for(checked) : 0;
    if (wanted && !report->offscreen && !report->lacks_renderer) {
        report->offscreen = rgs_offscreen_new(NULL);
        report->lacks_renderer = !report->offscreen;
    }
    if (!wanted || report->lacks_renderer)
        return;
    GBytes *pictures[RGS_OVERLAY_COUNT] = {NULL};
    rgs_report_views_draw(report->offscreen, checked->document, report->profile, wanted, pictures);
    rgs_markup_write_raw(report->page, "<div class=\"views\">");
    for (RgsOverlay overlay = 0; overlay < RGS_OVERLAY_COUNT; overlay++) {
        g_autoptr(GBytes) picture = pictures[overlay];
        if (!picture)
            continue;
        rgs_markup_write_raw(report->page, "<figure>");
        write_picture(report->page, picture, overlay_titles[overlay]);
        rgs_markup_write(report->page, "<figcaption><b>%s</b> ", overlay_titles[overlay]);
        const RgsLegend legend = rgs_legend_make(report->profile, overlay, false);
        for (uint32_t mark = 0; mark < legend.calibration.count; mark++)
            write_swatch(report->page, legend.calibration.marks[mark].color, legend.rows[mark].title);
        rgs_markup_write_raw(report->page, "</figcaption></figure>\n");
    }
    rgs_markup_write_raw(report->page, "</div>\n");
}

static GBytes *mask_for(const RgsFindings *findings, const RgsFinding *finding, RgsRule rule)
{
    for (uint32_t i = 0; rule < RGS_RULE_COUNT && i < findings->materials->len; i++) {
        const RgsMaterialShares *shares = findings->materials->pdata[i];
        if (shares->material == finding->material)
            return shares->masks[rule];
    }
    return NULL;
}

static void write_nodes(RgsMarkup *page, const json_t *finding)
{
    const json_t *nodes = json_object_get(finding, "nodes");
    const size_t named = MIN(json_array_size(nodes), 5), count = rgs_json_count(finding, "node_count");
    for (size_t i = 0; i < named; i++) {
        rgs_markup_write_raw(page, i == 0 ? "<p class=\"aside\">On " : ", ");
        rgs_markup_write(page, "%s", json_string_value(json_array_get(nodes, i)));
    }
    if (count > named)
        rgs_markup_write(page, " and %zu more", count - named);
    rgs_markup_write_raw(page, named > 0 ? "</p>" : "");
}

static void write_finding(RgsMarkup *page, const RgsChecked *checked, uint32_t index)
{
    const RgsFinding *finding = checked->findings->list->pdata[index];
    const json_t *json = json_array_get(json_object_get(checked->result, "findings"), index);
    const bool is_accepted = rgs_result_flag(json, "accepted");
    const char *kind = is_accepted ? "accepted" : rgs_severity_names[finding->severity];
    const RgsRule rule = rgs_rule_find(finding->rule);
    rgs_markup_write(page, "<li class=\"%s\"><div><p><span class=\"badge %s\"></span> <b>%s</b> ", kind, kind,
                     finding->subject);
    if (rule < RGS_RULE_COUNT)
        write_swatch(page, rgs_rules[rule].color, finding->rule);
    else
        rgs_markup_write(page, "<span class=\"key\">%s</span>", finding->rule);
    rgs_markup_write(page, "</p><p>%s</p><p class=\"advice\">%s</p>", finding->message,
                     rgs_result_text(json, "advice"));
    write_nodes(page, json);
    rgs_markup_write_raw(page, "</div>");
    GBytes *mask = is_accepted ? NULL : mask_for(checked->findings, finding, rule);
    if (mask)
        write_picture(page, mask, "The texture, marked where it is out of range");
    rgs_markup_write_raw(page, "</li>\n");
}

static void write_findings(RgsMarkup *page, const RgsChecked *checked)
{
    const uint32_t count = checked->findings->list->len;
    rgs_markup_write_raw(page, "<ul>\n");
    for (uint32_t i = 0; i < count; i++) {
        if (i == MOST_UNFOLDED)
            rgs_markup_write(page, "</ul><details><summary>%u more</summary><ul>\n", count - i);
        write_finding(page, checked, i);
    }
    rgs_markup_write_raw(page, count > MOST_UNFOLDED ? "</ul></details>\n" : "</ul>\n");
}

static void write_shares(const RgsHtmlReport *report, const RgsMaterialShares *material, const char *name)
{
    RgsMarkup *page = report->page;
    rgs_markup_write(page, "<tr><th>%s", name[0] ? name : "(no material)");
    if (material->state == RGS_MATERIAL_UNLIT || material->state == RGS_MATERIAL_UNUSED) {
        rgs_markup_write(page, "<td class=\"aside\" colspan=\"%d\">%s\n", RGS_RULE_COUNT + 1,
                         rgs_material_state_names[material->state]);
        return;
    }
    for (RgsRule rule = 0; rule < RGS_RULE_COUNT; rule++) {
        const double share = material->shares[rule];
        if (isnan(share))
            rgs_markup_write_raw(page, "<td class=\"aside\">not checked");
        else
            rgs_markup_write(page, "<td class=\"%s\">%.1f%%",
                             share > report->profile->allowance ? "over"
                             : share > 0                        ? ""
                                                                : "aside",
                             100 * share);
    }
    rgs_markup_write_raw(page, "<td>");
    if (material->density > 0)
        rgs_markup_write(page, "%.0f", material->density);
}

static void write_materials(const RgsHtmlReport *report, const RgsChecked *checked)
{
    const GPtrArray *materials = checked->findings->materials;
    if (materials->len == 0)
        return;
    rgs_markup_write(report->page, "<details %s><summary>Shares of %u material%s</summary><table><tr><th>",
                     materials->len <= MOST_UNFOLDED ? "open" : "", materials->len,
                     materials->len == 1 ? "" : "s");
    for (RgsRule rule = 0; rule < RGS_RULE_COUNT; rule++)
        rgs_markup_write(report->page, "<th>%s", rgs_rules[rule].name);
    rgs_markup_write_raw(report->page, "<th>texels/m\n");
    for (uint32_t i = 0; i < materials->len; i++)
        write_shares(
            report, materials->pdata[i],
            rgs_result_text(json_array_get(json_object_get(checked->result, "materials"), i), "name"));
    rgs_markup_write_raw(report->page, "</table></details>\n");
}

void rgs_html_report_add(RgsHtmlReport *report, const RgsChecked *checked, const RgsCheckTotals *totals)
{
    const char *status = rgs_result_text(checked->result, "status");
    g_autofree char *counts = rgs_totals_to_text(totals);
    rgs_markup_write(
        report->page,
        "<details class=\"file %s\" %s><summary><span class=\"badge %s\"></span> <b>%s</b> <span class=\"aside\">%s</span></summary>\n",
        status, totals->failing > 0 ? "open" : "", status, rgs_result_text(checked->result, "path"), counts);
    write_views(report, checked);
    write_findings(report->page, checked);
    write_materials(report, checked);
    rgs_markup_write_raw(report->page, "</details>\n");
}

// The header is written last, when the totals are known. The style sheet puts it first.
bool rgs_html_report_finish(RgsHtmlReport *report, const RgsCheckTotals *totals, GError **error)
{
    RgsMarkup *page = report->page;
    g_autofree char *counts = rgs_totals_to_text(totals);
    rgs_markup_write(page, "<header><h1>%" PRIu64 " of %" PRIu64 " passed: %s</h1>\n", totals->passed,
                     totals->files, counts);
    rgs_markup_write(
        page,
        "<details><summary>Profile <b>%s</b>: a rule may be broken on %g%% of a surface</summary><table>\n",
        report->profile->name, 100 * report->profile->allowance);
    for (RgsRule rule = 0; rule < RGS_RULE_COUNT; rule++) {
        g_autofree char *limits = rgs_profile_describe(report->profile, rule);
        rgs_markup_write_raw(page, "<tr><th>");
        write_swatch(page, rgs_rules[rule].color, rgs_rules[rule].name);
        rgs_markup_write(page, "<td class=\"words\">%s\n", limits);
    }
    rgs_markup_write(
        page,
        "</table></details>\n<p class=\"aside\">Beside a finding is its texture: marked where it is out of range, "
        "and dim where it is not used.%s</p></header>\n",
        report->lacks_renderer ? " The models are not drawn, since this system has no EGL." : "");
    return rgs_markup_finish(page, error);
}

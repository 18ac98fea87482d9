#include "tools/calibrator.h"

#include "formats/stated.h"
#include "tools/inspection.h"
#include "tools/jobs.h"
#include "tools/selection.h"

#include <string.h>

static void renew(RgsCalibrator *calibrator, RgsOverlay overlay)
{
    if (overlay != calibrator->legend.overlay)
        calibrator->counts = (RgsMarkCounts){0};
    calibrator->legend =
        rgs_legend_make(&calibrator->profile, overlay, calibrator->session->toggles[RGS_TOGGLE_PATTERNS]);
}

static void follow_toggles(void *data, G_GNUC_UNUSED RgsChange changes)
{
    RgsCalibrator *calibrator = data;
    const bool is_shown = calibrator->session->toggles[RGS_TOGGLE_CALIBRATION];
    renew(calibrator, is_shown ? calibrator->legend.overlay : RGS_OVERLAY_OFF);
    rgs_inspection_want(calibrator->inspection, is_shown);
}

RgsCalibrator *rgs_calibrator_new(RgsSession *session)
{
    RgsCalibrator *calibrator = g_new0(RgsCalibrator, 1);
    calibrator->session = rgs_session_ref(session);
    calibrator->profile_source = g_strdup(rgs_profile_names[0]);
    rgs_profile_load(&calibrator->profile, NULL, NULL);
    calibrator->inspection = rgs_inspection_new(session, &calibrator->profile);
    rgs_session_listen(session, RGS_CHANGED_TOGGLES, follow_toggles, calibrator);
    return calibrator;
}

void rgs_calibrator_free(RgsCalibrator *calibrator)
{
    rgs_session_unlisten(calibrator->session, follow_toggles, calibrator);
    rgs_inspection_free(calibrator->inspection);
    rgs_session_unref(calibrator->session);
    g_free(calibrator->profile_source);
    g_free(calibrator);
}

void rgs_calibrator_show(RgsCalibrator *calibrator, RgsOverlay overlay)
{
    if (overlay != RGS_OVERLAY_OFF && !calibrator->session->toggles[RGS_TOGGLE_CALIBRATION])
        rgs_session_set_toggle(calibrator->session, RGS_TOGGLE_CALIBRATION, true);
    renew(calibrator, overlay);
    rgs_session_announce(calibrator->session, RGS_CHANGED_TOOL);
}

bool rgs_calibrator_set_profile(RgsCalibrator *calibrator, const char *source)
{
    g_autoptr(GError) error = NULL;
    if (!g_utf8_validate(source, -1, NULL) || !rgs_profile_load(&calibrator->profile, source, &error)) {
        rgs_session_tell(calibrator->session, RGS_NOTICE_ERROR,
                         error ? error->message : "The profile's path is not UTF-8 text; rename it.");
        return false;
    }
    g_autofree char *old = calibrator->profile_source;
    calibrator->profile_source = g_strdup(source);
    rgs_inspection_doubt(calibrator->inspection);
    rgs_calibrator_show(calibrator, calibrator->legend.overlay);
    return true;
}

void rgs_calibrator_set_counts(RgsCalibrator *calibrator, RgsMarkCounts counts)
{
    if (memcmp(&counts, &calibrator->counts, sizeof counts) == 0)
        return;
    calibrator->counts = counts;
    rgs_session_announce(calibrator->session, RGS_CHANGED_SHARES);
}

const RgsCalibration *rgs_calibrator_marks(const RgsCalibrator *calibrator)
{
    return calibrator->legend.overlay ? &calibrator->legend.calibration : NULL;
}

static RgsOverlay overlay_for(const RgsFinding *finding)
{
    const RgsRule rule = rgs_rule_find(finding->rule);
    if (rule < RGS_RULE_COUNT)
        return rgs_rules[rule].overlay;
    if (g_str_equal(finding->rule, "texel-density"))
        return RGS_OVERLAY_DENSITY;
    return g_str_equal(finding->rule, "default-metalness") ? RGS_OVERLAY_METALLIC : RGS_OVERLAY_OFF;
}

void rgs_calibrator_go_to(RgsCalibrator *calibrator, RgsStage *stage, const RgsFinding *finding)
{
    rgs_calibrator_show(calibrator, overlay_for(finding));
    RgsLegend *legend = &calibrator->legend;
    for (uint32_t i = 0; i < legend->calibration.count; i++)
        legend->calibration.raised |= (uint32_t)g_str_equal(legend->rows[i].name, finding->rule) << i;
    rgs_selection_change(calibrator->session, (const RgsId *)finding->nodes->data, finding->nodes->len,
                         RGS_SELECT_REPLACE);
    rgs_stage_frame(stage);
}

bool rgs_calibrator_can_fix(const RgsCalibrator *calibrator, const RgsFinding *finding)
{
    const RgsMaterial *material = rgs_material_get(calibrator->session->document, finding->material);
    return material && rgs_rule_find(finding->rule) < RGS_RULE_COUNT &&
           !rgs_stated_glossiness(material).is_used;
}

void rgs_calibrator_fix(RgsCalibrator *calibrator, const RgsFinding *finding)
{
    RgsSession *session = calibrator->session;
    // The list may be a moment behind an undo.
    if (finding && !rgs_material_get(session->document, finding->material))
        return;
    g_autoptr(RgsCall) call = rgs_call_new(rgs_command_find("material fix", NULL));
    if (finding) {
        rgs_call_put_object(call, "material", session->document, finding->material);
        rgs_call_put(call, "rule", finding->rule);
    }
    if (!g_str_equal(calibrator->profile_source, rgs_profile_names[0]))
        rgs_call_put(call, "profile", calibrator->profile_source);
    rgs_job_run_or_tell(session, call);
}

#include "surface/findings.h"

#include "document/names.h"

const char *const rgs_severity_names[] = {"error", "not-checked", "warning"};
const char *const rgs_offender_names[] = {NULL, "texture", "factor", "vertex-color", "default"};
const char *const rgs_material_state_names[] = {"measured", "unlit", "unused", "not-checked"};

static void free_shares(void *data)
{
    RgsMaterialShares *shares = data;
    for (int rule = 0; rule < RGS_RULE_COUNT; rule++)
        g_bytes_unref(shares->masks[rule]);
    g_free(shares);
}

static void free_finding(void *data)
{
    RgsFinding *finding = data;
    g_free(finding->subject);
    g_free(finding->message);
    g_free(finding->advice);
    g_array_unref(finding->nodes);
    g_free(finding);
}

RgsFindings *rgs_findings_new(void)
{
    RgsFindings *findings = g_new(RgsFindings, 1);
    *findings = (RgsFindings){g_ptr_array_new_with_free_func(free_finding),
                              g_ptr_array_new_with_free_func(free_shares)};
    return findings;
}

void rgs_findings_free(RgsFindings *findings)
{
    if (!findings)
        return;
    g_ptr_array_unref(findings->list);
    g_ptr_array_unref(findings->materials);
    g_free(findings);
}

RgsFinding *rgs_findings_add(RgsFindings *findings, const char *rule, RgsSeverity severity,
                             const char *subject, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    RgsFinding *finding = g_new(RgsFinding, 1);
    *finding = (RgsFinding){g_intern_string(rule), severity, g_strdup(subject),
                            g_strdup_vprintf(format, arguments), .nodes = rgs_ids_new()};
    va_end(arguments);
    g_ptr_array_add(findings->list, finding);
    return finding;
}

void rgs_finding_advise(RgsFinding *finding, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_free(finding->advice);
    finding->advice = g_strdup_vprintf(format, arguments);
    va_end(arguments);
}

char *rgs_finding_subject(const RgsDocument *document, RgsId id)
{
    g_autofree char *label = rgs_names_label(document, id);
    return g_strconcat(rgs_kind_name(rgs_id_kind(id)), " ", label, NULL);
}

static int by_severity(const void *a, const void *b)
{
    return (int)(*(const RgsFinding *const *)a)->severity - (int)(*(const RgsFinding *const *)b)->severity;
}

void rgs_findings_sort(RgsFindings *findings)
{
    g_ptr_array_sort(findings->list, by_severity);
}

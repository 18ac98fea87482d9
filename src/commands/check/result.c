#include "commands/check/result.h"

#include "commands/columns.h"
#include "commands/command.h"
#include "formats/json.h"
#include "level/issues.h"
#include "surface/image_store.h"

#include <inttypes.h>
#include <math.h>

enum {
    MOST_NODES_NAMED = 20
};

RgsFindings *rgs_check_all(const RgsDocument *document, RgsCheckOptions options)
{
    RgsFindings *findings = rgs_check_document(document, options);
    rgs_level_find_issues(document, findings);
    rgs_findings_sort(findings);
    return findings;
}

const char *rgs_result_text(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static json_t *text_or_null(const char *text)
{
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
    return valid ? json_string(valid) : json_null();
}

static json_t *share_number(double share)
{
    return rgs_report_number((float)(round(share * 1e5) / 1e5));
}

static json_t *describe_finding(const RgsDocument *document, const RgsFinding *finding)
{
    json_t *nodes = json_array();
    for (uint32_t i = 0; i < MIN(finding->nodes->len, MOST_NODES_NAMED); i++)
        json_array_append_new(nodes, rgs_report_name(document, rgs_ids_at(finding->nodes, i)));
    g_autofree char *image = finding->image ? rgs_image_label(document, finding->image) : NULL;
    return json_pack("{s:s,s:s,s:o,s:o,s:o,s:o,s:o,s:o,s:o,s:o,s:I,s:b,s:b}", "rule", finding->rule,
                     "severity", rgs_severity_names[finding->severity], "subject",
                     text_or_null(finding->subject), "message", text_or_null(finding->message), "advice",
                     text_or_null(finding->advice), "cause", text_or_null(rgs_offender_names[finding->cause]),
                     "share", finding->share > 0 ? share_number(finding->share) : json_null(), "material",
                     rgs_report_name(document, finding->material), "image", text_or_null(image), "nodes",
                     nodes, "node_count", (json_int_t)finding->nodes->len, "accepted", false, "fails", false);
}

static json_t *describe_material(const RgsDocument *document, const RgsMaterialShares *material)
{
    json_t *shares = json_object();
    for (RgsRule rule = 0; rule < RGS_RULE_COUNT; rule++)
        json_object_set_new(shares, rgs_rules[rule].name, share_number(material->shares[rule]));
    return json_pack("{s:o,s:s,s:o,s:o}", "name", rgs_report_name(document, material->material), "state",
                     rgs_material_state_names[material->state], "shares", shares, "texel_density",
                     material->density > 0 ? rgs_report_number((float)round(material->density))
                                           : json_null());
}

void rgs_result_describe(json_t *result, const RgsDocument *document, const RgsFindings *findings)
{
    json_t *list = rgs_json_own_array(result, "findings"),
           *materials = rgs_json_own_array(result, "materials");
    for (uint32_t i = 0; i < findings->list->len; i++)
        json_array_append_new(list, describe_finding(document, findings->list->pdata[i]));
    for (uint32_t i = 0; i < findings->materials->len; i++)
        json_array_append_new(materials, describe_material(document, findings->materials->pdata[i]));
}

static RgsSeverity severity_of(const json_t *finding)
{
    RgsSeverity severity = 0;
    while (severity < RGS_SEVERITY_WARNING &&
           !g_str_equal(rgs_result_text(finding, "severity"), rgs_severity_names[severity]))
        severity++;
    return severity;
}

RgsCheckTotals rgs_result_judge(json_t *result, bool warnings_fail)
{
    RgsCheckTotals totals = {.files = 1};
    bool has_failed = false, has_gap = false;
    const json_t *findings = json_object_get(result, "findings");
    for (size_t i = 0; i < json_array_size(findings); i++) {
        json_t *finding = json_array_get(findings, i);
        const RgsSeverity severity = severity_of(finding);
        const bool is_accepted = rgs_result_flag(finding, "accepted");
        const bool fails = !is_accepted && (severity != RGS_SEVERITY_WARNING || warnings_fail);
        json_object_set_new(finding, "fails", json_boolean(fails));
        has_failed |= fails && severity != RGS_SEVERITY_UNCHECKED;
        has_gap |= severity == RGS_SEVERITY_UNCHECKED;
        totals.findings[severity] += !is_accepted;
        totals.accepted += is_accepted;
        totals.failing += fails;
        totals.unopened += g_str_equal(rgs_result_text(finding, "rule"), RGS_RULE_UNREADABLE_FILE);
    }
    json_object_set_new(result, "status",
                        json_string(has_failed ? "failed"
                                    : has_gap  ? "not-checked"
                                               : "passed"));
    totals.passed = !has_failed && !has_gap;
    return totals;
}

void rgs_totals_add(RgsCheckTotals *sum, const RgsCheckTotals *more)
{
    sum->files += more->files;
    sum->passed += more->passed;
    sum->unopened += more->unopened;
    for (int severity = 0; severity < RGS_SEVERITY_COUNT; severity++)
        sum->findings[severity] += more->findings[severity];
    sum->accepted += more->accepted;
    sum->failing += more->failing;
}

json_t *rgs_totals_to_json(const RgsCheckTotals *totals)
{
    return json_pack("{s:I,s:I,s:I,s:I,s:I,s:I,s:I}", "files", (json_int_t)totals->files, "passed",
                     (json_int_t)totals->passed, "errors", (json_int_t)totals->findings[RGS_SEVERITY_ERROR],
                     "not_checked", (json_int_t)totals->findings[RGS_SEVERITY_UNCHECKED], "warnings",
                     (json_int_t)totals->findings[RGS_SEVERITY_WARNING], "accepted",
                     (json_int_t)totals->accepted, "failing", (json_int_t)totals->failing);
}

static void append_count(GString *text, uint64_t count, const char *one, const char *many)
{
    if (count > 0)
        g_string_append_printf(text, "%s%" PRIu64 " %s", text->len ? ", " : "", count,
                               count == 1 ? one : many);
}

char *rgs_totals_to_text(const RgsCheckTotals *totals)
{
    GString *text = g_string_new(NULL);
    append_count(text, totals->findings[RGS_SEVERITY_ERROR], "error", "errors");
    append_count(text, totals->findings[RGS_SEVERITY_UNCHECKED], "thing not checked", "things not checked");
    append_count(text, totals->findings[RGS_SEVERITY_WARNING], "warning", "warnings");
    append_count(text, totals->accepted, "finding accepted by the baseline",
                 "findings accepted by the baseline");
    return g_string_free(text->len ? text : g_string_append(text, "nothing found"), FALSE);
}

static void append_line(GString *text, const char *indent, const char *line)
{
    g_autofree char *printable = rgs_text_printable(line);
    if (line[0])
        g_string_append_printf(text, "%s%s\n", indent, printable);
}

void rgs_result_write_text(const json_t *result, GString *text)
{
    static const char *const labels[] = {"error", "not checked", "warning"};
    const json_t *findings = json_object_get(result, "findings");
    for (size_t i = 0; i < json_array_size(findings); i++) {
        const json_t *finding = json_array_get(findings, i);
        if (rgs_result_flag(finding, "accepted"))
            continue;
        g_autofree char *heading =
            g_strdup_printf("%s: %s [%s]", labels[severity_of(finding)], rgs_result_text(finding, "subject"),
                            rgs_result_text(finding, "rule"));
        append_line(text, "  ", heading);
        append_line(text, "      ", rgs_result_text(finding, "message"));
        append_line(text, "      ", rgs_result_text(finding, "advice"));
    }
}

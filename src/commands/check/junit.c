#include "commands/check/junit.h"

#include "commands/check/result.h"

typedef enum Outcome {
    FAILURE,
    FAULT,
    SKIPPED,
    NOTED,
    OUTCOME_COUNT,
} Outcome;

static Outcome outcome_of(const json_t *finding)
{
    if (rgs_result_flag(finding, "accepted"))
        return SKIPPED;
    if (!rgs_result_flag(finding, "fails"))
        return NOTED;
    return g_str_equal(rgs_result_text(finding, "severity"), rgs_severity_names[RGS_SEVERITY_UNCHECKED])
               ? FAULT
               : FAILURE;
}

static void write_case(RgsMarkup *xml, const char *path, const json_t *finding)
{
    const char *rule = rgs_result_text(finding, "rule"), *message = rgs_result_text(finding, "message");
    const char *advice = rgs_result_text(finding, "advice");
    const Outcome outcome = outcome_of(finding);
    rgs_markup_write(xml, "    <testcase classname=\"%s\" name=\"%s: %s\" file=\"%s\">\n", path,
                     rgs_result_text(finding, "subject"), rule, path);
    const char *element = outcome == FAULT ? "error" : "failure";
    if (outcome == SKIPPED)
        rgs_markup_write(xml, "      <skipped message=\"Accepted by the baseline. %s\"/>\n", message);
    else if (outcome == NOTED)
        rgs_markup_write(xml, "      <system-out>Warning: %s %s</system-out>\n", message, advice);
    else
        rgs_markup_write(xml, "      <%s type=\"%s\" message=\"%s\">%s\n%s</%s>\n", element, rule, message,
                         message, advice, element);
    rgs_markup_write_raw(xml, "    </testcase>\n");
}

void rgs_junit_begin(RgsMarkup *xml)
{
    rgs_markup_write_raw(xml,
                         "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"rigstep check\">\n");
}

void rgs_junit_add(RgsMarkup *xml, const json_t *result)
{
    const char *path = rgs_result_text(result, "path");
    const json_t *findings = json_object_get(result, "findings");
    const size_t count = json_array_size(findings);
    size_t counts[OUTCOME_COUNT] = {0};
    for (size_t i = 0; i < count; i++)
        counts[outcome_of(json_array_get(findings, i))]++;
    rgs_markup_write(
        xml, "  <testsuite name=\"%s\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\">\n",
        path, MAX(count, 1), counts[FAILURE], counts[FAULT], counts[SKIPPED]);
    for (size_t i = 0; i < count; i++)
        write_case(xml, path, json_array_get(findings, i));
    if (count == 0)
        rgs_markup_write(xml, "    <testcase classname=\"%s\" name=\"all checks\" file=\"%s\"/>\n", path,
                         path);
    rgs_markup_write_raw(xml, "  </testsuite>\n");
}

void rgs_junit_end(RgsMarkup *xml)
{
    rgs_markup_write_raw(xml, "</testsuites>\n");
}

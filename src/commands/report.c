#include "commands/command.h"

#include "document/names.h"
#include "formats/json.h"

RgsReport *rgs_report_new(void)
{
    RgsReport *report = g_new(RgsReport, 1);
    *report =
        (RgsReport){json_object(), g_string_new(NULL), g_ptr_array_new_with_free_func(g_free), rgs_ids_new()};
    return report;
}

void rgs_report_free(RgsReport *report)
{
    if (!report)
        return;
    json_decref(report->json);
    g_string_free(report->text, TRUE);
    g_ptr_array_unref(report->warnings);
    g_array_unref(report->results);
    g_free(report);
}

void rgs_report_say(RgsReport *report, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(report->text, format, arguments);
    va_end(arguments);
    g_string_append_c(report->text, '\n');
}

void rgs_report_warn(RgsReport *report, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(report->warnings, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

json_t *rgs_report_number(float value)
{
    return rgs_json_float(value);
}

json_t *rgs_report_name(const RgsDocument *document, RgsId id)
{
    g_autofree char *label = rgs_names_label(document, id);
    return id ? json_string(label) : json_null();
}

json_t *rgs_report_names(const RgsDocument *document, const GArray *ids)
{
    json_t *names = json_array();
    for (uint32_t i = 0; i < ids->len; i++)
        json_array_append_new(names, rgs_report_name(document, rgs_ids_at(ids, i)));
    return names;
}

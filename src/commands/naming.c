#include "commands/naming.h"

#include "document/error.h"
#include "document/names.h"

#include <string.h>

bool rgs_naming_check(const RgsDocument *document, RgsKind kind, const char *name, RgsId owner,
                      GError **error)
{
    if (name[0] == '@' && name[1] && !name[1 + strspn(name + 1, "0123456789")])
        return rgs_fail(error, RGS_ERROR_USAGE, "'%s' would be read as an index; choose another name", name);
    const RgsId holder = rgs_names_first(document, kind, name);
    return !holder || holder == owner ||
           (owner && g_strcmp0(rgs_document_get(document, owner)->name, name) == 0) ||
           rgs_fail(error, RGS_ERROR_USAGE, "there is a %s '%s' already; choose another name",
                    rgs_kind_name(kind), name);
}

char *rgs_naming_choose(const RgsDocument *document, RgsKind kind, const RgsCall *call, const char *stem,
                        GError **error)
{
    const char *name = rgs_call_text(call, "name");
    if (!name)
        return rgs_names_unused(document, kind, stem);
    return rgs_naming_check(document, kind, name, RGS_NONE, error) ? g_strdup(name) : NULL;
}

bool rgs_naming_rename(RgsDocument *document, RgsId id, const RgsCall *call, RgsReport *report,
                       GError **error)
{
    const char *name = rgs_call_text(call, "name");
    if (!rgs_naming_check(document, rgs_id_kind(id), name, id, error))
        return false;
    g_autofree char *old = rgs_names_label(document, id);
    if (g_strcmp0(rgs_document_get(document, id)->name, name) != 0)
        rgs_object_set_name(rgs_document_edit(document, id), name);
    json_object_set_new(report->json, "name", json_string(name));
    rgs_report_say(report, "Renamed '%s' to '%s'.", old, name);
    return true;
}

void rgs_naming_report(const RgsDocument *document, RgsId id, RgsReport *report)
{
    json_object_set_new(report->json, "name", rgs_report_name(document, id));
    g_array_append_val(report->results, id);
}

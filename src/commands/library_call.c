#include "commands/library_call.h"

#include "commands/call_select.h"

char *rgs_call_library(const RgsCall *call)
{
    const char *given = rgs_call_text(call, "library");
    g_autofree char *root = given ? g_strdup(given) : rgs_library_default_root();
    return g_canonicalize_filename(root, NULL);
}

RgsItem *rgs_call_item(const RgsCall *call, GError **error)
{
    g_autofree char *root = rgs_call_library(call);
    g_autofree char *path = rgs_library_find(root, rgs_call_text(call, "item"), false, error);
    return path ? rgs_item_read(path, error) : NULL;
}

bool rgs_call_subject(const RgsCall *call, const RgsDocument *document, const RgsTags *tags,
                      const GArray *nodes, RgsSubject *subject, GError **error)
{
    subject->nodes = nodes->len > 0 ? nodes : NULL;
    return rgs_call_character(call, document, tags, &subject->character, error);
}

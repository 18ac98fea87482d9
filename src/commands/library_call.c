#include "commands/library_call.h"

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

bool rgs_call_subject(const RgsCall *call, const RgsTags *tags, const GArray *nodes, RgsSubject *subject,
                      GError **error)
{
    const char *name = rgs_call_text(call, "character");
    *subject = (RgsSubject){name ? rgs_tags_find_character(tags, name, error) : RGS_NO_CHARACTER,
                            nodes->len > 0 ? nodes : NULL};
    return !name || subject->character != RGS_NO_CHARACTER;
}

// type list and type update.
#include "commands/call.h"

#include "level/place.h"

static GPtrArray *catalog_for(const RgsCall *call, GError **error)
{
    g_autoptr(GPtrArray) catalog = rgs_catalog_new();
    g_autoptr(GPtrArray) paths = rgs_catalog_folders();
    if (rgs_call_has(call, "types"))
        g_ptr_array_insert(paths, 0, g_strdup(rgs_call_text(call, "types")));
    rgs_catalog_add_built_in(catalog);
    for (uint32_t i = 0; i < paths->len; i++) {
        if (!rgs_catalog_add_path(catalog, paths->pdata[i], error))
            return NULL;
    }
    return g_steal_pointer(&catalog);
}

static bool run_list(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    g_autoptr(GPtrArray) catalog = catalog_for(call, error);
    if (!catalog)
        return false;
    rgs_catalog_add_level(catalog, document);
    json_t *list = json_array();
    for (uint32_t i = 0; i < catalog->len; i++) {
        const RgsOffer *offer = catalog->pdata[i];
        const RgsType *own = rgs_placable_type_in_use(document, offer->name), *type = own ? own : offer->type;
        g_autofree char *path = offer->path ? g_filename_display_name(offer->path) : NULL;
        json_array_append_new(list,
                              json_pack("{s:s,s:s,s:s,s:b,s:s*,s:O*}", "name", offer->name, "title",
                                        offer->title, "category", offer->category, "placed", own != NULL,
                                        "path", path, "definition", type ? type->definition : NULL));
        g_autoptr(GString) details = g_string_new(type ? NULL : path);
        for (uint32_t k = 0; type && k < type->field_count; k++)
            g_string_append_printf(details, "%s%s", k ? ", " : "", type->fields[k].name);
        rgs_report_say(report, "%-28s %-*s%s", offer->name, details->len ? 14 : 0, offer->category,
                       details->str);
    }
    json_object_set_new(report->json, "types", list);
    return true;
}

static GHashTable *names_in_use(const RgsDocument *document)
{
    GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_NODE); slot++) {
        const RgsNode *node = rgs_node_at(document, slot);
        if (node && node->placable && !g_hash_table_contains(names, rgs_placable_type_name(node)))
            g_hash_table_add(names, g_strdup(rgs_placable_type_name(node)));
    }
    return names;
}

static bool update_type(RgsDocument *document, const RgsOffer *offer, RgsReport *report, GError **error)
{
    RgsSource source;
    uint32_t count = 0;
    if (!rgs_source_of_offer(offer, &source, error))
        return false;
    if (source.type == rgs_placable_type_in_use(document, offer->name) && (!source.model || !offer->type))
        return true;
    if (!rgs_level_redefine(document, offer->name, source, &count, report->warnings, error))
        return false;
    json_array_append_new(json_object_get(report->json, "updated"), json_string(offer->name));
    rgs_report_say(report, "Updated '%s', which %u placable%s.", offer->name, count,
                   count == 1 ? " has" : "s have");
    return true;
}

// Links keep meaning the first that has an id.
static uint32_t mend_ids(RgsDocument *document)
{
    g_autoptr(GArray) nodes = rgs_ids_new();
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_NODE); slot++) {
        const RgsNode *node = rgs_node_at(document, slot);
        if (node && node->placable && rgs_placable_find(document, rgs_placable_id(node)) != node->object.id)
            g_array_append_val(nodes, node->object.id);
    }
    const uint32_t first = rgs_placable_next_id(document);
    for (uint32_t i = 0; i < nodes->len; i++)
        rgs_placable_put(document, rgs_ids_at(nodes, i), "id", json_integer(first + i));
    return nodes->len;
}

static uint32_t drop_unknown(RgsDocument *document)
{
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_NODE); slot++) {
        const RgsNode *node = rgs_node_at(document, slot);
        const RgsType *type = node ? node->type : NULL;
        g_autoptr(json_t) data = type ? json_incref(node->placable) : NULL;
        for (void *at = json_object_iter(data); at; at = json_object_iter_next(data, at)) {
            if (rgs_type_knows(type, json_object_iter_key(at)))
                continue;
            rgs_placable_put(document, rgs_id_make(RGS_KIND_NODE, slot), json_object_iter_key(at), NULL);
            count++;
        }
    }
    return count;
}

static bool run_update(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    g_autoptr(GPtrArray) catalog = catalog_for(call, error);
    if (!catalog)
        return false;
    const uint32_t mended = mend_ids(document);
    if (mended > 0)
        rgs_report_say(report, "Gave %u placable%s a new id.", mended, mended == 1 ? "" : "s");
    json_object_set_new(report->json, "updated", json_array());
    g_autoptr(GHashTable) names = names_in_use(document);
    for (uint32_t i = 0; i < catalog->len; i++) {
        const RgsOffer *offer = catalog->pdata[i];
        const bool is_wanted = offer->path || rgs_call_has(call, "built-in");
        if (is_wanted && g_hash_table_remove(names, offer->name) &&
            !update_type(document, offer, report, error))
            return false;
    }
    if (rgs_call_has(call, "drop-unknown"))
        rgs_report_say(report, "Unknown properties removed: %u.", drop_unknown(document));
    if (report->text->len == 0)
        rgs_report_say(report, "Nothing needed an update.");
    return true;
}

#define TYPES_ARGUMENT                                                                                       \
    {                                                                                                        \
        "types", "Types", RGS_ARGUMENT_TEXT, "PATH",                                                         \
            .help = "A file of types, a piece, or a folder of both."                                         \
    }

const RgsCommand rgs_command_type_list = {
    .name = "type list",
    .title = "List Types",
    .summary = "List what can be placed in a level",
    .details =
        "That is the built-in types, those of --types, of the folders in $RIGSTEP_TYPES and of ~/.local/share/rigstep/types, and the level's own. The JSON has `types`, each with its `name`, `title`, `category`, whether it is `placed`, and its `path` and `definition` if it has them.",
    .examples = (const char *const[]){"rigstep type list level.gltf",
                                      "rigstep type list level.gltf --types game/types --json", NULL},
    .arguments = (const RgsArgument[]){TYPES_ARGUMENT, {0}},
    .kind = RGS_COMMAND_READS,
    .run = run_list,
};

const RgsCommand rgs_command_type_update = {
    .name = "type update",
    .title = "Update Types",
    .summary = "Bring a level's types and pieces up to date with their files",
    .details =
        "Placables keep their values, and get the defaults of new properties. One without an id of its own gets one. The JSON lists the types that were `updated`.",
    .examples =
        (const char *const[]){"rigstep type update level.gltf --built-in -o level.gltf",
                              "rigstep type update levels/*.gltf --types game/types -o levels/", NULL},
    .arguments = (const RgsArgument[]){TYPES_ARGUMENT,
                                       {"built-in", "Built-in types", RGS_ARGUMENT_FLAG,
                                        .help = "Take this release's built-in types too."},
                                       {"drop-unknown", "Drop unknown properties", RGS_ARGUMENT_FLAG,
                                        .help = "Remove the properties that their types lack."},
                                       {0}},
    .kind = RGS_COMMAND_EDITS,
    .run = run_update,
};

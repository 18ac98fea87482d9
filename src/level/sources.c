// Finding the type that a name or a file means.
#include "level/catalog.h"

#include "document/error.h"
#include "document/names.h"
#include "formats/disk.h"
#include "formats/types.h"
#include "level/type_files.h"

GPtrArray *rgs_catalog_folders(void)
{
    GPtrArray *folders = g_ptr_array_new_with_free_func(g_free);
    g_auto(GStrv) listed =
        g_strsplit(g_getenv("RIGSTEP_TYPES") ? g_getenv("RIGSTEP_TYPES") : "", G_SEARCHPATH_SEPARATOR_S, -1);
    for (size_t i = 0; listed[i]; i++) {
        if (listed[i][0])
            g_ptr_array_add(folders, g_strdup(listed[i]));
    }
    g_autofree char *own = g_build_filename(g_get_user_data_dir(), "rigstep", "types", NULL);
    if (g_file_test(own, G_FILE_TEST_IS_DIR))
        g_ptr_array_add(folders, g_steal_pointer(&own));
    return folders;
}

const char *rgs_source_model(const RgsType *type, const char *file)
{
    if (!type->look.model)
        return NULL;
    g_autofree char *folder = rgs_disk_folder(file);
    g_autofree char *relative = g_strdelimit(g_strdup(type->look.model), "\\", '/');
    g_autofree char *path = g_canonicalize_filename(relative, folder);
    return g_intern_string(path);
}

static const RgsType *find_among(const GPtrArray *types, RgsSuggestion *wanted)
{
    const RgsType *type = rgs_types_find(types, wanted->typed);
    for (uint32_t i = 0; !type && i < types->len; i++)
        rgs_suggestion_offer(wanted, ((const RgsType *)types->pdata[i])->name);
    return type;
}

// False only on an error.
static bool search(const char *path, RgsSuggestion *wanted, RgsSource *source, GError **error)
{
    g_autoptr(GPtrArray) files = rgs_type_files_list(path, error);
    for (uint32_t i = 0; files && i < files->len && !source->type; i++) {
        const char *file = files->pdata[i];
        if (rgs_is_piece_file(file) && !g_str_equal(file, path))
            continue;
        g_autoptr(GPtrArray) types = rgs_type_file_read(file, error);
        if (!types)
            return false;
        source->type = find_among(types, wanted);
        source->model = source->type ? rgs_source_model(source->type, file) : NULL;
    }
    return files != NULL;
}

bool rgs_source_of_type(const RgsDocument *document, const char *name, const char *path, RgsSource *source,
                        GError **error)
{
    *source = (RgsSource){document ? rgs_placable_type_in_use(document, name) : NULL, NULL};
    if (source->type)
        return true;
    RgsSuggestion wanted = {.typed = name};
    g_autoptr(GPtrArray) paths = rgs_catalog_folders();
    if (path)
        g_ptr_array_insert(paths, 0, g_strdup(path));
    for (uint32_t i = 0; i < paths->len && !source->type; i++) {
        if (!search(paths->pdata[i], &wanted, source, error))
            return false;
    }
    source->type = source->type ? source->type : find_among(rgs_types_built_in(), &wanted);
    if (source->type)
        return true;
    g_autoptr(GPtrArray) own = document ? rgs_placable_types_in_use(document) : g_ptr_array_new();
    find_among(own, &wanted);
    g_autofree char *hint = rgs_suggestion_text(&wanted);
    return rgs_fail(error, RGS_ERROR_USAGE, "there is no type '%s'%s", name,
                    wanted.best ? hint : "; 'type list' shows them");
}

bool rgs_source_of_piece(const RgsDocument *document, const char *path, RgsSource *source, GError **error)
{
    const RgsType *type = rgs_type_file_read_piece(path, error);
    if (type && document)
        type = rgs_type_beside(type, rgs_placable_type_in_use(document, type->name));
    *source = (RgsSource){type, g_intern_string(path)};
    return type != NULL;
}

bool rgs_source_of_offer(const RgsOffer *offer, RgsSource *source, GError **error)
{
    if (!offer->type)
        return rgs_source_of_piece(NULL, offer->path, source, error);
    *source = (RgsSource){offer->type, offer->path ? rgs_source_model(offer->type, offer->path) : NULL};
    return true;
}

// Whole definitions, and files of them.
#include "formats/type_reader.h"

#include "document/error.h"
#include "formats/disk.h"
#include "formats/json.h"

#include <string.h>

#include "puzzle.types.json.h"
#include "surfaces.types.json.h"

enum {
    LARGEST_FILE = 4 << 20
};

static void allow_transform(RgsTypeReader *reader, const char *word)
{
    static const char *const names[] = {"translate", "rotate", "scale"};
    bool is_known = false;
    for (int i = 0; i < 9; i++) {
        g_autofree char *channel = g_strdup_printf("%s.%c", names[i / 3], 'x' + i % 3);
        const bool is_meant = g_strcmp0(word, names[i / 3]) == 0 || g_strcmp0(word, channel) == 0;
        reader->type->allows[i / 3][i % 3] |= is_meant;
        is_known |= is_meant;
    }
    if (!is_known)
        rgs_type_fault(reader,
                       "each must be \"translate\", \"rotate\", \"scale\", or one axis such as \"rotate.y\"");
}

static void read_transforms(RgsTypeReader *reader, const json_t *list)
{
    rgs_type_go_to(reader, "transforms");
    if (list && !json_is_array(list))
        rgs_type_fault(reader, "it must be a list in [ ]");
    for (int i = 0; i < 9; i++)
        reader->type->allows[i / 3][i % 3] = !list;
    for (size_t i = 0; i < json_array_size(list) && !reader->error; i++)
        allow_transform(reader, json_string_value(json_array_get(list, i)));
}

static void read_effect(RgsTypeReader *reader, const json_t *json)
{
    static const char *const keys[] = {"to", "set", "toggle", "negate", NULL};
    static const uint32_t switches = 1 << RGS_FIELD_BOOL | 1 << RGS_FIELD_CHOICE,
                          number = 1 << RGS_FIELD_NUMBER;
    const uint32_t kinds[] = {[RGS_EFFECT_SET] = switches | number | 1 << RGS_FIELD_TEXT,
                              [RGS_EFFECT_TOGGLE] = switches,
                              [RGS_EFFECT_NEGATE] = number};
    RgsType *type = reader->type;
    rgs_type_go_to(reader, "on_link");
    rgs_type_check_keys(reader, json, keys);
    for (RgsEffect effect = RGS_EFFECT_SET; effect <= RGS_EFFECT_NEGATE && !type->affected; effect++) {
        type->affected = rgs_type_get_field(reader, json, keys[effect], kinds[effect]);
        type->effect = type->affected ? effect : RGS_EFFECT_NONE;
    }
    if (type->effect == RGS_EFFECT_SET)
        type->effect_value = rgs_type_get_value(reader, json, "to", type->affected);
    type->takes_links = json != NULL;
    if (json_object_size(json) != (size_t)(type->affected != NULL) + (type->effect == RGS_EFFECT_SET))
        rgs_type_fault(reader, "it needs one of \"toggle\", \"negate\", and \"set\" with \"to\"");
}

static void read_type(RgsTypeReader *reader, const json_t *json)
{
    static const char *const roles[] = {"none", "start", "exit", NULL};
    static const char *const mounts[] = {"none", "doorway", "wall", "ceiling", NULL};
    RgsType *type = reader->type;
    if (!type->name[0])
        rgs_type_fault(reader, "a type needs a name");
    rgs_type_check_keys(reader, json,
                        (const char *const[]){"title", "category", "help", "role", "transforms", "properties",
                                              "look", "on_link", "collision", "mount", NULL});
    type->title = rgs_type_get_text(reader, json, "title", rgs_type_title_for(type->name));
    type->category = rgs_type_get_text(reader, json, "category", "Other");
    type->help = rgs_type_get_text(reader, json, "help", NULL);
    type->role = (RgsRole)rgs_type_get_word(reader, json, "role", roles, RGS_ROLE_NONE);
    type->mount = (RgsMount)rgs_type_get_word(reader, json, "mount", mounts, RGS_MOUNT_NONE);
    type->collision =
        (RgsCollision)rgs_type_get_word(reader, json, "collision", rgs_collision_names, RGS_COLLISION_NONE);
    rgs_type_read_fields(reader, json_object_get(json, "properties"));
    read_transforms(reader, json_object_get(json, "transforms"));
    read_effect(reader, json_object_get(json, "on_link"));
    rgs_type_read_look(reader, json_object_get(json, "look"));
}

static void clear_part(void *part)
{
    g_clear_pointer(&((RgsPart *)part)->paint.colors, g_array_unref);
}

static void free_type(RgsType *type)
{
    for (uint32_t i = 0; i < type->field_count; i++)
        json_decref(type->fields[i].fallback);
    g_free(type->fields);
    g_free(type->channels);
    g_array_unref(type->look.parts);
    g_clear_pointer(&type->look.tint.colors, g_array_unref);
    g_clear_pointer(&type->look.light.colors, g_array_unref);
    g_free(type);
}

static RgsType *new_type(const char *name, const json_t *definition, const char *hash, GError **error)
{
    RgsTypeReader reader = {.type = g_new0(RgsType, 1)};
    RgsType *type = reader.type;
    type->name = g_intern_string(name);
    type->look.parts = g_array_new(FALSE, FALSE, sizeof(RgsPart));
    g_array_set_clear_func(type->look.parts, clear_part);
    read_type(&reader, definition);
    if (reader.error) {
        g_propagate_prefixed_error(error, reader.error, "type '%s': ", name);
        free_type(type);
        return NULL;
    }
    type->definition = json_deep_copy(definition);
    type->hash = g_intern_string(hash);
    return type;
}

const RgsType *rgs_type_define(const char *name, const json_t *definition, GError **error)
{
    static GMutex mutex;
    static GHashTable *known;
    g_autoptr(GString) text = g_string_new(name);
    rgs_json_write(text, definition, 0);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text->str, (gssize)text->len);
    g_mutex_lock(&mutex);
    known = known ? known : g_hash_table_new(g_str_hash, g_str_equal);
    RgsType *type = g_hash_table_lookup(known, hash);
    type = type ? type : new_type(name, definition, hash, error);
    if (type)
        g_hash_table_insert(known, (char *)type->hash, type);
    g_mutex_unlock(&mutex);
    return type;
}

const RgsType *rgs_type_beside(const RgsType *type, const RgsType *namesake)
{
    if (!namesake || namesake == type || !rgs_json_at(type->definition, "look/content"))
        return type;
    g_autofree char *name = g_strdup_printf("%s-%.6s", type->name, type->hash);
    return rgs_type_define(name, type->definition, NULL);
}

static bool check_file(const json_t *root, GError **error)
{
    RgsTypeReader reader = {0};
    const double version = json_number_value(json_object_get(root, "version"));
    if (version > RGS_TYPES_VERSION)
        return rgs_fail(error, RGS_ERROR_UNSUITABLE,
                        "it is for a newer Rigstep (format %g; this one knows %d): update Rigstep to use it",
                        version, RGS_TYPES_VERSION);
    if (version != RGS_TYPES_VERSION || !json_is_object(json_object_get(root, "types")))
        rgs_type_fault(&reader,
                       "a file of types has the form {\"version\": 1, \"types\": {\"NAME\": {...}}}");
    rgs_type_check_keys(&reader, root, (const char *const[]){"version", "types", "help", "$schema", NULL});
    if (reader.error)
        g_propagate_error(error, reader.error);
    return !reader.error;
}

// A type or property that was copied and not renamed would silently replace the first.
static bool check_repeats(const char *text, size_t length, GError **error)
{
    const char *start = memchr(text, '{', length);
    json_error_t fault;
    g_autoptr(json_t) root =
        json_loadb(start, length - (size_t)(start - text), JSON_REJECT_DUPLICATES, &fault);
    return root || json_error_code(&fault) != json_error_duplicate_key ||
           rgs_fail(error, RGS_ERROR_INVALID, "a name is given twice: %s", fault.text);
}

GPtrArray *rgs_types_parse(const char *text, size_t length, GError **error)
{
    if (length > LARGEST_FILE) {
        g_set_error(error, RGS_ERROR, RGS_ERROR_LIMIT, "it is past the limit of 4 MiB for a file of types");
        return NULL;
    }
    g_autoptr(json_t) root = rgs_json_parse(text, length, error);
    if (!root || !check_file(root, error) || !check_repeats(text, length, error))
        return NULL;
    g_autoptr(GPtrArray) types = g_ptr_array_new();
    json_t *members = json_object_get(root, "types");
    for (void *at = json_object_iter(members); at; at = json_object_iter_next(members, at)) {
        const RgsType *type = rgs_type_define(json_object_iter_key(at), json_object_iter_value(at), error);
        if (!type)
            return NULL;
        g_ptr_array_add(types, (void *)type);
    }
    return g_steal_pointer(&types);
}

GPtrArray *rgs_types_read(const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = rgs_disk_read(path, error);
    if (!bytes)
        return NULL;
    const size_t size = g_bytes_get_size(bytes);
    GPtrArray *types = rgs_types_parse(size ? g_bytes_get_data(bytes, NULL) : "", size, error);
    g_autofree char *shown = g_filename_display_name(path);
    if (!types)
        g_prefix_error(error, "%s: ", shown);
    return types;
}

const GPtrArray *rgs_types_built_in(void)
{
    static const char *const files[] = {puzzle_types_json, surfaces_types_json};
    static GPtrArray *built_in;
    if (g_once_init_enter(&built_in)) {
        GPtrArray *all = g_ptr_array_new();
        for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
            GError *error = NULL;
            GPtrArray *types = rgs_types_parse(files[i], strlen(files[i]), &error);
            g_assert_no_error(error);
            g_ptr_array_extend_and_steal(all, types);
        }
        g_once_init_leave(&built_in, all);
    }
    return built_in;
}

const RgsType *rgs_types_find(const GPtrArray *types, const char *name)
{
    for (uint32_t i = 0; i < types->len; i++) {
        if (g_str_equal(((const RgsType *)types->pdata[i])->name, name))
            return types->pdata[i];
    }
    return NULL;
}

#include "import/fbx/objects.h"

#include "document/error.h"

#include <string.h>

enum {
    FIRST_VERSION = 7000,
    FIRST_PROPERTY_VALUE = 4 // After its name, two types and flags.
};

static const RgsFbxRecord *find_defaults(const RgsFbx *fbx, const RgsFbxRecord *record)
{
    g_autofree char *kind = g_strndup(record->name, record->name_size);
    const RgsFbxRecord *type = rgs_fbx_first(rgs_fbx_child(fbx->root, "Definitions"));
    while (type && !rgs_fbx_value_is(type, 0, kind))
        type = type->next;
    return rgs_fbx_child(type, "PropertyTemplate");
}

static void index_objects(RgsFbx *fbx)
{
    fbx->scene.links = g_array_new(FALSE, FALSE, sizeof(RgsFbxLink));
    for (const RgsFbxRecord *at = rgs_fbx_child(fbx->root, "Objects")->first; at; at = at->next) {
        RgsFbxObject *object = g_new(RgsFbxObject, 1);
        *object = (RgsFbxObject){rgs_fbx_value(at, 0).integer, at, find_defaults(fbx, at),
                                 g_array_new(FALSE, FALSE, sizeof(RgsFbxLink)), RGS_NONE};
        g_ptr_array_add(fbx->objects, object);
        g_hash_table_replace(fbx->by_id, &object->id, object);
    }
    g_hash_table_replace(fbx->by_id, &fbx->scene.id, &fbx->scene);
}

static void link_objects(const RgsFbx *fbx)
{
    for (const RgsFbxRecord *at = rgs_fbx_child(fbx->root, "Connections")->first; at; at = at->next) {
        // A link from a property names it before the other end.
        const int64_t from = rgs_fbx_value(at, 1).integer, to = rgs_fbx_value(at, 2).integer;
        const RgsFbxLink link = {g_hash_table_lookup(fbx->by_id, &from), at};
        const RgsFbxObject *target = g_hash_table_lookup(fbx->by_id, &to);
        if (link.source && target && rgs_fbx_value(at, 2).type == 'N')
            g_array_append_val(target->links, link);
    }
}

static bool check_sections(const RgsFbxRecord *root, GError **error)
{
    const RgsFbxRecord *stated = rgs_fbx_child(rgs_fbx_child(root, "FBXHeaderExtension"), "FBXVersion");
    const int version = (int)CLAMP(rgs_fbx_value(stated, 0).integer, 0, G_MAXINT);
    if (!stated)
        return rgs_fail(error, RGS_ERROR_INVALID, "it is not FBX: it states no version");
    if (version < FIRST_VERSION)
        return rgs_fail(error, RGS_ERROR_UNSUITABLE,
                        "it is FBX %d.%d, which is too old; export it again as FBX 2011 (7.1) or later",
                        version / 1000, version / 100 % 10);
    return (rgs_fbx_child(root, "Objects") && rgs_fbx_child(root, "Connections")) ||
           rgs_fail(error, RGS_ERROR_INVALID,
                    "it is damaged or cut off: its objects or their connections are missing");
}

RgsFbx *rgs_fbx_parse(char *data, size_t size, GError **error)
{
    const bool is_binary = g_str_has_prefix(data, "Kaydara FBX Binary");
    const RgsFbxRecord *root = (is_binary ? rgs_fbx_parse_binary : rgs_fbx_parse_text)(data, size, error);
    if (!root || !check_sections(root, error))
        return NULL;
    RgsFbx *fbx = g_new(RgsFbx, 1);
    *fbx = (RgsFbx){.root = root,
                    .settings = {.record = rgs_fbx_child(root, "GlobalSettings")},
                    .objects = g_ptr_array_new(),
                    .by_id = g_hash_table_new(g_int64_hash, g_int64_equal)};
    index_objects(fbx);
    link_objects(fbx);
    return fbx;
}

bool rgs_fbx_object_is(const RgsFbxObject *object, const char *kind, const char *class)
{
    return rgs_fbx_is(object->record, kind) && (!class || rgs_fbx_value_is(object->record, 2, class));
}

GPtrArray *rgs_fbx_sources(const RgsFbxObject *object, const char *kind, const char *class)
{
    GPtrArray *sources = g_ptr_array_new();
    for (uint32_t i = 0; object && i < object->links->len; i++) {
        const RgsFbxLink link = g_array_index(object->links, RgsFbxLink, i);
        if (rgs_fbx_value(link.record, 3).size == 0 && rgs_fbx_object_is(link.source, kind, class))
            g_ptr_array_add(sources, link.source);
    }
    return sources;
}

RgsFbxObject *rgs_fbx_source(const RgsFbxObject *object, const char *kind, const char *class)
{
    g_autoptr(GPtrArray) sources = rgs_fbx_sources(object, kind, class);
    return sources->len > 0 ? sources->pdata[0] : NULL;
}

// "Model::Hips" in text; "Hips", a zero, a one and "Model" in binary.
char *rgs_fbx_name(const RgsFbxObject *object)
{
    const RgsFbxValue value = rgs_fbx_value(object->record, 1);
    g_autofree char *whole = g_strndup(value.data, value.size);
    const char *colons = strlen(whole) == value.size ? strstr(whole, "::") : NULL;
    return g_utf8_make_valid(colons ? colons + 2 : whole, -1);
}

static const RgsFbxRecord *find_property(const RgsFbxObject *object, const char *name)
{
    const RgsFbxRecord *const owners[] = {object->record, object->defaults};
    for (size_t i = 0; i < G_N_ELEMENTS(owners); i++) {
        for (const RgsFbxRecord *at = rgs_fbx_first(rgs_fbx_child(owners[i], "Properties70")); at;
             at = at->next) {
            if (rgs_fbx_value_is(at, 0, name) && at->value_count > FIRST_PROPERTY_VALUE)
                return at;
        }
    }
    return NULL;
}

double rgs_fbx_number(const RgsFbxObject *object, const char *property, double fallback)
{
    const RgsFbxRecord *found = find_property(object, property);
    return found ? rgs_fbx_value(found, FIRST_PROPERTY_VALUE).number : fallback;
}

vec3s rgs_fbx_vector(const RgsFbxObject *object, const char *property, vec3s fallback)
{
    const RgsFbxRecord *found = find_property(object, property);
    for (uint32_t i = 0; found && i < 3; i++)
        fallback.raw[i] = (float)rgs_fbx_value(found, FIRST_PROPERTY_VALUE + i).number;
    return fallback;
}

bool rgs_fbx_matrix(const RgsFbxRecord *record, const char *child, mat4s *matrix)
{
    const RgsFbxArray array = rgs_fbx_array(record, child);
    for (uint32_t i = 0; i < 16 && array.count == 16; i++)
        matrix->raw[i / 4][i % 4] = (float)array.values[i];
    g_free(array.values);
    return array.count == 16;
}

// The custom properties of an FBX file's models, and what its takes key that a clip cannot hold.
#include "import/fbx/properties.h"

#include "formats/json.h"

#include <math.h>
#include <string.h>

enum {
    NAME,
    TYPE,
    FLAGS = 3,
    VALUE
};

static char *text_at(const RgsFbxRecord *record, uint32_t index)
{
    const RgsFbxValue value = rgs_fbx_value(record, index);
    g_autofree char *text =
        g_strndup(value.type == 'S' ? value.data : "", value.type == 'S' ? value.size : 0);
    return g_utf8_make_valid(text, -1);
}

// Maya and 3ds Max mark their own bookkeeping as a user's too.
static bool is_custom(const RgsFbxRecord *property)
{
    static const char *const own[] = {"currentUVSet", "filmboxTypeID", "lockInfluenceWeights", "liw",
                                      "MaxHandle"};
    const RgsFbxValue flags = rgs_fbx_value(property, FLAGS);
    bool holds = flags.type == 'S' && memchr(flags.data, 'U', flags.size) && property->value_count > VALUE;
    for (size_t i = 0; holds && i < G_N_ELEMENTS(own); i++)
        holds = !rgs_fbx_value_is(property, NAME, own[i]);
    return holds;
}

static json_t *number_at(const RgsFbxRecord *property, uint32_t index)
{
    const double number = rgs_fbx_value(property, index).number;
    return isfinite(number) ? json_real(number) : json_null();
}

// A number may be followed by its limits, and an enumeration's by its names.
static json_t *value_of(const RgsFbxRecord *property)
{
    g_autofree char *stated = text_at(property, TYPE);
    g_autofree char *type = g_ascii_strdown(stated, -1);
    g_autofree char *text = text_at(property, VALUE);
    const RgsFbxValue value = rgs_fbx_value(property, VALUE);
    if (value.type == 'S')
        return json_string(text);
    if (g_str_equal(type, "bool"))
        return json_boolean(value.number != 0);
    if (g_str_has_prefix(type, "int") || g_str_equal(type, "enum"))
        return json_integer(value.integer);
    if (!g_str_has_prefix(type, "vector") && !g_str_has_prefix(type, "color"))
        return number_at(property, VALUE);
    json_t *parts = json_array();
    for (uint32_t i = VALUE; i < property->value_count; i++)
        json_array_append_new(parts, number_at(property, i));
    return parts;
}

static const RgsFbxRecord *first_property(const RgsFbxObject *object)
{
    return rgs_fbx_first(rgs_fbx_child(object->record, "Properties70"));
}

void rgs_fbx_read_properties(const RgsFbxObject *object, RgsNode *node)
{
    g_autoptr(json_t) extras = json_object();
    for (const RgsFbxRecord *at = first_property(object); at; at = at->next) {
        if (!is_custom(at))
            continue;
        g_autofree char *name = text_at(at, NAME);
        // These two would pass for Rigstep's own data.
        const bool is_taken = g_str_equal(name, "rigstep") || g_str_equal(name, "placable");
        g_autofree char *key = g_strconcat(name, is_taken ? "_" : "", NULL);
        json_object_set_new(extras, key, value_of(at));
    }
    if (json_object_size(extras) > 0)
        node->object.source = json_pack("{s:O}", "extras", extras);
}

static bool varies(const RgsFbxKeyed *keyed)
{
    bool holds = false;
    for (size_t i = 0; keyed && i < G_N_ELEMENTS(keyed->curves); i++)
        holds |= keyed->curves[i] && keyed->curves[i]->varies;
    return holds;
}

static bool keys_custom(const RgsFbxTake *take, const RgsFbxObject *model)
{
    bool holds = false;
    for (const RgsFbxRecord *at = first_property(model); at && !holds; at = at->next) {
        g_autofree char *name = is_custom(at) ? text_at(at, NAME) : NULL;
        holds = name && varies(rgs_fbx_take_find(take, model, name));
    }
    return holds;
}

static bool keys_anything(const RgsFbxTake *take, const RgsFbxObject *object)
{
    bool holds = false;
    for (uint32_t i = 0; i < object->links->len; i++)
        holds |= varies(g_hash_table_lookup(take->keyed, g_array_index(object->links, RgsFbxLink, i).source));
    return holds;
}

void rgs_fbx_flag_keyed_properties(RgsImport *import, const RgsFbx *fbx, const RgsFbxTake *take)
{
    for (uint32_t i = 0; i < fbx->objects->len; i++) {
        const RgsFbxObject *object = fbx->objects->pdata[i];
        const bool is_look =
            rgs_fbx_object_is(object, "Material", NULL) || rgs_fbx_object_is(object, "Texture", NULL);
        if (is_look ? !keys_anything(take, object) : !object->node || !keys_custom(take, object))
            continue;
        g_autofree char *name = rgs_fbx_name(object);
        rgs_import_flag(import, is_look ? RGS_FEATURE_KEYED_MATERIAL : RGS_FEATURE_KEYED_PROPERTY, name);
    }
}

#include "level/place.h"

#include "document/error.h"
#include "document/mesh.h"
#include "document/names.h"
#include "formats/copy.h"
#include "level/look_private.h"
#include "level/model.h"

#include <string.h>

static RgsId mesh_of_type(const RgsDocument *document, const RgsType *type)
{
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_NODE); slot++) {
        const RgsNode *node = rgs_node_at(document, slot);
        if (node && node->type == type && node->mesh)
            return node->mesh;
    }
    return RGS_NONE;
}

// A mesh with the type's model in it: the look itself if the level has that, else its file's, else another
// placable's.
static RgsId find_model(RgsDocument *document, const RgsNode *node, const char *file, GPtrArray *warnings,
                        GError **error)
{
    g_autofree char *name = rgs_look_name(node);
    const RgsId look = rgs_names_first(document, RGS_KIND_MESH, name);
    if (look || file)
        return look ? look : rgs_model_take(document, file, warnings, error);
    const RgsId other = mesh_of_type(document, node->type);
    if (!other)
        g_set_error(error, RGS_ERROR, RGS_ERROR_UNSUITABLE,
                    "the level lacks the model of '%s'; give its file to 'type update'", node->type->name);
    return other ? rgs_look_build(document, node, name, other) : RGS_NONE;
}

static char *name_for(const RgsDocument *document, const RgsType *type)
{
    const char *slash = strrchr(type->name, '/');
    g_autofree char *wanted =
        g_strdup_printf("%s_%u", slash ? slash + 1 : type->name, rgs_placable_next_id(document));
    return rgs_names_unused(document, RGS_KIND_NODE, wanted);
}

RgsId rgs_level_place(RgsDocument *document, RgsSource source, const char *name, RgsId parent,
                      GPtrArray *warnings, GError **error)
{
    if (rgs_placable_next_id(document) > G_MAXINT32) {
        g_set_error(error, RGS_ERROR, RGS_ERROR_LIMIT, "a placable has the highest id that there is, %d",
                    G_MAXINT32);
        return RGS_NONE;
    }
    g_autofree char *made_name = name ? NULL : name_for(document, source.type);
    RgsNode *node = rgs_node_create(document, name ? name : made_name, parent);
    rgs_placable_adopt(document, node->object.id, source.type);
    if (source.type->look.model) {
        node->mesh = find_model(document, node, source.model, warnings, error);
        if (!node->mesh)
            return RGS_NONE;
    }
    rgs_looks_follow(document);
    return node->object.id;
}

RgsDocument *rgs_level_sample(const RgsOffer *offer, const RgsDocument *level, GError **error)
{
    RgsSource source;
    if (!rgs_source_of_offer(offer, &source, error))
        return NULL;
    g_autoptr(RgsDocument) sample = rgs_document_new();
    rgs_document_begin(sample);
    const RgsId lent =
        level && source.type->look.model && !source.model ? mesh_of_type(level, source.type) : RGS_NONE;
    if (lent) {
        g_autoptr(RgsCopy) copy = rgs_copy_new(sample, level, NULL);
        RgsNode *node = rgs_node_create(sample, NULL, RGS_NONE);
        node->mesh = rgs_copy_look(copy, lent);
        rgs_placable_adopt(sample, node->object.id, source.type);
        rgs_looks_follow(sample);
    } else if (!rgs_level_place(sample, source, NULL, RGS_NONE, NULL, error)) {
        return NULL;
    }
    rgs_document_commit(sample, "Place", NULL);
    rgs_document_forget_history(sample);
    return g_steal_pointer(&sample);
}

// The model may have changed though the definition has not, so its looks must not be found again.
static void forget_looks(RgsDocument *document, const RgsType *type)
{
    g_autofree char *start = g_strconcat(type->name, " ", NULL);
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_MESH); slot++) {
        const RgsMesh *mesh = rgs_mesh_at(document, slot);
        const char *name = mesh ? mesh->object.name : NULL;
        if (name && g_str_has_prefix(name, start) &&
            strspn(name + strlen(start), "0123456789abcdef") == RGS_LOOK_DIGITS)
            rgs_object_set_name(rgs_document_edit(document, mesh->object.id), NULL);
    }
}

bool rgs_level_redefine(RgsDocument *document, const char *name, RgsSource source, uint32_t *count,
                        GPtrArray *warnings, GError **error)
{
    const RgsId model = source.model ? rgs_model_take(document, source.model, warnings, error) : RGS_NONE;
    if (source.model && !model)
        return false;
    if (model)
        forget_looks(document, source.type);
    *count = 0;
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_NODE); slot++) {
        const RgsNode *node = rgs_node_at(document, slot);
        if (!node || g_strcmp0(rgs_placable_type_name(node), name) != 0)
            continue;
        const RgsId id = node->object.id;
        rgs_placable_adopt(document, id, source.type);
        if (model)
            rgs_node_edit(document, id)->mesh = model;
        ++*count;
    }
    rgs_looks_follow(document);
    return true;
}

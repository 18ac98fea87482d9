#include "level/look_private.h"

#include "document/names.h"
#include "level/surfaces.h"

// A mesh that was given other materials keeps the look's name in front, and stays until the look changes.
static void renew_mesh(RgsDocument *document, const RgsNode *node)
{
    g_autofree char *name = rgs_look_name(node);
    const RgsObject *present = rgs_document_get(document, node->mesh);
    if (present && present->name && g_str_has_prefix(present->name, name))
        return;
    RgsId mesh = rgs_names_first(document, RGS_KIND_MESH, name);
    mesh = mesh ? mesh : rgs_look_build(document, node, name, node->mesh);
    if (mesh == node->mesh)
        return;
    RgsNode *edited = rgs_node_edit(document, node->object.id);
    edited->mesh = mesh;
    edited->skin = RGS_NONE;
    g_array_set_size(edited->weights, 0);
}

void rgs_looks_follow(RgsDocument *document)
{
    g_autoptr(GArray) changed = rgs_placables_take_changed(document);
    for (uint32_t i = 0; i < changed->len; i++) {
        const RgsId id = rgs_ids_at(changed, i);
        const RgsNode *node = rgs_node_get(document, id);
        if (!node || !node->type)
            continue;
        if (rgs_type_has_look(node->type))
            renew_mesh(document, node);
        else
            rgs_surface_renew(document, id);
        rgs_look_renew_collision(document, id);
    }
    g_array_unref(rgs_placables_take_changed(document));
}

float rgs_look_range(const RgsNode *node)
{
    return node->type && node->type->look.range ? fmaxf(rgs_placable_number(node, node->type->look.range), 0)
                                                : 0;
}

#include "commands/material_target.h"

#include "document/error.h"
#include "document/material.h"
#include "document/names.h"

GArray *rgs_materials_all(const RgsDocument *document)
{
    GArray *materials = rgs_ids_new();
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_MATERIAL); slot++) {
        if (rgs_material_at(document, slot))
            g_array_append_val(materials, rgs_material_at(document, slot)->object.id);
    }
    return materials;
}

RgsId rgs_call_material(const RgsCall *call, const RgsDocument *document, GError **error)
{
    if (rgs_call_has(call, "material"))
        return rgs_names_find(document, RGS_KIND_MATERIAL, rgs_call_text(call, "material"), error);
    g_autoptr(GArray) all = rgs_materials_all(document);
    if (all->len == 1)
        return rgs_ids_at(all, 0);
    g_autofree char *first = all->len > 0 ? rgs_names_address(document, rgs_ids_at(all, 0)) : NULL;
    if (first)
        g_set_error(error, RGS_ERROR, RGS_ERROR_USAGE, "%s needs --material: the file has %u, such as '%s'",
                    call->command->name, all->len, first);
    else
        g_set_error(error, RGS_ERROR, RGS_ERROR_UNSUITABLE,
                    "the file has no material; 'material new' makes one");
    return RGS_NONE;
}

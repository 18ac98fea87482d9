#include "document/mesh.h"

RgsPrimitive *rgs_mesh_add_primitive(RgsMesh *mesh)
{
    const RgsPrimitive primitive = {
        .mode = RGS_MODE_TRIANGLES,
        .attributes = g_array_new(FALSE, FALSE, sizeof(RgsAttribute)),
    };
    g_array_append_val(mesh->primitives, primitive);
    return &g_array_index(mesh->primitives, RgsPrimitive, mesh->primitives->len - 1);
}

void rgs_primitive_add_attribute(RgsPrimitive *primitive, const char *semantic, uint32_t target,
                                 RgsId accessor)
{
    const RgsAttribute attribute = {g_intern_string(semantic), target, accessor};
    g_array_append_val(primitive->attributes, attribute);
}

RgsId rgs_primitive_attribute(const RgsPrimitive *primitive, const char *semantic, uint32_t target)
{
    for (uint32_t i = 0; i < primitive->attributes->len; i++) {
        const RgsAttribute *attribute = &g_array_index(primitive->attributes, RgsAttribute, i);
        if (attribute->target == target && g_str_equal(attribute->semantic, semantic))
            return attribute->accessor;
    }
    return RGS_NONE;
}

#include "surface/triangles.h"

static const RgsAccessor *positions_of(const RgsDocument *document, const RgsPrimitive *primitive)
{
    return rgs_accessor_get(document, rgs_primitive_attribute(primitive, "POSITION", 0));
}

uint32_t rgs_primitive_triangle_count(const RgsDocument *document, const RgsPrimitive *primitive)
{
    const RgsAccessor *positions = positions_of(document, primitive);
    const RgsAccessor *indices = rgs_accessor_get(document, primitive->indices);
    const uint32_t corners = !positions ? 0 : indices ? indices->count : positions->count;
    if (primitive->mode < RGS_MODE_TRIANGLES || corners < 3)
        return 0;
    return primitive->mode == RGS_MODE_TRIANGLES ? corners / 3 : corners - 2;
}

uint64_t rgs_mesh_triangle_count(const RgsDocument *document, const RgsMesh *mesh)
{
    uint64_t count = 0;
    for (uint32_t i = 0; i < mesh->primitives->len; i++)
        count += rgs_primitive_triangle_count(document, &g_array_index(mesh->primitives, RgsPrimitive, i));
    return count;
}

static bool is_undecoded(const RgsDocument *document, RgsId id)
{
    const RgsAccessor *accessor = rgs_accessor_get(document, id);
    return accessor && accessor->undecoded;
}

bool rgs_primitive_is_readable(const RgsDocument *document, const RgsPrimitive *primitive)
{
    for (uint32_t i = 0; i < primitive->attributes->len; i++) {
        if (is_undecoded(document, g_array_index(primitive->attributes, RgsAttribute, i).accessor))
            return false;
    }
    return !is_undecoded(document, primitive->indices);
}

const RgsAccessor *rgs_primitive_numbered(const RgsDocument *document, const RgsPrimitive *primitive,
                                          const char *stem, uint32_t number)
{
    char semantic[32];
    g_snprintf(semantic, sizeof semantic, "%s_%u", stem, number);
    return rgs_accessor_get(document, rgs_primitive_attribute(primitive, semantic, 0));
}

const void *rgs_triangles_hold(RgsTriangles *triangles, GBytes *bytes)
{
    g_ptr_array_add(triangles->held, bytes);
    return g_bytes_get_data(bytes, NULL);
}

RgsTriangles rgs_triangles_read(const RgsDocument *document, const RgsPrimitive *primitive)
{
    RgsTriangles triangles = {primitive->mode, rgs_primitive_triangle_count(document, primitive),
                              .held = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref)};
    if (triangles.count == 0)
        return triangles;
    triangles.positions =
        rgs_triangles_hold(&triangles, rgs_accessor_floats(positions_of(document, primitive)));
    if (primitive->indices) {
        triangles.indices = rgs_triangles_hold(
            &triangles, rgs_accessor_integers(rgs_accessor_get(document, primitive->indices)));
    }
    return triangles;
}

void rgs_triangles_clear(RgsTriangles *triangles)
{
    g_clear_pointer(&triangles->held, g_ptr_array_unref);
}
